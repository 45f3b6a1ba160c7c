# Lints all the R code. The package must be installed, so that lintr knows its functions.

# lintr recognises an S3 method only where its generic is in the same file.
is_method_name_lint <- function(lints) {
  methods <- getNamespaceInfo("skillcast", "S3methods")[, 3]
  lints$linter %in% c("object_name_linter", "object_length_linter") &
    sub(" <-.*", "", lints$line) %in% methods
}

lint_directories <- function(directories) {
  files <- list.files(directories, "\\.(R|Rmd)$", full.names = TRUE, recursive = TRUE)
  lints <- do.call(rbind, lapply(files, function(file) {
    file_lints <- as.data.frame(lintr::lint(file))
    file_lints$filename <- rep(file, nrow(file_lints))
    file_lints[!is_method_name_lint(file_lints), ]
  }))
  writeLines(sprintf(
    "%s:%d:%d: [%s] %s",
    lints$filename, lints$line_number, lints$column_number, lints$linter, lints$message
  ))
  NROW(lints)
}

# lintr reads one file at a time, so it must be shown what a directory's helper files define.
lint_with_helpers <- function(directory, helpers) {
  shared <- new.env(parent = asNamespace("skillcast"))
  for (file in helpers) sys.source(file, shared, chdir = TRUE)
  withr::with_environment(shared, lint_directories(directory), warn.conflicts = FALSE)
}

# R lets a later file replace a function of the same name in silence, and lintr cannot see it.
lint_repeated_names <- function(directory) {
  code <- do.call(c, lapply(list.files(directory, "\\.R$", full.names = TRUE), parse))
  names <- vapply(Filter(function(x) rlang::is_call(x, "<-"), code), \(x) deparse(x[[2]]), "")
  writeLines(sprintf("%s: %s is defined twice.", directory, names[duplicated(names)]))
  sum(duplicated(names))
}

invisible(loadNamespace("skillcast"))
count <- lint_repeated_names("R") +
  lint_directories(c("R", "data-raw", "inst", "vignettes")) +
  lint_with_helpers("tools", "tests/testthat/helper-fuzz.R") +
  lint_with_helpers("bench", Sys.glob(c("bench/helpers.R", "bench/baseline-*", "bench/verbs-*"))) +
  withr::with_package("testthat", lint_with_helpers("tests", Sys.glob("tests/testthat/helper*.R")))
cat("Lints:", count, "\n")
if (count > 0) quit(status = 1)

# The R packages that fields of DESCRIPTION name. This uses base R alone.
#
#   Rscript tools/r-packages.R missing FIELD...   print those that are absent or too old
#   Rscript tools/r-packages.R install FIELD...   install those from CRAN
#   Rscript tools/r-packages.R library            print the library that they would go to

# The oldest version that will do, named by package.
read_needs <- function(fields) {
  values <- read.dcf("DESCRIPTION", fields)[1, ]
  if (anyNA(values)) stop("DESCRIPTION lacks ", toString(fields[is.na(values)]), call. = FALSE)
  entries <- gsub("\\s", "", unlist(strsplit(values, ",")))
  entries <- entries[nzchar(entries)]
  versions <- ifelse(grepl(">=", entries), sub(".*>=(.*)\\)", "\\1", entries), "0.0")
  stats::setNames(versions, sub("\\(.*", "", entries))
}

missing_packages <- function(fields) {
  needs <- read_needs(fields)
  if (getRversion() < needs[["R"]]) {
    stop("skillcast needs R ", needs[["R"]], " or later, not ", getRversion(), call. = FALSE)
  }
  needs <- needs[names(needs) != "R"]
  is_met <- function(package, version) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= version
  }
  unique(names(needs)[!mapply(is_met, names(needs), needs)])
}

# Outside an interactive session, R does not offer to create a personal library.
writable_library <- function() {
  if (file.access(.libPaths()[1], mode = 2) != 0) {
    personal <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1]
    dir.create(personal, recursive = TRUE, showWarnings = FALSE)
    .libPaths(c(personal, .libPaths()))
  }
  .libPaths()[1]
}

install_from_cran <- function(fields) {
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  packages <- missing_packages(fields)
  if (length(packages) > 0) utils::install.packages(packages, writable_library(), repos = repos)
  # install.packages() only warns when it fails.
  failed <- missing_packages(fields)
  if (length(failed) > 0) stop("Could not install ", toString(failed), call. = FALSE)
}

arguments <- commandArgs(trailingOnly = TRUE)
switch(arguments[1],
  missing = cat(missing_packages(arguments[-1])),
  install = install_from_cran(arguments[-1]),
  library = cat(writable_library()),
  stop("Unknown command ", arguments[1], call. = FALSE)
)

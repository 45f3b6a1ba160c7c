# A file may use only its own prefix and those before it, and reaches later ones through generics.
layers <- c(
  "utils", "core", "data", "read", "search", "kernel", "effect", "outcome", "model", "fit", "gp",
  "rating", "factor", "predict", "update", "rank", "backtest", "simulate", "print", "tidy", "plot"
)

# For each prefix, the names that its files define and the names that they use.
read_prefixes <- function(directory) {
  paths <- setdiff(list.files(directory, "[.]R$"), "RcppExports.R")
  lapply(split(file.path(directory, paths), sub("[-.].*", "", paths)), function(paths) {
    code <- do.call(c, lapply(paths, function(path) as.list(parse(path, keep.source = FALSE))))
    definitions <- Filter(function(x) rlang::is_call(x, "<-"), code)
    find_globals <- function(x) codetools::findGlobals(rlang::new_function(NULL, x[[3]]))
    list(
      defined = vapply(definitions, function(x) as.character(x[[2]]), ""),
      used = unique(unlist(lapply(definitions, find_globals)))
    )
  })
}

find_upward_uses <- function(prefixes) {
  uses <- lapply(seq_along(layers), function(index) {
    later <- unlist(lapply(prefixes[layers[-seq_len(index)]], `[[`, "defined"))
    sprintf("%s uses %s", layers[index], intersect(prefixes[[layers[index]]]$used, later))
  })
  unlist(uses)
}

test_that("the layers have no cycle, and only `core` calls C++", {
  directory <- test_path("..", "..", "R")
  skip_if_not(file.exists(file.path(directory, "RcppExports.R")), "no package source")
  prefixes <- read_prefixes(directory)
  expect_setequal(names(prefixes), layers)
  expect_equal(find_upward_uses(prefixes), character())
  expect_named(Filter(function(prefix) any(startsWith(prefix$used, "cpp_")), prefixes), "core")
})

test_that("a use of a later layer is found", {
  directory <- withr::local_tempdir()
  writeLines("read_rows <- function(x) draw_rows(x)", file.path(directory, "data-rows.R"))
  writeLines("draw_rows <- function(x) read_rows(x)", file.path(directory, "plot-rows.R"))
  expect_equal(find_upward_uses(read_prefixes(directory)), "data uses draw_rows")
})

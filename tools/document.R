# Regenerates the Rcpp exports, NAMESPACE and man/ of the package in the directory given.

# Roxygen reads only the R code, so nothing is compiled and the library is not missed.
load_uncompiled <- function(path) {
  withCallingHandlers(
    pkgload::load_all(path, compile = FALSE, helpers = FALSE, attach_testthat = FALSE)$env,
    warning = function(warning) {
      if (grepl("DLL", conditionMessage(warning))) invokeRestart("muffleWarning")
    }
  )
}

path <- commandArgs(trailingOnly = TRUE)
options(warn = 1)
Rcpp::compileAttributes(path)
# Roxygen drops a malformed tag with a mere warning.
warned <- FALSE
withCallingHandlers(
  roxygen2::roxygenise(path, load_code = load_uncompiled),
  warning = function(warning) warned <<- TRUE
)
if (warned) stop("Mend the warnings above.", call. = FALSE)

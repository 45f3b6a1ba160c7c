# Runs the tests against the installed package. An argument is a pattern that picks files.
# Two files run at a time, unless TESTTHAT_PARALLEL is false.

filter <- commandArgs(trailingOnly = TRUE)
Sys.setenv(NOT_CRAN = "true", TESTTHAT_PARALLEL = Sys.getenv("TESTTHAT_PARALLEL", "true"))
# The tests run in their own directory, where a relative path would skip those that need real data.
if (nzchar(Sys.getenv("SKILLCAST_DATA"))) {
  Sys.setenv(SKILLCAST_DATA = normalizePath(Sys.getenv("SKILLCAST_DATA"), mustWork = FALSE))
}

# Unlike the results of test_dir(), this reporter also counts errors outside any test.
reporter <- testthat::CheckReporter$new()
testthat::test_dir(
  "tests/testthat",
  filter = if (any(nzchar(filter))) filter, reporter = reporter, stop_on_failure = FALSE,
  package = "skillcast", load_package = "installed"
)

passed <- reporter$n_ok
failed <- reporter$problems$size()
cat(sprintf("%d passed, %d failed, %d skipped\n", passed, failed, reporter$skips$size()))
if (failed > 0 || passed == 0) quit(status = 1)

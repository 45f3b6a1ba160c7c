# Asserts the error's class and the rows that it names.
expect_row_error <- function(code, kind, rows) {
  error <- testthat::expect_error(code, class = paste0("skillcast_error_", kind))
  testthat::expect_equal(error$rows, rows)
}

# Three matches with the canonical columns. Arguments replace columns; `NULL` drops one.
new_small_table <- function(...) {
  columns <- list(
    time = as.Date("2024-03-01") + 0:2, first = c("Ana", "Bo", "Cy"), second = c("Bo", "Cy", "Ana"),
    result = c(1, 0.5, 0)
  )
  as.data.frame(utils::modifyList(columns, list(...)))
}

# Loading lubridate asks the system for its time zone, which warns in a container with no `TZ`.
withr::with_envvar(c(TZ = "UTC"), loadNamespace("lubridate"))

# The rows of each finding of one `problem`.
find_problem_rows <- function(x, problem) {
  actual <- diagnose_results(x)
  actual$rows[actual$problem == problem]
}

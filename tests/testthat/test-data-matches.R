test_that("winners and losers become matches, in the order given", {
  data <- data.frame(
    court = c("b", "a"), won = c("Bo ", "Ana"), lost = "Cy", day = c("2024-03-08", "2024-03-01")
  )
  matches <- as_matches(data, winner = "won", loser = "lost", time = "day")
  expect_s3_class(matches, c("skillcast_matches", "data.frame"), exact = TRUE)
  expect_identical(
    as.data.frame(matches),
    data.frame(
      time = as.Date(data$day), first = c("Bo", "Ana"), second = "Cy", result = 1,
      court = c("b", "a")
    )
  )
  expect_identical(as_matches(matches), matches)
})

test_that("scores give the result, unless there is one", {
  data <- new_small_table(result = NULL, hg = c(2L, 1L, 0L), ag = c("0", "1", "10"))
  matches <- as_matches(data, first_score = "hg", second_score = "ag")
  expect_named(matches, c("time", "first", "second", "result", "first_score", "second_score"))
  expect_identical(matches$result, c(1, 0.5, 0))
  expect_identical(matches$second_score, c(0, 1, 10))
  expect_identical(as_matches(matches), matches)

  data$after_penalties <- c("H", "A", "A")
  decided <- as_matches(data, result = "after_penalties", first_score = "hg", second_score = "ag")
  expect_identical(decided$result, c(1, 0, 0))
})

test_that("scores must be finite numbers", {
  convert_scores <- function(x) {
    as_matches(new_small_table(result = NULL, first_score = x, second_score = 1))
  }
  expect_row_error(convert_scores(c(1, 2, NaN)), "score", 3)
  expect_row_error(convert_scores(c(-Inf, 2, 3)), "score", 1)
  expect_row_error(convert_scores(c("1", "2 (aet)", "3")), "score", 2)
})

test_that("tibbles and data.tables give the same matches, and share nothing with them", {
  data <- new_small_table(weight = c(3, 2, 1))
  table <- data.table::as.data.table(data)
  matches <- as_matches(table)
  expect_identical(as.data.frame(table), data)
  data.table::setorderv(table, "weight")
  expect_identical(matches, as_matches(data))

  tibble <- structure(data, class = c("tbl_df", "tbl", "data.frame"))
  expect_identical(as_matches(tibble), matches)
})

test_that("errors name the user's column and report the user's call", {
  data <- data.frame(won = c("Ana", NA), lost = "Bo")
  error <- expect_error(as_matches(data, winner = "won", loser = "lost"), "won.*row 2")
  expect_identical(error$call[[1]], quote(as_matches))
  expect_error(as_matches(new_small_table(first = "{x}", second = "{x}")), "{x}", fixed = TRUE)
})

test_that("arguments that are unknown, unusable or ill-typed raise an error", {
  expect_argument_error <- function(arg, ...) {
    expect_error(as_matches(new_small_table(), ...), arg, class = "skillcast_error_argument")
  }
  expect_argument_error("tiem", tiem = "time")
  expect_argument_error("unnamed", "first")
  expect_argument_error("first", first = 1)
  expect_argument_error("time_format", time_format = "DD/MM/YYYY")
  expect_argument_error("time_format", time = NULL, time_format = "dmy")
  expect_argument_error(
    "result_levels", winner = "first", loser = "second", result_levels = c(a = 1)
  )
  expect_error(as_matches(new_small_table()[0, ]), class = "skillcast_error_empty")
  expect_error(as_matches("results.csv"), "data frame", class = "skillcast_error_argument")
})

test_that("real chess results are read, newest first", {
  data <- utils::read.csv(list.files(find_real_data("chess"), "csv$", full.names = TRUE)[1])
  matches <- as_matches(data, first = "white", second = "black", time = "date")
  expect_identical(matches$time, as.Date(data$date))
  expect_identical(matches$result == 0.5, data$result == "1/2-1/2")
})

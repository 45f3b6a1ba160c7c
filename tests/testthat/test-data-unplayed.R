test_that("trailing fixtures are set aside, and can be forecast", {
  data <- new_small_table(result = NULL, first_score = c(2, 1, NA), second_score = c("0", "1", ""))
  expect_message(matches <- as_matches(data, home = "first"), class = "skillcast_message_unplayed")
  expect_identical(matches$result, c(1, 0.5))
  fixtures <- data.frame(
    time = data$time[3], first = "Cy", second = "Ana", first_home = 1, second_home = 0
  )
  expect_identical(as.data.frame(unplayed_fixtures(matches)), fixtures)
  expect_output(print(unplayed_fixtures(matches)[rep(1, 40), ]), "30 more rows")
  expect_identical(check_fixtures(fixtures, NULL), fixtures)
  expect_identical(as_matches(matches), matches)
})

test_that("fixtures are found at the top of a table that runs newest first", {
  expect_message(matches <- as_matches(new_small_table(time = 3:1, result = c("", "H", "A"))))
  expect_identical(unplayed_fixtures(matches)$first, "Ana")
  expect_row_error(as_matches(new_small_table(time = 3:1, result = c("H", "A", ""))), "result", 3)
})

test_that("without a time, only the last rows are fixtures", {
  expect_message(matches <- as_matches(new_small_table(time = NULL, result = c(1, NA, NA))))
  expect_identical(unplayed_fixtures(matches)$first, c("Bo", "Cy"))
  expect_row_error(as_matches(new_small_table(time = NULL, result = c(NA, 1, NA))), "result", 1)
})

test_that("a missing result before the last one, or one missing score, raises an error", {
  expect_row_error(as_matches(new_small_table(result = c(1, NA, 0))), "result", 2)
  half <- new_small_table(result = NULL, first_score = 1, second_score = c(0, 1, NA))
  expect_row_error(as_matches(half), "score", 3)
  expect_error(as_matches(new_small_table(result = NA)), class = "skillcast_error_empty")
})

test_that("a complete table has no fixtures", {
  none <- unplayed_fixtures(as_matches(new_small_table()))
  expect_identical(as.data.frame(none), new_small_table(result = NULL)[0, ])
  expect_error(unplayed_fixtures(new_small_table()), class = "skillcast_error_argument")
})

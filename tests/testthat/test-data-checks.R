test_that("an edited table is cleaned again", {
  edited <- rbind(as_matches(new_small_table())[3:2, ], new_small_table(first = " Di")[1, ])
  checked <- check_matches(edited, NULL)
  expect_s3_class(checked, c("skillcast_matches", "data.frame"), exact = TRUE)
  expect_identical(checked$first, c("Cy", "Bo", "Di"))
  expect_identical(check_matches(new_small_table(), NULL), as_matches(new_small_table()))
})

test_that("a table with invalid edits raises an error", {
  check_edited_table <- function(...) check_matches(new_small_table(...), NULL)
  expect_error(check_edited_table(result = NULL), "as_matches", class = "skillcast_error_column")
  expect_row_error(check_edited_table(result = c(1, 1, NA)), "result", 3)
  expect_row_error(check_edited_table(result = c(1, 3, 0)), "result", 2)
  expect_row_error(check_edited_table(second = "Bo "), "self_match", 2)
  expect_row_error(check_edited_table(time = c(1, NA, 3)), "time", 2)
  expect_row_error(check_edited_table(first_score = c(1, Inf, 3), second_score = 0), "score", 2)
  expect_error(check_matches(new_small_table()[0, ], NULL), class = "skillcast_error_empty")
  expect_error(check_matches(list(), NULL), class = "skillcast_error_argument")
})

test_that("fixtures need only the two sides", {
  expect_identical(
    check_fixtures(data.frame(first = 1e5, second = factor("Bo"), time_zone = "x"), NULL),
    data.frame(first = "100000", second = "Bo", time_zone = "x")
  )
  dated <- check_fixtures(new_small_table(time = "2024-03-01", result = NA), NULL)
  expect_identical(dated$time, rep(as.Date("2024-03-01"), 3))
  expect_identical(check_fixtures(new_small_table()[0, ], NULL), new_small_table()[0, ])
  expect_error(
    check_fixtures(new_small_table(first = NULL), NULL), class = "skillcast_error_column"
  )
  expect_row_error(check_fixtures(new_small_table(first = "Cy"), NULL), "self_match", 2)
})

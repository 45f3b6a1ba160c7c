convert_results <- function(x, levels = NULL) as_result(x, "outcome", NULL, levels)

test_that("the standard codes are parsed", {
  codes <- list(
    c("1-0", "1/2-1/2", "0-1"), c("H", "D", "A"), factor(c("w", " D", "L")), c(1, 0.5, 0),
    c("1", "0.5", "0")
  )
  for (x in codes) expect_identical(convert_results(x), c(1, 0.5, 0))
  expect_identical(convert_results(c(TRUE, FALSE, NA)), c(1, 0, NA))
})

test_that("other codes raise an error that lists their rows", {
  expect_row_error(convert_results(c(1, 2, 0, 0.25, Inf)), "result", c(2, 4, 5))
  expect_error(
    convert_results(c("H", "{x}")), "{x}", fixed = TRUE, class = "skillcast_error_result"
  )
})

test_that("result_levels adds codes and overrides them", {
  expect_identical(convert_results(c("a", "b", "tie"), c(a = 1, b = 0)), c(1, 0, 0.5))
  expect_identical(convert_results(c("1-0", "*"), c("*" = NA_real_)), c(1, NA))
  expect_identical(convert_results(c(1, 0, -1), c("0" = 0.5, "-1" = 0)), c(1, 0.5, 0))
})

test_that("a standard code is unknown if result_levels gives its value to another code", {
  expect_row_error(convert_results(c(1, 0, -1), c("-1" = 0)), "result", 2)
})

test_that("result_levels must be named results", {
  for (levels in list(c(1, 0), c(a = 2), c(a = 1, a = 0), c(a = "1"))) {
    expect_error(
      as_matches(new_small_table(), result_levels = levels), "result_levels",
      class = "skillcast_error_argument"
    )
  }
})

test_that("a result may name the winner", {
  games <- data.frame(white = c("Ana", "Bo", "A"), black = c("Bo", "Ana ", "Bo"))
  convert_results <- function(winner) muffle_messages(as_matches(cbind(games, winner)))$result
  expect_identical(convert_results(c("draw", "Ana", "A")), c(0.5, 0, 1))
  expect_error(convert_results(c("white", "black", "tie")), "white = 1, black = 0, tie = 0.5")
  expect_identical(convert_results(c("H", "D", "A")), c(1, 0.5, 0))
  expect_error(convert_results(c("Ana", "Bo", "Ana")), "row 3", class = "skillcast_error_result")
})

test_that("beside Player A and Player B, the result A is not read as an away win", {
  games <- data.frame(player_a = c("Ana", "Bo"), player_b = "Cy", result = c("A", "draw"))
  expect_skillcast_error(suppressMessages(as_matches(games)), "result", "result_levels")
  matches <- suppressMessages(as_matches(games, result_levels = c(A = 1, B = 0)))
  expect_identical(matches$result, c(1, 0.5))
})

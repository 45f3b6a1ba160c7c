test_that("absent, repeated and reused columns raise an error", {
  data <- new_small_table()
  expect_error(as_matches(data, time = "{day}"), "{day}", fixed = TRUE)
  expect_error(as_matches(cbind(data, first = "Di")), class = "skillcast_error_column")
  expect_error(as_matches(data, first = "first", second = "first"), "more than one argument")
})

test_that("the columns must specify both sides and the result", {
  data <- new_small_table(goals = 1)
  expect_error(as_matches(data[-2]), "two sides", class = "skillcast_error_column")
  expect_error(as_matches(data[-4]), "the result", class = "skillcast_error_column")
  expect_error(as_matches(data, winner = "first"), "loser", class = "skillcast_error_argument")
  expect_error(as_matches(data, first_score = "goals"), "second_score")
})

test_that("a winner column that says which side won is never read as names", {
  votes <- data.frame(model_a = "x", model_b = "y", winner = c("model_a", "tie", "model_b"))
  expect_error(as_matches(votes, winner = "winner", loser = "model_b"), "result_levels")
  expect_error(
    as_matches(votes, first = "model_a", second = "model_b", winner = "winner"), "result_levels"
  )
  matches <- as_matches(votes,
    first = "model_a", second = "model_b", result = "winner",
    result_levels = c(model_a = 1, tie = 0.5, model_b = 0)
  )
  expect_identical(matches$result, c(1, 0.5, 0))
})

test_that("named scores take precedence over a column named result", {
  data <- new_small_table(hg = 2, ag = 0)
  expect_message(matches <- as_matches(data, first_score = "hg", second_score = "ag"))
  expect_identical(matches$result, c(1, 1, 1))
  expect_identical(matches$result_original, data$result)
})

test_that("a winner's and a loser's scores are scores, and with allow do not decide", {
  data <- data.frame(winner = "Ana", loser = "Bo", winner_score = 14L, loser_score = 15L)
  matches <- as_matches(data, winner = "winner", loser = "loser", allow = "winner_score")
  expect_identical(unlist(matches[3:5]), c(result = 1, first_score = 14, second_score = 15))
})

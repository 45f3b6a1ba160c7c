fitted <- fit_gp(
  sim_tennis, fixed_kernel * kernel_levels("surface", correlation = 0.8), effects = ~0
)
fixtures <- data.frame(first = c("Player 03", "Player 01"), second = "Player 02", surface = "clay")

test_that("forecasts keep the rows, and default to the end of the data", {
  forecast <- predict(fitted, fixtures)
  expect_equal(forecast$first, fixtures$first)
  expect_equal(forecast$time, rep(max(sim_tennis$time), 2))
  expect_equal(forecast$prob_first + forecast$prob_second, c(1, 1))
  expect_equal(forecast$prob_draw, c(0, 0))
  expect_equal(predict(fitted, fixtures[0, ]), forecast[0, ])
})

test_that("swapping sides swaps the probabilities", {
  swapped <- transform(fixtures, first = second, second = first)
  expect_equal(predict(fitted, swapped)$prob_second, predict(fitted, fixtures)$prob_first)
})

test_that("the plug-in forecast is the Elo formula, and averaging moves it towards even", {
  rating <- rank_competitors(fitted, surface = "clay")
  rating <- setNames(rating$rating, rating$competitor)
  expected <- unname(1 / (1 + 10^((rating[fixtures$second] - rating[fixtures$first]) / 400)))
  expect_equal(predict(fitted, fixtures, plug_in = TRUE)$prob_first, expected)
  expect_true(all(abs(predict(fitted, fixtures)$prob_first - 0.5) < abs(expected - 0.5)))
})

test_that("a newcomer gets the prior and a flag, and a near miss is pointed out", {
  newcomers <- data.frame(first = c("player 01", "{x}"), second = "<b>", surface = "clay")
  expect_message(
    forecast <- predict(fitted, newcomers), "meant to be \"Player 01\"",
    class = "skillcast_message_unseen"
  )
  expect_equal(forecast$prob_first, c(0.5, 0.5))
  expect_true(all(forecast$unseen_first & forecast$unseen_second))
})

test_that("a fit without variances forecasts at the mode", {
  without_variances <- fit_gp(sim_tennis, effects = ~0, control = gp_control(variances = FALSE))
  full <- fit_gp(sim_tennis, effects = ~0)
  expect_equal(predict(without_variances, fixtures), predict(full, fixtures, plug_in = TRUE))
  expect_true(all(is.na(rank_competitors(without_variances)$sd)))
  expect_skillcast_error(
    predict(without_variances, fixtures, plug_in = FALSE), "argument", "variances"
  )
})

test_that("fixtures that the model cannot read are errors", {
  expect_skillcast_error(predict(fitted), "argument", "newdata")
  expect_skillcast_error(predict(fitted, fixtures[1:2]), "column", "surface")
  expect_skillcast_error(predict(fitted, transform(fixtures, surface = "ice")), "level", "ice")
  expect_skillcast_error(predict(fitted, transform(fixtures, time = 5)), "time", "dates")
  expect_skillcast_error(predict(fitted, transform(fixtures, date = "2024-01-01")), "time", "date")
  expect_skillcast_error(predict(fitted, fixtures, type = "link"), "argument", "type")
})

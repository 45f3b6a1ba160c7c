# Matches whose margins are whole numbers, with `draw_count` evenly spaced draws.
sample_margins <- function(draw_count, row_count = 600) {
  withr::local_seed(1)
  pairs <- replicate(row_count, sample(12, 2))
  margin <- round(rnorm(row_count, pairs[1, ] - pairs[2, ], 10))
  margin[margin == 0] <- 3
  margin[round(seq(10, row_count, length.out = draw_count))] <- 0
  as_matches(data.frame(
    first = letters[pairs[1, ]], second = letters[pairs[2, ]], first_score = 60 + margin,
    second_score = 60, time = seq_len(row_count)
  ))
}

fit_margins <- function(data, ...) fit(model_gp(kernel_constant(), outcome_margin(...)), data)

test_that("the mean probability of a draw is the training data's proportion of draws", {
  for (draw_count in c(0, 1, 20, 200)) {
    data <- sample_margins(draw_count)
    for (tails in c("normal", "logistic")) {
      forecast <- predict(fit_margins(data, tails = tails), data)
      expect_equal(sum(forecast$prob_draw), draw_count, tolerance = 1e-5)
    }
  }
})

test_that("weights count in the proportion of draws", {
  data <- transform(sample_margins(20), worth = 1 + (result == 0.5))
  fitted <- fit(model_gp(kernel_constant(), outcome_margin(), weights = "worth"), data)
  expect_equal(sum(data$worth * predict(fitted, data)$prob_draw), 40, tolerance = 1e-5)
})

test_that("a joint margin does not overstate rare draws", {
  data <- sample_margins(1, 1500)
  expect_lt(sum(predict(fit_margins(data, with = outcome_draw()), data)$prob_draw), 1.3)
})

test_that("fitted_model(), update(), backtests and simulations share the draw width", {
  data <- sample_margins(100)
  fitted <- fit_margins(data[1:590, ])
  updated <- muffle_messages(update(fitted, data[591:599, ]))
  expect_equal(
    fitted_model(updated)$outcome$draw_width, fitted$state$prepared_model$outcome$draw_width
  )
  forecast <- predict(updated, data[600, ])
  tested <- backtest(model_gp(kernel_constant(), outcome_margin()), data, from = 591)
  expect_equal(tested$prob_draw[10], forecast$prob_draw, tolerance = 1e-5)
  withr::local_seed(1)
  fixture <- data.frame(first = data$first[600], second = data$second[600])
  season <- simulate_season(updated, fixture, points = c(1, 1, 0), n = 4e4)
  expect_within(sum(season$mean_points) - 1, forecast$prob_draw, 0.01)
})

test_that("the first draw sets the width, in an update and in a backtest alike", {
  data <- sample_margins(1, 60)
  fitted <- fit_margins(data[1:9, ], noise = 10)
  expect_null(fitted_model(fitted)$outcome$draw_width)
  forecast <- predict(muffle_messages(update(fitted, data[10:59, ])), data[60, ])
  tested <- backtest(fitted_model(fitted), data, from = 10)
  expect_equal(tested$prob_draw[c(1, 51)], c(0, forecast$prob_draw), tolerance = 1e-5)
  expect_gt(forecast$prob_draw, 0)
})

test_that("a fixed `draw_width` is used unchanged, and is validated", {
  data <- sample_margins(20)
  expect_equal(max(predict(fit_margins(data, draw_width = 0), data)$prob_draw), 0)
  expect_skillcast_error(outcome_margin(draw_width = -1), "argument", "draw_width")
  expect_skillcast_error(outcome_margin(with = outcome_draw(), draw_width = 1), "argument", "with")
})

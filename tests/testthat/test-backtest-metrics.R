test_that("metrics have their textbook values for two results", {
  probability <- c(0.8, 0.3, 0.6)
  result <- c(1, 0, 0)
  expect_equal(
    metric_log_loss(probability, result), -mean(dbinom(result, 1, probability, log = TRUE))
  )
  expect_equal(metric_brier(probability, result), mean((probability - result)^2))
  expect_equal(metric_accuracy(probability, result), 2 / 3)
})

test_that("three results are scored, and results that tie for most probable count equally", {
  forecast <- data.frame(prob_first = c(0.5, 0.4), prob_draw = c(0.3, 0.4), prob_second = 0.2)
  expect_equal(metric_log_loss(forecast, c(0.5, 0.5)), -mean(log(c(0.3, 0.4))))
  expect_equal(metric_accuracy(forecast, c(0.5, 0.5)), 0.25)
  expect_equal(metric_brier(forecast[1, ], 0), (0.5^2 + 0.3^2 + 0.8^2) / 2)
})

test_that("listing winners first changes no metric", {
  withr::local_seed(1)
  probability <- round(runif(2000, 0.05, 0.95), 1)
  result <- rbinom(2000, 1, probability)
  winner_probability <- ifelse(result == 1, probability, 1 - probability)
  metrics <- c(
    metric_log_loss, metric_accuracy, metric_brier, metric_calibration, calibration_table
  )
  for (metric in metrics) {
    expect_equal(metric(winner_probability, rep(1, 2000)), metric(probability, result))
  }
  expect_equal(metric_accuracy(rep(0.5, 4), rep(1, 4)), 0.5)
  expect_lt(metric_calibration(probability, result), 0.03)
  expect_equal(metric_calibration(rep(0.9, 10), rep(0:1, 5)), 0.4)
})

test_that("metrics raise errors for an invalid `forecast` or `result`", {
  expect_skillcast_error(metric_log_loss(c(0.5, 1.2), c(1, 1)), "forecast", "row 2")
  expect_skillcast_error(metric_log_loss(c(0.5, NA), c(1, 1)), "forecast", "row 2")
  expect_skillcast_error(metric_brier(0.5, 2), "result")
  expect_skillcast_error(metric_accuracy(c(0.5, 0.5), 1), "argument", "result")
})

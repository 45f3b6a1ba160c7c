test_that("averaged probabilities equal numerical integrals, however wide the posterior", {
  grid <- expand.grid(mean = c(-30, -2, 0, 0.3, 7), sd = c(0, 0.1, 1, 1.74, 1.76, 4, 20))
  forecast_grid <- function(link, parameters) {
    outcome <- list(link = link, parameters = parameters, result = NULL, group = NULL)
    cpp_forecast_ordinal(outcome, grid$mean, grid$sd^2)
  }
  for (link in c("logit", "probit")) {
    cdf <- if (link == "logit") plogis else pnorm
    probabilities <- forecast_grid(link, c(0, 1.2))
    expect_within(
      probabilities[, 1], integrate_probability(grid$mean, grid$sd^2, \(d) cdf(1.2 * d)), 1e-8
    )
  }
  probabilities <- forecast_grid("logit", c(0.6, 1))
  expect_within(
    probabilities[, 3], integrate_probability(grid$mean, grid$sd^2, \(d) plogis(-d - 0.6)), 1e-8
  )
  expect_equal(rowSums(probabilities), rep(1, nrow(grid)))
})

test_that("draws choose the ordinal outcome, and are never dropped or counted as losses", {
  data <- as_matches(data.frame(first = "a", second = "b", result = c(0.5, 0.5, 0.5, 1, 0)))
  forecast <- predict(fit(model_gp(), data), data[1, ])
  expect_equal(forecast$prob_first, forecast$prob_second)
  expect_within(forecast$prob_draw, 0.6, 0.05)
  error <- expect_skillcast_error(fit_gp(data, outcome = outcome_win()), "draw", "outcome_draw")
  expect_equal(error$rows, 1:3)
  expect_gt(predict(fit(model_gp(), data[1:3, ]), data[1, ])$prob_draw, 0.8)
})

test_that("a scale that depends on a column is recovered", {
  withr::local_seed(1)
  data <- sample_matches(
    matches = 20000, covariates = data.frame(best_of = c(5, 3)),
    outcome = outcome_win(scale_on = "best_of", scale = c("5" = 1.4))
  )
  fitted <- fit_gp(data, outcome = outcome_win(scale_on = "best_of"))
  expect_within(coef(fitted)["scale.5"], 1.4, 0.1)
  log_odds <- qlogis(
    predict(fitted, transform(data[c(1, 1), ], best_of = c(3, 5)), plug_in = TRUE)$prob_first
  )
  expect_equal(log_odds[2] / log_odds[1], coef(fitted)[["scale.5"]])
})

test_that("invalid outcome arguments raise an error", {
  expect_skillcast_error(outcome_win("cauchit"), "argument", "link")
  expect_skillcast_error(outcome_win(scale = 2), "argument", "scale_on")
  expect_skillcast_error(outcome_draw(threshold = 0), "argument", "threshold")
})

test_that("a few matches of one kind do not rule out the other", {
  drawn <- as_matches(data.frame(time = 1:3, first = "a", second = "b", result = 0.5))
  for (model in list(model_gp(), model_elo(), model_glicko())) {
    expect_within(predict(fit(model, drawn), drawn[3, ])$prob_draw, 3.5 / 4, 0.03)
  }
  decided <- new_wins(c("a", "b", "a"), c("b", "a", "b"))
  expect_gt(predict(fit(model_gp(outcome = outcome_draw()), decided), decided[1, ])$prob_draw, 0.09)

  counts <- data.frame(first = "a", second = "b", result = c(1, 0.5, 0), times = c(495, 10, 495))
  fitted <- fit(model_gp(weights = "times"), as_matches(counts))
  expect_within(predict(fitted, counts[1, ])$prob_draw, 0.01, 0.002)
})

expect_too_large <- function(code, hint) {
  testthat::expect_error(code, hint, class = "skillcast_error_too_large")
}

test_that("a race that is too large raises an error, in fitting and in forecasts", {
  large_race <- data.frame(event = "a", competitor = 1:2001, place = 1:2001)
  expect_skillcast_error(fit(model_gp(), large_race), "too_large", "as_scores")
  many_races <- data.frame(event = rep(1:401, each = 500), competitor = 1:500, place = 1:500)
  expect_too_large(fit(model_gp(), as_races(many_races)), "as_scores")
  expect_too_large(
    muffle_messages(predict(fit_gp(as_races(large_race[1:3, ])), large_race)), "as_scores"
  )
})

test_that("kernels and effects that are too large raise an error", {
  expect_too_large(Reduce(`*`, rep(list(fixed_kernel + kernel_constant()), 40)), "fewer sums")
  data <- transform(sim_tennis, venue = paste(1:3000), first_id = paste(1:3000), second_id = "0")
  expect_too_large(fit(model_gp(kernel_levels("venue")), data), "levels of venue")
  expect_too_large(fit(model_gp(effects = ~id), data), "Group")
})

test_that("simulations that are too large raise an error", {
  fitted <- fit_gp(new_wins(1:3000, 3001:6000), solver = "propagation")
  expect_too_large(simulate_bracket(fitted, 1:8192), "5,000")
  expect_too_large(simulate_bracket(fitted, 1:128, n = 1e6, keep_draws = TRUE), "keep_draws")
  expect_too_large(simulate_season(fitted, 1:400), "division")
  expect_too_large(simulate_event(fit_gp(new_toy_scores()), 1:5001), "5,000")
  expect_too_large(rank_competitors(fitted, rank_intervals = TRUE), "min_matches")
  expect_too_large(head_to_head(fitted, 1:1001), "predict")
  goals <- fit_gp(sim_league[1:9, ], outcome = outcome_goals(1.3, 0.2))
  expect_too_large(predict_scorelines(goals, sim_league[1, ], max_goals = 301), "max_goals")
})

test_that("counts that are too large raise an error before any work", {
  for (search in list(search_gradient, search_random)) expect_too_large(search(1e9), "evaluations")
  expect_too_large(model_factors(iterations = 1e9), "iterations")
  sequential <- model_factors(50, optimiser = "descent", sequential = TRUE, iterations = 1e6)
  expect_too_large(fit(sequential, new_toy_scores()), "iterations")
  expect_too_large(fit(model_factors(1000), new_toy_scores()), "factors")
  expect_too_large(pairwise_weights(model_factors(1e9), sim_skating), "factors")
  expect_too_large(pairwise_weights(model_factors(), sim_skating, iterations = 1e9), "iterations")
  expect_too_large(calibration_table(0.5, 1, bins = 1e9), "bins")
  expect_too_large(sample_matches(matches = 2e9), "matches")
  expect_too_large(sample_matches(competitors = 2e9), "competitors")
  expect_too_large(sample_kernel(fixed_kernel, 1:1000, n = 1e7), "shorten")
  glicko <- fit(model_glicko(), sim_tennis)
  expect_too_large(simulate_season(glicko, sprintf("Player %02d", 1:20), n = 1e9), "runs")
  expect_too_large(
    rank_competitors(glicko, active_within = Inf, rank_intervals = TRUE, runs = 2e9), "runs"
  )
  skip_if_not_installed("DiceKriging")
  expect_too_large(search_bayes(1e4), "evaluations")
})

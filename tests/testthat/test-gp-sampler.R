# The variance of every pair's skill difference, from the sampler and from a forecast.
compute_difference_variances <- function(fitted, entries, time = get_end_time(fitted$index)) {
  count <- nrow(entries)
  against_one <- pair_entrants(fitted, entries, seq_len(count), rep(1, count), list())
  sampler <- prepare_match_simulation(fitted, against_one, rep(time, count), 1, NULL)$sampler
  covariance <- compute_sampler_covariance(sampler) # nolint: object_usage_linter.
  pairs <- which(upper.tri(covariance), arr.ind = TRUE)
  fixtures <- pair_entrants(fitted, entries, pairs[, 1], pairs[, 2], list())
  rows <- encode_query_rows(fitted, fixtures, rep(time, nrow(pairs)), NULL)$rows
  list(
    sampled = diag(covariance)[pairs[, 1]] + diag(covariance)[pairs[, 2]] - 2 * covariance[pairs],
    forecast = read_skill_differences(fitted, rows, TRUE, NULL)$variance,
    joint = length(sampler$covariance_sqrt) > 0
  )
}

test_that("sampled differences have the posterior's variance, with effects and newcomers", {
  entries <- data.frame(
    competitor = c(sprintf("Player %02d", 1:5), "New"), home = c(1, 0), age = 20 + 2 * 1:6,
    surface = "clay"
  )
  kernel <- fixed_kernel * kernel_levels("surface", correlation = 0.6)
  for (solver in c("exact", "propagation")) {
    fitted <- fit_gp(sim_tennis[1:400, ], kernel, solver, effects = ~ home + s(age, sd = 1))
    for (time in fitted$index$time[c(200, 400)]) {
      actual <- compute_difference_variances(fitted, entries, time)
      expect_equal(actual$sampled, actual$forecast)
      expect_equal(actual$joint, solver == "exact")
    }
  }
})

test_that("under propagation, unlinked components keep the uncertainty of their levels", {
  data <- new_wins(rep(c("a", "b", "x", "y"), 30), rep(c("b", "a", "y", "x"), 30))
  entries <- data.frame(competitor = data$first[1:4])
  actual <- compute_difference_variances(fit_gp(data, solver = "propagation"), entries)
  expect_equal(actual$sampled, actual$forecast)
  expect_gt(max(actual$sampled), 2 * min(actual$sampled))
})

test_that("too many entrants for a joint covariance are drawn from a sampled one", {
  withr::local_seed(1)
  pairs <- replicate(3900, sample(1030, 2))
  fitted <- fit_gp(new_wins(pairs[1, ], pairs[2, ]), kernel_constant(sd = 10), "exact")
  actual <- compute_difference_variances(fitted, data.frame(competitor = fitted$index$competitors))
  expect_false(actual$joint)
  expect_within(quantile(actual$sampled / actual$forecast, c(0.001, 0.999)), c(1, 1), 0.15)
})

test_that("two competitors' probabilities of being best follow from their joint posterior", {
  withr::local_seed(1)
  # 100 matches determine a minus b, while the wide prior leaves both uncertain relative to c.
  data <- new_wins(rep(c("a", "b", "c"), c(55, 45, 1)), rep(c("b", "a", "a"), c(55, 45, 1)))
  fitted <- fit_gp(data, kernel_constant(sd = 30))
  ranking <- rank_competitors(fitted, competitors = c("a", "b"), rank_intervals = TRUE, runs = 1e5)
  z <- qlogis(0.55) * sqrt(100 * 0.55 * 0.45)
  expect_within(ranking$prob_best, pnorm(c(z, -z)), 0.004)
})

test_that("rank intervals equal those from independent draws, for Glicko and for mean scores", {
  withr::local_seed(2)
  golf <- as_scores(get_skating_season(), lower_is_better = TRUE)
  for (fitted in list(fit(model_glicko(), sim_tennis), fit(model_mean(), golf))) {
    ranking <- rank_competitors(fitted, coverage = 0.8, rank_intervals = TRUE, runs = 2e4)
    rank_sign <- sign(ranking$rating[2] - ranking$rating[1])
    ranks <- replicate(1e4, rank(rank_sign * rnorm(nrow(ranking), ranking$rating, ranking$sd)))
    bounds <- apply(ranks, 1, quantile, c(0.1, 0.9), type = 1)
    expect_within(rbind(ranking$rank_lower, ranking$rank_upper), bounds, 1.5)
    expect_within(ranking$prob_best, rowMeans(ranks == 1), 0.02)
    expect_equal(sum(ranking$prob_best), 1)
  }
})

test_that("rank intervals cover the true ranks, under either solver", {
  withr::local_seed(3)
  skill <- rnorm(100)
  pairs <- replicate(3000, sample(100, 2))
  result <- rbinom(3000, 1, plogis(skill[pairs[1, ]] - skill[pairs[2, ]]))
  data <- as_matches(data.frame(first = pairs[1, ], second = pairs[2, ], result))
  for (solver in c("exact", "propagation")) {
    fitted <- fit_gp(data, kernel_constant(sd = 1), solver)
    ranking <- rank_competitors(fitted, coverage = 0.8, rank_intervals = TRUE, runs = 2000)
    true_ranks <- rank(-skill)[as.integer(ranking$competitor)]
    expect_within(
      mean(true_ranks >= ranking$rank_lower & true_ranks <= ranking$rank_upper), 0.82, 0.1
    )
    expect_equal(ranking[1:7], rank_competitors(fitted, coverage = 0.8)[1:7])
  }
})

test_that("rank intervals work for every outcome, and for one or zero competitors", {
  withr::local_seed(4)
  fits <- list(
    fit_gp(sample_league(), outcome = outcome_goals()), fit_gp(sample_races()),
    fit_gp(get_skating_season(), kernel_constant(sd = 20)),
    fit_gp(sim_tennis[1:300, ], fixed_kernel * kernel_levels("surface", correlation = 0.5))
  )
  for (fitted in fits) {
    ranking <- rank_competitors(fitted, rank_intervals = TRUE, runs = 1000)
    expect_true(all(ranking$rank_lower <= ranking$rank & ranking$rank <= ranking$rank_upper))
    single <- rank_competitors(fitted, competitors = ranking$competitor[2], rank_intervals = TRUE)
    expect_equal(c(single$rank_lower, single$rank_upper, single$prob_best), c(1, 1, 1))
    expect_named(rank_competitors(fitted, min_matches = 1e4, rank_intervals = TRUE), names(ranking))
  }
})

test_that("ratings without uncertainty have no rank intervals", {
  for (fitted in list(fit(model_elo(32), sim_tennis), fit(model_additive(), new_toy_scores()))) {
    expect_skillcast_error(rank_competitors(fitted, rank_intervals = TRUE), "unsupported")
    expect_skillcast_error(rank_competitors(fitted, runs = 10), "argument", "rank_intervals")
  }
})

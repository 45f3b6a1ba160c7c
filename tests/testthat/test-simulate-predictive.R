league_fits <- fit_league_models()
league <- league_fits$draw$data

# A (rows, simulations) matrix. For goals it is of one `column` of each simulation.
simulate_matrix <- function(fitted, newdata, nsim = 4000, column = "result") {
  simulations <- muffle_messages(simulate(fitted, nsim, seed = 1, newdata = newdata))
  select_values <- function(x) if (is.matrix(x)) x[, column] else x
  matrix(unlist(lapply(simulations, select_values), use.names = FALSE), ncol = nsim)
}

# Four standard errors of a proportion in 4,000 simulations.
max_proportion_error <- 4 * sqrt(0.25 / 4000)

test_each("frequencies of results agree with predict()", league_fits, function(fitted) {
  fixtures <- as.data.frame(league)[1:5, c("first", "second", "first_home", "second_home")]
  fixtures$first[5] <- "Newcomers"
  fixtures$time <- max(league$time) + c(700, 1, 30, 2, 9)
  fixtures$legs <- c("one", "two", "two", "one", "one")
  results <- simulate_matrix(fitted, fixtures)
  forecast <- muffle_messages(predict(fitted, fixtures))
  expect_true(all(results %in% c(0, 0.5, 1)))
  expect_within(rowMeans(results == 1), forecast$prob_first, max_proportion_error)
  expect_within(rowMeans(results == 0.5), forecast$prob_draw, max_proportion_error)
})

test_that("rows are correlated if they share a competitor, in teams too", {
  fixtures <- data.frame(first = c("a", "a", "b", "e"), second = c("b", "c", "a", "f"))
  matches <- new_wins("x", "y")
  gp <- fit_gp(matches, kernel_constant(sd = 2))
  for (fitted in list(gp, fit(model_glicko(sd = 350, drift = 1), matches))) {
    correlation <- cor(t(simulate_matrix(fitted, fixtures)))[1, ]
    expect_gt(correlation[2], 0.15)
    expect_lt(correlation[3], -0.35)
    expect_lt(abs(correlation[4]), 4 / sqrt(4000))
  }
  # Two wins in a pair of equal fixtures have the probability E[plogis(d)^2].
  doubles <- data.frame(first = "a", first_partner = "b", second = "c", second_partner = "d")
  results <- simulate_matrix(gp, doubles[c(1, 1), ])
  expected <- integrate(function(d) plogis(d)^2 * dnorm(d, 0, 4), -Inf, Inf)$value
  expect_within(mean(colSums(results) == 2), expected, max_proportion_error)
})

test_that("without newdata, each training row has the forecast of its own time", {
  set.seed(1)
  # Each pair plays in one year only, so its skills are much less certain at the mean time.
  rows <- data.frame(
    time = rep(c(0, 2000), each = 30), first = rep(c("a", "c"), each = 30),
    second = rep(c("b", "d"), each = 30), result = rbinom(60, 1, 0.85)
  )
  fitted <- fit_gp(as_matches(rows), kernel_matern12(sd = 3, lengthscale = 300))
  expect_within(rowMeans(simulate_matrix(fitted, NULL)), fitted(fitted), max_proportion_error)
  expect_skillcast_error(simulate(league_fits$glicko), "argument", "newdata")
})

test_that("goals have the probabilities of predict_scorelines(), at any draw odds", {
  for (draw_odds in c(0.5, 1, 2)) {
    fitted <- fit_gp(league, outcome = outcome_goals(1.4, 0.3, draw_odds = draw_odds))
    simulations <- simulate(fitted, 4000, seed = 1, newdata = league[1, ])
    goals <- as.data.frame(do.call(rbind, simulations))
    expect_named(goals, c("result", "first_score", "second_score"))
    expect_equal(2 * goals$result - 1, sign(goals$first_score - goals$second_score))
    expected <- predict_scorelines(fitted, league[1, ], max_goals = 2)
    counts <- table(pmin(goals$first_score, 2), pmin(goals$second_score, 2))
    cells <- cbind(expected$first_score, expected$second_score) + 1
    expect_within(counts[cells] / 4000, expected$prob, max_proportion_error)
  }
})

test_that("races give places within each event, in the order of newdata", {
  set.seed(1)
  races <- simulate_races(8, 30, 5, is_dated = TRUE)$data
  entries <- data.frame(
    competitor = c(1, 2, 3, 1, 4, 5, 6), event = c("b", "a", "b", "a", "b", "b", "b"),
    time = max(races$time) + c(1, 1, 1, 1, 1, 400, 400)
  )
  for (reverse in c(FALSE, TRUE)) {
    kernel <- kernel_matern12(sd = 1, lengthscale = 1000)
    fitted <- fit_gp(races, kernel, outcome = outcome_race(reverse = reverse))
    places <- simulate_matrix(fitted, entries)
    expect_true(all(apply(places[c(1, 3, 5), ], 2, sort) == 1:3))
    expect_true(all(colSums(places[c(2, 4), ]) == 3, colSums(places[6:7, ]) == 3))
    expect_within(rowMeans(places == 1), predict(fitted, entries)$prob_win, max_proportion_error)
  }
  expect_equal(sort(simulate(fitted)$sim_1), sort(as.integer(races$place)))
})

test_that("scores have the mean and sd of predict(), and one event's rows share its effect", {
  set.seed(1)
  scores <- simulate_scores(20, 12, 10)$data
  outcome <- outcome_score(noise = 8, event_sd = 10)
  entries <- data.frame(competitor = 1:5, event = c("new", "new", "other", "1", "third"))
  for (solver in c("exact", "propagation")) {
    fitted <- fit_gp(scores, kernel_constant(sd = 10), solver, outcome = outcome, effects = ~0)
    draws <- simulate_matrix(fitted, entries)
    forecast <- predict(fitted, entries)
    expect_within((rowMeans(draws) - forecast$score) / forecast$sd, numeric(5), 4 / sqrt(4000))
    expect_within(apply(draws, 1, sd) / forecast$sd, rep(1, 5), 4 / sqrt(8000))
    expect_gt(cor(draws[1, ], draws[2, ]), 0.4)
    expect_lt(max(cor(t(draws))[1, 3:5]), 0.15)
  }
  # Without `event`, the rows of one time are one new event.
  expect_gt(cor(t(simulate_matrix(fitted, entries["competitor"])))[1, 5], 0.4)
  pair <- data.frame(first = "1", second = "2")
  expected <- predict(fitted, pair)$prob_first
  expect_within(mean(simulate_matrix(fitted, pair)), expected, max_proportion_error)
})

test_that("dated scores have the sd of predict() at each row's time", {
  fitted <- fit_gp(get_skating_season(), kernel_matern12(sd = 30, lengthscale = 500))
  entries <- data.frame(
    competitor = fitted$data$competitor[1], time = max(fitted$data$time) + c(1, 1000)
  )
  sds <- apply(simulate_matrix(fitted, entries), 1, sd)
  expect_within(sds / predict(fitted, entries)$sd, c(1, 1), 4 / sqrt(8000))
})

test_that("the table and its seed follow the conventions of stats::simulate()", {
  fitted <- league_fits$draw
  set.seed(2)
  rng_state <- .Random.seed
  seeded <- simulate(fitted, 3, seed = 7)
  expect_identical(.Random.seed, rng_state)
  expect_named(seeded, c("sim_1", "sim_2", "sim_3"))
  expect_equal(nrow(seeded), nrow(league))
  expect_identical(attr(seeded, "seed"), structure(7, kind = as.list(RNGkind())))
  expect_identical(simulate(fitted, 3, seed = 7), seeded)

  unseeded <- simulate(fitted, 3)
  expect_identical(attr(unseeded, "seed"), rng_state)
  expect_false(identical(.Random.seed, rng_state))
  set.seed(2)
  expect_identical(simulate(fitted, 3), unseeded)
  expect_equal(dim(simulate(fitted, 2, newdata = league[0, ])), c(0, 2))
})

test_that("invalid arguments, oversize requests and models without noise raise classed errors", {
  fitted <- league_fits$draw
  for (nsim in list(0, 1.5, NA, "2")) expect_skillcast_error(simulate(fitted, nsim), "argument")
  for (seed in list(1.5, NA, "2", 1:2, 2^31)) {
    expect_skillcast_error(simulate(fitted, seed = seed), "argument")
  }
  expect_skillcast_error(simulate(fitted, runs = 2), "argument")
  expect_skillcast_error(simulate(fitted, newdata = data.frame(first = "a")), "column")
  many_rows <- data.frame(first = rep("a", 100001), second = "b")
  expect_skillcast_error(simulate(fitted, newdata = many_rows), "too_large", "100,000")
  expect_skillcast_error(simulate(fitted, 2e6), "too_large", "1,000,000")
  expect_skillcast_error(simulate(fitted, 1e6, newdata = many_rows[1:101, ]), "too_large")
  expect_skillcast_error(simulate(fit(model_mean(), new_toy_scores())), "unsupported")
})

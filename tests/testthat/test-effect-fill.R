tour <- sim_tennis[1:400, ]

test_that("a weight of 2 counts a row twice, and 0 not at all", {
  data <- transform(tour, count = rep(0:2, length.out = 400))
  weighted <- fit_gp(data, solver = "exact", effects = ~0, weights = "count")
  repeated <- fit_gp(as_matches(data, count = "count"), solver = "exact", effects = ~0)
  expect_within(logLik(weighted), logLik(repeated), 1e-6)
  expect_within(predict(weighted, tour)$prob_first, predict(repeated, tour)$prob_first, 1e-6)
  expect_skillcast_error(fit_gp(data, weights = ~ count - 1), "weights", "rows 1, 4")
})

test_that("a carried covariate comes from the competitor's history", {
  fill <- list(age = carried(20, per_day = 1 / 365.25), home = 0)
  fitted <- fit_gp(tour, effects = ~ home + age, fill = fill)
  last <- tour[400, ]
  minimal <- data.frame(
    time = last$time + 730.5, first = last$first, second = c(last$second, "New")
  )
  full <- transform(
    minimal, first_age = last$first_age + 2, second_age = c(last$second_age + 2, 20),
    first_home = 0, second_home = 0
  )
  expected <- cbind(
    muffle_messages(predict(fitted, full)), full[c("first_age", "second_age")], home = 0
  )
  expect_equal(muffle_messages(predict(fitted, minimal)), expected)

  leaders <- rank_competitors(fitted, competitors = c(last$first, last$second), scale = "latent")
  pair <- data.frame(first = leaders$competitor[1], second = leaders$competitor[2])
  expect_equal(predict(fitted, pair, plug_in = TRUE)$prob_first, plogis(-diff(leaders$rating)))
})

test_that("an effect that only `fill` supplies is left out", {
  minimal <- tour[c("time", "first", "second", "result")]
  fitted <- fit_gp(minimal, effects = ~ s(age), fill = list(age = carried(20)))
  expect_equal(logLik(fitted), logLik(fit_gp(minimal)))
})

test_that("`.played` and `.rest` count only earlier times", {
  summarise_history <- function(competitor, summarise_intervals) {
    mapply(function(competitor, time) {
      summarise_intervals(
        time - tour$time[(tour$first == competitor | tour$second == competitor) & tour$time < time]
      )
    }, competitor, tour$time, USE.NAMES = FALSE)
  }
  get_min_interval <- function(intervals) {
    if (length(intervals) > 0) as.double(min(intervals)) else 0
  }
  precomputed <- transform(
    tour, first_n = summarise_history(first, length), second_n = summarise_history(second, length),
    first_wait = summarise_history(first, get_min_interval),
    second_wait = summarise_history(second, get_min_interval)
  )
  expect_equal(
    predict(fit_gp(tour, effects = ~ log1p(.played) + sqrt(.rest)), tour),
    predict(fit_gp(precomputed, effects = ~ log1p(n) + sqrt(wait)), precomputed)
  )
})

test_that("a column that the sides share cannot replace one that was by side", {
  fixture <- data.frame(first = "Player 01", second = "Player 02", home = TRUE)
  for (model in list(model_gp(fixed_kernel), model_elo(32))) {
    expect_skillcast_error(predict(fit(model, tour), fixture), "column", "first_home")
  }
  expect_skillcast_error(fit_gp(tour, effects = ~first_age), "effect", "write age")
  expect_skillcast_error(model_gp(effects = ~ s(age):home), "argument", "whole term")
})

test_that("a forecast without a venue raises an error that names the required columns", {
  minimal <- data.frame(first = sim_league$first[1], second = sim_league$second[1])
  for (model in list(model_gp(fixed_kernel), model_elo(32))) {
    error <- expect_error(
      predict(fit(model, sim_league), minimal), class = "skillcast_error_column"
    )
    expect_match(conditionMessage(error), "Give first_home and second_home")
  }
})

test_that("a name in `fill` that the model does not read raises an error", {
  model <- model_gp(fixed_kernel, effects = ~age, fill = list(aeg = carried(26)))
  expect_skillcast_error(fit(model, sim_tennis), "argument", "aeg")
  expect_skillcast_error(backtest(model, sim_tennis, "2022-01-01"), "argument", "aeg")

  # With no ages, the effect is dropped, and the fitted model has nothing to fill.
  without_age <- sim_tennis[1:200, c("time", "first", "second", "result")]
  fitted <- fit(model_gp(fixed_kernel, effects = ~age, fill = list(age = 26)), without_age)
  expect_equal(logLik(fit(fitted_model(fitted), without_age)), logLik(fitted))
})

test_that("weights, fill and settings print as text", {
  expect_output(print(carried(26, per_day = 0.5)), "^carried\\(26, per day 0.5\\)$")
  expect_output(print(gp_control("exact")), "solver exact, variances TRUE")
  printed <- format(model_tennis())
  expect_match(printed, "^Weights: +!retired$", all = FALSE)
  expect_match(printed, "^Fill: .*rank carried\\(1500\\), best_of 3", all = FALSE)
})

tour <- transform(sim_tennis[1:600, ], w = 1)

# The largest change in the forecasts dated before row 590, when only that row changes.
measure_leak <- function(model) {
  changed <- tour
  changed[590, c("w", "first_age", "first_skill")] <- list(100, 500, 50)
  run_backtest <- function(data) {
    tested <- backtest(model, data, "2020-06-28")
    tested$prob_first[tested$time < tour$time[590]]
  }
  max(abs(run_backtest(tour) - run_backtest(changed)))
}

test_that("a summary in weights, effects or a margin keeps its training value in a backtest", {
  margin <- outcome_margin(
    ~ (first_skill - second_skill) / sd(first_skill), outcome_win(),
    noise = 1, slope = 1, terms = c(margin.bonus = 0)
  )
  models <- list(
    model_gp(fixed_kernel, effects = ~0, weights = ~ w / max(w)),
    model_gp(fixed_kernel, effects = ~0, weights = ~ w * length(w) / sum(w)),
    model_gp(fixed_kernel, effects = ~ I((age - mean(age))^2)),
    model_gp(fixed_kernel, effects = ~ I(scale(age)^2)),
    model_gp(fixed_kernel, margin, effects = ~0)
  )
  for (model in models) expect_lt(measure_leak(model), 1e-9)
})

test_that("a frozen term equals the same term with its training values written out", {
  ages <- c(tour$first_age, tour$second_age)
  written <- list(
    bquote(~ I((age - .(mean(ages)))^2)), bquote(~ I(age > .(median(ages)))),
    bquote(~ abs((age - .(mean(ages))) / .(sd(ages))))
  )
  summarised <- list(~ I((age - mean(age))^2), ~ I(age > median(age)), ~ abs(scale(age)))
  later <- sim_tennis[2001:2003, ]
  for (i in seq_along(written)) {
    expected <- predict(fit_gp(tour, effects = eval(written[[i]])), later)
    expect_equal(predict(fit_gp(tour, effects = summarised[[i]]), later), expected)
  }
})

test_that("terms that read only their own row are accepted", {
  formulas <- list(
    ~ poly(age, 2), ~ splines::ns(age, df = 3), ~ cut(age, c(0, 24, 28, 99)), ~ factor(home),
    ~ cut(age, c(0, quantile(age, 1:2 / 3), 99)), ~ I(home * (surface %in% c("clay", "grass")))
  )
  for (formula in formulas) {
    fitted <- fit_gp(tour, effects = formula)
    expect_equal(predict(fitted, tour[7, ])$prob_first, predict(fitted, tour)$prob_first[7])
  }
  doubled <- fit_gp(tour, weights = ~ rep(2, length(w)))
  expect_equal(logLik(doubled), logLik(fit_gp(tour, weights = ~ 2 * w)))
})

test_that("a term that cannot be frozen raises skillcast_error_effect", {
  formulas <- list(
    ~ rank(age), ~ cumsum(age), ~ ave(age, surface), ~ cut(age, 3), ~ as.numeric(factor(age)),
    ~ c(0, diff(age)), ~ I(age * seq_along(age))
  )
  for (formula in formulas) {
    expect_skillcast_error(fit_gp(tour, effects = formula), "effect", "other rows")
  }
  expect_skillcast_error(fit_gp(tour, weights = ~ rank(time)), "effect", "weights")
})

test_that("a dependence that constant training data hides raises an error when it appears", {
  model <- model_gp(fixed_kernel, effects = ~0, weights = ~ w / ave(w, surface))
  expect_skillcast_error(measure_leak(model), "effect", "other rows")
})

test_that("weights that are all 0 raise skillcast_error_weights", {
  expect_skillcast_error(fit_gp(tour, weights = ~ log(w)), "weights", "every row")
})

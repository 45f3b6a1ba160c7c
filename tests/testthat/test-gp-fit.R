tour <- sim_tennis[1:600, c("time", "first", "second", "result", "surface")]
fixtures <- tour[c(5, 300, 600), ]

test_that("row order and the choice of sides change nothing", {
  withr::local_seed(1)
  mixed <- tour[sample(nrow(tour)), ]
  flip <- runif(nrow(tour)) < 0.5
  mixed[flip, c("first", "second")] <- mixed[flip, c("second", "first")]
  mixed$result[flip] <- 1 - mixed$result[flip]
  for (solver in c("exact", "propagation")) {
    expect_equal(
      rank_competitors(fit_gp(mixed, solver = solver)),
      rank_competitors(fit_gp(tour, solver = solver)),
      tolerance = 1e-7
    )
  }
})

test_that("days, seconds, years and date-times give the same learned forecasts", {
  forecasts <- lapply(list(
    identity, \(x) as.POSIXct(format(x), tz = "UTC"), \(x) as.numeric(x) * 86400,
    \(x) 1970 + as.numeric(x) / 365.25
  ), function(convert) {
    tour$time <- convert(tour$time)
    predict(muffle_messages(fit(model_gp(), tour)), tour)$prob_first
  })
  for (other in forecasts[-1]) expect_within(other, forecasts[[1]], 1e-6)
})

test_that("data without times gets static ratings", {
  fitted <- muffle_messages(fit(model_gp(), tour[-1]))
  expect_named(coef(fitted), "constant.sd")
  expect_named(
    skill_history(fitted, "Player 01"), c("competitor", "rating", "sd", "lower", "upper")
  )
  expect_false("time" %in% names(predict(fitted, fixtures[-1])))
  expect_equal(logLik(fit_gp(tour[-1])), logLik(fit_gp(tour, kernel_constant(sd = 0.9))))
  expect_skillcast_error(rank_competitors(fitted, at = 3), "argument", "at")
})

test_that("tiny data gives finite ratings with honest uncertainty", {
  cases <- list(
    new_wins("a", "b"), new_wins("a", "b", time = Sys.Date()),
    new_wins(rep("a", 9), letters[2:10], time = 1:9),
    new_wins(rep("a", 30), "b", time = 1:30)
  )
  for (data in cases) {
    fitted <- expect_no_condition(fit(model_gp(), data))
    ranking <- rank_competitors(fitted)
    expect_equal(ranking$competitor[1], "a")
    expect_true(all(ranking$sd > 25 & ranking$sd < 600 & abs(ranking$rating - 1500) < 700))
  }
})

test_that("unlinked components are reported", {
  data <- new_wins(c("a", "b", "{x}"), c("b", "c", "y"))
  expect_message(
    fitted <- fit(model_gp(fixed_kernel), data), "{x}", fixed = TRUE,
    class = "skillcast_message_pools"
  )
  expect_output(print(fitted), "2 that no result links")
})

test_that("extreme schedules give no overflow or drift", {
  equals <- as_matches(data.frame(time = 1:2e5 / 1e3, first = "a", second = "b", result = 0:1))
  ranking <- rank_competitors(fit_gp(equals))
  expect_within(ranking$rating, c(1500, 1500), 0.05)
  expect_true(all(ranking$sd > 0 & ranking$sd < 2))

  upset <- new_wins(c("a", "b"), c("b", "a"), time = as.Date(c("1970-01-01", "2020-01-01")))
  for (link in c("logit", "probit")) {
    fitted <- fit_gp(upset, outcome = outcome_win(link), initial = c(a = 2e5))
    expect_true(fitted$converged)
    expect_true(all(is.finite(unlist(rank_competitors(fitted)[3:6]))))
  }
  expect_true(fit_gp(new_wins(rep("a", 50), letters[2:6]), kernel_constant(sd = 1000))$converged)
})

test_that("a fit that does not converge warns and says so", {
  expect_warning(
    fitted <- fit_gp(tour, control = gp_control(max_steps = 1)),
    class = "skillcast_warning_convergence"
  )
  expect_false(fitted$converged)
  expect_output(print(fitted), "did not converge")
})

test_that("bad input to a fit is a classed error", {
  expect_skillcast_error(fit(model_gp(), tour[0, ]), "empty")
  expect_skillcast_error(fit(model_gp(), tour[-4]), "column", "result")
  expect_skillcast_error(fit(model_gp(), tour, serach = 1), "argument", "serach")
  expect_skillcast_error(fit(model_gp(), tour, search = "bayes"), "argument", "search")
  expect_skillcast_error(model_gp(kernel_matern32), "argument", "kernel")
  expect_skillcast_error(gp_control("fast"), "argument", "solver")
  expect_skillcast_error(fit_gp(tour, kernel_constant(sd = 1e200)), "numerical")
  tour$second[3] <- tour$first[3]
  expect_skillcast_error(fit(model_gp(), tour), "self_match", "row 3")
})

test_that("work that would not fit in memory is an error", {
  long <- new_wins(rep("a", 30000), "b", time = 1:30000)
  expect_skillcast_error(
    fit_gp(long, kernel_rbf(sd = 1, lengthscale = 9)), "too_large", "propagation"
  )
  wide <- new_wins(rep(1:20000, 2), rep(20001:40000, 2), time = 1:40000)
  expect_skillcast_error(fit_gp(wide, solver = "exact"), "too_large")
})

test_that("the automatic solver is exact for a league, and linear for a tour", {
  withr::local_seed(2)
  expect_equal(fit_gp(sample_matches(competitors = 20, matches = 4000))$solver, "exact")
  expect_equal(fit_gp(sample_matches(competitors = 400, matches = 4000))$solver, "propagation")
})

test_that("logLik() recomputes with the other solver", {
  exact <- fit_gp(tour, solver = "exact")
  expect_equal(logLik(fit_gp(tour, solver = "propagation"), solver = "exact"), logLik(exact))
  expect_equal(attributes(logLik(exact))[c("df", "nobs")], list(df = 0, nobs = 600))
})

test_that("starting ratings are the prior mean, on the Elo scale for either link", {
  initial <- c("Player 01" = 1900, Newcomer = 1700)
  for (link in c("logit", "probit")) {
    fitted <- fit_gp(tour, outcome = outcome_win(link), initial = initial)
    far <- rank_competitors(fitted, at = "2300-01-01", competitors = c(names(initial), "Player 02"))
    expect_equal(far$rating, c(1900, 1700, 1500))
  }
  expect_skillcast_error(model_gp(initial = c(a = 1500, a = 1600)), "argument", "row 2")
})

test_that("a fitted model refits to the same result with no search", {
  model <- model_gp(
    kernel_matern12() * kernel_levels("surface") + kernel_linear() * kernel_rbf("surface"),
    outcome_win(scale_on = "surface"), ~ s(age)
  )
  fitted <- fit(model, sim_tennis[1:500, ])
  again <- fit(fitted_model(fitted), sim_tennis[1:500, ])
  expect_equal(nrow(search_trace(again)), 0)
  expect_equal(predict(again, sim_tennis[491:500, ]), predict(fitted, sim_tennis[491:500, ]))
  expect_output(print(summary(fitted)), "Shared effects.*Leaders")
})

test_that("a fit is plain data, and gives the same numbers in a new process", {
  skip_if_not_installed("callr")
  fitted <- fit(model_gp(fixed_kernel, effects = ~ home + poly(age, 2)), sim_tennis)
  references <- 0
  serialize(fitted, NULL, refhook = function(x) {
    references <<- references + 1
    NULL
  })
  expect_equal(references, 0)
  forecast <- function(x) stats::predict(x, skillcast::sim_tennis[1:5, ])
  in_new_process <- callr::r(function(x, f) {
    loadNamespace("skillcast")
    f(x)
  }, list(fitted, rlang::set_env(forecast, baseenv())))
  expect_equal(in_new_process, forecast(fitted))
})

test_that("slips in a call to fit() are named", {
  expect_skillcast_error(fit(model_gp()), "argument", "data")
  expect_skillcast_error(fit(sim_tennis, model_gp()), "argument", "model first")
  expect_message(
    fit(model_gp(fixed_kernel, initial = c("Player 01" = 1600, "Playr 02" = 1700)), sim_tennis),
    "Player 02", class = "skillcast_message_initial"
  )
})

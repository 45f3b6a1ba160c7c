no_priors <- gp_control(priors = FALSE)
bounded_kernel <- kernel_matern32(
  sd = learned(lower = 0.01, upper = 2), lengthscale = learned(lower = 30, upper = 3000)
)

test_that("known hyperparameters are recovered, within their standard errors", {
  withr::local_seed(1)
  truth <- kernel_matern32(sd = 0.8, lengthscale = 300) *
    kernel_levels("surface", correlation = 0.6)
  tour <- sample_matches(
    truth, 300, 40000,
    covariates = data.frame(surface = c("clay", "hard")), outcome = outcome_draw(threshold = 0.5)
  )
  fitted <- fit_gp(tour, kernel_matern32() * kernel_levels("surface"))
  errors <- sqrt(diag(vcov(fitted)))
  expect_within((coef(fitted) - c(0.8, 300, 0.6, 0.5)) / errors, numeric(4), 3)
  expect_lt(max(errors / coef(fitted)), 0.08)
})

test_that("a small league gets the exact optimum, and the Hessian there", {
  withr::local_seed(2)
  for (teams in c(4, 20)) {
    league <- sample_matches(kernel_matern32(sd = 0.7, lengthscale = 200), teams, 1200)
    fitted <- fit_gp(league, kernel_matern32(), control = no_priors)
    compute_loss <- function(x) {
      -logLik(fit_gp(league, kernel_matern32(sd = exp(x[1]), lengthscale = exp(x[2])), "exact"))
    }
    direct <- optim(log(c(0.7, 200)), compute_loss, control = list(reltol = 1e-9), hessian = TRUE)
    expect_gt(logLik(fitted), -direct$value - 1e-3)
    errors <- summary(fitted, standard_errors = TRUE)$hyperparameters
    expect_equal(errors$se / errors$estimate, sqrt(diag(solve(direct$hessian))), tolerance = 0.02)
  }
})

test_that("a number is fixed, and bounds hold", {
  kernel <- kernel_matern32(sd = 0.5, lengthscale = learned(upper = 40))
  fitted <- fit_gp(sim_tennis[1:800, ], kernel, effects = ~0)
  expect_equal(coef(fitted), c(matern32.sd = 0.5, matern32.lengthscale = 40))
  expect_equal(unname(diag(vcov(fitted))), c(0, NA))
})

test_that("weak priors guide the search but are excluded from the marginal likelihood", {
  data <- new_wins(c("a", "b"), c("b", "a"))
  with_priors <- fit_gp(data, kernel_constant())
  expect_gt(coef(with_priors), 0.3)
  expect_lt(coef(fit_gp(data, kernel_constant(), control = no_priors)), 0.15)
  fixed <- fit_gp(
    data, kernel_constant(sd = unname(coef(with_priors))), control = gp_control(inference = "ep")
  )
  expect_equal(as.numeric(logLik(with_priors)), as.numeric(logLik(fixed)))
})

test_that("every search has the same trace columns, follows the seed, and approaches the optimum", {
  skip_if_not_installed("DiceKriging")
  model <- model_gp(bounded_kernel, effects = ~0, control = no_priors)
  fit_with_search <- function(search) withr::with_seed(1, fit(model, sim_tennis[1:1000, ], search))
  best <- logLik(fit_with_search(search_gradient()))
  for (search in list(search_gradient(), search_bayes(20), search_random(60))) {
    fitted <- fit_with_search(search)
    trace <- search_trace(fitted)
    expect_named(trace, c(
      "evaluation", "log_lik", "objective", "best", "matern32.sd", "matern32.lengthscale"
    ))
    expect_identical(search_trace(fit_with_search(search)), trace)
    expect_within(logLik(fitted), max(trace$log_lik), 1e-4)
    expect_within(logLik(fitted), best, 1)
  }
  expect_equal(nrow(trace), 60)
})

test_that("every search continues after failed evaluations", {
  skip_if_not_installed("DiceKriging")
  withr::local_seed(3)
  failure <- errorCondition("overflow", class = "skillcast::NumericalFailure")
  log_lik <- function(values, gradient) {
    if (values > 2.2) stop(failure)
    list(value = -10 * log(values / 2)^2, gradient = -20 * log(values / 2) / values)
  }
  make_hyper <- function(start) {
    bind_hyperparameters(list(new_hyperparameter("x", NULL, start, c(0.1, 20), c(0.01, 99))))
  }
  searches <- list(search_gradient(), search_gradient(), search_bayes(25), search_random(200))
  for (i in 1:4) {
    search_result <- run_search(searches[[i]], make_hyper(c(1.5, 9, 1, 1)[i]), log_lik, FALSE, NULL)
    expect_true(anyNA(search_result$search$trace$objective))
    expect_within(search_result$values, 2, 0.15)
  }
  expect_skillcast_error(
    run_search(search_random(3), make_hyper(1), function(...) stop(failure), FALSE, NULL), "search"
  )
})

test_that("a search that reaches its limit of evaluations warns and is recorded", {
  expect_warning(
    fitted <- fit(model_gp(), sim_tennis, search_gradient(2)),
    class = "skillcast_warning_convergence"
  )
  expect_false(fitted$converged)
  expect_equal(nrow(search_trace(fitted)), 2)
})

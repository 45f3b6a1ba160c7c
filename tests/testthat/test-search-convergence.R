hyper <- bind_hyperparameters(list(new_hyperparameter("x", NULL, 1, c(0.1, 20), c(0.01, 99))))

# A log-likelihood whose maximum is at 5. It fails above `limit`.
make_log_lik <- function(limit = Inf, gradient_sign = 1) {
  function(values, gradient) {
    if (values > limit) stop(errorCondition("overflow", class = "skillcast::NumericalFailure"))
    list(
      value = -100 * log(values / 5)^2, gradient = -200 * gradient_sign * log(values / 5) / values
    )
  }
}

has_converged <- function(search, log_lik) {
  # On a slow machine a progress bar would fail `expect_silent()`.
  withr::local_options(cli.progress_show_after = Inf)
  run_search(search, hyper, log_lik, FALSE, NULL)$search$converged
}

test_that("a gradient search that stops before the maximum has not converged", {
  for (log_lik in list(make_log_lik(limit = 2), make_log_lik(gradient_sign = -1))) {
    expect_warning(
      expect_false(has_converged(search_gradient(), log_lik)), "line search",
      class = "skillcast_warning_convergence"
    )
  }
})

test_that("failed evaluations beyond the maximum do not prevent convergence", {
  expect_true(expect_silent(has_converged(search_gradient(), make_log_lik(limit = 5.05))))
})

test_that("a sampling search has converged only if its best is near the maximum", {
  skip_if_not_installed("DiceKriging")
  withr::local_seed(1)
  for (search in list(search_random(2), search_bayes(2))) {
    expect_warning(
      expect_false(has_converged(search, make_log_lik())), class = "skillcast_warning_convergence"
    )
  }
  for (search in list(search_random(300), search_bayes(20))) {
    expect_true(expect_silent(has_converged(search, make_log_lik())))
  }
})

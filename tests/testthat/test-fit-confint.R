test_that("intervals hold only possible values, and are plain for shared effects", {
  fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), subset_tour())
  bounds <- confint(fitted)
  estimate <- coef(fitted)
  se <- sqrt(diag(vcov(fitted)))
  expect_equal(bounds["home", ], stats::confint.default(fitted)["home", ])
  positive <- c("matern32.sd", "matern32.lengthscale")
  expect_equal(
    log(bounds[positive, 1]), log(estimate[positive]) - qnorm(0.975) * (se / estimate)[positive]
  )
  levels <- startsWith(names(estimate), "levels.")
  expect_true(all(abs(bounds[levels, ]) <= 1) && any((estimate + 1.96 * se)[levels] > 1))
  expect_skillcast_error(confint(fitted, "hom"), "argument", "home")
})

test_that("Elo's covariance is the inverse curvature of its likelihood", {
  fitted <- fit(model_elo(), sim_tennis)
  loss <- function(x) -as.double(logLik(fit(model_elo(x[[1]], home = x[[2]]), sim_tennis)))
  curvature <- optimHess(coef(fitted), loss, control = list(ndeps = c(0.1, 0.1)))
  expect_equal(vcov(fitted), solve(curvature), tolerance = 0.01)
  fixed <- fit(model_glicko(sd = 100), sim_tennis)
  expect_equal(as.vector(confint(fixed, "sd")), c(100, 100))
})

test_that("a model without a likelihood says so", {
  fitted <- fit(model_additive(), new_toy_scores())
  for (query in list(vcov, confint, logLik)) expect_skillcast_error(query(fitted), "unsupported")
})

test_that("a small club's interval of the sd is finite, and usually contains the truth", {
  withr::local_seed(1)
  bounds <- replicate(20, suppressMessages({
    club <- simulate_results(sample_random_design(12, 60), is_dated = TRUE)
    confint(fit(model_gp(), club$data), level = 0.9)
  }))
  expect_true(all(is.finite(bounds)))
  expect_gte(mean(bounds["matern12.sd", 1, ] < 1 & bounds["matern12.sd", 2, ] > 1), 0.8)
})

test_that("without information, the precision is the inverse of the weak prior's variance", {
  hyper <- new_hyperparameter("sd", NULL, 1, c(0.5, 3), c(1e-3, 25))
  x <- seq(-10, 10, by = 0.01)
  density <- proportions(exp(vapply(x, function(x) compute_weak_prior(hyper, exp(x))$value, 0)))
  expected <- 1 / (sum(density * x^2) - sum(density * x)^2)
  expect_equal(regularise_precision(matrix(-1), hyper), matrix(expected), tolerance = 1e-5)
})

test_that("the Hessian that a small fit stores equals the one computed on demand", {
  fitted <- fit(model_gp(kernel_matern32()), sim_tennis[1:300, ])
  on_demand <- fitted
  on_demand$search$hessian <- NULL
  expect_equal(dim(fitted$search$hessian), c(2, 2))
  expect_equal(confint(fitted), confint(on_demand), tolerance = 1e-3)
})

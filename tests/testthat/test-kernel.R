test_that("bad kernel arguments are named in the error", {
  expect_skillcast_error(kernel_matern32(lengthscale = -1), "argument", "lengthscale")
  expect_skillcast_error(kernel_matern32(sd = NA), "argument", "sd")
  expect_skillcast_error(kernel_matern32(0.9), "argument", "on")
  expect_skillcast_error(kernel_matern12(lenghtscale = 3), "argument", "lenghtscale")
  expect_skillcast_error(kernel_rbf("surface", lengthscale = c(clay = 1, hard = 0)), "argument")
  expect_skillcast_error(kernel_constant("surface"), "argument", "kernel_levels")
  expect_skillcast_error(kernel_levels("surface", correlation = 2), "argument", "correlation")
  expect_skillcast_error(kernel_levels(), "argument", "on")
  expect_skillcast_error(learned(5, lower = 10), "argument")
  expect_skillcast_error(2 * fixed_kernel, "argument", "sd")
  expect_skillcast_error(fixed_kernel - fixed_kernel, "argument")
})

test_that("a kernel that does not suit the data raises an error that gives the reason", {
  expect_skillcast_error(fit_gp(sim_tennis, kernel_levels("court")), "column", "court")
  expect_skillcast_error(fit_gp(sim_tennis, kernel_matern32("surface")), "covariate", "numeric")
  mixed <- kernel_rbf(c("age", "surface"))
  expect_skillcast_error(fit_gp(sim_tennis, mixed), "argument", "multiply")
  misspelt <- kernel_rbf("surface", lengthscale = c(Clay = 2, grass = 2, hard = 2))
  expect_skillcast_error(fit_gp(sim_tennis, misspelt), "argument", "Clay")
  expect_skillcast_error(fit_gp(sim_tennis, kernel_rbf("surface", lengthscale = 1:3)), "argument")
  expect_skillcast_error(fit_gp(new_wins("a", "b"), kernel_brownian()), "column", "times")

  incomplete <- sim_tennis
  incomplete$surface[c(7, 9)] <- NA
  error <- expect_skillcast_error(fit_gp(incomplete, kernel_levels("surface")), "covariate")
  expect_equal(error$rows, c(7, 9))
})

test_that("a product has one overall scale", {
  list_sds <- function(kernel) {
    lapply(list_kernel_factors(fix_redundant_scales(kernel)), \(x) x$settings$sd)
  }
  surface <- kernel_levels("surface")
  expect_equal(list_sds(kernel_matern32() * surface), list(NULL, 1))
  expect_equal(list_sds(surface * kernel_matern32(sd = 0.5)), list(1, 0.5))
  expect_equal(list_sds(surface * (kernel_matern32() + kernel_matern12())), list(1, NULL, NULL))
  expect_equal(list_sds(fixed_kernel * (kernel_constant() + surface)), list(0.9, 1, NULL))
})

test_that("a fitted kernel prints in the data's unit of time", {
  expect_output(print(kernel_matern32(sd = 0.5)), "sd 0.5, lengthscale learned")
  expect_output(print(fitted_model(fit_gp(sim_tennis))$kernel), "lengthscale 1500 days")
  rounds <- new_wins(c("a", "b"), c("b", "a"), time = 1:2)
  expect_output(print(fitted_model(fit_gp(rounds))$kernel), "lengthscale 1500)", fixed = TRUE)
})

test_that("the correlation of levels follows equation 9, and counts every term of a sum", {
  lengthscale <- c(clay = 2.57, grass = 2.31, hard = 7.47)
  product <- fixed_kernel * kernel_rbf("surface", lengthscale = lengthscale)
  expected <- exp(-(2.57^-2 + 2.31^-2) / 2)
  expect_equal(level_correlation(fit_gp(sim_tennis, product))["clay", "grass"], expected)
  sum <- fit_gp(sim_tennis, product + kernel_constant(sd = 0.9))
  expect_equal(level_correlation(sum, "surface")["grass", "clay"], (expected + 1) / 2)
  expect_skillcast_error(level_correlation(fit_gp(sim_tennis)), "argument", "category")
})

test_that("draws from a kernel have its covariance", {
  withr::local_seed(1)
  at <- data.frame(time = c(30, 0, 10, 10), surface = c("clay", "clay", "hard", "clay"), who = 1)
  at$elapsed <- at$time
  for (shape in expression(matern52 * levels + brownian, rbf)) {
    random <- sample_test_kernel(shape)
    skill <- matrix(sample_kernel(random$kernel, at, n = 20000)$skill, 4)
    expected <- compute_oracle_covariance(random$covariance, at, at)
    expect_within(cov(t(skill)), expected, 0.05 * max(expected))
  }
  expect_skillcast_error(sample_kernel(kernel_matern32(sd = 1), 1:3), "argument", "lengthscale")
})

test_that("a kernel with many levels is fitted with dense blocks, at a low rank", {
  withr::local_seed(2)
  venues <- data.frame(venue = sprintf("v%02d", 1:40))
  tour <- sample_matches(competitors = 30, matches = 300, covariates = venues)
  fitted <- fit_gp(tour, fixed_kernel * kernel_levels("venue", rank = 1), "propagation")
  expect_equal(attr(logLik(fitted), "df"), 40)
  expect_gt(mean(level_correlation(fitted)), 0.5)
})

test_that("an unknown kernel kind, or an outcome without a method, raises an error", {
  data <- new_wins("a", "b")
  kernel <- new_factor("cauchy", "time", list())
  expect_skillcast_error(fit(model_gp(kernel), data), "format", "kind.*cauchy")
  unknown <- new_outcome("frames", list())
  expect_error(fit(model_gp(outcome = unknown), data), "encode_observations.*frames")
  expect_skillcast_error(build_match_rule(unknown, numeric(), data, NULL), "unsupported")
})

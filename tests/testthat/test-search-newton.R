# A concave objective whose curvatures differ by a factor of 10,000, in rotated coordinates.
rotation <- qr.Q(qr(matrix(c(2, 1, 0, -1, 3, 1, 0.5, 0, 2), 3)))
precision <- rotation %*% (c(1e4, 100, 1) * t(rotation))
optimum <- c(0.4, -1.5, 0.8)

run_newton <- function(upper = rep(5, 3), is_valid = function(offset) TRUE) {
  count <- 0
  evaluate <- function(offset) {
    count <<- count + 1
    gradient <- drop(precision %*% (optimum - offset))
    objective <- if (is_valid(offset)) -sum(gradient * (optimum - offset)) / 2 else NA
    list(offset = offset, objective = objective, gradient = gradient)
  }
  result <- take_newton_steps(evaluate(numeric(3)), evaluate, rep(-5, 3), upper, c(1, 1, 0.5), 1e-6)
  c(result, count = count)
}

test_that("Newton steps reach an ill-conditioned optimum in a few evaluations", {
  result <- run_newton()
  expect_true(result$converged)
  expect_gt(result$best$objective, -1e-6)
  expect_lte(result$count, 10)
})

test_that("a bound or a failed evaluation ends the steps without convergence", {
  bounded <- run_newton(upper = c(0.1, 5, 5))
  expect_false(bounded$converged)
  expect_lte(bounded$best$offset[1], 0.1)
  for (limit in c(0.01, 0.6)) {
    failed <- run_newton(is_valid = function(offset) offset[3] < limit)
    expect_false(failed$converged)
    expect_true(is.finite(failed$best$objective))
  }
})

test_that("a coarse search of large data ends within 0.1 of a fine one", {
  withr::local_seed(1)
  data <- sample_matches(competitors = 1000, matches = 30000)
  fits <- lapply(c(1e-4, 1e-7), function(tolerance) {
    muffle_messages(fit(model_gp(kernel_matern32()), data, search_gradient(tolerance = tolerance)))
  })
  expect_true(fits[[1]]$converged)
  expect_within(logLik(fits[[1]]), logLik(fits[[2]]), 0.1)
})

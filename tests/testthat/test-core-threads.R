with_threads <- function(threads, code) withr::with_options(list(skillcast.threads = threads), code)

expect_same_on_any_threads <- function(code) {
  code <- rlang::enquo(code)
  one <- with_threads(1, rlang::eval_tidy(code))
  expect_identical(with_threads(2, rlang::eval_tidy(code)), one)
  # CRAN allows two cores.
  if (identical(Sys.getenv("NOT_CRAN"), "true")) {
    expect_identical(with_threads(5, rlang::eval_tidy(code)), one)
  }
  invisible(one)
}

evaluate_marginal_likelihood <- function(data, kernel, solver, ...) {
  fitted <- fit_gp(data, kernel, solver, ...)
  objective <- make_marginal_likelihood(fitted$state$prepared_model, fitted$state$problem, solver)
  list(fitted$state$posterior, objective(fitted$parameters, gradient = TRUE))
}

test_that("a long history is split between threads, and still reaches the mode", {
  withr::local_seed(1)
  short_kernel <- kernel_matern32(sd = 0.8, lengthscale = 60)
  data <- sample_matches(short_kernel, competitors = 400, matches = 26e4, days = 7000)
  data$first_home <- runif(nrow(data)) < 0.3
  data$second_home <- FALSE
  posterior <- expect_same_on_any_threads(fit_gp(data, short_kernel, "propagation")$state$posterior)

  # At the mode each coefficient is the result less its probability. A few rows are checked, by the
  # kernel's formula.
  day <- as.double(data$time)
  compute_skill <- function(name, row) {
    sign <- (data$first == name) - (data$second == name)
    rows <- which(sign != 0)
    distance <- sqrt(3) * abs(day[rows] - day[row]) / 60
    sum(
      0.8^2 * (1 + distance) * exp(-distance) * sign[rows] * posterior$coefficients[rows]
    )
  }
  rows <- round(26e4 * c(1e-5, 0.2, 0.474, 0.476, 0.5, 0.524, 0.526, 0.8, 1))
  skill_difference <- vapply(
    rows, function(row) compute_skill(data$first[row], row) - compute_skill(data$second[row], row),
    0
  )
  probability <- plogis(skill_difference + posterior$effect_mean * data$first_home[rows])
  expect_within(posterior$coefficients[rows], data$result[rows] - probability, 1e-7)
  expect_lt(posterior$products, 100)
})

test_that("each solver's marginal likelihood and gradient are the same on any number of threads", {
  withr::local_seed(2)
  covariates <- data.frame(first_x = rnorm(2e4), second_x = 0, first_y = rnorm(2e4), second_y = 0)
  many <- sample_matches(competitors = 300, matches = 2e4, covariates = covariates)
  expect_same_on_any_threads(
    evaluate_marginal_likelihood(many, fixed_kernel, "propagation", effects = ~ x + y)
  )
  expect_same_on_any_threads(evaluate_marginal_likelihood(many[1:1500, ], fixed_kernel, "exact"))
  dense <- kernel_rbf(sd = 0.9, lengthscale = 300)
  expect_same_on_any_threads(evaluate_marginal_likelihood(many[1:7000, ], dense, "propagation"))
  expect_same_on_any_threads(evaluate_marginal_likelihood(many[1:600, ], dense, "exact"))
})

test_that("races and goals are the same on any number of threads", {
  withr::local_seed(3)
  races <- sample_races(races = 30, drivers = 60, entrant_count = 40)
  expect_same_on_any_threads(predict(fit_gp(races, solver = "propagation"), races))
  goals <- fit_gp(sim_league, outcome = outcome_goals(1.4, 0.2))
  expect_same_on_any_threads(predict(goals, sim_league))
})

test_that("the portable loops agree with those for AVX2", {
  both <- lapply(c(NA, "1"), function(flag) {
    withr::local_envvar(SKILLCAST_NO_AVX2 = flag)
    kernel <- fixed_kernel * kernel_levels("surface", correlation = 0.7)
    lapply(
      list(fixed_kernel, kernel), evaluate_marginal_likelihood, data = sim_tennis[1:700, ], "exact"
    )
  })
  for (i in 1:2) expect_equal(both[[1]][[i]][[2]], both[[2]][[i]][[2]], tolerance = 1e-7)
})

test_that("a failure on any thread arrives with its class", {
  withr::local_seed(4)
  data <- sample_matches(competitors = 20, matches = 1500)
  control <- gp_control("propagation", tolerance = 0.5, max_steps = 1)
  huge <- kernel_matern12(sd = 1e9, lengthscale = 1e3) * kernel_matern12(lengthscale = 1e3)
  for (threads in 1:2) {
    expect_skillcast_error(
      with_threads(threads, fit_gp(data, huge, control = control)), "numerical", "positive definite"
    )
  }
})

test_that("the number of threads must be a whole number", {
  for (threads in list(0, 1.5, "two", NA)) {
    expect_skillcast_error(
      with_threads(threads, fit_gp(sim_tennis)), "argument", "skillcast.threads"
    )
  }
})

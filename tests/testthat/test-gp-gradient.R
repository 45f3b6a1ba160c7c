# The largest error of the gradient, relative to the central difference or to `min_scale`.
measure_gradient_error <- function(data, solver, model, step, min_scale) {
  time_encoding <- new_time_encoding(data$time)
  schedule <- new_schedule(data, time_encoding, NULL)
  prepared_model <- prepare_gp_model(model, data, schedule, NULL)
  problem <- new_problem(prepared_model, encode_training_rows(prepared_model, data, schedule, NULL))
  objective <- make_search_objective(
    prepared_model$hyper, make_marginal_likelihood(prepared_model, problem, solver),
    priors = TRUE
  )
  free <- subset_hyperparameters(prepared_model$hyper, prepared_model$hyper$free)
  x <- map_to_search_scale(free, free$value) + rnorm(length(free$value), sd = 0.2)
  central <- vapply(seq_along(x), function(i) {
    shift <- replace(0 * x, i, step)
    (objective(x + shift)$objective - objective(x - shift)$objective) / (2 * step)
  }, 0)
  max(abs(objective(x, gradient = TRUE)$gradient - central) / pmax(abs(central), min_scale))
}

expect_gradient <- function(data, solver, kernel, ...) {
  model <- model_gp(kernel, ..., control = gp_control(inference = "laplace", tolerance = 1e-12))
  expect_lt(measure_gradient_error(data, solver, model, 2e-5, 1e-3), 1e-5)
}

# The step is longer, since the value jumps by the quadrature's error where a row's rule changes.
expect_ep_gradient <- function(data, kernel, ..., limit = 1e-3) {
  model <- model_gp(kernel, ..., control = gp_control(inference = "ep", tolerance = 1e-10))
  for (solver in c("exact", "propagation")) {
    expect_lt(measure_gradient_error(data, solver, model, 2e-3, 1), limit)
  }
}

for (case in seq_along(kernel_shapes)) {
  shape <- kernel_shapes[[case]]
  test_that(paste("the gradient equals central differences for", deparse1(shape)), {
    withr::local_seed(case)
    kernel <- sample_test_kernel(shape, set = learned)$kernel
    data <- sample_schedule(120)
    for (solver in c("exact", "propagation")) expect_gradient(data, solver, kernel)
  })
}

test_that("the gradient holds where a smooth kernel's blocks have a low rank", {
  withr::local_seed(1)
  data <- sample_schedule(150, 3)
  kernel <- kernel_rbf(lengthscale = learned(50))
  for (solver in c("exact", "propagation")) expect_gradient(data, solver, kernel)
})

test_that("the gradient covers outcomes, shared effects and low-rank levels", {
  withr::local_seed(1)
  data <- sample_schedule(150, 8)
  data$venue <- sample(letters[1:8], 150, replace = TRUE)
  with_draws <- data
  with_draws$result[1:40] <- 0.5
  for (solver in c("exact", "propagation")) {
    for (kernel in list(kernel_matern32(), kernel_rbf())) {
      expect_gradient(data, solver, kernel, outcome_win("probit", scale_on = "surface"))
      expect_gradient(
        with_draws, solver, kernel, outcome_draw(scale_on = "surface"),
        effects = ~ s(form) + form:wind, initial = c(p1 = 1700)
      )
      expect_gradient(data, solver, kernel, effects = ~ drift(form, knots = 4))
    }
    expect_gradient(data, solver, kernel_matern12() * kernel_levels("venue"))
  }
})

test_that("the gradient covers scores, with their noise, events and trend", {
  withr::local_seed(2)
  for (solver in c("exact", "propagation")) {
    for (kernel in list(NULL, kernel_rbf() * kernel_rbf("code"))) {
      expect_gradient(sim_skating[1:200, ], solver, kernel)
    }
  }
})

test_that("the gradient covers margins, goals, races, teams and weights", {
  withr::local_seed(3)
  league <- sample_league(120, 8)
  both <- list(goals = "score", shots = "shots")
  outcomes <- list(
    outcome_margin("shots"), outcome_margin(tails = "logistic"), outcome_goals(),
    outcome_margin(both, outcome_draw()), outcome_margin(both, outcome_draw(), "logistic")
  )
  races <- sample_races(20, 8)
  for (solver in c("exact", "propagation")) {
    for (kernel in list(kernel_matern32(), kernel_rbf())) {
      for (outcome in outcomes) {
        expect_gradient(league, solver, kernel, outcome, effects = ~host, weights = "worth")
      }
      for (rule in c("last", "drop")) {
        expect_gradient(races, solver, kernel, outcome_race(rule), ~ s(grid), weights = "worth")
      }
    }
  }
})

test_that("EP's gradient equals central differences for every outcome of matches", {
  withr::local_seed(4)
  league <- sample_league(60, 8)
  both <- list(goals = "score", shots = "shots")
  outcomes <- list(
    outcome_draw(), outcome_margin(tails = "logistic"), outcome_goals(),
    outcome_margin(both, outcome_draw()), outcome_margin(both, outcome_draw(), "logistic")
  )
  for (outcome in outcomes) {
    expect_ep_gradient(league, kernel_matern32(), outcome, effects = ~host, weights = "worth")
  }
  data <- sample_schedule(80, 8)
  for (link in c("logit", "probit")) {
    expect_ep_gradient(data, kernel_rbf(), outcome_win(link, scale_on = "surface"), ~ s(form))
  }
})

test_that("EP's gradient is within the cubature's error of central differences for races", {
  withr::local_seed(5)
  for (size in c(3, 5, 8)) {
    races <- sample_races(20, 8, size)
    for (outcome in list(outcome_race(), outcome_race("drop", reverse = TRUE))) {
      expect_ep_gradient(races, kernel_matern32(), outcome, ~grid, weights = "worth", limit = 0.03)
    }
  }
})

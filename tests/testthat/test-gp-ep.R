# Each has an outcome, and the log-likelihood of a row of `sample_league()` at the predictors `d`.
compute_draw_log_lik <- function(row, d) {
  sign <- 2 * row$result - 1
  log(if (sign == 0) plogis(0.6 - abs(d)) - plogis(-0.6 - abs(d)) else plogis(sign * d - 0.6))
}
row_cases <- list(
  logit = list(outcome_win(), \(row, d) plogis((2 * row$result - 1) * d, log.p = TRUE)),
  probit = list(outcome_win("probit"), \(row, d) pnorm((2 * row$result - 1) * d, log.p = TRUE)),
  draw = list(outcome_draw(0.6), compute_draw_log_lik),
  margin = list(
    outcome_margin("shots", tails = "logistic", noise = 2),
    \(row, d) dlogis(row$shots, d, 2 * sqrt(3) / pi, log = TRUE)
  ),
  joint = list(
    outcome_margin(
      list(shots = "shots"), outcome_draw(0.6),
      noise = c(shots = 3), slope = c(shots = 0.5), terms = c(shots.bonus = 0.2)
    ),
    function(row, d) {
      compute_draw_log_lik(row, d) +
        dnorm(row$shots, 0.5 * d + 0.2 * (2 * row$result - 1), 3, log = TRUE)
    }
  ),
  goals = list(outcome_goals(1.4, 1e-5), function(row, d) {
    dpois(row$first_score, 1.4 * exp(d / 2), TRUE) + dpois(row$second_score, 1.4 / exp(d / 2), TRUE)
  })
)

small_league <- data.frame(
  first = c("a", "a", "b", "c", "a"), second = c("b", "c", "c", "b", "b"),
  first_score = c(2, 3, 1, 0, 1), second_score = c(0, 1, 1, 2, 0), shots = c(3, 4, -1, -2, 0.5),
  worth = c(1, 0.5, 1, 2, 0), time = c(0, 10, 10, 30, 50), first_host = 1, second_host = 0
)

select_case_rows <- function(name) {
  rows <- small_league
  if (name %in% c("logit", "probit")) rows$first_score[3] <- 2
  as_matches(rows)
}

# The weighted log-likelihood of `data`, for skills with one column for each of `names`.
sum_row_log_lik <- function(data, log_lik, skills, names = letters, effect = 0) {
  Reduce(`+`, lapply(seq_len(nrow(data)), function(i) {
    row <- as.list(as.data.frame(data)[i, ])
    d <- skills[, match(row$first, names)] - skills[, match(row$second, names)] + effect
    row$worth * log_lik(row, d)
  }))
}

for (name in names(row_cases)) {
  outcome <- row_cases[[name]][[1]]
  log_lik <- row_cases[[name]][[2]]
  data <- select_case_rows(name)

  test_that(paste("EP is closer than Laplace to grid integration, with weights, for", name), {
    expected <- integrate_on_grid(rep(1.2, 3), \(skills) sum_row_log_lik(data, log_lik, skills))
    expect_closer_than_laplace(data, 1.2, expected, outcome, weights = "worth")
  })

  # A match of goals has two sites.
  if (name == "goals") next

  test_that(paste("EP equals sequential EP under Markov and dense kernels, for", name), {
    points <- stack_oracle_sides(data)
    kernels <- list(
      list(kernel_matern12(sd = 1.2, lengthscale = 40), \(a, b) exp(-abs(a$time - b$time) / 40)),
      list(kernel_rbf(sd = 1.2, lengthscale = 40), \(a, b) exp(-(a$time - b$time)^2 / 3200))
    )
    for (kernel in kernels) {
      expected <- run_textbook_ep(
        1.2^2 * compute_oracle_covariance(kernel[[2]], points, points), cbind(diag(5), -diag(5)),
        \(i, d) data$worth[i] * log_lik(lapply(data, `[`, i), d)
      )
      fitted <- fit_with_inference(data, kernel[[1]], outcome, weights = "worth")
      actual <- skill_history(fitted, scale = "latent", relative = FALSE)
      rows <- match(paste(actual$competitor, actual$time), paste(points$who, points$time))
      expect_within(logLik(fitted), expected$log_marginal_likelihood, 1e-5)
      expect_within(actual$rating, expected$mean[rows], 1e-5)
      expect_within(actual$sd, expected$sd[rows], 1e-5)
    }
  })

  test_that(paste("EP is exact for one row, from a narrow prior to a wide one, for", name), {
    row <- as_matches(as.data.frame(data)[if (name == "draw") 3 else 1, names(small_league)])
    for (sd in c(0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.5, 2)) {
      expected <- integrate_tilted(0, 2 * sd^2, \(d) log_lik(row, d))
      fitted <- fit_with_inference(row, kernel_constant(sd = sd), outcome)
      expect_within(logLik(fitted), expected$log_normaliser, 1e-5)
      expect_within(-subtract_first_skill(fitted), expected$mean, 2e-5)
    }
  })
}

test_that("EP is closer than Laplace to grid integration with a shared effect", {
  data <- as_matches(data.frame(
    first = c("a", "a", "b", "b"), second = c("b", "b", "a", "a"), result = c(1, 1, 1, 0),
    worth = 1, first_host = 1, second_host = 0
  ))
  fitted <- fit_with_inference(data, kernel_constant(sd = 1), effects = ~host)
  effect_sd <- fitted$state$core_parameters$effect_sds * abs(fitted$state$problem$effects[1])
  expected <- integrate_on_grid(c(1, 1, effect_sd), step = 0.2, function(x) {
    sum_row_log_lik(data, row_cases$logit[[2]], x, effect = x[, 3])
  })
  expect_closer_than_laplace(data, 1, expected, effects = ~host, limit = 0.05)
})

test_that("EP is closer than Laplace to importance sampling for 8 competitors", {
  withr::local_seed(1)
  data <- new_wins(letters[c(1:7, 1:3)], letters[c(2:8, 5:7)], worth = 1)
  expected <- integrate_by_sampling(rep(1.5, 8), function(skills) {
    sum_row_log_lik(data, row_cases$logit[[2]], skills)
  })
  expect_closer_than_laplace(data, 1.5, expected, limit = 0.05)
})

test_that("EP equals Laplace for Gaussian outcomes", {
  cases <- list(
    list(select_case_rows("margin"), form_kernel, outcome_margin("shots", noise = 2)),
    list(sim_skating[1:60, ], NULL)
  )
  for (arguments in cases) {
    ep <- do.call(fit_with_inference, arguments)
    laplace <- do.call(fit_with_inference, c(arguments, inference = "laplace"))
    expect_equal(logLik(ep), logLik(laplace))
    expect_equal(rank_competitors(ep), rank_competitors(laplace))
  }
})

test_that("EP converges for an undefeated competitor under a wide prior", {
  data <- new_wins(rep("a", 3), c("b", "c", "d"))
  for (sd in c(5, 20)) {
    fitted <- fit_with_inference(data, kernel_constant(sd = sd))
    expected <- run_textbook_ep(sd^2 * diag(4), cbind(1, -diag(3)), \(i, d) plogis(d, log.p = TRUE))
    expect_true(fitted$converged)
    expect_lt(max(measure_errors(fitted, expected)), 1e-3)
  }
})

test_that("EP converges with extreme weights, repeated pairs and large goal counts", {
  kernel <- kernel_constant(sd = 1)
  weighted <- new_wins(c("a", "b", "b"), c("b", "a", "a"), worth = c(1e6, 5e5, 0))
  repeated <- new_wins(rep(c("a", "a", "b"), 3334), rep(c("b", "b", "a"), 3334))
  scores <- as_matches(data.frame(
    time = 1:20, first = "a", second = "b", first_score = 300, second_score = 150
  ))
  fits <- list(
    fit_with_inference(weighted, kernel, weights = "worth"), fit_with_inference(repeated, kernel),
    fit_with_inference(scores, kernel, outcome_goals(212, 0.3))
  )
  for (fitted in fits) {
    expect_true(fitted$converged)
    expect_within(subtract_first_skill(fitted), -log(2), 1e-3)
  }
})

test_that("EP warns and records non-convergence when max_steps is 1", {
  data <- select_case_rows("logit")
  expect_warning(
    fitted <- fit_with_inference(data, kernel_constant(sd = 2), max_steps = 1), "did not converge"
  )
  expect_false(fitted$converged)
})

test_that("on sparse matches EP learns the sd, where Laplace's is too small", {
  withr::local_seed(1)
  skill <- rnorm(3000, sd = 1.5)
  pairs <- matrix(replicate(4, sample(3000)), 2)
  data <- as_matches(data.frame(
    first = as.character(pairs[1, ]), second = as.character(pairs[2, ]),
    result = rbinom(6000, 1, plogis(skill[pairs[1, ]] - skill[pairs[2, ]]))
  ))
  learn_sd <- function(inference) {
    coef(fit_gp(data, kernel_constant(), control = gp_control(inference = inference)))[[1]]
  }
  expect_within(learn_sd("auto"), 1.5, 0.12)
  expect_lt(learn_sd("laplace"), 1.3)
})

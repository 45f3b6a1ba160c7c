# Oracles for expectation propagation. They share no code with the package.

# The log marginal likelihood, means and sds of independent normal variables with prior `sds`.
# `log_lik` takes a matrix with one row for each point, and gives a value for each.
summarise_posterior <- function(points, log_weights, log_lik) {
  weights <- exp(log_weights + log_lik(points))
  mean <- colSums(points * weights) / sum(weights)
  list(
    log_marginal_likelihood = log(sum(weights)), mean = mean,
    sd = sqrt(colSums(points^2 * weights) / sum(weights) - mean^2)
  )
}

integrate_on_grid <- function(sds, log_lik, step = 0.25) {
  z <- as.matrix(expand.grid(rep(list(seq(-5, 5, step)), length(sds))))
  summarise_posterior(sweep(z, 2, sds, "*"), rowSums(log(step * dnorm(z))), log_lik)
}

# Importance sampling, from a normal at the mode that is wider than the posterior.
integrate_by_sampling <- function(sds, log_lik, count = 2e5) {
  compute_log_prior <- function(x) colSums(dnorm(t(x), sd = sds, log = TRUE))
  loss <- function(x) -log_lik(rbind(x, x))[1] - compute_log_prior(rbind(x))
  optimum <- optim(0 * sds, loss, method = "BFGS", hessian = TRUE)
  root <- 1.2 * chol(solve(optimum$hessian))
  z <- matrix(rnorm(count * length(sds)), count)
  points <- sweep(z %*% root, 2, optimum$par, "+")
  log_proposal <- rowSums(dnorm(z, log = TRUE)) - sum(log(diag(root)))
  summarise_posterior(points, compute_log_prior(points) - log_proposal - log(count), log_lik)
}

# The log normaliser, mean and variance of a normal density times exp(log_lik).
integrate_tilted <- function(mean, variance, log_lik) {
  moments <- vapply(0:2, function(power) {
    integrand <- function(z) z^power * dnorm(z) * exp(log_lik(mean + sqrt(variance) * z))
    integrate(integrand, -9, 9, rel.tol = 1e-10, abs.tol = 1e-13, subdivisions = 1000)$value
  }, 0)
  shift <- moments[2] / moments[1]
  list(
    log_normaliser = log(moments[1]), mean = mean + sqrt(variance) * shift,
    variance = variance * (moments[3] / moments[1] - shift^2)
  )
}

# Sequential EP (Rasmussen and Williams, 2006, section 3.6), for predictors `design` f, where f has
# the covariance `prior`. `log_lik` takes a row's index and its predictor.
run_textbook_ep <- function(prior, design, log_lik, sweep_count = 12) {
  precision <- shift <- log_scale <- numeric(nrow(design))
  mean <- numeric(nrow(prior))
  covariance <- prior
  for (i in rep(seq_len(nrow(design)), sweep_count)) {
    variance <- drop(design[i, ] %*% covariance %*% design[i, ])
    cavity_variance <- 1 / (1 / variance - precision[i])
    cavity_mean <- cavity_variance * (sum(design[i, ] * mean) / variance - shift[i])
    tilted <- integrate_tilted(cavity_mean, cavity_variance, function(d) log_lik(i, d))
    precision[i] <- 1 / tilted$variance - 1 / cavity_variance
    shift[i] <- tilted$mean / tilted$variance - cavity_mean / cavity_variance
    log_scale[i] <- tilted$log_normaliser + (log(cavity_variance / tilted$variance) +
      cavity_mean^2 / cavity_variance - tilted$mean^2 / tilted$variance) / 2
    system <- diag(nrow(prior)) + prior %*% crossprod(design, precision * design)
    covariance <- solve(system, prior)
    mean <- drop(covariance %*% crossprod(design, shift))
  }
  list(
    log_marginal_likelihood =
      sum(log_scale) + (sum(shift * design %*% mean) - determinant(system)$modulus[[1]]) / 2,
    mean = mean, sd = sqrt(diag(covariance))
  )
}

# Efron's rule, for a matrix of predictors with one column for each entrant.
compute_race_log_lik <- function(predictors, place) {
  total <- 0
  for (i in which(is.finite(place))) {
    is_tied <- place == place[i]
    risk_weights <- (place >= place[i]) - is_tied * sum(is_tied[seq_len(i - 1)]) / sum(is_tied)
    total <- total + predictors[, i] - log(drop(exp(predictors) %*% risk_weights))
  }
  total
}

fit_with_inference <- function(data, kernel, ..., inference = "ep", max_steps = 100) {
  control <- gp_control("exact", inference = inference, max_steps = max_steps)
  fit_gp(data, kernel, "exact", ..., control = control)
}

# The largest errors of a static fit. Competitors are the first variables of `expected`.
measure_errors <- function(fitted, expected) {
  skills <- get_all_skills(fitted)
  indexes <- seq_len(nrow(skills))
  c(
    log_lik = abs(as.double(logLik(fitted)) - expected$log_marginal_likelihood),
    mean = max(abs(skills$rating - expected$mean[indexes])),
    sd = max(abs(skills$sd - expected$sd[indexes]))
  )
}

expect_closer_than_laplace <- function(data, sd, expected, ..., limit = 0.03) {
  errors <- lapply(c(ep = "ep", laplace = "laplace"), function(inference) {
    fitted <- fit_with_inference(data, kernel_constant(sd = sd), ..., inference = inference)
    measure_errors(fitted, expected)
  })
  expect_lt(max(errors$ep), limit)
  for (name in names(errors$ep)) expect_lt(errors$ep[[name]], errors$laplace[[name]], label = name)
}

# Each competitor enters `race_count` races of `size` entrants.
sample_sparse_races <- function(skill, size, race_count) {
  competitor <- as.vector(replicate(race_count, sample(length(skill))))
  event <- (seq_along(competitor) - 1) %/% size
  place <- ave(log(rexp(length(event))) - skill[competitor], event, FUN = rank)
  as_races(data.frame(event, competitor = as.character(competitor), place))
}

# Laplace's approximation for any likelihood, by numerical derivatives alone.
#
# `points` has `who` and `time`, each row a latent value with the kernel `form_kernel`, times its
# `scale` if it has one. `log_lik` is a function of those values.
approximate_laplace <- function(points, log_lik) {
  scale <- if (is.null(points$scale)) rep(1, nrow(points)) else points$scale
  prior <- outer(scale, scale) * compute_oracle_covariance(
    function(a, b) 0.8^2 * exp(-abs(a$time - b$time) / 40), points, points
  )
  decomposition <- eigen(prior, symmetric = TRUE)
  is_kept <- decomposition$values > 1e-9
  prior_sqrt <- decomposition$vectors[, is_kept] %*% diag(sqrt(decomposition$values[is_kept]))
  loss <- function(z) sum(z^2) / 2 - log_lik(drop(prior_sqrt %*% z))
  start <- numeric(ncol(prior_sqrt))
  control <- list(reltol = 1e-15, maxit = 500, ndeps = start + 1e-5)
  optimum <- optim(start, loss, method = "BFGS", control = control)
  negative_hessian <- optimHess(optimum$par, loss)
  list(
    log_marginal_likelihood = -optimum$value - determinant(negative_hessian)$modulus[[1]] / 2,
    mean = drop(prior_sqrt %*% optimum$par),
    covariance = prior_sqrt %*% solve(negative_hessian, t(prior_sqrt))
  )
}

form_kernel <- kernel_matern12(sd = 0.8, lengthscale = 40)
wide_kernel <- kernel_constant(sd = 300)

# `points` are competitors' skills, and the first rows of the oracle's.
expect_laplace <- function(data, points, truth, ...) {
  fitted <- fit_gp(data, form_kernel, "exact", ...)
  expect_within(logLik(fitted), truth$log_marginal_likelihood, 1e-4)
  actual <- skill_history(fitted, scale = "latent", relative = FALSE)
  rows <- match(paste(actual$competitor, actual$time), paste(points$who, points$time))
  expect_within(actual$rating, truth$mean[rows], 1e-5)
  expect_within(actual$sd^2, diag(truth$covariance)[rows], 1e-5)
  propagated <- fit_gp(data, form_kernel, "propagation", ...)
  expect_within(skill_history(propagated, scale = "latent")$rating, actual$rating, 1e-6)
  invisible(fitted)
}

# Matches with goals, a second margin that has gaps, and weights.
sample_league <- function(matches = 24, teams = 4) {
  pairs <- replicate(matches, sample(teams, 2))
  skill_difference <- (pairs[1, ] - pairs[2, ]) / teams
  as_matches(data.frame(
    time = 10 * sample(0:4, matches, replace = TRUE),
    first = paste0("p", pairs[1, ]), second = paste0("p", pairs[2, ]),
    first_score = rpois(matches, 1.5 * exp(skill_difference / 2 + 0.15)),
    second_score = rpois(matches, 1.5 * exp(-skill_difference / 2 - 0.15)),
    shots = replace(rnorm(matches, 3 * skill_difference, 2), 1:3, NA),
    worth = sample(c(0, 0.5, 1, 2), matches, replace = TRUE),
    first_host = 1, second_host = 0
  ))
}

# Two drivers share each car. Some tie, and some do not finish.
sample_races <- function(races = 6, drivers = 6, entrant_count = 5, cars = TRUE) {
  rows <- lapply(seq_len(races), function(race) {
    driver <- sample(drivers, entrant_count)
    place <- rank(driver / drivers + log(rexp(entrant_count)))
    if (race %% 2 == 0) place[place == 3] <- 2
    if (race %% 3 == 0) place[place >= entrant_count - 1] <- NA
    data.frame(
      time = 10 * (race %/% 2), event = paste("race", race), driver = paste0("d", driver),
      car = paste0("c", (driver + 1) %/% 2), place, grid = sample(entrant_count),
      worth = 1 + race %% 2
    )
  })
  as_races(do.call(rbind, rows), competitor = c("driver", if (cars) "car"))
}

# The first side's value less the second's, for points in the order of `stack_oracle_sides()`.
subtract_sides <- function(f) drop(matrix(f, ncol = 2) %*% c(1, -1))

# A column for each competitor but the first: 1 on one side, and -1 on the other.
build_contrasts <- function(plus, minus = "") {
  names <- sort(unique(c(plus, minus[nzchar(minus)])))[-1]
  outer(plus, names, "==") - outer(rep_len(minus, length(plus)), names, "==")
}

subtract_first_skill <- function(fitted) with(get_all_skills(fitted), rating[-1] - rating[1])

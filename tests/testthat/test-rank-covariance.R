league <- sim_league[sim_league$season == 2023, ][1:48, ]

get_rating_covariance <- function(fitted, ...) vcov(fitted, type = "ratings", ...)

test_that("the covariance of ratings equals the dense oracle's, relative or not", {
  set.seed(1)
  # Competitor "z" stops early, so it is not active and not in the mean.
  rows <- data.frame(
    time = c(1:3, 800 + 1:40), first = c("z", "z", "z", sample(letters[1:3], 40, TRUE)),
    second = sample(letters[4:6], 43, TRUE), result = rbinom(43, 1, 0.6)
  )
  dated_rows <- transform(rows, time = as.Date("2020-01-01") + time)
  fitted <- fit_gp(as_matches(dated_rows), kernel_matern12(sd = 0.8, lengthscale = 300), "exact")
  oracle <- fit_oracle(function(a, b) 0.64 * exp(-abs(a$time - b$time) / 300), rows)
  names <- c(letters[1:6], "z")
  centring <- diag(7) - outer(rep(1, 7), names != "z") / 6

  for (time in c(820, 840, 900)) {
    marginal <- oracle$posterior(data.frame(who = names, time = time))$covariance
    relative <- centring %*% marginal %*% t(centring)
    dimnames(marginal) <- dimnames(relative) <- list(names, names)
    query <- function(names, ...) {
      at <- as.Date("2020-01-01") + time
      get_rating_covariance(fitted, at = at, competitors = names, ...)[names, names]
    }
    expect_equal(query(names, scale = "latent", relative = FALSE), marginal, tolerance = 1e-6)
    expect_equal(query(names, scale = "latent"), relative, tolerance = 1e-6)
    subset <- c("z", "b", "e")
    expect_equal(query(subset), (400 / log(10))^2 * relative[subset, subset], tolerance = 1e-6)
  }
})

test_that("the matrix is positive semi-definite, and has the rows and sds of the ranking", {
  expect_describes_ranking <- function(fitted, ...) {
    covariance <- get_rating_covariance(fitted, ...)
    ranking <- rank_competitors(fitted, ...)
    expect_equal(sqrt(diag(covariance)), setNames(ranking$sd, ranking$competitor))
    expect_identical(covariance, t(covariance))
    expect_gt(min(eigen(covariance)$values), -1e-9 * max(covariance))
  }
  for (fitted in Filter(has_variances, fit_league_models())) expect_describes_ranking(fitted)

  tennis <- fit_gp(subset_tour(), fixed_kernel * kernel_levels("surface"))
  expect_describes_ranking(tennis, surface = "clay", at = "2022-06-01")
  expect_describes_ranking(tennis, min_matches = 20, active_within = Inf, relative = FALSE)
  expect_describes_ranking(tennis, competitors = tennis$index$competitors[1])
  scores <- fit_gp(get_skating_season(), kernel_constant())
  expect_describes_ranking(scores)
  expect_describes_ranking(scores, relative = TRUE)
  expect_describes_ranking(fit_gp(sample_races(), kernel_constant(sd = 1)))
  expect_equal(dim(get_rating_covariance(tennis, min_matches = 1e6)), c(0, 0))
})

test_that("fixed partners' ratings are negatively correlated, and Glicko's are independent", {
  set.seed(1)
  pairs <- simulate_results(sample_squad_design(6, 2, 2, 400))$data
  correlation <- cov2cor(get_rating_covariance(fit_gp(pairs, kernel_constant(sd = 1), "exact")))
  expect_lt(correlation["1", "2"], -0.8)

  covariance <- get_rating_covariance(fit(model_glicko(sd = 300, drift = 5), league))
  expect_true(all(covariance[upper.tri(covariance)] == 0))
})

test_that("compute_contrast_covariance() equals the dense product for every kind of source", {
  set.seed(1)
  new_terms <- function(predictor, source) {
    list(predictor = predictor, source = source, weight = rnorm(length(source)))
  }
  terms <- list(
    joint = new_terms(c(1:7, 2, 2), c(1:4, 1:3, 2, 4)), diagonal = new_terms(c(8:1, 3), 1:9),
    shared = new_terms(c(1:8, 1:8, 1), c(rep(1:2, each = 8), 1))
  )
  sampler <- new_sampler(numeric(8), terms, matrix(rnorm(16), 4))
  for (weights in list(numeric(8), runif(8))) {
    contrasts <- (diag(8) - outer(rep(1, 8), weights))[1:5, ]
    expected <- contrasts %*% compute_sampler_covariance(sampler) %*% t(contrasts)
    expect_equal(compute_contrast_covariance(sampler, 5, weights), expected)
  }
})

test_that("a fit without sds, an invalid argument and too many ratings raise classed errors", {
  certain <- fit_gp(league, control = gp_control(variances = FALSE))
  for (fitted in list(fit(model_elo(40), league), certain)) {
    expect_skillcast_error(get_rating_covariance(fitted), "unsupported", "no covariance")
  }
  fitted <- fit_gp(league)
  expect_skillcast_error(vcov(fitted, type = "skills"), "argument")
  expect_skillcast_error(vcov(fitted, scale = "latent"), "argument")
  invalid <- list(scale = "points", relative = NA, active_within = -1, min_matches = -1, typo = 1)
  for (name in names(invalid)) {
    expect_skillcast_error(rlang::exec(get_rating_covariance, fitted, !!!invalid[name]), "argument")
  }
  crowd <- new_wins(paste0("a", 1:5001), paste0("b", 1:5001))
  crowd_fit <- muffle_messages(fit(model_glicko(sd = 300, drift = 5), crowd))
  expect_skillcast_error(get_rating_covariance(crowd_fit), "too_large", "10,000")
})

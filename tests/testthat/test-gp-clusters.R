wide_kernel <- kernel_constant(sd = 10)

sample_voted_matches <- function(voter_count, vote_count, preference_sd = 0.8) {
  simulate_votes(8, voter_count, vote_count, preference_sd)$data
}

# The textbook sandwich, from glm(), for skills that sum to 0 and then the columns of `effects`.
compute_sandwich_sds <- function(data, effects = NULL) {
  names <- sort(unique(c(data$first, data$second)))
  basis <- contr.sum(length(names))
  signs <- outer(data$first, names, "==") - outer(data$second, names, "==")
  design <- cbind(signs %*% basis, effects)
  model <- glm(data$result ~ 0 + design, binomial)
  scores <- rowsum(design * residuals(model, "response"), data$voter)
  covariance <- crossprod(scores %*% vcov(model))
  skills <- seq_len(ncol(basis))
  sqrt(c(diag(basis %*% covariance[skills, skills] %*% t(basis)), diag(covariance)[-skills]))
}

get_latent_sds <- function(fitted) {
  ranking <- rank_competitors(fitted, scale = "latent")
  ranking$sd[order(ranking$competitor)]
}

test_that("clustered sds are close to the sandwich estimator's, and the ratings do not change", {
  withr::local_seed(1)
  data <- sample_voted_matches(300, 20000)
  plain <- fit_gp(data, wide_kernel)
  expected <- compute_sandwich_sds(data)
  expect_gt(mean(expected / get_latent_sds(plain)), 2)
  for (solver in c("exact", "sampling")) {
    clustered <- fit_gp(data, wide_kernel, solver, cluster = "voter")
    expect_equal(get_all_skills(clustered)$rating, get_all_skills(plain)$rating)
    expect_within(get_latent_sds(clustered) / expected, rep(1.05, 8), 0.15)
  }
})

test_that("a bias of each voter for one side widens that effect's interval", {
  withr::local_seed(2)
  data <- sample_voted_matches(200, 8000, preference_sd = 0)
  bias <- rnorm(200)[factor(data$voter)]
  data$result <- rbinom(nrow(data), 1, plogis(bias))
  data$first_home <- 1
  data$second_home <- 0
  clustered <- fit_gp(data, wide_kernel, cluster = "voter")
  expected <- compute_sandwich_sds(data, data$first_home)
  expect_within(shared_effects(clustered)$se / expected[9], 1.05, 0.1)
  expect_equal(sqrt(vcov(clustered)["home", "home"]), shared_effects(clustered)$se)
  expect_gt(expected[9] / shared_effects(fit_gp(data, wide_kernel))$se, 2)
})

test_that("independent rows, or a cluster for each row, keep about the model's sds", {
  withr::local_seed(3)
  data <- sample_voted_matches(300, 6000, preference_sd = 0)
  data$row <- seq_len(nrow(data))
  plain <- get_latent_sds(fit_gp(data, wide_kernel))
  for (column in c("voter", "row")) {
    ratio <- get_latent_sds(fit_gp(data, wide_kernel, cluster = column)) / plain
    expect_gte(min(ratio), 1)
    expect_lt(max(ratio), 1.2)
  }
})

test_that("clusters reach covariances, rank intervals, updates and the fitted model", {
  withr::local_seed(4)
  data <- sample_voted_matches(60, 4000)
  clustered <- fit_gp(data, wide_kernel, cluster = "voter")
  plain <- fit_gp(data, wide_kernel)
  count_ranks <- function(fitted) {
    ranking <- rank_competitors(fitted, rank_intervals = TRUE, runs = 2000)
    sum(ranking$rank_upper - ranking$rank_lower)
  }
  expect_gt(count_ranks(clustered), count_ranks(plain))
  expect_equal(
    unname(sqrt(diag(vcov(clustered, type = "ratings")))), rank_competitors(clustered)$sd
  )
  first_half <- fit_gp(data[1:2000, ], wide_kernel, cluster = "voter")
  updated <- muffle_messages(update(first_half, data[-(1:2000), ], overlap = "keep"))
  expect_equal(get_latent_sds(updated), get_latent_sds(clustered), tolerance = 1e-4)
  expect_equal(fitted_model(clustered)$cluster, "voter")
})

test_that("goals and races take clusters", {
  withr::local_seed(5)
  league <- sim_league[1:120, ]
  league$round <- rep(1:30, each = 4)
  races <- sample_races(races = 30, drivers = 8, entrant_count = 5)
  races$meeting <- as.integer(factor(races$event)) %/% 2
  cases <- list(
    list(league, outcome = outcome_goals(1.4, 0.3), cluster = "round"),
    list(races, cluster = "meeting")
  )
  for (case in cases) {
    ratio <- get_latent_sds(do.call(fit_gp, case)) /
      get_latent_sds(do.call(fit_gp, case[names(case) != "cluster"]))
    expect_true(all(ratio >= 1 & ratio < 2))
  }
  races$meeting[1] <- 99
  expect_skillcast_error(fit_gp(races, cluster = "meeting"), "column", "same within a race")
})

test_that("a history passes through first rows of one cluster", {
  data <- sim_tennis[1:60, ]
  data$voter <- rep(1:3, each = 20)
  history <- muffle_messages(skill_history(fit_gp(data, cluster = "voter"), smoothed = FALSE))
  expect_true(all(is.finite(history$sd)))
})

test_that("a cluster column that is absent, incomplete or constant is an error", {
  withr::local_seed(6)
  data <- sample_voted_matches(10, 100)
  expect_skillcast_error(model_gp(cluster = 1), "argument")
  expect_skillcast_error(fit_gp(data, wide_kernel, cluster = "judge"), "column", "judge")
  data$voter[7] <- NA
  error <- expect_skillcast_error(fit_gp(data, wide_kernel, cluster = "voter"), "column")
  expect_equal(error$rows, 7)
  data$voter <- "one"
  expect_skillcast_error(fit_gp(data, wide_kernel, cluster = "voter"), "column", "one value")
})

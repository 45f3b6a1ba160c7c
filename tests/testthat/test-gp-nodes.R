simulate_club <- function(seed, match_count = 60, ...) {
  withr::local_seed(seed)
  suppressMessages(simulate_results(sample_random_design(12, match_count), ...))$data
}

read_latent_ratings <- function(fitted) {
  ranking <- rank_competitors(fitted, scale = "latent", active_within = Inf)
  ranking[order(as.integer(ranking$competitor)), c("rating", "sd")]
}

drop_nodes <- function(fitted) replace(fitted_model(fitted), "nodes", NULL)

test_that("the added variance agrees with integration over a grid of the sd", {
  matches <- simulate_club(1, 100, sd = 1.2, home = 0.4)
  fitted <- fit(model_gp(), matches)
  conditional <- fit(drop_nodes(fitted), matches)
  read_moments <- function(fitted) {
    ratings <- read_latent_ratings(fitted)
    effects <- shared_effects(fitted)
    cbind(mean = c(ratings$rating, effects$estimate), variance = c(ratings$sd, effects$se)^2)
  }
  sds <- exp(seq(log(0.2), log(6), length.out = 30))
  grid_fits <- lapply(sds, function(sd) {
    fit(model_gp(kernel_constant(sd = sd), control = gp_control(inference = "ep")), matches)
  })
  log_prior <-
    log(pmin(sds, 2.4)) - pmin(log(sds / 0.4), 0)^2 / 2 - 2 * pmax(log(sds / 2.4), 0)^2
  weights <- proportions(exp(vapply(grid_fits, function(x) as.double(logLik(x)), 0) + log_prior))
  means <- vapply(grid_fits, function(x) read_moments(x)[, "mean"], double(13))
  expected <- drop((means - read_moments(fitted)[, "mean"])^2 %*% weights)

  added <- read_moments(fitted) - read_moments(conditional)
  expect_equal(added[, "mean"], double(13), tolerance = 1e-6)
  expect_equal(added[1:12, "variance"] / expected[1:12], rep(1, 12), tolerance = 0.25)
  expect_equal(added[[13, "variance"]] / expected[13], 1, tolerance = 0.25)
})

test_that("a fitted model, an update and a backtest all keep the nodes", {
  matches <- simulate_club(3, is_dated = TRUE)
  from <- matches$time[50]
  is_training <- matches$time < from
  fitted <- fit(model_gp(), matches[is_training, ])
  expect_length(fitted_model(fitted)$nodes, 2)
  refitted <- fit(fitted_model(fitted), matches[is_training, ])
  expect_equal(read_latent_ratings(refitted), read_latent_ratings(fitted), tolerance = 1e-5)

  is_last <- matches$time == max(matches$time)
  updated <- suppressMessages(update(fitted, matches[!is_training & !is_last, ]))
  expected <- fit(fitted_model(fitted), matches[!is_last, ])
  expect_equal(read_latent_ratings(updated), read_latent_ratings(expected), tolerance = 1e-5)
  conditional <- fit(drop_nodes(fitted), matches[!is_last, ])
  expect_true(all(read_latent_ratings(updated)$sd > read_latent_ratings(conditional)$sd))

  tested <- as.data.frame(backtest(list(gp = model_gp()), matches, from = from))
  expect_equal(
    tested$prob_first[tested$time == max(matches$time)],
    predict(updated, matches[is_last, ])$prob_first,
    tolerance = 1e-5
  )
})

test_that("fixed hyperparameters, priors = FALSE and large data have no nodes", {
  matches <- simulate_club(3)
  fitted <- fit(model_gp(), matches)
  edited <- fitted_model(fitted)
  edited$kernel <- kernel_constant(sd = 1)
  fits <- list(
    fit(edited, matches), fit(model_gp(kernel_constant(sd = 1)), matches),
    fit(model_gp(control = gp_control(inference = "laplace", priors = FALSE)), matches),
    fit(fitted_model(fitted), simulate_club(3, max_node_row_count + 1))
  )
  expect_length(fitted$state$posterior$deviations, 2)
  for (other in fits) expect_null(other$state$posterior$deviations)
})

test_that("nodes leave the seed alone, and stay within bounds under every search", {
  matches <- simulate_club(4, is_dated = TRUE)
  withr::local_seed(1)
  seed <- .Random.seed
  expect_identical(fit(model_gp(), matches), fit(model_gp(), matches))
  expect_identical(.Random.seed, seed)

  model <- model_gp(kernel_matern12(sd = learned(lower = 0.9, upper = 1.1)))
  for (search in list(search_gradient(), search_random(30), search_bayes(20))) {
    fitted <- fit(model, matches, search = search)
    expect_gt(length(fitted_model(fitted)$nodes), 0)
    values <- unlist(lapply(fitted_model(fitted)$nodes, `[[`, "values"))
    expect_true(all(abs(values[names(values) == "matern12.sd"] - 1) <= 0.1 + 1e-12))
    expect_true(all(is.finite(read_latent_ratings(fitted)$sd)))
  }
  on_bound <- fit(model_gp(kernel_constant(sd = learned(lower = 5, upper = 6))), matches)
  expect_equal(coef(on_bound)[["constant.sd"]], 5)
  expect_null(fitted_model(on_bound)$nodes)
})

test_that("the nodes of a kernel on a category survive in its fitted model", {
  matches <- simulate_club(5, 80)
  matches$surface <- rep(c("clay", "grass"), 40)
  fitted <- fit(model_gp(kernel_constant() * kernel_levels("surface")), matches)
  expect_named(fitted_model(fitted)$nodes[[1]]$estimate, "constant.sd")
  expect_equal(
    read_latent_ratings(fit(fitted_model(fitted), matches)), read_latent_ratings(fitted),
    tolerance = 1e-5
  )
})

for (case in seq_along(kernel_shapes)) {
  shape <- kernel_shapes[[case]]
  test_that(paste("a fit equals the dense equations for", deparse1(shape)), {
    withr::local_seed(case)
    made <- sample_test_kernel(shape)
    data <- sample_schedule()
    oracle <- fit_oracle(made$covariance, data)
    exact <- fit_gp(data, made$kernel, "exact")
    expect_within(logLik(exact), oracle$log_marginal_likelihood, 1e-7)

    # Forecasts before, among and after the matches, with a newcomer; then after them alone.
    fixtures <- sample_schedule(30, 15)
    for (time in list(runif(30, -20, 90), data$time[1:30], runif(30, 60, 90))) {
      fixtures$time <- time
      truth <- oracle$posterior(stack_oracle_sides(fixtures))
      skill_difference <- cbind(diag(30), -diag(30))
      mean <- drop(skill_difference %*% truth$mean)
      variance <- diag(skill_difference %*% truth$covariance %*% t(skill_difference))
      expect_within(
        muffle_messages(predict(exact, fixtures))$prob_first, integrate_probability(mean, variance),
        1e-7
      )
    }
    fast <- fit_gp(data, made$kernel, "propagation")
    expect_within(
      muffle_messages(predict(fast, fixtures, plug_in = TRUE))$prob_first, plogis(mean), 1e-7
    )
  })
}

test_that("ratings equal the dense equations, marginally and against the active competitors", {
  withr::local_seed(1)
  for (shape in expression(matern32 * category + brownian, rbf * levels)) {
    made <- sample_test_kernel(shape)
    data <- sample_schedule(80, 12)
    oracle <- fit_oracle(made$covariance, data)
    fitted <- fit_gp(data, made$kernel, "exact")
    for (at in c(25.5, 60, 100)) {
      ranking <- get_all_skills(fitted, at = at, surface = "grass")
      truth <- oracle$posterior(data.frame(who = ranking$competitor, time = at, surface = "grass"))
      expect_within(ranking$rating, truth$mean, 1e-7)
      expect_within(ranking$sd, sqrt(diag(truth$covariance)), 1e-7)

      active <- rank_competitors(fitted, at = at, surface = "grass", scale = "latent")
      rows <- match(active$competitor, ranking$competitor)
      centre <- diag(length(rows)) - 1 / length(rows)
      expect_within(active$sd^2, diag(centre %*% truth$covariance[rows, rows] %*% centre), 1e-7)
    }
  }
})

test_that("a category that is left out is averaged at its shares of the data", {
  withr::local_seed(2)
  made <- sample_test_kernel(quote(matern32 * levels + constant * category))
  data <- sample_schedule(70, 6)
  data$surface[1:20] <- "clay"
  oracle <- fit_oracle(made$covariance, data)
  ranking <- get_all_skills(fit_gp(data, made$kernel, "exact"), at = 70)
  share <- as.vector(table(data$surface)) / nrow(data)
  truth <- oracle$posterior(data.frame(who = ranking$competitor[1], time = 70, surface = surfaces))
  expect_within(ranking$rating[1], sum(share * truth$mean), 1e-7)
  expect_within(ranking$sd[1]^2, share %*% truth$covariance %*% share, 1e-7)
})

test_that("a few dense variances, which come from solves, equal those from the factor", {
  withr::local_seed(3)
  data <- sample_matches(competitors = 60, matches = 500)
  fitted <- fit_gp(data, kernel_rbf(sd = 1, lengthscale = 300), "exact")
  expect_equal(predict(fitted, data[1:2, ]), predict(fitted, data)[1:2, ], tolerance = 1e-8)
})

test_that("propagation is exact where the matches form a tree", {
  withr::local_seed(4)
  tree <- sample_schedule(40, 5)
  tree$first <- paste0("p", 2:41)
  tree$second <- paste0("p", vapply(1:40, function(i) sample(i, 1), 1L))
  for (shape in expression(matern52 * category, rbf + constant)) {
    made <- sample_test_kernel(shape)
    oracle <- fit_oracle(made$covariance, tree)
    expect_within(
      logLik(fit_gp(tree, made$kernel, "propagation")), oracle$log_marginal_likelihood, 1e-7
    )
  }
})

test_that("propagation counts the common level of a small component", {
  withr::local_seed(5)
  tour <- sample_matches(competitors = 150, matches = 3000)[c("time", "first", "second", "result")]
  pair <- sample_matches(competitors = c("A", "B"), matches = 400)[names(tour)]
  fits <- lapply(c("exact", "propagation"), fit_gp, data = rbind(tour, pair), kernel = fixed_kernel)
  expect_within(get_all_skills(fits[[2]])$sd / get_all_skills(fits[[1]])$sd, rep(1, 152), 0.04)
  probabilities <- lapply(fits, predict, data.frame(first = "A", second = tour$first[1:20]))
  expect_within(probabilities[[2]]$prob_first, probabilities[[1]]$prob_first, 0.002)
})

test_that("95% intervals cover the true skill 92-98% of the time", {
  withr::local_seed(6)
  for (solver in c("exact", "propagation")) {
    kernel <- kernel_matern32(sd = 0.9, lengthscale = 400)
    covered <- replicate(4, {
      tour <- sample_matches(kernel, competitors = 120, matches = 3000)
      history <- skill_history(fit_gp(tour, kernel, solver), relative = FALSE, scale = "latent")
      row <- match(paste(tour$first, tour$time), paste(history$competitor, history$time))
      mean(history$lower[row] < tour$first_skill & tour$first_skill < history$upper[row])
    })
    expect_gt(mean(covered), 0.92)
    expect_lt(mean(covered), 0.98)
  }
})

test_that("a smooth kernel's blocks, held at low rank, give what the full ones do", {
  withr::local_seed(2)
  data <- sample_schedule(120, 3)
  smooth <- kernel_rbf(sd = 0.8, lengthscale = 50)
  oracle <- fit_oracle(function(a, b) 0.8^2 * exp(-((a$time - b$time) / 50)^2 / 2), data)
  expect_within(logLik(fit_gp(data, smooth, "exact")), oracle$log_marginal_likelihood, 1e-7)

  # A trace of a rough kernel makes the rank full.
  rough <- smooth + kernel_matern12(sd = 1e-5, lengthscale = 0.1)
  fits <- lapply(list(smooth, rough), fit_gp, data = data, solver = "propagation")
  expect_within(logLik(fits[[1]]), logLik(fits[[2]]), 1e-7)
  for (at in c(5, 30, 100)) {
    expect_within(
      get_all_skills(fits[[1]], at = at)$sd, get_all_skills(fits[[2]], at = at)$sd, 1e-7
    )
  }
})

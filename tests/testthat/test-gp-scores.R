seasons <- sim_skating[sim_skating$season >= 2021 & sim_skating$event != "2022 WR", ]
worlds <- sim_skating[sim_skating$event == "2022 WR", ]
skating_kernel <- kernel_constant(sd = 20) + kernel_matern12(sd = 15, lengthscale = 700)
fixed_outcome <- outcome_score(noise = 12, event_sd = 5, trend_sd = 0)
fitted <- fit_gp(seasons, skating_kernel, "exact", outcome = fixed_outcome)

# Gaussian-process regression, in its textbook form. The shared level has the wide prior.
solve_dense_scores <- function(data, queries) {
  covariance <- function(a, b) {
    gap <- abs(outer(as.numeric(a$time), as.numeric(b$time), "-"))
    outer(a$competitor, b$competitor, "==") * (20^2 + 15^2 * exp(-gap / 700)) +
      outer(a$event, b$event, "==") * 5^2 + (10 * sd(data$score))^2
  }
  observed <- covariance(data, data) + diag(12^2, nrow(data))
  cross <- covariance(queries, data)
  centred <- data$score - mean(data$score)
  weights <- solve(observed, centred)
  list(
    log_marginal_likelihood =
      -(determinant(2 * pi * observed)$modulus + sum(centred * weights)) / 2,
    mean = mean(data$score) + drop(cross %*% weights),
    covariance = covariance(queries, queries) - cross %*% solve(observed, t(cross))
  )
}

test_that("a fit to scores equals the dense calculation", {
  queries <- rbind(worlds, seasons[c(1, 100, 200), ])
  queries$competitor[1] <- "Newcomer"
  truth <- solve_dense_scores(seasons, queries)
  forecast <- muffle_messages(predict(fitted, queries))
  expect_within(logLik(fitted), truth$log_marginal_likelihood, 1e-6)
  expect_within(forecast$score, truth$mean, 1e-6)
  expect_within(forecast$sd^2, diag(truth$covariance) + 12^2, 1e-5)
  expect_equal(forecast$unseen[1:2], c(TRUE, FALSE))

  ranking <- rank_competitors(fitted, at = worlds$time[1], competitors = queries$competitor[2:24])
  rows <- match(ranking$competitor, queries$competitor)
  expect_within(ranking$rating, truth$mean[rows], 1e-6)
  expect_within(ranking$sd^2, diag(truth$covariance)[rows] - 5^2, 1e-5)

  pair <- data.frame(
    time = worlds$time[1], first = queries$competitor[2], second = queries$competitor[3]
  )
  skill_difference <- replace(numeric(27), 2:3, c(1, -1))
  sd <- sqrt(drop(skill_difference %*% truth$covariance %*% skill_difference) + 2 * 12^2)
  expect_within(
    predict(fitted, pair)$prob_first, pnorm(sum(skill_difference * truth$mean) / sd), 1e-7
  )

  fast <- muffle_messages(
    predict(fit_gp(seasons, skating_kernel, "propagation", outcome = fixed_outcome), queries)
  )
  expect_within(fast$score, truth$mean, 1e-6)
  expect_within(fast$sd / forecast$sd, rep(1, 27), 0.02)
})

test_that("a dense kernel gives what the same kernel's state-space form does", {
  halves <- kernel_matern12(sd = 15, lengthscale = 1400) * kernel_matern12(lengthscale = 1400)
  dense <- fit_gp(seasons, kernel_constant(sd = 20) + halves, "exact", outcome = fixed_outcome)
  expect_equal(predict(dense, worlds), predict(fitted, worlds), tolerance = 1e-7)
})

test_that("the noise, the events' spread and the trend are learned, in any unit of score", {
  learned <- fit(model_gp(), sim_skating)
  expect_within(coef(learned)[c("noise", "event_sd")], c(12, 5), 1.5)
  expect_gt(diff(effect_curve(learned, ".level")$estimate[c(1, 100)]), 8)
  rescaled <- fit(model_gp(), transform(sim_skating, score = 7 + score / 1000))
  expect_within(1000 * (predict(rescaled, worlds)$score - 7), predict(learned, worlds)$score, 1e-3)
  expect_equal(predict(fit(fitted_model(learned), sim_skating), worlds), predict(learned, worlds))
  expect_output(print(summary(learned)), "821 results.*noise.*Leaders")
})

test_that("where lower is better, the ranking and the probabilities turn round", {
  strokes <- as_scores(transform(seasons, score = -score), lower_is_better = TRUE)
  golf <- fit_gp(strokes, skating_kernel, outcome = fixed_outcome)
  expect_equal(rank_competitors(golf)$competitor, rank_competitors(fitted)$competitor)
  pair <- data.frame(first = worlds$competitor[1], second = worlds$competitor[9])
  expect_equal(predict(golf, pair), predict(fitted, pair))
  probabilities <- lapply(list(golf, fitted), function(x) {
    withr::with_seed(1, simulate_event(x, worlds$competitor[c(1, 9)], n = 20000))
  })
  expect_within(probabilities[[1]]$win, probabilities[[2]]$win, 0.015)
})

test_that("awkward tables give finite answers", {
  table <- function(...) as_scores(data.frame(...))
  cases <- list(
    one_row = table(competitor = "a", event = "x", score = 5),
    one_each = table(competitor = c("a", "b", "c"), event = "x", score = 3:1),
    lone_entrant = table(
      competitor = c("a", "b", "a"), event = c("x", "x", "y"), score = c(9, 4, 8)
    ),
    rounds = table(
      competitor = c("a", "b"), event = "x", score = c(9, 4, 8, 5), time = c(1, 1, 2, 2)
    ),
    all_tied = table(competitor = c("a", "b"), event = c("x", "x", "y", "y"), score = 7)
  )
  for (data in cases) {
    ranking <- rank_competitors(expect_no_condition(fit(model_gp(), data)))
    expect_equal(ranking$competitor[1], "a")
    expect_true(all(is.finite(ranking$rating) & ranking$sd > 0))
  }
  expect_equal(ranking$rank, c(1, 1))
  unlinked <- table(competitor = letters[1:4], event = c("x", "x", "y", "y"), score = 1:4)
  expect_message(fit(model_gp(), unlinked), "2 groups", class = "skillcast_message_pools")
})

test_that("models and outcomes reject the other kind of data", {
  expect_skillcast_error(fit(model_elo(), seasons), "argument", "model_gp")
  expect_skillcast_error(fit(model_gp(outcome = outcome_win()), seasons), "argument")
  expect_skillcast_error(fit(model_gp(outcome = fixed_outcome), sim_tennis), "argument")
  expect_skillcast_error(backtest(model_mean(), sim_tennis, "2022-01-01"), "argument")
  expect_skillcast_error(simulate_event(fit(model_mean(), worlds), "a"), "argument", "model_gp")
})

test_that("simulated places follow the joint posterior", {
  withr::local_seed(1)
  entrants <- worlds[1:6, ]
  simulated <- simulate_event(
    fitted, entrants$competitor, at = entrants$time[1], n = 4e4, keep_draws = TRUE
  )
  truth <- solve_dense_scores(seasons, entrants)
  scores <- truth$mean + crossprod(chol(truth$covariance + diag(12^2, 6)), matrix(rnorm(24e4), 6))
  expected <- t(apply(apply(-scores, 2, rank), 1, tabulate, 6)) / 4e4
  probabilities <- as.matrix(simulated[match(entrants$competitor, simulated$competitor), -(1:5)])
  expect_within(probabilities, expected, 0.012)
  expect_equal(unname(c(rowSums(probabilities), colSums(probabilities))), rep(1, 12))
  expect_equal(sum(simulated$podium), 3)
  expect_equal(
    colMeans(attr(simulated, "draws"))[simulated$competitor], simulated$mean_place,
    ignore_attr = TRUE
  )
})

test_that("an event can have one entrant, hundreds, or strangers", {
  withr::local_seed(2)
  expect_equal(simulate_event(fitted, "Skater 51")$podium, 1)
  many_entrants <- c(worlds$competitor, paste("New", 1:200))
  expect_message(
    probabilities <- simulate_event(fitted, many_entrants, n = 500),
    class = "skillcast_message_unseen"
  )
  expect_equal(c(sum(probabilities$win), sum(probabilities$unseen)), c(1, 200))
  expect_skillcast_error(simulate_event(fitted, c("a", "a")), "argument", "row 2")
  expect_skillcast_error(simulate_event(fitted, "Skater 51", runs = 9), "argument", "runs")
})

test_that("scores can be added to any fit, and are never counted twice", {
  for (model in list(fitted_model(fitted), model_additive())) {
    before <- muffle_messages(fit(model, seasons))
    whole <- rbind(seasons, worlds)
    expect_skillcast_error(update(before, whole), "overlap")
    expect_message(after <- update(before, whole, overlap = "skip"), "24 rows")
    expect_equal(rank_competitors(after), rank_competitors(muffle_messages(fit(model, whole))))
  }
})

test_that("a backtest of scores has no leak, and can keep a model within a season", {
  data <- rbind(seasons, worlds)
  models <- list(average = model_mean(), additive = model_additive(), gp = model_gp())
  run <- function(data) {
    backtest(models, data, "2021-10-01", within = c(average = "season"), newcomers = TRUE)
  }
  tested <- run(data)
  last <- tested[tested$event == "2022 WR", ]
  means <- with(seasons[seasons$season == 2022, ], tapply(score, competitor, mean))
  expect_equal(last$forecast[last$model == "average"], as.vector(means[worlds$competitor]))
  fixed <- backtest(fitted_model(fitted), data, "2021-10-01", evaluate = data$event == "2022 WR")
  # The level's wide prior is centred on the mean of the rows before `from`.
  expect_within(fixed$forecast, predict(fitted, worlds)$score, 1e-3)
  expect_true(all(is.na(tested$forecast[tested$model == "average" & tested$event == "2022 US"])))

  date <- data$time[data$event == "2022 FN"][1]
  data$score[data$time >= date] <- rev(data$score[data$time >= date])
  expect_identical(run(data)$forecast[tested$time <= date], tested$forecast[tested$time <= date])

  scores <- muffle_messages(summary(tested))
  model_rows <- tested[tested$model == "gp" & tested$event != "2022 US", ]
  taus <- sapply(
    split(model_rows, model_rows$event), \(x) cor(x$forecast, x$score, method = "kendall")
  )
  expect_equal(scores$tau[3], mean(taus))
  expect_equal(scores$rmse[3], sqrt(mean((model_rows$forecast - model_rows$score)^2)))
  expect_equal(scores$rmse_diff, scores$rmse - scores$rmse[1])
})

test_that("a backtest of scores keeps to those with a score that season, and gives intervals", {
  data <- rbind(seasons, worlds)
  model <- model_gp(skating_kernel, outcome_score(12, 5, trend_sd = 10))
  tested <- backtest(list(average = model_mean(), gp = model), data, "2021-10-01")
  debut <- ave(as.double(data$time), paste(data$competitor, data$season), FUN = min)
  expect_equal(unique(tested$row), which(data$time > debut & data$time >= "2021-10-01"))
  expect_within(
    tested$forecast[tested$model == "gp" & tested$event == "2022 WR"],
    predict(fit(model, seasons), worlds)$score, 1e-4
  )
  taus <- sapply(split(tested, tested$model), function(model_rows) {
    sapply(split(model_rows, model_rows$event), \(x) cor(x$forecast, x$score, method = "kendall"))
  })
  expect_within(
    unlist(summary(tested)[2, c("tau_diff_lower", "tau_diff_upper")]),
    t.test(taus[, "gp"] - taus[, "average"])$conf.int, 1e-10
  )
})

test_that("a covariate of scores is counted from its mean, wherever its origin is", {
  fits <- lapply(c(~season, ~ I(season - 2021)), function(effects) {
    fit_gp(seasons, skating_kernel, outcome = fixed_outcome, effects = effects)
  })
  expect_equal(rank_competitors(fits[[1]]), rank_competitors(fits[[2]]))
  expect_equal(shared_effects(fits[[1]])[-1], shared_effects(fits[[2]])[-1])
})

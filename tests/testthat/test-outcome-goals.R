test_that("goals equal the dense calculation, in the fit and in its forecasts", {
  withr::local_seed(1)
  league <- sample_league(20, 3)
  skills <- stack_oracle_sides(league)[c("who", "time")]
  points <- rbind(
    data.frame(skills, scale = 1), transform(skills, who = paste(who, "open"), scale = 0.3)
  )
  compute_log_means <- function(f) {
    openness <- f[41:60] + f[61:80]
    log(1.4) + c(openness + subtract_sides(f[1:40]) / 2, openness - subtract_sides(f[1:40]) / 2)
  }
  truth <- approximate_laplace(points, function(f) {
    sum(
      league$worth * dpois(
        c(league$first_score, league$second_score), exp(compute_log_means(f)), TRUE
      )
    )
  })
  fitted <- expect_laplace(league, points, truth, outcome_goals(1.4, 0.3), weights = "worth")

  map <- apply(diag(80), 2, compute_log_means)[c(1, 21), ] - log(1.4)
  noise <- crossprod(chol(map %*% truth$covariance %*% t(map)), matrix(rnorm(8e5), 2))
  means <- exp(compute_log_means(truth$mean)[c(1, 21)] + noise)
  goals <- matrix(rpois(8e5, means), 2)
  forecast <- predict(fitted, league[1, ])
  expect_within(
    unlist(forecast[probability_columns]), tabulate(2 - sign(goals[1, ] - goals[2, ])) / 4e5, 0.003
  )
  expect_within(unlist(forecast[c("goals_first", "goals_second")]), rowMeans(means), 0.005)
  scorelines <- predict_scorelines(fitted, league[1, ], max_goals = 3)
  goals <- pmin(goals, 3)
  compute_frequency <- function(first, second) mean(goals[1, ] == first & goals[2, ] == second)
  expected <- Map(compute_frequency, scorelines$first_score, scorelines$second_score)
  expect_within(scorelines$prob, unlist(expected), 0.002)
})

test_that("with a constant kernel and a wide prior, goals agree with glm()", {
  data <- withr::with_seed(2, sample_league(200, 6))
  attack <- factor(c(data$first, data$second))
  defence <- factor(c(data$second, data$first))
  host <- rep(c(0.5, -0.5), each = 200)
  reference <- glm(c(data$first_score, data$second_score) ~ host + attack + defence, poisson)
  fitted <- fit_gp(data, wide_kernel, outcome = outcome_goals(1, 0.5), effects = ~host)
  forecast <- predict(fitted, data, plug_in = TRUE)
  expect_within(c(forecast$goals_first, forecast$goals_second), fitted(reference), 1e-3)
  expect_within(unlist(shared_effects(fitted)[-1]), coef(summary(reference))[2, 1:2], 1e-4)
  ratings <- attack_defence(fitted)
  ratings <- ratings[order(ratings$competitor), ]
  expect_within(
    c(ratings$attack[-1] - ratings$attack[1], ratings$defence[1] - ratings$defence[-1]),
    coef(reference)[-(1:2)], 1e-4
  )
})

test_that("the simulated league's rate and home advantage are recovered", {
  fitted <- fit(model_gp(outcome = outcome_goals()), sim_league)
  truth <- c(rate = 1.3, home = 0.3)
  errors <- (coef(fitted)[names(truth)] - truth)^2 / diag(vcov(fitted))[names(truth)]
  expect_lt(max(errors), 3^2)
  fixtures <- sim_league[655:660, ]
  scorelines <- predict_scorelines(fitted, fixtures, max_goals = 25)
  wins <- with(scorelines, tapply(prob * (first_score > second_score), row, sum))
  expect_within(wins, predict(fitted, fixtures)$prob_first, 1e-8)
})

test_that("an excess of draws reweights the tied scores, in forecasts and in simulations", {
  make_outcome <- function(odds) outcome_goals(1.3, 0.25, draw_odds = odds)
  fits <- lapply(c(1, 1.5), \(odds) fit_gp(sim_league[1:200, ], outcome = make_outcome(odds)))
  for (k in 1:2) fits[[k]]$state$prepared_model$control$variances <- FALSE
  fixture <- sim_league[201, ]
  scorelines <- predict_scorelines(fits[[1]], fixture, max_goals = 25)
  is_tied <- scorelines$first_score == scorelines$second_score
  expected <- proportions(scorelines$prob * ifelse(is_tied, 1.5, 1))

  expect_within(predict_scorelines(fits[[2]], fixture, max_goals = 25)$prob, expected, 1e-9)
  forecast <- predict(fits[[2]], fixture)
  expect_within(forecast$prob_draw, sum(expected[is_tied]), 1e-8)
  expect_within(forecast$goals_second, sum(expected * scorelines$second_score), 1e-7)
  withr::local_seed(3)
  season <- simulate_season(fits[[2]], fixture, points = c(1, 1, 0), n = 4e4)
  expect_within(sum(season$mean_points) - 1, forecast$prob_draw, 0.01)
})

test_that("an excess of draws is learned, and kept by update()", {
  withr::local_seed(4)
  league <- sample_league(6000, 6)
  league$first_score <- rpois(6000, 1.4)
  league$second_score <- rpois(6000, 1.2)
  league$result <- (sign(league$first_score - league$second_score) + 1) / 2
  outcome <- outcome_goals(1.3, 0.25, draw_odds = NULL)
  fit_league <- function(data) fit_gp(data, wide_kernel, outcome = outcome)
  get_draw_odds <- function(fitted) fitted_model(fitted)$outcome$draw_odds
  expect_within(get_draw_odds(fit_league(league)), 1, 0.08)

  thinned <- league[league$result == 0.5 | runif(6000) < 1 / 1.4, ]
  fitted <- fit_league(thinned)
  expect_within(get_draw_odds(fitted), 1.4, 0.15)
  updated <- suppressMessages(update(fitted, league[1:500, ], overlap = "keep"))
  expect_identical(get_draw_odds(updated), get_draw_odds(fitted))
})

test_that("goals must be counts", {
  model <- model_gp(outcome = outcome_goals())
  fractional <- transform(sim_league, first_score = replace(first_score, 7, first_score[7] + 0.01))
  expect_skillcast_error(fit(model, fractional), "score", "row 7")
  expect_skillcast_error(fit(model, sim_tennis), "column")
  expect_skillcast_error(attack_defence(fit_gp(sim_league[1:20, ])), "argument", "outcome_goals")
})

test_that("each fixture's scorelines sum to 1 and agree with predict(), at any scoring rate", {
  withr::local_seed(5)
  league <- sample_league(40, 4)
  fixtures <- data.frame(first = c(league$first[1], "New"), second = league$second[1])
  for (rate in c(0.3, 3, 100)) {
    league[score_columns] <- list(rpois(40, rate), rpois(40, rate))
    league$result <- (sign(league$first_score - league$second_score) + 1) / 2
    fitted <- fit(model_gp(kernel_constant(sd = 0.2), outcome_goals(), effects = ~0), league)
    scorelines <- muffle_messages(predict_scorelines(fitted, fixtures))
    by_result <- with(scorelines, tapply(prob, list(row, -sign(first_score - second_score)), sum))
    expect_within(
      by_result, unlist(muffle_messages(predict(fitted, fixtures))[probability_columns]), 1e-8
    )
    expect_equal(
      predict_scorelines(fitted, fixtures[1, ])$prob, scorelines$prob[scorelines$row == 1]
    )
    for (max_goals in list(NULL, 0, 2, 120)) {
      scorelines <- muffle_messages(predict_scorelines(fitted, fixtures, max_goals))
      expect_within(tapply(scorelines$prob, scorelines$row, sum), c(1, 1), 1e-12)
    }
  }
})

test_that("by default, goals forecast no draws where overtime settles every tie", {
  league <- sim_league
  is_draw <- league$result == 0.5
  league$first_score[is_draw] <- league$first_score[is_draw] + 1
  league$result[is_draw] <- 1
  count_draws <- function(data, ...) {
    fitted <- fit_gp(data, kernel_constant(sd = 0.3), outcome = outcome_goals(1.3, 0.25, ...))
    sum(predict(fit_quietly(fitted_model(fitted), data), data)$prob_draw)
  }
  expect_lt(count_draws(league), 1)
  expect_gt(count_draws(league, draw_odds = 1), 100)
  expect_equal(count_draws(sim_league), count_draws(sim_league, draw_odds = 1))

  withr::local_seed(1)
  fitted <- fit_gp(league, kernel_constant(sd = 0.3), outcome = outcome_goals(1.3, 0.25))
  fixtures <- as.data.frame(league)[1:40, c("first", "second", "first_home", "second_home")]
  season <- simulate_season(fitted, fixtures = unique(fixtures), played = NULL, n = 200)
  expect_within(sum(season$mean_points), 3 * nrow(unique(fixtures)), 0.2)
})

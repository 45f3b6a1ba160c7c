members <- list(model_mean(), model_additive(), model_multiplicative(3))

predict_member_ratings <- function(season, entrants) {
  vapply(members, function(model) {
    predict(fit(model, season), data.frame(competitor = entrants))$score
  }, numeric(length(entrants)))
}

test_that("Borda and stacking order entrants according to their definitions", {
  season <- get_skating_season()
  entrants <- unique(season$competitor)[1:25]
  ratings <- predict_member_ratings(season, entrants)
  predict_ensemble <- function(...) {
    predict(fit(model_ensemble(members, ...), season), data.frame(competitor = entrants))$score
  }
  expect_equal(order(predict_ensemble()), order(rowSums(apply(ratings, 2, rank)), ratings[, 1]))
  stacked <- predict_ensemble("stack", weights = c(1, -2, 3))
  expect_equal(stats::cor(stacked, drop(scale(ratings) %*% c(1, -2, 3))), 1)
  expect_equal(c(mean(stacked), sd(stacked)), c(mean(ratings), sd(rowMeans(ratings))))
})

test_that("the entrants of each new event are ordered separately", {
  fitted <- fit(model_ensemble(members), get_skating_season())
  entries <- data.frame(competitor = fitted$state$competitors[1:12], event = c("x", "y"))
  is_event_x <- entries$event == "x"
  expect_equal(
    predict(fitted, entries)$score[is_event_x], predict(fitted, entries[is_event_x, ])$score
  )
})

test_that("a ranking can follow one factor, or weights", {
  fitted <- fit(model_factors(3, optimiser = "descent", iterations = 100), get_skating_season())
  factors <- score_effects(fitted)$competitors
  order_names <- function(x) rownames(factors)[order(-x)]
  expect_equal(rank_competitors(fitted, rank_by = 2)$competitor, order_names(factors[, 2]))
  weights <- c(factor_3 = 1, factor_1 = 2, factor_2 = 0)
  expected <- order_names(scale(factors) %*% c(2, 0, 1))
  expect_equal(rank_competitors(fitted, weights = weights)$competitor, expected)
})

test_that("the weights are a logistic regression on each season's last event", {
  seasons <- sim_skating[sim_skating$season <= 2019, ]
  pairs <- do.call(rbind, lapply(2017:2019, function(year) {
    worlds <- seasons[seasons$season == year & seasons$code == "WR", ]
    worlds <- worlds[worlds$competitor %in% get_skating_season(year)$competitor, ]
    z <- scale(predict_member_ratings(get_skating_season(year), worlds$competitor))
    # The rows are in finishing order, and a tied pair does not count.
    pairs <- t(utils::combn(nrow(z), 2, function(pair) z[pair[1], ] - z[pair[2], ]))
    pairs[utils::combn(worlds$score, 2, diff) != 0, ]
  }))
  compute_gradient <- function(w) colSums(pairs / (1 + exp(drop(pairs %*% w))))
  model <- model_ensemble(members)
  weights <- pairwise_weights(model, seasons)
  expect_named(weights, c("mean", "additive", "multiplicative"))
  expect_equal(compute_gradient(weights), 0.01 * nrow(pairs) * unname(weights), tolerance = 1e-4)
  expect_equal(pairwise_weights(model, seasons, seasons$code == "WR"), weights)
  expect_equal(
    unname(pairwise_weights(model, seasons, iterations = 1, rate = 0.001)),
    0.5 + 0.001 * compute_gradient(rep(0.5, 3))
  )
  expect_equal(fit_quietly(model_ensemble(members, "stack"), seasons)$model$weights, weights)
})

test_that("rows after a target do not affect its weights", {
  season <- sim_skating[sim_skating$season == 2022, ]
  before <- get_skating_season()
  expect_equal(
    pairwise_weights(model_ensemble(members), season, season$code == "EU"),
    pairwise_weights(model_ensemble(members), before, before$code == "EU")
  )
})

test_that("weights need features, pairs and a valid target", {
  model <- model_ensemble(members)
  expect_error(
    pairwise_weights(model_mean(), get_skating_season()), class = "skillcast_error_argument"
  )
  expect_error(
    pairwise_weights(model, get_skating_season(), "WR"), class = "skillcast_error_argument"
  )
  expect_error(pairwise_weights(model, sim_skating, season = "x"), class = "skillcast_error_column")
  expect_error(
    pairwise_weights(model, new_test_scores(1:3, "e", 1:3)), class = "skillcast_error_empty"
  )
})

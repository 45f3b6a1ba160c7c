fits <- fit_league_models()

for (name in names(fits)) {
  test_that(paste("one simulated match has the probabilities of predict() for", name), {
    withr::local_seed(1)
    fitted <- fits[[name]]
    pair <- rank_competitors(fitted)$competitor[c(2, 11)]
    settings <- if (name == "scaled") list(legs = "two")
    fixture <- data.frame(
      time = as.Date("2023-06-01"), first = pair[1], second = pair[2], first_home = 1:0,
      second_home = 0, legs = "two"
    )
    forecast <- predict(fitted, fixture)

    points <- attr(simulate_season(fitted, fixture[1, ], n = 2e5, keep_draws = TRUE), "points")
    proportions <- tabulate(match(points[, pair[1]], c(3, 1, 0)), 3) / 2e5
    expect_within(
      proportions, unlist(forecast[1, c("prob_first", "prob_draw", "prob_second")]), 0.004
    )

    bracket <- do.call(
      simulate_bracket, c(list(fitted, pair, at = "2023-06-01", n = 2e5), settings)
    )
    advance_probability <- forecast$prob_first[2] + forecast$prob_draw[2] / 2
    expect_within(select_by_name(bracket, pair[1], "win"), advance_probability, 0.004)
    probabilities <- do.call(head_to_head, c(list(fitted, pair, at = "2023-06-01"), settings))
    expect_equal(
      as.vector(probabilities), c(NA, forecast$prob_second[2], forecast$prob_first[2], NA)
    )
  })
}

test_that("a simulated margin has its forecast mean and sd", {
  for (fitted in fits[c("margin", "joint")]) {
    pair <- rank_competitors(fitted)$competitor[c(1, 12)]
    fixture <- data.frame(first = pair[1], second = pair[2], first_home = 1, second_home = 0)
    forecast <- predict(fitted, fixture)
    # With no points for anything, the first side finishes first if its margin exceeds `deficit`.
    survival <- vapply(seq(-12.25, 12.25, 0.5), function(deficit) {
      table <- data.frame(competitor = pair, points = 0, difference = c(-deficit, deficit))
      withr::local_seed(2)
      actual <- simulate_season(fitted, fixture, played = table, points = c(0, 0, 0))
      select_by_name(actual, pair[1], "win")
    }, 0)
    margin <- seq(-12, 12, 0.5)
    margin_mean <- sum(-diff(survival) * margin)
    expect_within(margin_mean, forecast$margin, 0.05)
    margin_sd <- sqrt(sum(-diff(survival) * (margin - margin_mean)^2))
    expect_within(margin_sd, (forecast$margin_upper - forecast$margin) / qnorm(0.975), 0.05)
  }
})

test_that("fits to scores and to races can play a knockout", {
  withr::local_seed(3)
  golf <- as_scores(get_skating_season(), lower_is_better = TRUE)
  for (data in list(golf, sample_races(cars = FALSE))) {
    fitted <- muffle_messages(fit(model_gp(), data))
    pair <- rank_competitors(fitted)$competitor[c(1, 4)]
    forecast <- predict(fitted, data.frame(first = pair[1], second = pair[2]))
    actual <- simulate_bracket(fitted, pair, n = 1e5)
    expect_within(select_by_name(actual, pair[1], "win"), forecast$prob_first, 0.005)
  }
})

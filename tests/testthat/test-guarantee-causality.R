# A forecast depends only on earlier data and its own row.

data <- sample_scored_matches(21, 80)
cutoff <- data$time[55]
is_later <- data$time >= cutoff
reversed <- data
reversed[is_later, score_columns] <- 2 * data[is_later, rev(score_columns)]
timed <- Filter(function(case) case$timed, list_model_cases())

test_each("later results change no backtest forecast", list_model_cases(), function(case) {
  run_backtest <- function(matches) {
    result <- muffle_messages(backtest(case$model, case$convert(matches), from = data$time[45]))
    as.list(result[result$time <= cutoff, ])[intersect(
      c("prob_first", "prob_draw", "forecast", "prob_win"), names(result)
    )]
  }
  expect_equal(run_backtest(reversed), run_backtest(data), tolerance = 1e-10)
})

# An entry in a race, or in an ensemble's event, has the other entrants as inputs.
row_wise <- list_model_cases()[setdiff(names(list_model_cases()), "scores.ensemble")]
test_each("the other rows of newdata change no forecast", row_wise, function(case) {
  fitted <- case$fit(data[!is_later, ])
  newdata <- if (case$kind == "scores") case$convert(data[is_later, ]) else data[is_later, ]
  together <- predict(fitted, newdata)
  for (row in c(1, 9, nrow(newdata))) {
    expect_equal(predict(fitted, newdata[row, ]), together[row, ], ignore_attr = "row.names")
  }
})

test_each("a simulation at a past time equals one from the earlier results", timed, function(case) {
  run_simulations <- function(fitted) {
    run_seeded <- function(f, ...) {
      withr::with_seed(1, muffle_messages(f(fitted, letters[1:4], ..., at = cutoff)))
    }
    list(
      run_seeded(head_to_head), run_seeded(simulate_bracket, n = 200),
      run_seeded(simulate_season, n = 200),
      if (case$kind != "matches") run_seeded(simulate_event, n = 200)
    )
  }
  expect_equal(run_simulations(case$fit(reversed)), run_simulations(case$fit(data[!is_later, ])))
})

test_each("an unsmoothed history does not depend on later results", timed, function(case) {
  at <- max(data$time[!is_later])
  actual <- skill_history(case$fit(reversed), "a", at = at, smoothed = FALSE)
  expect_equal(actual, skill_history(case$fit(data[!is_later, ]), "a", at = at))
})

test_that("an unsmoothed history of every appearance does not depend on later results", {
  for (case in timed[c("matches.gp", "matches.glicko")]) {
    read_history <- function(matches) {
      history <- skill_history(case$fit(matches), "a", smoothed = FALSE)
      history[history$time < cutoff, ]
    }
    expect_equal(read_history(reversed), read_history(data))
  }
})

test_that("an unsmoothed history allows for levels and curves that the early rows lack", {
  kernel <- fixed_kernel * kernel_levels("surface", correlation = 0.5)
  fitted <- fit_gp(sim_tennis[1:700, ], kernel, effects = ~ drift(home, sd = 0.1))
  at <- sim_tennis$time[c(1, 100)]
  history <- skill_history(fitted, "Player 01", at = at, smoothed = FALSE, surface = "grass")
  expect_equal(is.na(history$rating), c(TRUE, FALSE))
})

test_that("Elo and Glicko forecast a training row from the earlier dates", {
  for (model in list(model_elo(20, threshold = 1), model_glicko(100, 10, threshold = 1))) {
    expected <- predict(fit(model, as_matches(data[!is_later, ])), data[55, ])
    expect_equal(predict(fit(model, as_matches(reversed)), data[55, ]), expected)
  }
})

test_that("a time before every result raises skillcast_error_time", {
  fitted <- fit(model_elo(20), as_matches(data))
  expect_skillcast_error(head_to_head(fitted, c("a", "b"), at = "2019-01-01"), "time", "no result")
})

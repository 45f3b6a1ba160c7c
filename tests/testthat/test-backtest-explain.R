test_that("a model that ignores time is fitted per season, unless `within` is FALSE", {
  run_backtest <- function(data, ...) {
    muffle_messages(backtest(list(a = model_mean()), data, "2022-03-01", ...))$forecast
  }
  by_season <- run_backtest(sim_skating)
  expect_equal(by_season, run_backtest(sim_skating[sim_skating$season == 2022, ]))
  expect_equal(by_season, run_backtest(transform(sim_skating, year = format(time, "%Y"))))
  pooled <- run_backtest(sim_skating, within = FALSE)
  expect_gt(max(abs(pooled - by_season)), 1)
  expect_equal(run_backtest(sim_skating, within = list(a = FALSE)), pooled)

  unlabelled <- sim_skating[names(sim_skating) != "season"]
  expect_skillcast_error(run_backtest(unlabelled), "seasons", "within = FALSE")
  expect_false(anyNA(run_backtest(unlabelled, within = FALSE)))
  last_season <- run_backtest(unlabelled, start = "2021-07-01", newcomers = TRUE)
  expect_equal(last_season, run_backtest(sim_skating, newcomers = TRUE))
})

test_that("rows without an earlier one in their season are listed, with their model", {
  models <- list(`{mean}` = model_mean(), pooled = model_mean())
  expect_message(
    result <- backtest(
      models, sim_skating, "2021-10-01",
      within = c(`{mean}` = "season", pooled = FALSE), newcomers = TRUE
    ),
    "\\{mean\\}.*no earlier row", class = "skillcast_message_incomplete"
  )
  rows <- which(sim_skating$event == "2022 US")
  expect_equal(
    attr(result[1:3, ], "excluded"),
    data.frame(model = "{mean}", row = rows, reason = "no_training_rows")
  )
  expect_output(print(result), "Left out 10 rows")
  expect_message(summary(result), "no earlier row", class = "skillcast_message_incomplete")
})

test_that("an infinite loss is explained, with its model and rows", {
  league <- transform(sim_league, home = 2, away = 3, certain = 1)
  models <- list(book = model_odds("home", "away"), elo = model_elo())
  result <- backtest(models, league, league$time[640])
  first_draw <- result$row[result$result == 0.5][1]
  expect_message(
    scores <- summary(result), paste0("book.*rows ", first_draw, ".*draws"),
    class = "skillcast_message_infinite_loss"
  )
  expect_equal(scores$log_loss_diff, c(0, -Inf))
  expect_equal(scores$log_loss_diff_se, c(0, NA))
  certain <- backtest(model_probabilities("certain"), league, league$time[640])
  expect_message(summary(certain), "brier", class = "skillcast_message_infinite_loss")
  expect_silent(summary(result[result$model == "elo", ]))
})

models <- list(Slow = model_elo(k = 5, home = 0), Fast = model_elo(k = 40, home = 0))
tested <- backtest(models, sim_tennis, from = "2022-01-01")

test_that("calibration does not depend on which side is first", {
  points <- get_layer_tables(autoplot(tested), "GeomPoint")[[1]]
  fast <- tested[tested$model == "Fast", ]
  expect_equal(points$y[points$PANEL == 2], calibration_table(fast, fast$result)$observed)

  is_loss <- tested$result == 0
  winner_first <- tested
  columns <- c("prob_first", "prob_second")
  winner_first[is_loss, columns] <- tested[is_loss, rev(columns)]
  winner_first$result <- 1
  expect_equal(get_layer_tables(autoplot(winner_first), "GeomPoint")[[1]], points)
})

test_that("the cumulative loss ends at the summary's difference and standard error", {
  races <- list(
    Still = model_gp(kernel_constant(sd = 0.2)), Wide = model_gp(kernel_constant(sd = 2))
  )
  for (case in list(tested, backtest(races, build_skating_races(), from = "2021-11-15"))) {
    metrics <- summary(case)[2, ]
    row_count <- metrics[["pairs"]] %||% metrics$n
    group_count <- length(unique(case[["event"]] %||% case$row))
    final <- utils::tail(autoplot(case, "loss")$data, 1)
    expect_equal(final$time, max(case$time))
    expect_equal(final$total, row_count * metrics$log_loss_diff)
    half_width <- 2 * row_count * metrics$log_loss_diff_se * sqrt(1 - 1 / group_count)
    expect_equal(final$upper - final$total, half_width)
    expect_shows(autoplot(case), "Forecast chance")
    expect_shows(autoplot(case, "loss"), metrics$model)
  }
  get_totals <- function(...) autoplot(tested, "loss", ...)$data$total
  expect_equal(get_totals(baseline = "Fast"), -get_totals())
})

test_that("scores and races are drawn against the observed results", {
  score_models <- list(Mean = model_mean(), Additive = model_additive())
  scores <- backtest(score_models, sim_skating, from = "2022-01-01", within = "season")
  expect_equal(get_layer_tables(autoplot(scores), "GeomPoint")[[1]]$x, scores$forecast)
  squares <- tapply((scores$forecast - scores$score)^2, scores$model, sum)
  final <- utils::tail(autoplot(scores, "loss")$data$total, 1)
  expect_equal(final, squares[["Additive"]] - squares[["Mean"]])
  tau <- summary(scores[scores$event == "2022 WR", ])$tau
  titles <- sprintf("%s\ntau %.2f", names(score_models), tau)
  expect_shows(autoplot(scores, "order"), c("2022 WR", titles))
  expect_error(autoplot(scores, "order", event = "WR"), class = "skillcast_error_argument")

  races <- backtest(model_gp(kernel_constant(sd = 1)), build_skating_races(), from = "2022-03-01")
  forecast <- rank(-races$skill, ties.method = "first")
  expect_equal(autoplot(races, "order")$data$place, c(forecast, races$place))
})

test_that("an unsupported type or unused argument raises skillcast_error_argument", {
  expect_plot_error <- function(...) expect_error(autoplot(...), class = "skillcast_error_argument")
  expect_plot_error(tested, "order")
  expect_plot_error(tested, baseline = "Fast")
  expect_plot_error(tested, "loss", bins = 5)
  expect_plot_error(tested, "loss", baseline = "fast")
  expect_plot_error(tested[tested$model == "Fast", ], "loss")
})

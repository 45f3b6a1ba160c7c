worlds <- sim_skating[sim_skating$event == "2022 WR", ]
factors <- fit(model_factors(3, optimiser = "descent", iterations = 100), get_skating_season())
seen_entrants <- worlds[worlds$competitor %in% get_skating_season()$competitor, ]

test_that("residuals are the scores minus the fitted terms", {
  terms <- score_effects(factors)
  scores <- tapply(
    get_skating_season()$score, unname(get_skating_season()[c("competitor", "event")]), mean
  )
  fitted <- terms$baseline + tcrossprod(terms$competitors, terms$events)
  tile_values <- get_tile_matrix(autoplot(factors, "residuals", n = Inf))
  rows <- rownames(scores)
  columns <- colnames(scores)
  expect_equal(tile_values[rows, columns], scores - fitted[rows, columns])
  expect_equal(range(autoplot(factors, "residuals", limit = 0.1)$data$value), c(-0.1, 0.1))
})

test_that("the trace is drawn for each stage", {
  line <- get_layer_tables(autoplot(factors, "trace"), "GeomLine")[[1]]
  expect_equal(10^line$y, rmse_trace(factors)$rmse)
  model <- model_factors(2, optimiser = "descent", sequential = TRUE, iterations = 20)
  expect_shows(autoplot(rmse_trace(fit(model, get_skating_season()))), c("Factor 1", "Factor 2"))
  expect_error(
    autoplot(fit(model_mean(), get_skating_season()), "trace"), class = "skillcast_error_empty"
  )
})

test_that("orders put the best first, whether higher or lower scores are better", {
  for (sign in c(1, -1)) {
    scores <- new_test_scores(
      rep(c("a", "b", "c"), 2), rep(1:2, each = 3), sign * c(3, 2, 1, 3, 2, 1),
      lower_is_better = sign < 0
    )
    final <- data.frame(competitor = c("c", "new", "a", "b"), score = sign * c(1, 9, 2, 3))
    plot <- autoplot(fit(model_mean(), scores), "order", newdata = final)
    expect_equal(plot$data$place, c(3, 1, 2, 3, 2, 1))
    expect_shows(plot, c("1. a", "1. b", "Forecast\ntau 0.33", "Actual"))
  }
})

test_that("factors' orders and their agreement are those of the terms", {
  values <- cbind(
    score_effects(factors)$competitors[seen_entrants$competitor, ], seen_entrants$score
  )
  places <- autoplot(factors, "factors", newdata = worlds)$data$place
  expect_equal(places, as.vector(apply(-values, 2, rank)))
  tile_values <- get_tile_matrix(autoplot(factors, "agreement", newdata = worlds))
  expect_equal(tile_values[4:1, ], cor(values, method = "kendall"), ignore_attr = TRUE)
  expect_shows(
    autoplot(fit(model_ensemble(), get_skating_season()), "factors"), c("mean", "hybrid")
  )
})

test_that("every model of scores has a default plot", {
  for (model in list_score_models()) {
    expect_shows(autoplot(fit(model, get_skating_season())), "Rating (points)")
  }
})

test_that("invalid or unused arguments raise skillcast_error_argument", {
  expect_plot_error <- function(...) expect_error(autoplot(...), class = "skillcast_error_argument")
  expect_plot_error(factors, "residual")
  expect_plot_error(factors, "order")
  expect_plot_error(factors, "order", newdata = get_skating_season())
  expect_plot_error(factors, "trace", newdata = worlds)
  expect_plot_error(factors, limit = 3)
  expect_plot_error(factors, "order", newdata = worlds, n = 3)
  expect_plot_error(fit(model_mean(), get_skating_season()), "factors")
})

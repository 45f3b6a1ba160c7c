# A training window is one fit of a model, and the forecasts that use its hyperparameters. Its
# refits are split into batches that each start from that fit, so that they can run in parallel.

#' One model's training windows
#'
#' @param is_usable Which rows of `data` it may train on.
#' @param group `NULL`, or a group index for each row of `data`. Groups are trained independently.
#' @noRd
plan_training_windows <- function(model, data, plan, is_usable, group, call) {
  if (is.null(group)) {
    if (!any(is_usable & plan$day < plan$from)) {
      abort("{.arg data} has no training rows before {.arg from}.", "empty", call)
    }
    group <- rep(1L, nrow(data))
  }
  by_group <- unname(split(seq_along(plan$rows), group[plan$rows]))
  windows <- do.call(c, lapply(by_group, function(forecast_indexes) {
    rows <- plan$rows[forecast_indexes]
    source_rows <- which(
      is_usable & group == group[rows[1]] & plan$day <= max(plan$day[rows])
    )
    plan_group_windows(model, source_rows[order(data$time[source_rows])], plan, forecast_indexes)
  }))
  if (length(windows) == 0) {
    hint <- "To pool the groups or seasons, use {.code within = FALSE}."
    problem <- "No row to forecast has an earlier row {.arg within} its group."
    abort(c(problem, i = hint), "empty", call)
  }
  windows[[1]]$is_reported <- TRUE
  windows
}

#' @param source_rows Rows of the user's data, in time order.
#' @param forecast_indexes Indexes into `plan$rows`.
#' @returns A window for each time that hyperparameters are learned. It is fitted to the first
#'   `initial_row_count` of `source_rows`. Its `rows` index `source_rows`, and are forecast from the
#'   first `training_row_counts` of them.
#' @noRd
plan_group_windows <- function(model, source_rows, plan, forecast_indexes) {
  count_rows_before <- function(day) findInterval(day, plan$day[source_rows], left.open = TRUE)
  forecast_indexes <- forecast_indexes[count_rows_before(plan$cutoff[forecast_indexes]) > 0]
  if (length(forecast_indexes) == 0) {
    return(list())
  }
  training_row_counts <- count_rows_before(plan$cutoff[forecast_indexes])
  initial_row_counts <- count_rows_before(plan$learned[forecast_indexes])
  # A group that begins after `from` is fitted to the training rows of its first forecast.
  initial_row_counts[initial_row_counts == 0] <- min(training_row_counts)
  rows <- match(plan$rows[forecast_indexes], source_rows)
  lapply(unname(split(seq_along(forecast_indexes), initial_row_counts)), function(indexes) {
    list(
      model = model, source_rows = source_rows, initial_row_count = initial_row_counts[indexes[1]],
      forecast_indexes = forecast_indexes[indexes], rows = rows[indexes], is_reported = FALSE,
      training_row_counts = pmax(training_row_counts[indexes], initial_row_counts[indexes])
    )
  })
}

#' Run walk-forward evaluation over every model's training windows
#'
#' @param windows A list of training windows for each model.
#' @param forecast_count The number of rows to forecast.
#' @returns For each model, its first `fit` and the columns of its `forecast`.
#' @noRd
walk_training_windows <- function(windows, data, forecast_count, search, call) {
  started <- map_tasks(
    do.call(c, unname(windows)), function(window) start_training_window(window, data, search, call),
    "Fitting",
    random = search$method != "gradient"
  )
  remaining_batches <- lapply(started, `[[`, "remaining_batches")
  batch_forecasts <- map_tasks(
    do.call(c, remaining_batches), function(x) walk_refit_batch(x, data, call), "Backtesting"
  )

  model <- rep(seq_along(windows), lengths(windows))
  parts <- split(
    c(lapply(started, `[[`, "forecast"), batch_forecasts),
    c(model, rep(model, lengths(remaining_batches)))
  )
  Map(function(name, parts, started) {
    columns <- bind_columns(unname(parts))
    positions <- match(seq_len(forecast_count), columns$forecast_index)
    columns$forecast_index <- NULL
    list(fit = started[[1]]$fit, forecast = lapply(columns, `[`, positions))
  }, names(windows), parts, split(started, model))
}

#' Fit a window's model and forecast its first batch, which may be the only one
#'
#' @returns That `forecast`, the `remaining_batches`, and the `fit` if the window `is_reported`.
#' @noRd
start_training_window <- function(window, data, search, call) {
  fit <- with_source_rows(
    window$source_rows, fit_model(window$model, take_first_rows(data, window), search, call)
  )
  # Batches that are sent to one worker serialise this environment, and the data, only once.
  shared <- rlang::new_environment(list(fit = replace(fit, "data", list(NULL)), window = window))
  batches <- lapply(split_refit_batches(fit, window$training_row_counts), function(indexes) {
    list(shared = shared, indexes = indexes)
  })
  list(
    forecast = walk_refit_batch(batches[[1]], data, call), remaining_batches = batches[-1],
    fit = if (window$is_reported) fit
  )
}

take_first_rows <- function(data, window, row_count = window$initial_row_count) {
  take_rows(data, window$source_rows[seq_len(row_count)])
}

#' The indexes into `training_row_counts` of each batch
#'
#' Batches have 2, 6, 10, ... refits, so a short backtest has several and a long one has little
#' start-up cost. No batch boundary depends on the backtest's length, so neither does any forecast.
#' @noRd
split_refit_batches <- function(fit, training_row_counts) {
  # Elo and Glicko give every forecast in one pass.
  if (inherits(fit, "skillcast_fit_rater")) {
    return(list(seq_along(training_row_counts)))
  }
  refit_index <- data.table::frankv(training_row_counts, ties.method = "dense")
  unname(split(seq_along(training_row_counts), ceiling(sqrt(refit_index / 2))))
}

walk_refit_batch <- function(batch, data, call) {
  window <- batch$shared$window
  indexes <- batch$indexes
  fit <- replace(batch$shared$fit, "data", list(take_first_rows(data, window)))
  available_data <- take_first_rows(data, window, max(window$rows[indexes]))
  forecast <- with_source_rows(
    window$source_rows,
    walk_forward(
      fit, available_data, window$rows[indexes], window$training_row_counts[indexes], call
    )
  )
  names(forecast)[names(forecast) == "score"] <- "forecast"
  c(list(forecast_index = window$forecast_indexes[indexes]), forecast)
}

#' A backtest as tidy tables
#'
#' @param x A result of [backtest()], or some of its rows.
#' @inheritParams summary.skillcast_backtest
#' @returns A data frame.
#'
#'   `tidy()` is [summary()][summary.skillcast_backtest] in long form, with a row for each `model`
#'   and `metric`. It has the `estimate`, its `difference` from the baseline's, and the `std.error`
#'   of that difference, if the metric has one.
#'
#'   `glance()` has one row: the numbers of `models` and of rows that all of them forecast, `nobs`;
#'   the times `from` and `to`; and the `best` model by the main `metric`, with its `estimate`. That
#'   metric is `log_loss`, or `tau` for scores.
#'
#'   `augment()` has a row for each forecast: the `.model`, the `.row` of the data, every column of
#'   the data, and the columns that [augment()][tidy.skillcast_fit] gives for a fit. Matches also
#'   have their own `.log_loss`, `.accuracy` and `.brier`, and scores their `.squared_error`.
#' @examples
#' tested <- backtest(list(elo = model_elo(), glicko = model_glicko()), sim_tennis, "2022-01-01")
#' tidy(tested)
#' glance(tested)
#' aggregate(.log_loss ~ .model + surface, augment(tested), mean)
#' @export
tidy.skillcast_backtest <- function(x, by = NULL, baseline = NULL, ...) {
  check_no_dots(...)
  wide <- summary(x, by, baseline)
  metrics <- intersect(
    c("log_loss", "accuracy", "brier", "calibration", "winner_log_loss", "tau", "rmse"), names(wide)
  )
  stack_metrics <- function(suffix) {
    columns <- lapply(paste0(metrics, suffix), function(name) wide[[name]] %||% (NA * wide$n))
    as.double(do.call(rbind, columns))
  }
  as_table(c(
    lapply(wide[c(by, "model", "n")], rep, each = length(metrics)),
    list(
      metric = rep(metrics, nrow(wide)), estimate = stack_metrics(""),
      difference = stack_metrics("_diff"), std.error = stack_metrics("_diff_se")
    )
  ))
}

#' @rdname tidy.skillcast_backtest
#' @export
glance.skillcast_backtest <- function(x, ...) {
  check_no_dots(...)
  check_columns(x, "time")
  metrics <- summary(x)
  metric <- if (get_backtest_kind(x) == "scores") "tau" else "log_loss"
  best_index <- order(metrics[[metric]], decreasing = metric == "tau")[1]
  as_table(list(
    models = nrow(metrics), nobs = metrics$n[1], from = min(x$time), to = max(x$time),
    metric = metric, best = metrics$model[best_index], estimate = metrics[[metric]][best_index]
  ))
}

#' @rdname tidy.skillcast_backtest
#' @export
augment.skillcast_backtest <- function(x, ...) {
  check_no_dots(...)
  kind <- get_backtest_kind(x)
  check_columns(x, c("model", "row", required_forecast_columns[[kind]]))
  data <- attr(x, "data")
  if (is.null(data)) {
    abort("{.arg x} lacks the {.field data} attribute that {.fn backtest} sets.", "argument")
  }
  data_columns <- c("time", list_competitor_columns(data), list_result_columns(data))
  forecast <- as.list(x)[!names(x) %in% c("model", "row", data_columns)]
  names(forecast)[names(forecast) == "forecast"] <- "score"
  losses <- if (kind != "races") compute_row_losses(x, kind)
  rows <- add_forecast_columns(take_rows(data, x$row), c(forecast, losses))
  new_table(c(list(.model = x$model, .row = x$row), rows), nrow(x))
}

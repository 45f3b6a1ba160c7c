#' Plot a backtest
#'
#' Like [summary()][summary.skillcast_backtest], these use the rows that every model forecast.
#'
#' * `"calibration"` shows the observed frequency of results against their forecast probability.
#'   Both sides of a match count, so their order does not matter; see [calibration_table()]. Races
#'   are evaluated on their pairs of finishers. For scores, it shows each against its forecast.
#' * `"loss"` shows each model's cumulative loss minus the baseline's, so a falling line is a
#'   better model. The loss is the log loss, or for scores the squared error. The band is two
#'   standard errors of the cumulative difference.
#' * `"order"` shows each model's order of one event, against the actual order.
#'
#' @param object A result of [backtest()], or some of its rows.
#' @param type A string: `"calibration"`, `"loss"`, or for scores and races `"order"`.
#' @param ... Must be empty.
#' @param bins For the calibration of probabilities, a whole number of bins.
#' @param baseline For `"loss"`, the name of the model to compare with. By default, the first.
#' @param event For `"order"`, the name of an event. By default, the last.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it.
#' @family plots
#' @examples
#' tested <- backtest(list(Elo = model_elo(), Glicko = model_glicko()), sim_tennis, "2021-01-01")
#' autoplot(tested)
#' autoplot(tested, "loss")
#'
#' models <- list(Mean = model_mean(), Additive = model_additive())
#' autoplot(backtest(models, sim_skating, from = "2022-03-01", within = "season"), "order")
#' @export
autoplot.skillcast_backtest <- function(object, type = "calibration", ..., bins = 10,
                                        baseline = NULL, event = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  kind <- get_backtest_kind(object)
  check_choice(type, c("calibration", "loss", if (kind != "matches") "order"))
  check_all_used(type, c(
    bins = !missing(bins) && (type != "calibration" || kind == "scores"),
    baseline = !is.null(baseline) && type != "loss", event = !is.null(event) && type != "order"
  ))
  check_bins(bins)
  forecasts <- pair_forecasts(object, call)
  if (type != "calibration") check_columns(object, c("time", if (type == "order") "competitor"))
  if (type == "order") {
    return(plot_event_orders(forecasts, event, attr(object, "data"), call))
  }
  if (kind == "races") forecasts <- build_race_pairs(forecasts)
  if (type == "loss") {
    return(plot_losses(forecasts, kind, baseline %||% names(forecasts)[1], call))
  }
  if (kind == "scores") plot_score_calibration(forecasts) else plot_calibration(forecasts, bins)
}

draw_diagonal <- function(limits) {
  list(
    ggplot2::geom_abline(colour = "grey50", linetype = "dashed"),
    ggplot2::coord_fixed(xlim = limits, ylim = limits)
  )
}

plot_calibration <- function(forecasts, bins) {
  rows <- stack_series(lapply(forecasts, function(x) calibration_table(x, x$result, bins)))
  # The Jeffreys interval has positive width even if `observed` is 0 or 1.
  successes <- rows$n * rows$observed
  compute_bound <- function(p) stats::qbeta(p, successes + 0.5, rows$n - successes + 0.5)
  rows$lower <- pmin(compute_bound(0.025), rows$observed)
  rows$upper <- pmax(compute_bound(0.975), rows$observed)
  new_plot(rows, aes(.data$forecast, .data$observed, colour = .data$series)) +
    draw_diagonal(0:1) +
    ggplot2::geom_linerange(aes(ymin = .data$lower, ymax = .data$upper), alpha = 0.6) +
    ggplot2::geom_point(size = 1.6) +
    split_model_panels(rows$series) +
    ggplot2::scale_x_continuous(breaks = 0:4 / 4, labels = format_percent) +
    ggplot2::scale_y_continuous(breaks = 0:4 / 4, labels = format_percent) +
    labs(
      x = "Forecast chance", y = "Share that happened",
      caption = format_interval_caption("Bars", 0.95)
    )
}

plot_score_calibration <- function(forecasts) {
  rows <- stack_series(lapply(forecasts, `[`, c("forecast", "score")))
  new_plot(rows, aes(.data$forecast, .data$score, colour = .data$series)) +
    draw_diagonal(range(rows$forecast, rows$score)) +
    ggplot2::geom_point(alpha = 0.5, size = 1) +
    split_model_panels(rows$series) +
    labs(x = "Forecast score (points)", y = "Actual score (points)")
}

split_model_panels <- function(series) {
  list(
    scale_series(series), if (nlevels(series) > 1) ggplot2::facet_wrap("series"),
    ggplot2::theme(legend.position = "none")
  )
}

plot_losses <- function(forecasts, kind, baseline, call) {
  if (length(forecasts) < 2) abort('{.arg type} "loss" needs two or more models.', "argument", call)
  check_choice(baseline, names(forecasts), call = call)
  losses <- lapply(forecasts, function(x) compute_row_losses(x, kind)[[1]])
  baseline_rows <- forecasts[[baseline]]
  event <- baseline_rows[["event"]]
  group <- if (kind == "matches") seq_along(baseline_rows$time) else match(event, event)
  is_compared <- names(forecasts) != baseline
  rows <- stack_series(lapply(losses[is_compared], function(loss) {
    accumulate_losses(loss - losses[[baseline]], baseline_rows$time, group)
  }))
  # Each model keeps the colour that it has in the other plots.
  rows$series <- factor(rows$series, names(forecasts))
  loss_name <- if (kind == "scores") "squared error" else "log loss"
  has_lines <- nrow(rows) > sum(is_compared)
  new_plot(rows, aes(.data$time, .data$total, colour = .data$series, fill = .data$series)) +
    list(draw_zero_line(), draw_band(show.legend = FALSE)) +
    (if (has_lines) ggplot2::geom_line(linewidth = 0.7) else ggplot2::geom_point()) +
    scale_series(rows$series) +
    label_time_axis(rows$time) +
    labs(
      y = paste("Total difference in", loss_name),
      caption = paste0("Below zero is better than ", baseline, ". Bands are two standard errors.")
    )
}

#' The cumulative `total` of `differences` at each `time`, with two standard errors on either side
#'
#' @param group Differences within a group are correlated, so each group counts as one observation.
#' @noRd
accumulate_losses <- function(differences, time, group) {
  times <- sort(unique(time))
  time_index <- match(time, times)
  squares <- rowsum(differences - mean(differences), group, reorder = FALSE)[, 1]^2
  sum_by_time <- function(x, time_index) {
    unname(cumsum(tapply(x, factor(time_index, seq_along(times)), sum, default = 0)))
  }
  total <- sum_by_time(differences, time_index)
  half_width <- 2 * sqrt(sum_by_time(squares, time_index[!duplicated(group)]))
  as_table(list(
    time = times, total = total, lower = total - half_width, upper = total + half_width
  ))
}

plot_event_orders <- function(forecasts, event, data, call) {
  reference <- forecasts[[1]]
  event <- event %||% reference$event[which.max(reference$time)]
  check_string(event, call = call)
  has_scores <- get_backtest_kind(reference) == "scores"
  direction <- if (has_scores && !is.null(data)) get_score_direction(data) else 1
  actual <- if (has_scores) direction * reference$score else -reference$place
  rows <- which(reference$event == event & !is.na(actual))
  if (length(rows) == 0) {
    hint <- "The events are {.val {unique(reference$event)}}."
    abort(
      c("The backtest has no result for {.arg event} {.val {event}}.", i = hint), "argument", call
    )
  }
  order_column <- if (has_scores) "forecast" else "skill"
  orders <- lapply(forecasts, function(x) direction * x[[order_column]][rows])
  plot_orders(reference$competitor[rows], orders, actual[rows]) + labs(subtitle = event)
}

#' Plot what a model assumes and learns
#'
#' | Result of | Plot |
#' |---|---|
#' | [sample_kernel()] | The curves, in a panel for each value of the other columns |
#' | [level_correlation()] | A heat map |
#' | [effect_curve()] | The curve, with a 95% band |
#' | [search_trace()] | Each evaluation, and the best so far |
#'
#' @param object A result of one of those functions.
#' @param ... Must be empty.
#' @param beside `NULL`, or a named list of other searches' traces, to draw with this one.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it.
#' @family plots
#' @examples
#' set.seed(1)
#' autoplot(sample_kernel(kernel_matern32(sd = 1, lengthscale = 1), seq(0, 5, by = 0.05), n = 3))
#'
#' model <- model_gp(kernel_matern32() * kernel_levels("surface"), effects = ~ s(age))
#' fitted <- fit(model, sim_tennis)
#' autoplot(level_correlation(fitted))
#' autoplot(effect_curve(fitted, "age"))
#' autoplot(search_trace(fitted))
#' @export
autoplot.skillcast_kernel_draws <- function(object, ...) {
  check_no_dots(...)
  check_columns(object, c("draw", "skill"))
  rows <- as.data.frame(object)
  inputs <- setdiff(names(rows), c("draw", "skill"))
  x_column <- if ("time" %in% inputs) "time" else inputs[1]
  check_columns(object, x_column)
  panel_columns <- Filter(
    function(name) length(unique(rows[[name]])) > 1, setdiff(inputs, x_column)
  )
  # A covariate such as age varies with time, so it does not define a panel.
  if (!anyDuplicated(rows[c("draw", x_column)])) panel_columns <- NULL
  rows$draw <- factor(rows$draw)
  new_plot(rows, aes(.data[[x_column]], .data$skill, colour = .data$draw, group = .data$draw)) +
    list(draw_zero_line(), ggplot2::geom_line(linewidth = 0.6, show.legend = FALSE)) +
    list(if (length(panel_columns) > 0) ggplot2::facet_wrap(rlang::syms(panel_columns))) +
    scale_series(rows$draw) +
    label_input_axis(rows, x_column) +
    labs(y = "Skill (log-odds)")
}

label_input_axis <- function(rows, column) {
  if (column == "time") {
    return(label_time_axis(rows$time))
  }
  labs(x = format_sentence_case(sub("^[.]", "", column)))
}

#' @rdname autoplot.skillcast_kernel_draws
#' @export
autoplot.skillcast_correlation <- function(object, ...) {
  check_no_dots(...)
  plot_correlations(object, "Correlation")
}

#' @rdname autoplot.skillcast_kernel_draws
#' @export
autoplot.skillcast_effect_curve <- function(object, ...) {
  check_no_dots(...)
  check_columns(object, c("estimate", "se"))
  x_column <- names(object)[1]
  half_width <- stats::qnorm(0.975) * object$se
  rows <- data.frame(
    at = object[[x_column]], estimate = object$estimate,
    lower = object$estimate - half_width, upper = object$estimate + half_width
  )
  new_plot(rows, aes(.data$at, .data$estimate)) +
    draw_band(fill = plot_colours[["blue"]]) +
    ggplot2::geom_line(colour = plot_colours[["blue"]], linewidth = 0.7) +
    label_input_axis(object, x_column) +
    labs(y = append_unit("Effect", attr(object, "unit")), caption = "The band is a 95% interval.")
}

#' @rdname autoplot.skillcast_kernel_draws
#' @export
autoplot.skillcast_search_trace <- function(object, ..., beside = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  name <- format_sentence_case(attr(object, "method") %||% "search")
  traces <- combine_beside(object, name, beside, "skillcast_search_trace", "search traces", call)
  columns <- c("evaluation", "objective", "best")
  for (trace in traces) check_columns(trace, columns)
  if (nrow(object) == 0) abort("The trace is empty: no hyperparameter was learned.", "empty")
  rows <- stack_series(lapply(traces, `[`, columns))
  # Outlying low values of `objective` would compress the y axis.
  lower_limit <- min(rows$best, stats::quantile(rows$objective, 0.2, na.rm = TRUE), na.rm = TRUE)
  rows$is_shown <- (rows$objective >= lower_limit) %in% TRUE
  hidden_count <- sum(!rows$is_shown)
  new_plot(rows, aes(.data$evaluation, .data$best, colour = .data$series)) +
    ggplot2::geom_point(aes(y = .data$objective), rows[rows$is_shown, ], alpha = 0.45) +
    ggplot2::geom_step(linewidth = 0.7, na.rm = TRUE) +
    scale_series(rows$series) +
    ggplot2::scale_x_continuous(breaks = compute_integer_breaks) +
    labs(
      x = "Evaluation", y = "Objective (log probability)",
      caption = paste0(
        "The line is the best so far.",
        if (hidden_count > 0) {
          paste0(" Not shown: ", format_count(hidden_count, "lower or failed evaluation"), ".")
        }
      )
    )
}

# Helpers common to all plots. Each plot is an autoplot() method, which plot() draws.

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot

#' @importFrom ggplot2 aes ggplot labs
#' @importFrom rlang .data
#' @rawNamespace S3method(plot, skillcast_backtest, draw_autoplot)
#'   S3method(plot, skillcast_bracket, draw_autoplot)
#'   S3method(plot, skillcast_correlation, draw_autoplot)
#'   S3method(plot, skillcast_effect_curve, draw_autoplot)
#'   S3method(plot, skillcast_fit, draw_autoplot)
#'   S3method(plot, skillcast_head_to_head, draw_autoplot)
#'   S3method(plot, skillcast_history, draw_autoplot)
#'   S3method(plot, skillcast_kernel_draws, draw_autoplot)
#'   S3method(plot, skillcast_places, draw_autoplot)
#'   S3method(plot, skillcast_ranking, draw_autoplot)
#'   S3method(plot, skillcast_rmse_trace, draw_autoplot)
#'   S3method(plot, skillcast_search_trace, draw_autoplot)
#' @noRd
draw_autoplot <- function(x, y, ...) {
  plot <- if (missing(y)) autoplot(x, ...) else autoplot(x, y, ...)
  print(plot)
  invisible(plot)
}

# Okabe and Ito's colours, distinguishable under colour blindness, without the faint yellow.
plot_colours <- c(
  blue = "#0072B2", vermilion = "#D55E00", green = "#009E73", purple = "#CC79A7",
  orange = "#E69F00", sky = "#56B4E9", black = "#000000"
)

new_plot <- function(data, mapping) {
  if (nrow(data) == 0) abort("There are no rows to plot.", "empty", rlang::caller_env())
  ggplot(as.data.frame(data), mapping) +
    ggplot2::theme_minimal() +
    ggplot2::theme(
      legend.position = "bottom", panel.grid.minor = ggplot2::element_blank(),
      plot.caption = ggplot2::element_text(colour = "grey35"), plot.caption.position = "plot",
      strip.text = ggplot2::element_text(face = "bold"), panel.spacing = ggplot2::unit(20, "pt"),
      legend.margin = ggplot2::margin(), legend.key.size = ggplot2::unit(13, "pt"),
      plot.margin = ggplot2::margin(6, 12, 6, 6)
    )
}

#' Colours for the levels of a factor, and a legend if there are several
#' @noRd
scale_series <- function(series) {
  level_count <- nlevels(series)
  colours <- plot_colours
  if (level_count > length(colours)) colours <- grDevices::hcl.colors(level_count)
  legend <- ggplot2::guide_legend(nrow = ceiling(level_count / 4), byrow = TRUE)
  ggplot2::scale_colour_manual(
    name = NULL, values = stats::setNames(colours[seq_len(level_count)], levels(series)),
    breaks = levels(droplevels(series)), aesthetics = c("colour", "fill"),
    guide = if (level_count > 1) legend else "none"
  )
}

as_ordered_factor <- function(x) factor(x, unique(x))

#' A factor whose first value is at the top of a vertical axis
#' @noRd
as_reversed_factor <- function(x) factor(x, rev(unique(x)))

draw_band <- function(...) {
  ggplot2::geom_ribbon(
    aes(ymin = .data$lower, ymax = .data$upper), ...,
    alpha = 0.12, colour = NA, na.rm = TRUE
  )
}

draw_zero_line <- function() ggplot2::geom_hline(yintercept = 0, colour = "grey50")

remove_row_lines <- function() ggplot2::theme(panel.grid.major.y = ggplot2::element_blank())

format_percent <- function(x) ifelse(is.na(x), NA, paste0(signif(100 * x, 10), "%"))

format_sentence_case <- function(x) paste0(toupper(substr(x, 1, 1)), substring(x, 2))

compute_integer_breaks <- function(limits) unique(round(pretty(limits)))

#' A date axis has no title, and its labels always include the year
#' @noRd
label_time_axis <- function(time) {
  if (is.numeric(time)) {
    return(labs(x = "Time"))
  }
  scale <- if (inherits(time, "Date")) ggplot2::scale_x_date else ggplot2::scale_x_datetime
  list(labs(x = NULL), scale(labels = scales::label_date_short()))
}

#' Subsetting a table's columns drops its attributes, so `unit` may be `NULL`
#' @noRd
append_unit <- function(label, unit) if (is.null(unit)) label else paste0(label, " (", unit, ")")

format_interval_caption <- function(geom_name, coverage) {
  if (!is.null(coverage)) paste(geom_name, "are", format_percent(coverage), "intervals.")
}

#' @param is_unused For each argument, whether it was supplied although `type` does not use it.
#' @noRd
check_all_used <- function(type, is_unused, call = rlang::caller_env()) {
  unused <- names(which(is_unused))
  if (length(unused) > 0) {
    abort("This plot of type {.val {type}} does not use {.arg {unused}}.", "argument", call)
  }
}

#' `object` and the elements of `beside`, as one named list
#' @noRd
combine_beside <- function(object, name, beside, class, expected, call) {
  is_valid <- rlang::is_bare_list(beside) && rlang::is_named(beside) &&
    all(vapply(beside, inherits, NA, class))
  if (!is.null(beside) && !is_valid) {
    abort_argument(beside, paste("a named list of", expected), "beside", call)
  }
  objects <- c(rlang::set_names(list(object), name), beside)
  rlang::set_names(objects, make.unique(names(objects), " "))
}

#' Tables of the same columns as one, with a factor `series` of their names
#' @noRd
stack_series <- function(tables) {
  rows <- as_table(bind_columns(unname(lapply(tables, as.list))))
  rows$series <- as_ordered_factor(rep(names(tables), vapply(tables, nrow, 0L)))
  rows
}

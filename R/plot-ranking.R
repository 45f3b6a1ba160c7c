#' Plot a ranking
#'
#' Draws the leaders' ratings, or their ranks, with intervals if the model has any.
#'
#' @param object A result of [rank_competitors()], or some of its rows.
#' @param type A string: `"rating"`; or `"rank"`, for a ranking made with `rank_intervals = TRUE`.
#' @param ... Must be empty.
#' @param n A whole number, or `Inf`: the maximum number of rows to draw, from the top.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it.
#' @family plots
#' @examples
#' ranking <- rank_competitors(fit(model_glicko(), sim_tennis), rank_intervals = TRUE)
#' autoplot(ranking, n = 10)
#' autoplot(ranking, "rank", n = 10)
#' @export
autoplot.skillcast_ranking <- function(object, type = "rating", ..., n = 20) {
  check_no_dots(...)
  check_choice(type, c("rating", "rank"))
  check_limit(n)
  check_columns(object, c("rank", "competitor", type))
  bound_columns <- paste0(if (type == "rank") "rank_", c("lower", "upper"))
  rows <- utils::head(as.data.frame(object), n)
  has_intervals <- all(bound_columns %in% names(rows)) && !all(is.na(rows[bound_columns]))
  if (type == "rank" && !all(bound_columns %in% names(rows))) {
    abort("A plot of ranks needs a ranking made with {.code rank_intervals = TRUE}.", "argument")
  }
  rows$name <- as_reversed_factor(paste0(rows$rank, ". ", rows$competitor, recycle0 = TRUE))
  colour <- plot_colours[["blue"]]
  intervals <- ggplot2::geom_linerange(
    aes(xmin = .data[[bound_columns[1]]], xmax = .data[[bound_columns[2]]]),
    colour = colour, alpha = 0.4, linewidth = 1.2, na.rm = TRUE
  )
  axis <- if (type == "rank") {
    ggplot2::scale_x_continuous(
      "Rank", function(limits) unique(pmax(compute_integer_breaks(limits), 1))
    )
  } else {
    labs(x = append_unit("Rating", attr(object, "unit")))
  }
  caption <- if (has_intervals) format_interval_caption("Bars", attr(object, "coverage"))
  new_plot(rows, aes(.data[[type]], .data$name)) +
    list(if (has_intervals) intervals, ggplot2::geom_point(colour = colour, size = 2), axis) +
    ggplot2::theme(axis.text.y = ggplot2::element_text(hjust = 0)) +
    labs(y = NULL, caption = caption)
}

#' Lines that join each competitor's ranks in several orders of the same entrants
#'
#' @param orders A named list of numeric vectors, in which higher is better.
#' @param actual The observed values, or `NULL`. Each of `orders` is scored against them.
#' @noRd
plot_orders <- function(competitor, orders, actual = NULL) {
  titles <- names(orders)
  if (!is.null(actual)) {
    taus <- vapply(orders, kendall_tau, 0, actual)
    titles <- c(paste0(titles, ifelse(is.na(taus), "", sprintf("\ntau %.2f", taus))), "Actual")
    orders <- c(orders, list(actual))
  }
  entrant_count <- length(competitor)
  places <- lapply(orders, function(x) rank(-x, ties.method = "first"))
  order_count <- length(orders)
  rows <- data.frame(
    competitor = competitor, entry = seq_len(entrant_count),
    order = rep(seq_len(order_count), each = entrant_count),
    place = unlist(places, use.names = FALSE), medal = factor(places[[order_count]], 1:3)
  )
  # Tied competitors get separate lines, but their labels show the same rank.
  format_labels <- function(i) {
    paste0(rank(-orders[[i]], ties.method = "min"), ". ", competitor)[order(places[[i]])]
  }
  left_aligned <- ggplot2::element_text(hjust = 0)
  draw_lines <- function(rows, ...) {
    line <- if (order_count > 1) ggplot2::geom_line(data = rows, ...)
    list(line, ggplot2::geom_point(data = rows))
  }
  new_plot(rows, aes(.data$order, .data$place, group = .data$entry, colour = .data$medal)) +
    draw_lines(rows[is.na(rows$medal), ], linewidth = 0.4) +
    draw_lines(rows[!is.na(rows$medal), ], linewidth = 0.9) +
    ggplot2::scale_colour_manual(
      values = unname(plot_colours), na.value = "grey65", guide = "none"
    ) +
    ggplot2::scale_x_continuous(
      NULL, seq_len(order_count), labels = titles, position = "top", expand = c(0.02, 0)
    ) +
    ggplot2::scale_y_reverse(
      name = NULL, breaks = seq_len(entrant_count), labels = format_labels(1), expand = c(0, 0.6),
      sec.axis = ggplot2::dup_axis(labels = format_labels(order_count))
    ) +
    remove_row_lines() +
    ggplot2::theme(axis.text.y.left = left_aligned, axis.text.y.right = left_aligned)
}

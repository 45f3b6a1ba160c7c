#' A matrix as tiles, laid out as it prints. Missing values are left blank.
#'
#' @param format_label A function that formats values as tile labels, or `NULL`.
#' @param dark_threshold The distance from `centre` beyond which a tile's label is white.
#' @noRd
plot_heat_map <- function(values, format_label = NULL, dark_threshold = Inf, centre = 0) {
  values <- unclass(values)
  cells <- data.frame(
    row = as_reversed_factor(rownames(values))[row(values)],
    column = as_ordered_factor(colnames(values))[col(values)], value = as.vector(values)
  )
  cells <- cells[!is.na(cells$value), ]
  text_layer <- if (!is.null(format_label)) {
    ggplot2::geom_text(
      label = format_label(cells$value), size = if (ncol(values) > 12) 2.5 else 3.3,
      colour = ifelse(abs(cells$value - centre) > dark_threshold, "white", "grey10")
    )
  }
  new_plot(cells, aes(.data$column, .data$row, fill = .data$value)) +
    list(ggplot2::geom_tile(colour = "white", linewidth = 0.4), text_layer) +
    ggplot2::scale_x_discrete(position = "top", drop = FALSE, expand = c(0, 0)) +
    ggplot2::scale_y_discrete(drop = FALSE, expand = c(0, 0)) +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(), legend.position = "right",
      axis.title.x.top = ggplot2::element_text(margin = ggplot2::margin(b = 5))
    ) +
    labs(x = NULL, y = NULL)
}

scale_diverging_fill <- function(name, limit, centre = 0, ...) {
  ggplot2::scale_fill_gradient2(
    name = name, low = plot_colours[["vermilion"]], mid = "grey92", high = plot_colours[["blue"]],
    midpoint = centre, limits = centre + c(-limit, limit), ...
  )
}

scale_sequential_fill <- function(name, ...) {
  ggplot2::scale_fill_gradient(name = name, low = "grey97", high = plot_colours[["blue"]], ...)
}

plot_correlations <- function(correlation, name) {
  # Correlations are often similar, and would be indistinguishable on a scale from -1 to 1.
  lower_limit <- floor(4 * min(correlation, 0.99, na.rm = TRUE)) / 4
  fill_scale <- if (lower_limit < 0) {
    scale_diverging_fill(name, 1)
  } else {
    scale_sequential_fill(name, limits = c(lower_limit, 1))
  }
  format_label <- function(x) sprintf("%.2f", round(x, 2) + 0)
  dark_threshold <- 0.7 + 0.3 * max(lower_limit, 0)
  plot_heat_map(pmin(pmax(correlation, -1), 1), format_label, dark_threshold) +
    fill_scale +
    ggplot2::coord_fixed()
}

set_slanted_labels <- function() {
  ggplot2::theme(axis.text.x.top = ggplot2::element_text(angle = 45, hjust = 0, vjust = 0))
}

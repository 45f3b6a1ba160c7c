# What a plot draws with one kind of geom, as a list of a table for each such layer.
get_layer_tables <- function(plot, geom) {
  layers <- which(vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA))
  unname(ggplot2::ggplot_build(plot)$data[layers])
}

# Lays the plot out, which must raise no condition, and gives all the text in it.
collect_plot_text <- function(plot) {
  withr::local_pdf(NULL)
  collect_text <- function(grob) {
    labels <- if (inherits(grob, "text")) as.character(grob$label)
    c(labels, unlist(lapply(c(grob$grobs, grob$children), collect_text), use.names = FALSE))
  }
  collect_text(testthat::expect_silent(ggplot2::ggplotGrob(plot)))
}

expect_shows <- function(plot, text) {
  testthat::expect_equal(setdiff(text, collect_plot_text(plot)), character())
}

# The values of a heat map, as the matrix that it shows.
get_tile_matrix <- function(plot) {
  tapply(plot$data$value, unname(plot$data[c("row", "column")]), identity)
}

# Several files use this fit, so it is made once.
delayedAssign("shared_surface_fit", {
  kernel <- kernel_matern32(sd = 0.9, lengthscale = 1200) * kernel_levels("surface")
  fit(model_gp(kernel, effects = ~ s(age, sd = 1)), skillcast::sim_tennis[1:900, ])
})
get_surface_fit <- function() shared_surface_fit # nolint: object_usage_linter.

build_skating_races <- function() {
  rows <- as.data.frame(skillcast::sim_skating)
  rows <- rows[rows$season == 2022, ]
  rows$place <- stats::ave(-rows$score, rows$event, FUN = rank)
  as_races(rows[c("time", "competitor", "event", "place")])
}

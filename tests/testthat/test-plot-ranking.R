test_that("a ranking is drawn best first, with its intervals", {
  surfaces <- get_surface_fit()
  elo <- fit(model_elo(k = 30, home = 0), sim_tennis[1:900, ])
  ranking <- rank_competitors(surfaces)
  plot <- autoplot(ranking, n = 5)
  points <- get_layer_tables(plot, "GeomPoint")[[1]]
  expect_equal(points$x, ranking$rating[1:5])
  expect_equal(as.double(points$y), 5:1)
  expect_equal(get_layer_tables(plot, "GeomLinerange")[[1]]$xmin, ranking$lower[1:5])
  expect_shows(plot, c(paste("1.", ranking$competitor[1]), "Rating (Elo points)"))
  expect_length(get_layer_tables(autoplot(rank_competitors(elo)), "GeomLinerange"), 0)

  expect_error(autoplot(ranking, "rank"), class = "skillcast_error_argument")
  withr::local_seed(1)
  ranking <- rank_competitors(surfaces, rank_intervals = TRUE, coverage = 0.5)
  plot <- autoplot(ranking, "rank", n = Inf)
  expect_equal(get_layer_tables(plot, "GeomLinerange")[[1]]$xmax, ranking$rank_upper)
  expect_shows(plot, c("Rank", "1", "Bars are 50% intervals."))
})

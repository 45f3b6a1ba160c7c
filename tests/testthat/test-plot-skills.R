surfaces <- get_surface_fit()
elo <- fit(model_elo(k = 30, home = 0), sim_tennis[1:900, ])

test_that("a history is drawn with its dates, ratings, band and unit", {
  history <- skill_history(surfaces, "Player 01", coverage = 0.8)
  plot <- autoplot(history)
  expect_equal(get_layer_tables(plot, "GeomLine")[[1]]$x, as.double(history$time))
  expect_equal(get_layer_tables(plot, "GeomLine")[[1]]$y, history$rating)
  expect_equal(get_layer_tables(plot, "GeomRibbon")[[1]]$ymax, history$upper)
  expect_shows(plot, c("Rating (Elo points)", "Bands are 80% intervals.", "Player 01"))
  expect_match(collect_plot_text(plot), "2020", all = FALSE)
  expect_length(get_layer_tables(autoplot(history, bands = FALSE), "GeomRibbon"), 0)
  expect_shows(autoplot(subset(history, rating > 0)), "Rating")
})

test_that("a fit's curves are its leaders', and span each career", {
  plot <- autoplot(surfaces, surface = "clay", scale = "latent")
  leaders <- rank_competitors(surfaces, surface = "clay")$competitor[1:4]
  expect_equal(levels(plot$data$series), leaders)
  expect_shows(plot, c(leaders, "Rating (latent skill)"))
  for (name in leaders) {
    history <- skill_history(surfaces, name, surface = "clay", scale = "latent")
    curve <- plot$data[plot$data$competitor == name, ]
    expect_equal(range(curve$time), range(history$time))
    expect_equal(curve$rating[1], history$rating[1])
  }
})

test_that("each level and each fit has its own curve", {
  day <- as.Date(c("2020-03-01", "2020-09-01"))
  curves <- autoplot(surfaces, "Player 02", by = "surface", at = day)$data
  for (level in c("clay", "grass", "hard")) {
    expected <- skill_history(surfaces, "Player 02", surface = level, at = day)
    expect_equal(curves$rating[curves$series == level], expected$rating)
  }
  plot <- autoplot(surfaces, "Player 02", surface = "clay", beside = list(Elo = elo), at = day)
  clay <- skill_history(surfaces, "Player 02", surface = "clay", at = day)
  expect_equal(plot$data$rating, c(clay$rating, skill_history(elo, "Player 02", at = day)$rating))
  expect_shows(plot, c("Gaussian process", "Elo", "Player 02"))
})

test_that("of more than seven competitors, those with the best final ratings are in colour", {
  plot <- autoplot(skill_history(elo))
  expect_equal(levels(plot$data$series), rank_competitors(elo)$competitor[1:7])
  expect_length(unique(get_layer_tables(plot, "GeomLine")[[1]]$group), 48 - 7)
})

test_that("any kind of time, one result and names with special characters can be drawn", {
  names <- c("{x}", "<b>", "=a|b")
  start <- as.POSIXct("2024-03-01 10:17:03", tz = "Europe/Paris")
  for (time in list(1:3, start + 3601 * (0:2), as.Date("2024-01-01") + 0:2)) {
    matches <- as_matches(data.frame(winner = names[c(1, 1, 1)], loser = names[c(2, 2, 3)], time),
      winner = "winner", loser = "loser", time = "time"
    )
    plot <- autoplot(fit(model_gp(kernel_matern12(sd = 1, lengthscale = 5)), matches))
    expect_shows(plot, names)
    expect_equal(nrow(get_layer_tables(plot, "GeomPoint")[[1]]), 1)
  }
  matches$time <- NULL
  expect_shows(autoplot(fit(model_elo(k = 30), matches)), "1. {x}")
  expect_error(autoplot(fit(model_gp(), matches), by = "court"), class = "skillcast_error_time")
})

test_that("plot() draws the same plot, and returns it", {
  withr::local_pdf(NULL)
  plot <- expect_invisible(plot(elo, "Player 03"))
  expect_equal(plot$data, autoplot(elo, "Player 03")$data)
  expect_gt(length(grid::grid.ls(print = FALSE)$name), 0)
})

test_that("invalid competitors, options, `by` or `beside` raise classed errors", {
  expect_plot_error <- function(code, kind = "argument") {
    expect_error(code, class = paste0("skillcast_error_", kind))
  }
  expect_plot_error(autoplot(surfaces, "Player 1"), "competitor")
  expect_plot_error(autoplot(surfaces, character()), "empty")
  expect_plot_error(autoplot(surfaces, surfce = "clay"))
  expect_plot_error(autoplot(surfaces, surfce = "clay", beside = list(Elo = elo)))
  expect_plot_error(autoplot(surfaces, by = "court"))
  expect_plot_error(autoplot(elo, by = "surface"))
  expect_plot_error(autoplot(surfaces, by = "surface", surface = "clay"))
  expect_plot_error(autoplot(surfaces, by = "surface", beside = list(Elo = elo)))
  expect_plot_error(autoplot(surfaces, beside = elo))
  expect_plot_error(autoplot(skill_history(elo)[0, ]), "empty")
})

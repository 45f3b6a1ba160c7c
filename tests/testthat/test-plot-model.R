test_that("draws from a kernel are a curve each, in a panel for each level", {
  withr::local_seed(1)
  kernel <- kernel_matern32(sd = 1, lengthscale = 2)
  draws <- sample_kernel(kernel, 0:9, n = 9)
  lines <- get_layer_tables(autoplot(draws), "GeomLine")[[1]]
  expect_equal(lines$y, draws$skill)
  expect_length(unique(lines$colour), 9)

  at <- expand.grid(time = 0:9, surface = c("clay", "grass"))
  plot <- autoplot(sample_kernel(kernel * kernel_rbf("surface", lengthscale = 1), at, n = 2))
  expect_shows(plot, c("clay", "grass", "Time", "Skill (log-odds)"))
})

test_that("a correlation and an effect's curve show their values", {
  fitted <- get_surface_fit()
  correlation <- level_correlation(fitted)
  expect_true(is.matrix(correlation))
  expect_equal(capture.output(correlation), capture.output(print(unclass(correlation), digits = 3)))
  plot <- autoplot(correlation)
  expect_equal(get_tile_matrix(plot)[rownames(correlation), ], unclass(correlation))
  expect_shows(plot, c("clay", sprintf("%.2f", correlation)))

  curve <- effect_curve(fitted, "age")
  band <- get_layer_tables(autoplot(curve), "GeomRibbon")[[1]]
  expect_equal(band$ymin, curve$estimate - 1.959964 * curve$se, tolerance = 1e-6)
  expect_shows(autoplot(curve), c("Age", "Effect (latent skill)"))
})

test_that("a search's plot shows the running maximum, and counts the omitted evaluations", {
  withr::local_seed(1)
  gradient <- search_trace(fit(model_elo(), sim_tennis))
  withr::local_seed(1)
  random <- search_trace(suppressWarnings(
    fit(model_elo(), sim_tennis, search = search_random(20)),
    classes = "skillcast_warning_convergence"
  ))
  plot <- autoplot(gradient, beside = list(Random = random))
  expect_equal(get_layer_tables(plot, "GeomStep")[[1]]$y, c(gradient$best, random$best))
  expect_shows(plot, c("Gradient", "Random"))
  hidden_count <- nrow(gradient) + 20 - nrow(get_layer_tables(plot, "GeomPoint")[[1]])
  expect_match(collect_plot_text(plot), paste("Not shown:", hidden_count), all = FALSE)

  empty_trace <- search_trace(fit(model_elo(k = 30, home = 0), sim_tennis))
  expect_error(autoplot(empty_trace), class = "skillcast_error_empty")
})

test_that("place probabilities are drawn as they were simulated", {
  withr::local_seed(1)
  fitted <- fit(model_gp(), get_skating_season())
  places <- simulate_event(fitted, rank_competitors(fitted)$competitor[1:5], n = 2000)
  expect_equal(
    get_tile_matrix(autoplot(places))[places$competitor, ],
    as.matrix(places[paste0("place_", 1:5)]),
    ignore_attr = TRUE
  )
  expect_shows(autoplot(places), c("Place", places$competitor))

  bars <- get_layer_tables(autoplot(places, "podium", n = 3), "GeomCol")[[1]]
  expect_equal(rev(as.vector(tapply(bars$xmax, as.double(bars$y), max))), places$podium[1:3])
  expect_equal(bars$xmax[bars$xmin == 0], places$win[1:3])
  expect_shows(autoplot(simulate_event(fitted, places$competitor[1]), "podium"), " 100%")
})

test_that("brackets, seasons and head-to-head probabilities are drawn unchanged", {
  withr::local_seed(1)
  fitted <- fit(model_glicko(), sim_tennis)
  bracket <- simulate_bracket(fitted, paste("Player", 11:42), n = 500)
  tile_values <- get_tile_matrix(autoplot(bracket, n = Inf))[bracket$competitor, ]
  expect_equal(colnames(tile_values), c("Last 16", "Quarter-final", "Semi-final", "Final", "Win"))
  expect_equal(tile_values, as.matrix(bracket[2:6]), ignore_attr = TRUE)

  season <- simulate_season(fitted, paste("Player", 11:14), n = 500)
  expect_equal(unname(get_tile_matrix(autoplot(season))[season$competitor, "1"]), season$win)

  pairs <- head_to_head(fitted, paste("Player", 11:13))
  expect_equal(get_tile_matrix(autoplot(pairs))[rownames(pairs), ], unclass(pairs))
  expect_shows(autoplot(pairs), c("Winner", "Loser", round(100 * pairs[1, 2])))
})

test_that("a probability strictly between 0 and 1 is never formatted as 0 or 100", {
  expect_equal(format_probability(c(0, 0.001, 0.316, 0.999, 1)), c("0", "<1", "32", ">99", "100"))
})

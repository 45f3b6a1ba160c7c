veteran <- new_wins(rep("Veteran", 20), "Player 01", time = as.Date("2010-01-01") + 1:20)
tour <- rbind(veteran, sim_tennis[1:900, names(veteran)])
fitted <- fit_gp(tour)

test_that("a ranking is sorted, on the Elo scale, with intervals and activity", {
  ranking <- rank_competitors(fitted, coverage = 0.9)
  expect_named(
    ranking, c("rank", "competitor", "rating", "sd", "lower", "upper", "matches", "last_played")
  )
  expect_s3_class(ranking, c("skillcast_ranking", "data.frame"), exact = TRUE)
  expect_equal(attr(ranking, "unit"), "Elo points")
  expect_equal(ranking$rank, 1:48)
  expect_false(is.unsorted(-ranking$rating))
  latent <- rank_competitors(fitted, scale = "latent")
  expect_equal(ranking$rating, 1500 + 400 * latent$rating / log(10))
  expect_equal(ranking$upper - ranking$rating, qnorm(0.95) * ranking$sd)
  expect_equal(ranking$matches, as.vector(table(c(tour$first, tour$second))[ranking$competitor]))
})

test_that("a retired competitor is ranked only on request, with a larger sd", {
  expect_false("Veteran" %in% rank_competitors(fitted)$competitor)
  expect_true("Veteran" %in% rank_competitors(fitted, active_within = Inf)$competitor)
  earlier <- rank_competitors(fitted, at = "2010-01-11")
  expect_equal(earlier$competitor, c("Veteran", "Player 01"))
  expect_equal(earlier$matches, c(10, 10))
  expect_gt(rank_competitors(fitted, competitors = "Veteran")$sd, earlier$sd[1])
})

test_that("filters renumber the ranks and do not change the ratings", {
  ranking <- rank_competitors(fitted)
  filtered <- rank_competitors(fitted, competitors = ranking$competitor[c(9, 3)])
  expect_equal(filtered$rank, 1:2)
  expect_equal(filtered[-1], ranking[c(3, 9), -1], ignore_attr = "row.names")
  expect_equal(
    rank_competitors(fitted, min_matches = 40)$rank, seq_len(sum(ranking$matches >= 40))
  )
  expect_equal(nrow(rank_competitors(fitted, min_matches = 1e4)), 0)
})

test_that("equal records have the same rank", {
  expect_equal(rank_competitors(fit_gp(new_wins(c("b", "a"), "c")))$rank, c(1, 1, 3))
})

test_that("invalid covariates, competitors, times or fits raise classed errors", {
  by_surface <- fit_gp(sim_tennis, fixed_kernel * kernel_levels("surface", correlation = 0.5))
  by_age <- fit_gp(sim_tennis[1:99, ], kernel_rbf("age", sd = 1, lengthscale = 9))
  expect_skillcast_error(rank_competitors(fitted, surface = "clay"), "argument", "surface")
  expect_skillcast_error(rank_competitors(by_surface, surface = "ice"), "argument", "clay")
  expect_skillcast_error(rank_competitors(by_age), "argument", "age")
  expect_skillcast_error(rank_competitors(fitted, competitors = "Vetran"), "competitor", "Veteran")
  expect_skillcast_error(rank_competitors(fitted, at = 2020), "time", "dates")
  expect_skillcast_error(rank_competitors(model_gp()), "argument", "fit")
})

test_that("teams with home advantages of their own are ranked on neutral ground", {
  fitted <- fit_gp(
    sim_league, fixed_kernel + kernel_constant(sd = 0.3) * kernel_linear("home", sd = 1)
  )
  expect_identical(rank_competitors(fitted), rank_competitors(fitted, home = 0))
  expect_false(identical(rank_competitors(fitted), rank_competitors(fitted, home = 1)))
})

last_season <- sim_league[sim_league$season == 2023, ]
elo <- fit(model_elo(20), last_season)
teams <- sort(unique(last_season$first))[1:3]

simulate_from_table <- function(table, ...) {
  withr::with_seed(1, simulate_season(elo, last_season[0, ], played = table, n = 50, ...))
}

test_that("a table is read under its usual column names", {
  canonical <- data.frame(
    competitor = teams, points = 9, difference = c(-2, 1, 1), scored = c(9, 3, 4), wins = 3:1
  )
  expected <- simulate_from_table(canonical)
  expect_equal(expected$competitor, rev(teams))
  expect_equal(expected$mean_place, 1:3)
  rename_columns <- function(...) setNames(canonical, c(...))
  tables <- list(
    rename_columns("competitor", "points", "GD", "GF", "W"),
    rename_columns("Club", "Points", "+/-", "Goals for", "Won"),
    data.frame(Pos = 1:3, Team = teams, P = 5, F = c(9, 3, 4), A = c(11, 2, 3), Pts = 9),
    transform(canonical, difference = c("\u22122", "+1", "+1"))
  )
  for (table in tables) expect_identical(expect_silent(simulate_from_table(table)), expected)
  expect_equal(simulate_from_table(tables[[1]], tie_breaks = "wins")$competitor, teams)
})

test_that("a tie-break that the table lacks is reported, and an ambiguous column raises an error", {
  table <- data.frame(Team = teams, Pts = 9, Tordifferenz = 1:3, GF = 1:3)
  expect_message(
    simulate_from_table(table), "lacks difference", class = "skillcast_message_tie_breaks"
  )
  expect_silent(simulate_from_table(table, tie_breaks = "scored"))
  expect_skillcast_error(simulate_from_table(cbind(table, GD = 1, Diff = 2)), "played", "GD.*Diff")
  expect_skillcast_error(simulate_from_table(table[-2]), "column", "points")
  expect_skillcast_error(simulate_from_table(transform(table, GF = c(1, NA, 2))), "played", "GF")
  expect_skillcast_error(simulate_from_table(table[c(1, 1, 2), ]), "played", "repeats")
})

season <- sim_league[sim_league$season == 2023, ]
fitted <- fit(model_elo(30), head(sim_league, -36))
played <- head(season, -36)
fixtures <- tail(season, 36)

run_season <- function(...) withr::with_seed(1, muffle_messages(simulate_season(..., n = 200)))

test_that("a season in progress starts from the points of the matches in the fit", {
  expected <- run_season(fitted, fixtures, played = played)
  expect_message(simulate_season(fitted, fixtures, n = 9), class = "skillcast_message_played")
  for (columns in list(names(fixtures), c("time", match_sides), match_sides)) {
    expect_equal(run_season(fitted, fixtures[columns]), expected)
  }
  expect_equal(sum(run_season(fitted, fixtures, played = NULL)$points), 0)

  midseason_fit <- fit(model_elo(30), head(sim_league, -66))
  expect_equal(
    run_season(midseason_fit, tail(season, 66)[c("time", match_sides)]),
    run_season(midseason_fit, tail(season, 66), played = head(season, 66))
  )
})

test_that("fixtures that continue a season in an unknown way raise skillcast_error_played", {
  expect_skillcast_error(run_season(fitted, fixtures[1:10, ]), "played", "played = NULL")
  expect_skillcast_error(run_season(fitted, fixtures[1:10, 1:3]), "played", "played = NULL")
})

test_that("a new season starts from 0 points", {
  before <- fit(model_elo(30), sim_league[sim_league$season < 2023, ])
  for (columns in list(names(season), c("time", match_sides), match_sides)) {
    expect_equal(sum(run_season(before, season[columns])$points), 0)
  }
})

test_that("fixtures that the fit has results of are played from the earlier results", {
  expect_equal(
    run_season(fit(model_elo(30), sim_league), fixtures, played = played),
    run_season(fitted, fixtures, played = played)
  )
})

test_that("a postponed fixture that kept its date leaves the later results in use", {
  data <- sim_league[-600, ]
  full_fit <- fit(model_elo(30), data)
  season_matches <- data[data$season == 2023, ]
  expect_equal(
    run_season(full_fit, sim_league[600, ], played = season_matches),
    run_season(full_fit, sim_league[600, match_sides], played = season_matches)
  )
})

test_that("played matches from several seasons, or given twice, raise errors", {
  all_seasons <- head(sim_league, -36)
  expect_skillcast_error(run_season(fitted, fixtures, played = all_seasons), "played", "seasons")
  expect_skillcast_error(
    run_season(fitted, fixtures, played = all_seasons[1:4]), "played", "seasons"
  )
  expect_skillcast_error(run_season(fitted, fixtures, played = rbind(played, played)), "duplicate")
  for (rows in list(1:132, 132:1, 1:120)) {
    error <- expect_skillcast_error(
      run_season(fitted, season[rows, match_sides], played = played), "overlap", "twice"
    )
    expect_setequal(rows[error$rows], 1:96)
  }
})

test_that("a misspelt name that would add a team raises skillcast_error_competitor", {
  team <- fixtures$first[1]
  renamed_once <- replace(fixtures, "first", list(replace(fixtures$first, 1, "Teem")))
  expect_skillcast_error(run_season(fitted, renamed_once, played = played), "competitor", "Teem")
  expect_skillcast_error(run_season(fitted, renamed_once), "competitor", "Teem")
  renamed_always <- season[-(1:24), ]
  renamed_always[match_sides] <- lapply(
    renamed_always[match_sides], function(x) replace(x, x == team, "Other")
  )
  early <- fit(model_elo(30), head(sim_league, -108))
  expect_skillcast_error(
    run_season(early, renamed_always, played = season[1:24, ]), "competitor", "Other"
  )
  misspelt <- transform(season[1, ], first = tolower(first))
  expect_skillcast_error(run_season(early, season[-1, ], played = misspelt), "competitor", "meant")
})

test_that("undated fixtures of an unfinished season never start from 0 points by default", {
  for (rows in list(1:6, 2:36)) {
    expect_skillcast_error(run_season(fitted, fixtures[rows, match_sides]), "played")
  }
  midseason_fit <- fit(model_elo(30), head(sim_league, -66))
  expect_equal(
    run_season(midseason_fit, tail(season, 66)[match_sides])$points,
    run_season(midseason_fit, tail(season, 66)[match_sides], played = head(season, 66))$points
  )
})

test_that("repeated or stale fixtures, an unknown team and later results raise errors", {
  expect_skillcast_error(
    run_season(fitted, rbind(fixtures, fixtures), played = played), "duplicate"
  )
  expect_row_error(
    run_season(fitted, tail(season, 60)[match_sides], played = played), "overlap", 1:24
  )
  fixtures$first[1] <- setdiff(sim_league$first, season$first)[1]
  expect_skillcast_error(run_season(fitted, fixtures, played = played), "competitor")
  teams <- unique(season$first)
  expect_skillcast_error(run_season(fitted, teams, played = played, at = season$time[67]), "played")
})

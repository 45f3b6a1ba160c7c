# The workflows of the recipes vignette, end to end. data-raw/extdata.R has the true skills.

read_example_results <- function(name) {
  if (endsWith(name, ".xlsx")) testthat::skip_if_not_installed("readxl")
  read_results(system.file("extdata", name, package = "skillcast", mustWork = TRUE))
}

round_trip_fit <- function(fitted) {
  path <- withr::local_tempfile(fileext = ".rds")
  saveRDS(fitted, path)
  readRDS(path)
}

promotion_model <- model_gp(outcome = outcome_goals(), effects = ~ home + promoted)

test_that("a cumulative workbook updates a saved fit, and a bracket is simulated", {
  withr::local_seed(1)
  workbook <- read_example_results("tennis.xlsx")
  last_week <- round_trip_fit(fit(model_tennis(), as_tennis_matches(head(workbook, -15))))
  expect_error(update(last_week, workbook), "as_tennis_matches")
  season <- as_tennis_matches(workbook)
  expect_message(fitted <- update(last_week, season, overlap = "skip"), "Added 15 rows")
  refitted <- fit(fitted_model(last_week), season)
  expect_equal(rank_competitors(fitted), rank_competitors(refitted), tolerance = 1e-5)

  # The players' names are in order of true skill.
  draw <- sort(unique(season$second))[c(1, 20, 10, 15)]
  probabilities <- simulate_bracket(fitted, draw, surface = "clay")
  expect_identical(probabilities$competitor[c(1, 4)], draw[1:2])
  first_round <- predict(fitted, data.frame(first = draw[3], second = draw[4], surface = "clay"))
  expect_equal(
    probabilities$final[probabilities$competitor == draw[3]], first_round$prob_first,
    tolerance = 0.03
  )

  expect_skillcast_error(simulate_bracket(fitted, draw), "column", 'surface = "clay"')
  level_error <- expect_error(simulate_bracket(fitted, draw, surface = "Clay"), "levels are")
  expect_no_match(conditionMessage(level_error), "row")
})

test_that("real grass matches update a saved fit, and unknown spellings are reported", {
  withr::local_seed(1)
  skip_if_not_installed("readxl")
  season <- as_tennis_matches(read_results(find_real_data("tennis-data", "2018.xlsx")))
  last_week <- round_trip_fit(fit(model_tennis(), season[season$time < "2018-06-11", ]))
  season_to_date <- season[season$time < "2018-06-18", ]
  fitted <- muffle_messages(update(last_week, season_to_date, overlap = "skip"))
  expect_equal(nobs(fitted), nrow(season_to_date))

  draw <- c("Federer R.", "Lajovic D.", "Seppi A.", "Johnson S.")
  probabilities <- simulate_bracket(fitted, draw, surface = "grass", best_of = 5)
  expect_gt(probabilities$win[probabilities$competitor == "Federer R."], 0.6)
  for (name in c("Roger Federer", "Federer")) {
    expect_message(head_to_head(fitted, c(name, draw[2]), surface = "grass"), '"Federer R."')
  }
})

test_that("a league season is forecast with its promoted teams", {
  withr::local_seed(1)
  league <- mark_promoted(muffle_messages(as_matches(read_example_results("league.csv"))), "Season")
  fixtures <- unplayed_fixtures(league)
  truth <- sim_league[sim_league$season == 2023, ]
  expect_identical(fixtures$first_promoted, truth$first_promoted)

  table <- simulate_season(fit(promotion_model, league), fixtures)
  promoted <- table$competitor %in% truth$first[truth$first_promoted]
  expect_lt(max(table$mean_points[promoted]), stats::median(table$mean_points))
  expect_equal(sum(table$place_11 + table$place_12), 2)
  earned <- c(0, 1, 3)[1 + 2 * c(truth$result, 1 - truth$result)]
  points <- tapply(earned, c(truth$first, truth$second), sum)
  expect_gt(stats::cor(table$mean_points, points[table$competitor]), 0.5)
})

test_that("the Premier League's promoted teams of 2017 are forecast below the mean", {
  withr::local_seed(1)
  files <- find_real_data("football-leagues", sprintf("premier-%d-%d.csv", 2015:2017, 2016:2018))
  results <- read_results(files)
  results[results$Date > "2017-07-01", c("FTHG", "FTAG", "FTR")] <- NA
  league <- mark_promoted(muffle_messages(as_matches(results)), season = 7)
  fixtures <- unplayed_fixtures(league)
  promoted <- c("Brighton", "Huddersfield", "Newcastle")
  expect_setequal(fixtures$first[fixtures$first_promoted], promoted)

  table <- muffle_messages(simulate_season(fit(promotion_model, league), fixtures, n = 2000))
  # They won 40, 37 and 44 points, where the league's mean was 52.
  expect_lt(abs(mean(table$mean_points[table$competitor %in% promoted]) - 40), 7)
  expect_true("Man City" %in% table$competitor[1:4])
})

test_that("a score sheet gives podium probabilities", {
  withr::local_seed(1)
  fitted <- fit(model_gp(), muffle_messages(as_scores(read_example_results("diving.csv"))))
  entrants <- c("Jo", "Gus", "Cy", "Bo", "Ana", "Newt")
  expect_message(probabilities <- simulate_event(fitted, entrants, at = "2024-09-14"), "Newt")
  expect_equal(sum(probabilities$podium), 3)
  podium <- stats::setNames(probabilities$podium, probabilities$competitor)
  expect_gt(podium[["Ana"]], 0.9)
  expect_lt(podium[["Jo"]], 0.05)
  expect_true(podium[["Gus"]] < podium[["Newt"]] && podium[["Newt"]] < podium[["Bo"]])
})

test_that("an office ladder with doubles rates each person", {
  fitted <- fit(model_gp(), muffle_messages(as_matches(read_example_results("ladder.xlsx"))))
  ladder <- rank_competitors(fitted)
  expect_setequal(ladder$competitor[1:3], c("Ana", "Bo", "Cy"))
  expect_setequal(ladder$competitor[-(1:5)], c("Fay", "Gus", "Hal"))
  forecast <- predict(fitted, data.frame(first = "Ana & Bo", second = c("Gus & Hal", "Cy & Di")))
  expect_gt(forecast$prob_first[1], 0.9)
  expect_lt(forecast$prob_first[2], forecast$prob_first[1] - 0.1)

  today <- muffle_messages(
    as_matches(data.frame(Date = "2024-06-03", Winner = "Bo & Di", Loser = "Cy"))
  )
  expect_message(update(fitted, today), "1 row and 0 new competitors")
})

test_that("votes with ties give a leaderboard whose intervals contain the true ranks", {
  withr::local_seed(1)
  votes <- muffle_messages(as_matches(
    read_example_results("votes.csv"),
    result_levels = c(model_a = 1, tie = 0.5, model_b = 0)
  ))
  fitted <- fit(model_gp(), votes)
  ranking <- rank_competitors(fitted, rank_intervals = TRUE)
  true_rank <- rank(ranking$competitor)
  expect_true(all(ranking$rank_lower <= true_rank & true_rank <= ranking$rank_upper))
  expect_lte(max(ranking$rank_upper - ranking$rank_lower), 3)
  expect_gt(ranking$prob_best[ranking$competitor == "amber"], 0.9)
  expect_equal(mean(predict(fitted, votes)$prob_draw), mean(votes$result == 0.5), tolerance = 0.05)
})

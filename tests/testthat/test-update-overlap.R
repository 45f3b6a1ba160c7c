tour <- sim_tennis[1:600, ]
elo <- fit(model_elo(20, home = 0), tour)
untimed <- as_matches(tour[c(match_sides, "result")], time = NULL)

count_added <- function(fitted, rows, overlap = "error") {
  nobs(muffle_messages(update(fitted, rows, overlap))) - nobs(fitted)
}

test_that("a corrected score or covariate raises skillcast_error_overlap", {
  goals <- fit_gp(sim_league, outcome = outcome_goals(1.3, 0.25))
  corrected <- sim_league
  corrected[660, score_columns] <- corrected[660, score_columns] + 4
  expect_row_error(update(goals, corrected, overlap = "skip"), "overlap", 660)

  by_surface <- fit_gp(
    tour, fixed_kernel * kernel_levels("surface", correlation = 0.5), effects = ~age
  )
  corrected <- tour
  corrected$surface[40] <- "grass"
  corrected$second_age[50] <- 40
  corrected$first_skill[60] <- 0
  expect_row_error(update(by_surface, corrected, overlap = "skip"), "overlap", c(40, 50))
})

test_that("a file whose dates all moved, or whose names were all respelt, is not added again", {
  for (overlap in c("error", "skip")) {
    expect_skillcast_error(update(elo, transform(tour, time = time + 1), overlap), "overlap")
    upper_case <- transform(tour, first = toupper(first), second = toupper(second))
    expect_skillcast_error(update(elo, upper_case, overlap), "overlap")
    expect_row_error(update(elo, upper_case[600, ], overlap), "overlap", 1)
  }
  season <- sim_skating[sim_skating$season == 2022, ]
  renamed <- transform(season[season$code == "WR", ], event = "Worlds")
  expect_skillcast_error(update(fit(model_mean(), season), renamed), "overlap", "replace")
})

test_that("slices of a table, and one source of two, are skipped without an error", {
  for (rows in list(301:620, 123:456, 598:640)) {
    expect_equal(count_added(elo, sim_tennis[rows, ], "skip"), sum(rows > 600))
  }
  other <- transform(tour[1:60 * 10, ], first = paste(first, "Jr"), second = paste(second, "Jr"))
  combined <- muffle_messages(fit(model_elo(20), rbind(tour, other)))
  expect_equal(count_added(combined, sim_tennis[1:650, ], "skip"), 50)
  expect_equal(count_added(combined, other, "skip"), 0)
})

test_that("without times, rows are duplicates only where newdata repeats the table", {
  fitted <- fit(model_elo(20), untimed[1:400, ])
  expect_equal(count_added(fitted, untimed[401:600, ]), 200)
  for (rows in list(1:600, 600:1, 396:600, 100:110, 1:400)) {
    expect_skillcast_error(update(fitted, untimed[rows, ]), "overlap", "already contains")
    expect_equal(count_added(fitted, untimed[rows, ], "skip"), sum(rows > 400))
  }
  expect_skillcast_error(update(fitted, untimed[-7, ], overlap = "skip"), "overlap", "absent")
  expect_equal(count_added(fitted, untimed[1:50, ], "replace"), -350)

  votes <- muffle_messages(as_matches(
    read_results(system.file("extdata", "votes.csv", package = "skillcast")),
    result_levels = c(model_a = 1, tie = 0.5, model_b = 0)
  ))
  expect_equal(count_added(fit(model_elo(20), head(votes, -100)), tail(votes, 100)), 100)
})

test_that("runs are matched as a search of every window finds them", {
  withr::local_seed(1)
  for (size in 1:7) {
    x <- sample(2L, 40, TRUE)
    table <- sample(2L, 20, TRUE)
    list_windows <- function(x) apply(embed(x, size), 1, toString)
    starts <- which(list_windows(x) %in% list_windows(table))
    matched <- match_runs(x, table, size)
    expect_setequal(which(!is.na(matched)), outer(starts, seq_len(size) - 1, "+"))
    expect_equal(table[matched[!is.na(matched)]], x[!is.na(matched)])
  }
})

test_that("replace removes only the dates that newdata covers, and reports the row count", {
  week <- tour[tour$time >= "2020-03-01" & tour$time <= "2020-03-07", ]
  expect_message(updated <- update(elo, week[-5, ], overlap = "replace"), "Removed 1 row")
  deleted <- as.integer(rownames(week)[5])
  expect_equal(
    rank_competitors(updated), rank_competitors(fit(fitted_model(elo), tour[-deleted, ]))
  )
})

test_that("ids separate equal names and merge different spellings, across updates", {
  rows <- data.frame(
    time = 1:4, winner_name = c("Lee", "Kim", "Lee", "KIM J."), winner_id = c(1, 2, 3, 2),
    loser_name = "Ana", loser_id = 9
  )
  convert_rows <- function(rows) muffle_messages(as_matches(rows))
  count_matches <- function(fitted) {
    ranking <- rank_competitors(fitted)
    sort(rlang::set_names(ranking$matches, ranking$competitor))
  }
  fitted <- fit(model_elo(20), convert_rows(rows[1:2, ]))
  expect_true(muffle_messages(predict(fitted, convert_rows(rows[3, ])))$unseen_first)
  expected <- c(Lee = 1, `Lee (3)` = 1, Kim = 2, Ana = 4)
  updated <- muffle_messages(update(fitted, convert_rows(rows[3:4, ])))
  expect_mapequal(count_matches(updated), expected)
  expect_equal(predict(updated, convert_rows(rows[3, ]))$first, "Lee (3)")
  # The full table has two ids with one name, so `as_matches()` uses the ids as the sides.
  updated <- muffle_messages(update(fitted, convert_rows(rows), "skip"))
  expect_mapequal(count_matches(updated), expected)

  scores <- data.frame(player = "Lee", player_id = 1:2, event = c("a", "b"), score = c(5, 9))
  fitted <- fit(model_mean(), muffle_messages(as_scores(scores[1, ])))
  updated <- muffle_messages(update(fitted, muffle_messages(as_scores(scores[2, ]))))
  expect_equal(rank_competitors(updated)$competitor, c("Lee (2)", "Lee"))
})

test_that("a result whose old date is outside those of newdata does not count twice", {
  mistyped <- tour
  mistyped$time[595] <- max(tour$time) + 30
  fitted <- fit(model_elo(20), mistyped)
  expect_equal(count_added(fitted, tour, "replace"), 0)
  expect_skillcast_error(update(fitted, tour, overlap = "skip"), "overlap", "changed")

  fitted <- fit(model_elo(20), sim_league)
  for (overlap in c("error", "skip", "replace")) {
    postponed <- transform(tail(sim_league, 6), time = time + 1)
    expect_row_error(update(fitted, postponed, overlap), "overlap", 1:6)
  }
})

test_that("replace raises an error if it would remove more results than newdata has", {
  expect_skillcast_error(update(elo, tour[c(100, 590), ], overlap = "replace"), "overlap", "remove")
})

test_that("replace applies a respelling despite ids, and reused ids raise an error", {
  convert_rows <- function(time, names) {
    muffle_messages(as_matches(data.frame(
      time, winner_name = names[1:2], winner_id = 1:2, loser_name = names[2:3], loser_id = 2:3
    )))
  }
  fitted <- fit(model_elo(20), convert_rows(1:2, c("Anm", "Bo", "Cy")))
  updated <- muffle_messages(
    update(fitted, convert_rows(1:2, c("Ann", "Bo", "Cy")), overlap = "replace")
  )
  expect_equal(updated$data$first, c("Ann", "Bo"))
  expect_skillcast_error(
    update(fitted, convert_rows(8:9, c("Dee", "Eve", "Anm"))), "competitor", "ids"
  )
})

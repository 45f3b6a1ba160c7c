tour <- sim_tennis[1:600, ]

convert_matches <- function(data, ...) muffle_messages(as_matches(as.data.frame(data), ...))

mirror_rows <- function(games) {
  transform(games, first = games$second, second = games$first, result = 1 - games$result)
}

sample_club <- function(seed, players, nights, games_per_night, sd = 1) {
  withr::local_seed(seed)
  skill <- rnorm(players, 0, sd)
  pairs <- replicate(nights * games_per_night, sample(players, 2))
  data.frame(
    time = as.Date("2024-01-01") + 7 * rep(seq_len(nights), each = games_per_night),
    first = letters[pairs[1, ]], second = letters[pairs[2, ]],
    result = rbinom(ncol(pairs), 1, plogis(skill[pairs[1, ]] - skill[pairs[2, ]]))
  )
}

test_that("row ids agree with keys that are pasted together row by row", {
  withr::local_seed(1)
  members <- t(replicate(300, sample(letters[1:4])))
  members[1:100, 3:4] <- NA
  data <- data.frame(
    time = sample(3, 300, TRUE), first = members[, 1], second = members[, 2],
    first_partner = members[, 3], second_partner = members[, 4], first_score = rpois(300, 0.5),
    second_score = rpois(300, 0.5)
  )
  data$result <- (sign(data$first_score - data$second_score) + 1) / 2
  keys <- vapply(1:300, function(i) {
    sides <- c(toString(sort(members[i, c(1, 3)])), toString(sort(members[i, c(2, 4)])))
    scores <- c(data$first_score[i], data$second_score[i])
    toString(c(data$time[i], sort(sides), scores[order(sides)]))
  }, "")
  expect_equal(identify_rows(data)$result, match(keys, unique(keys)))
})

test_that("copies, overlapping files and rows for each frame raise skillcast_error_duplicate", {
  club <- sample_club(1, 6, 10, 30)
  tables <- list(
    copy = list(tour, c(1:600, 1:600)), small_copy = list(tour[1:4 * 50, ], c(1:4, 1:4)),
    overlap = list(sim_league, c(1:400, 389:660)),
    frames = list(tour[1:30, ], rep(1:30, 5 + 1:30 %% 3)),
    join = list(sim_league, sort(c(1:660, 1:66 * 10))), club = list(club, c(1:300, 1:300)),
    untimed = list(club[-1], c(1:300, 1:300))
  )
  for (table in tables) {
    repeated <- table[[1]][table[[2]], ]
    expect_skillcast_error(convert_matches(repeated), "duplicate", "duplicates = \"drop\"")
    expect_skillcast_error(fit(model_elo(20), repeated), "duplicate")
    expect_equal(
      convert_matches(repeated, duplicates = "drop"), convert_matches(table[[1]]),
      ignore_attr = TRUE
    )
    expect_equal(
      nobs(fit(model_elo(20), convert_matches(repeated, duplicates = "keep"))), nrow(repeated)
    )
  }
  expect_skillcast_error(backtest(model_elo(20), rbind(tour, tour), "2020-06-01"), "duplicate")
})

test_that("rematches on club nights, double rounds and votes are kept", {
  for (seed in 1:40) {
    club <- sample_club(seed, 3 + seed %% 8, 1 + seed %% 7, 6 + 2 * seed, sd = seed %% 3)
    expect_equal(nrow(convert_matches(club)), nrow(club))
    expect_equal(nrow(convert_matches(club[-1])), nrow(club))
    double <- sample_club(seed, 20, 5, 5)
    double <- rbind(double, transform(mirror_rows(double), result = rev(result)))
    expect_equal(nrow(convert_matches(double[order(double$time), ])), 50)
  }
})

test_that("a row for each side collapses, and a column that differs becomes a pair", {
  games <- transform(as.data.frame(sim_league)[1:60, c("time", match_sides, "result")], home = 1)
  logs <- rbind(games, transform(mirror_rows(games), home = 0))
  logs <- logs[order(logs$first), ]
  expect_message(matches <- as_matches(logs), class = "skillcast_message_duplicates")
  expected <- rank_competitors(fit_gp(sim_league[1:60, ]))
  expect_equal(rank_competitors(fit_gp(matches)), expected, tolerance = 1e-6)
  expect_equal(rank_competitors(fit_gp(logs)), expected, tolerance = 1e-6)

  without_one_team <- logs[logs$first != logs$first[1], ]
  expect_equal(nrow(convert_matches(without_one_team)), 60)
  expect_skillcast_error(convert_matches(logs, home = "first"), "duplicate", "always be at home")
  expect_skillcast_error(convert_matches(logs[-1]), "duplicate", "sides swapped")
  expect_equal(nrow(convert_matches(logs[-1], duplicates = "keep")), 120)
  logs$result[3] <- (logs$result[3] + 0.5) %% 1.5
  expect_true(3 %in% expect_skillcast_error(convert_matches(logs), "duplicate", "disagree")$rows)
})

test_that("a backtest of mirrored rows equals that of the matches", {
  games <- as.data.frame(tour)[c("time", match_sides, "result")]
  is_counted <- seq_len(600) %% 2 == 0
  run_backtest <- function(data, rows) {
    muffle_messages(backtest(model_elo(20), data, "2020-06-01", evaluate = rows))
  }
  expect_equal(
    run_backtest(rbind(games, mirror_rows(games)), rep(is_counted, 2))$prob_first,
    run_backtest(games, is_counted)$prob_first
  )
})

test_that("scores bound to their copy raise an error, and rounds of one event are kept", {
  duplicated_scores <- rbind(sim_skating, sim_skating)
  for (model in list(model_mean(), model_gp())) {
    expect_skillcast_error(fit(model, duplicated_scores), "duplicate", "as_scores")
  }
  expect_equal(
    nrow(muffle_messages(as_scores(duplicated_scores, duplicates = "drop"))), nrow(sim_skating)
  )
  withr::local_seed(1)
  golf <- expand.grid(competitor = letters, event = 1:5, round = 1:4)
  expect_equal(nrow(as_scores(cbind(golf, score = round(rnorm(520, 71, 2))))), 520)
})

test_that("a column of counts repeats its rows, evenly", {
  counts <- data.frame(winner = c("a", "b", "c"), loser = c("b", "a", "a"), Freq = c(130, 60, 0))
  matches <- convert_matches(counts)
  expect_equal(as.vector(table(matches$first)), c(130, 60))
  for (model in list(model_gp(), model_gp(weights = "Freq"), model_elo(10))) {
    forecast <- predict(fit(model, matches), data.frame(first = "a", second = "b"))
    expect_within(forecast$prob_first, 130 / 190, 0.03)
  }
  expect_equal(nrow(convert_matches(counts, count = NULL)), 3)
  expect_equal(nrow(convert_matches(cbind(counts[1:2], n = 1:3))), 3)
  expect_equal(nrow(convert_matches(cbind(counts[1:2], games = 2:4), count = "games")), 9)
  expect_row_error(convert_matches(transform(counts, Freq = c(1, NA, 1))), "column", 2)
  expect_skillcast_error(convert_matches(transform(counts, Freq = 1e9)), "too_large", "weights")
})

test_that("a column that may or may not hold counts raises skillcast_error_column", {
  dated <- transform(as.data.frame(tour)[1:9, 1:4], n = c(2, 5, 1))
  expect_skillcast_error(convert_matches(dated), "column", "count = NULL")
  expect_skillcast_error(fit(model_elo(20), dated), "column", "count = NULL")
  expect_equal(nobs(fit_gp(dated, weights = "n")), 9)
  expect_equal(nrow(convert_matches(dated, count = "n")), 24)
  records <- data.frame(winner = "a", loser = c("b", "c"), wins = c(3, 0), losses = c(1, 4))
  expect_skillcast_error(convert_matches(records), "column", "wins")
})

test_that("a few return matches are not treated as mirrored rows", {
  games <- data.frame(time = 1, first = letters[1:4], second = letters[c(2, 1, 4, 3)], result = 1:0)
  expect_skillcast_error(convert_matches(games), "duplicate", "return matches")
  expect_equal(nrow(convert_matches(cbind(games, game_id = 1:4))), 4)
  expect_equal(nrow(convert_matches(games, home = "first")), 4)
})

test_that("a row that repeats a match id raises skillcast_error_duplicate", {
  games <- cbind(as.data.frame(tour)[1:9, 1:4], match_id = 1:9)
  expect_row_error(convert_matches(games[c(1:9, 9), ]), "duplicate", 10)
})

test_that("the hashed meetings are those that the row ids repeat", {
  club <- sample_club(1, players = 20, nights = 30, games_per_night = 20)
  doubles <- cbind(club, first_partner = "Y", second_partner = "Z")
  scores <- as_scores(sim_skating[c(1:300, 5, 90), ], duplicates = "keep")
  tables <- lapply(list(club, club[-1], doubles), convert_matches, duplicates = "keep")
  for (data in c(tables[1:2], list(scores))) {
    meeting <- identify_rows(data)$meeting
    expect_equal(find_repeated_meetings(data), which(tabulate(meeting)[meeting] > 1))
  }
  # A hash ignores which side a member is on, so for teams it finds more rows.
  meeting <- identify_rows(tables[[3]])$meeting
  expect_true(all(which(tabulate(meeting)[meeting] > 1) %in% find_repeated_meetings(tables[[3]])))
})

test_that("the screen skips only tables that the full rules leave unchanged", {
  withr::local_seed(1)
  columns <- c("time", "first", "second", "result")
  is_skipped <- replicate(150, {
    start <- sample(570, 1)
    rows <- if (runif(1) < 0.5) start + 0:sample(0:24, 1) else sample(600, sample(8, 1))
    copies <- as.data.frame(tour)[rows, columns]
    if (runif(1) < 0.3) copies <- mirror_rows(copies)
    games <- rbind(as.data.frame(tour)[columns], copies)
    order <- list(seq_len(nrow(games)), order(games$time), sample(nrow(games)))[[sample(3, 1)]]
    data <- convert_matches(games[order, ], duplicates = "keep")
    is_skipped <- !has_possible_duplicates(data, "error")
    if (is_skipped) {
      ids <- identify_rows(data)
      expect_null(find_mirror_rows(data, ids, "error", NULL))
      expect_no_error(check_no_duplicates(data, ids, NULL))
    }
    is_skipped
  })
  expect_within(mean(is_skipped), 0.5, 0.3)
})

# Operations that preserve a table's meaning do not change a fit, and an ambiguous table raises an
# error.

models <- list_model_cases()
expect_table_error <- function(code, kind) {
  expect_error(muffle_messages(code), class = paste0("skillcast_error_", kind))
}

test_each("table operations do not change a fit", models, function(case) {
  table <- muffle_messages(case$convert(sample_scored_matches(11, 60)))
  if (case$kind == "scores") table <- as_scores(table, lower_is_better = TRUE)
  table$key <- seq_len(nrow(table))
  model <- fitted_model(muffle_messages(fit(case$model, table)))
  fit_ratings <- function(data) {
    get_rating_matrix(withr::with_seed(1, muffle_messages(fit(model, data))))
  }
  operations <- list(
    function(x) cbind(x, extra = 1)[names(x)], function(x) subset(x, key > 0),
    function(x) transform(x, key = key + 0), function(x) within(x, key <- key + 0),
    function(x) merge(x, data.frame(key = x$key)), function(x) rbind(x[1:9, ], x[-(1:9), ]),
    function(x) vctrs::vec_rbind(vctrs::vec_slice(x, 1:9), vctrs::vec_slice(x, -(1:9)))
  )
  changed <- table
  for (operation in withr::with_seed(12, sample(operations))) changed <- operation(changed)
  expect_s3_class(changed, paste0("skillcast_", case$kind))
  expect_equal(fit_ratings(changed), fit_ratings(table))
})

test_each("an edit that changes a table's meaning raises an error", models, function(case) {
  withr::local_seed(13)
  games <- sample_scored_matches(13, 60)
  table <- muffle_messages(case$convert(games))
  fitted <- muffle_messages(fit(case$model, table))
  game <- sample(nrow(games), 1)
  rows <- if (case$kind == "matches") game else game + c(0, nrow(games))
  name_column <- get_side_names(table)[1]

  mistyped <- table
  mistyped$time[rows] <- mistyped$time[rows] + 365 * sample(2:200, 1)
  expect_row_error(fit(case$model, mistyped), "time_outlier", rows)
  expect_table_error(backtest(case$model, mistyped, from = "2020-02-01"), "time_outlier")
  expect_table_error(update(fitted, mistyped[rows, ]), "time_outlier")

  unnamed <- table
  unnamed[[name_column]][game] <- sample(c("bye", "BYE", "TBC", "?"), 1)
  expect_row_error(fit(case$model, unnamed), "placeholder", game)
  expect_table_error(predict(fitted, unnamed[rows, ]), "placeholder")

  restarting <- table
  day <- as.double(table$time - min(table$time))
  restarting$season <- day %/% 20
  restarting$time <- day %% 20 + 1
  expect_table_error(fit(case$model, restarting), "time_restart")
})

test_that("a winner whose score is not higher raises an error that an argument resolves", {
  cup <- data.frame(winner = c("A", "B", "C"), loser = "D", winner_score = 2:0, loser_score = 1)
  expect_row_error(muffle_messages(as_matches(cup)), "result", 2:3)
  expect_identical(muffle_messages(as_matches(cup, allow = "winner_score"))$result, c(1, 1, 1))
  by_scores <- as_matches(cup,
    first = "winner", second = "loser", first_score = "winner_score", second_score = "loser_score"
  )
  expect_identical(by_scores$result, c(1, 0.5, 0))
  names(cup) <- c("Winner", "Loser", "Winner goals", "Loser goals")
  expect_row_error(muffle_messages(as_matches(cup)), "result", 2:3)

  ties <- data.frame(home = "A", away = c("B", "C"), home_score = 2:1, away_score = 1)
  ties$winner <- c("A", "C")
  expect_row_error(muffle_messages(as_matches(ties)), "result", 2)
  expect_identical(muffle_messages(as_matches(ties, result = "winner"))$result, c(1, 0))
})

test_that("match scores named as strokes do not give the win to the higher", {
  golf <- data.frame(first = "A", second = "B", strokes_a = 68, strokes_b = 80)
  expect_table_error(
    as_matches(golf, first_score = "strokes_a", second_score = "strokes_b"), "direction"
  )
  names(golf)[3:4] <- c("full_time_a", "full_time_b")
  matches <- as_matches(golf, first_score = "full_time_a", second_score = "full_time_b")
  expect_identical(matches$result, 0)
})

test_that("the direction of scores is inferred from their name, or raises an error", {
  infer_direction <- function(name, ...) {
    rows <- data.frame(competitor = c("Ana", "Bo"), event = "a", value = c(68, 80), ...)
    names(rows)[3] <- name
    attr(muffle_messages(as_scores(rows, score = name)), "lower_is_better")
  }
  for (name in c("strokes", "time", "Seconds", "total_faults", "place", "FinishTime", "To par")) {
    expect_true(infer_direction(name))
  }
  for (name in c("score", "points", "strokes_gained", "rank_points")) {
    expect_false(infer_direction(name))
  }
  for (name in c("minutes", "penalty points", "survival_time")) {
    expect_table_error(infer_direction(name), "direction")
  }
  expect_table_error(infer_direction("score", par = 72), "direction")
  expect_table_error(infer_direction("score", place = 1:2), "direction")
  expect_table_error(infer_direction("seconds", place = 2:1), "direction")
  expect_false(infer_direction("score", place = 2:1))
})

test_that("a mistyped year raises an error, is diagnosed, and can be allowed", {
  model <- model_elo(k = 20)
  for (date in c("2023-12-30", "2032-12-30", "0222-12-30")) {
    mistyped <- sim_tennis
    mistyped$time[3000] <- as.Date(date)
    expect_row_error(fit(model, mistyped), "time_outlier", 3000)
    expect_equal(find_problem_rows(mistyped, "stray_date"), list(3000))
    expect_identical(nobs(fit(model, as_matches(mistyped, allow = "time_outlier"))), 3000L)
  }
  mistyped$time[2999:3000] <- as.Date(c("2032-12-30", "2202-12-30"))
  expect_row_error(fit(model, mistyped), "time_outlier", 2999:3000)
  allowed <- as_matches(mistyped[2999, ], allow = "time_outlier")
  expect_identical(nobs(muffle_messages(update(fit(model, sim_tennis[1:2998, ]), allowed))), 2999L)

  inside <- sim_tennis
  inside$time[2700] <- inside$time[2700] + 365
  expect_row_error(fit(model, inside), "time_outlier", 2700)
  numbered <- as_matches(transform(sample_scored_matches(1), time = c(rep(1:17, each = 7), 170)))
  expect_row_error(fit(model, numbered), "time_outlier", 120)
})

test_that("real gaps in time are fitted", {
  resumed <- sim_tennis
  resumed$time[2900:3000] <- resumed$time[2900:3000] + 50 * 365
  new_season <- sim_league[seq_len(match(2023, sim_league$season)), ]
  every_four_years <- sample_scored_matches(2, 121)
  every_four_years$time <- as.Date("2002-06-01") + 1461 * (0:120 %/% 40) + 0:120 %% 40 %/% 2
  for (data in list(resumed, new_season, as_matches(every_four_years))) {
    expect_identical(nobs(muffle_messages(fit(model_elo(k = 20), data))), nrow(data))
  }
})

test_that("rounds that restart raise an error, with or without a column of seasons", {
  league <- as.data.frame(sim_league)[c("season", "first", "second", "result")]
  league$time <- rep(1:22, each = 6, times = 5)
  expect_table_error(as_matches(league), "time_restart")
  expect_table_error(as_matches(league[order(league$time), ]), "time_restart")
  expect_row_error(as_matches(league[-1]), "time_restart", 1 + 132 * 1:4)
  fitted <- fit(model_elo(k = 20), as_matches(league[1:132, ]))
  expect_table_error(update(fitted, league[133:138, ]), "time_restart")
  expect_identical(nobs(fit(model_elo(k = 20), as_matches(league, allow = "time_restart"))), 660L)

  league$time <- rep(1:110, each = 6)
  for (rows in list(1:660, 660:1, order(league$first), withr::with_seed(1, sample(660)))) {
    expect_identical(as_matches(league[rows, ])$time, as.double(league$time[rows]))
  }
})

test_that("a time column of durations raises an error", {
  games <- sample_scored_matches(3, 30)
  games$time <- withr::with_seed(3, sample(25:140, 30))
  expect_table_error(as_matches(games), "time")
  expect_table_error(fit(model_elo(k = 20), cbind(games, result = 1)), "time")
  expect_identical(as_matches(games, time = "time")$time, as.double(games$time))
  expect_table_error(as_matches(transform(games, time = "1:12:20")), "time")
  runs <- data.frame(event = rep(1:2, each = 3), competitor = c("A", "B", "C"))
  runs$time <- c(61, 65, 70, 59, 66, 68)
  expect_table_error(as_scores(cbind(runs, points = 3:1)), "time")
  expect_table_error(as_races(cbind(runs, place = 1:3)), "time")
  expect_named(muffle_messages(as_scores(runs, score = "time")), c("competitor", "event", "score"))
})

test_that("results under another column name in a second file are not set aside", {
  read_files <- function(...) {
    paths <- vapply(list(...), function(lines) {
      path <- tempfile(fileext = ".csv")
      writeLines(lines, path)
      path
    }, "")
    on.exit(unlink(paths))
    read_results(paths)
  }
  played <- c("Home,Away,Result", "X,Y,H")
  for (lines in list(c("Home,Away,Res", "Y,X,A"), c("Home,Away,Score", "Y,X,0-2"))) {
    expect_row_error(muffle_messages(as_matches(read_files(played, lines))), "result", 2)
  }
  goals <- read_files(c("Home,Away,FTHG,FTAG", "X,Y,1,0"), c("Home,Away,HG,AG", "Y,X,0,2"))
  expect_row_error(muffle_messages(as_matches(goals)), "result", 2)
  expect_identical(nrow(muffle_messages(as_matches(goals, allow = "unplayed"))), 1L)
  recased <- read_files(played, c("HOME,away,result", "Y,X,A"))
  expect_identical(muffle_messages(as_matches(recased))$result, c(1, 0))
  fixtures <- read_files(played, c("Home,Away,Odds", "Y,X,2.5"))
  expect_identical(unplayed_fixtures(muffle_messages(as_matches(fixtures)))$first, "Y")
})

test_that("ids with decimals stay distinct, or raise an error", {
  matches <- muffle_messages(
    as_matches(read_temp_file(c("winner,loser,odds", "1.1,1.2,2.5", "1.10,1.2,2.50")))
  )
  expect_identical(matches$first, c("1.1", "1.10"))
  expect_identical(matches$odds, c(2.5, 2.5))
  results <- read_temp_file(c("won,lost", "1.1,1.2", "1.10,1.2"))
  expect_row_error(as_matches(results, winner = "won", loser = "lost"), "competitor", 1:2)
})

test_that("a second table beside the first raises an error", {
  lines <- c("Winner,Loser,,Winner,Loser", "Ana,Bo,,Cy,Di", "Bo,Ana,,Di,Cy")
  expect_table_error(as_matches(read_temp_file(lines)), "header")
  expect_table_error(as_matches(utils::read.csv(text = lines)), "header")
  expect_identical(
    nrow(muffle_messages(as_matches(read_temp_file(lines), allow = "side_by_side"))), 2L
  )
  scores <- c("Event,Name,Score,Name,Score", "a,Ana,1,Cy,2", "a,Bo,3,Di,4")
  expect_table_error(as_scores(read_temp_file(scores)), "header")
  one_table <- muffle_messages(read_temp_file(c("Team,Goals,Team,Goals", "Ana,1,Bo,0")))
  matches <- as_matches(one_table,
    first = "Team", second = "Team_1", first_score = "Goals", second_score = "Goals_1"
  )
  expect_identical(matches$result, 1)
})

test_that("a placeholder is a competitor only if allowed", {
  for (name in c("bye", "(Bye)", "BYE 2", "TBC", "t.b.d.", "??", "-", "Winner of QF1", "Draw")) {
    expect_row_error(as_matches(new_small_table(second = c("Bo", name, "Ana"))), "placeholder", 2)
  }
  for (name in c("Byers", "NA", "Tie Yana", "Winner Anacona")) {
    expect_identical(as_matches(new_small_table(second = c("Bo", name, "Ana")))$second[2], name)
  }
  real <- as_matches(new_small_table(second = c("Bo", "Bye", "Ana")), allow = "placeholder")
  fitted <- fit(model_glicko(), subset(real, result >= 0))
  expect_false(predict(fitted, data.frame(first = "Ana", second = "Bye"))$unseen_second)
  expect_table_error(simulate_season(fitted, c("Ana", "Bo", "TBC")), "placeholder")

  pending <- muffle_messages(
    as_matches(new_small_table(second = c("Bo", "Cy", "TBC"), result = c(1, 0, NA)))
  )
  expect_identical(unplayed_fixtures(pending)$second, "TBC")
  bracket <- simulate_bracket(fit(model_glicko(), pending), c("Ana", "bye", "Bo", "Cy"), n = 100)
  expect_setequal(bracket$competitor, c("Ana", "Bo", "Cy"))
})

test_that("levels that differ in case or spacing raise an error where a model reads them", {
  tennis <- sim_tennis[1:300, ]
  tennis$surface <- rep(c("red clay", "hard"), 150)
  kernel <- kernel_constant(sd = 1) * kernel_levels("surface")
  model <- model_gp(kernel, effects = ~0)
  fitted <- fit(model, tennis[-300, ])
  for (spelling in c("Red Clay", "red clay ", "red  clay", "redclay")) {
    tennis$surface[300] <- spelling
    expect_row_error(fit(model, tennis), "level", 300)
    expect_table_error(update(fitted, tennis[300, ]), "level")
    expect_table_error(predict(fitted, tennis[300, ]), "level")
    expect_table_error(backtest(model, tennis, from = tennis$time[290]), "level")
  }
  expect_identical(nobs(fit(model_elo(k = 20), tennis)), 300L)
  expect_identical(
    nobs(muffle_messages(fit(model, as_matches(tennis, allow = "level_spelling")))), 300L
  )
  tennis$first_hand <- c("L", "R")
  tennis$second_hand <- c("r", "r", "L")
  expect_table_error(fit(model_gp(effects = ~hand), tennis), "level")
})

test_that("an event name that is reused every week raises an error", {
  quiz <- data.frame(
    date = as.Date("2024-01-02") + rep(c(0, 7, 14), each = 2), event = "Quiz",
    competitor = c("Ana", "Bo"), score = c(5, 7, 9, 4, 3, 8)
  )
  expect_table_error(as_scores(quiz), "recurring_event")
  expect_table_error(as_scores(quiz, time = NULL), "recurring_event")
  expect_table_error(as_scores(cbind(quiz[-1], week = rep(1:3, each = 2))), "recurring_event")
  expect_length(unique(muffle_messages(as_scores(quiz, event = c("date", "event")))$event), 3)
  first_week <- fit(model_mean(), muffle_messages(as_scores(quiz[1:2, ])))
  expect_table_error(update(first_week, as_scores(quiz[3:4, ])), "recurring_event")
  expect_identical(
    nobs(fit(model_mean(), muffle_messages(as_scores(quiz, allow = "recurring_event")))), 6L
  )
  quiz$date <- as.Date("2024-01-02") + rep(0:2, each = 2)
  expect_identical(unique(muffle_messages(as_scores(quiz))$event), "Quiz")
})

test_that("a non-starter is dropped, and a non-finisher is kept", {
  race <- data.frame(event = "a", competitor = letters[1:4], place = c("1", "DNS", "DNF", "2"))
  for (code in c("DNS", "dnq", "DNPQ", "WD", "Scratched", "W")) {
    race$place[2] <- code
    expect_message(races <- as_races(race), class = "skillcast_message_non_starters")
    expect_identical(races$place, c(1, NA, 2))
    expect_row_error(fit(model_gp(), race), "place", 2)
  }
  expect_identical(as_races(race, allow = "non_starter")$place, c(1, NA, NA, 2))
  race$status <- race$place
  race$place <- c(1, NA, NA, 2)
  expect_identical(muffle_messages(as_races(race))$competitor, c("a", "c", "d"))
})

test_that("a table keeps its attributes through base R and vctrs", {
  rows <- new_small_table(first = c("Ana/Di", "Bo", "Cy"), result = c(1, 0, NA))
  matches <- muffle_messages(
    as_matches(rows, sep = "/", duplicates = "keep", allow = "placeholder")
  )
  attribute_names <- c("class", "sep", "duplicates", "allow", "unplayed")
  increment <- 1
  copies <- list(
    matches[1, ], matches[1:4], subset(matches, result == 1), cbind(matches, x = 1),
    transform(matches, x = result + increment), within(matches, x <- 1), rbind(matches, matches),
    merge(matches, data.frame(second = "Bo", x = 1)), vctrs::vec_slice(matches, 1),
    vctrs::vec_rbind(matches, matches)
  )
  for (copy in copies) {
    expect_identical(attributes(copy)[attribute_names], attributes(matches)[attribute_names])
  }
  expect_table_error(unplayed_fixtures(data.table::as.data.table(matches)), "argument")
  rows$result[3] <- 1
  completed <- rbind(matches, as_matches(rows, sep = "/")[3, ])
  expect_identical(nrow(unplayed_fixtures(completed)), 0L)
})

test_that("a direction that is mixed or lost raises an error", {
  low_scores <- as_scores(sim_skating, lower_is_better = TRUE)
  expect_true(attr(as_scores(cbind(low_scores, x = 1)), "lower_is_better"))
  expect_table_error(vctrs::vec_rbind(low_scores, sim_skating), "direction")
  undirected_tables <- list(
    cbind(data.frame(x = 1), low_scores), data.table::rbindlist(list(low_scores)),
    data.frame(low_scores)
  )
  for (table in undirected_tables) expect_table_error(fit(model_mean(), table), "direction")
})

test_that("dates bound to a static table are not ignored", {
  static <- as_matches(new_small_table(time = NULL))
  expect_table_error(fit(model_elo(k = 20), cbind(static, date = new_small_table()$time)), "time")
})

test_that("allow takes only the checks of its kind of table", {
  for (allow in list("everything", "non_starter", TRUE, NA_character_)) {
    expect_table_error(as_matches(new_small_table(), allow = allow), "argument")
  }
})

test_that("teams written with several separators raise an error", {
  doubles <- data.frame(
    winner = c("Ana & Bo", "Bo/Cy", "Ana", "Cy"), loser = c("Cy & Di", "Ana + Di", "Bo", "Di")
  )
  expect_table_error(as_matches(doubles), "competitor")
  expect_identical(muffle_messages(as_matches(doubles, sep = NULL))$first, doubles$winner)
})

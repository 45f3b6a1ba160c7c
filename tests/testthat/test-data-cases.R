# Common problems in users' data, each read from a file.

test_that("dates that parse day-first and month-first raise an error that names time_format", {
  lines <- c("date,winner,loser", "01/02/2024,Ana,Bo", "03/04/2024,Bo,Cy")
  expect_error(
    read_temp_file(lines), "time_format = \"dmy\"", class = "skillcast_error_time_format"
  )
  expect_identical(read_temp_file(lines, time_format = "mdy")$date[2], as.Date("2024-03-04"))
})

test_that("results in common codes are parsed", {
  codes <- list(
    c("1-0", "1/2-1/2", "0-1"), c("H", "D", "A"), c("W", "D", "L"), c("1", "0.5", "0"),
    c("TRUE", "TRUE", "FALSE")
  )
  for (code in codes) {
    matches <- read_temp_matches(c("White,Black,Result", paste0("Ana,Bo,", code)))
    expect_identical(matches$result, c(1, if (code[2] == "TRUE") 1 else 0.5, 0))
  }
})

test_that("a winner column that contains the winning side is not read as names", {
  lines <- c("model_a,model_b,winner", "x,y,model_a", "y,z,tie", "z,x,model_b")
  expect_error(read_temp_matches(lines), "result_levels", class = "skillcast_error_result")
  matches <- read_temp_matches(lines, result_levels = c(model_a = 1, tie = 0.5, model_b = 0))
  expect_identical(as.list(matches[-2]), list(first = c("x", "y", "z"), result = c(1, 0.5, 0)))
})

test_that("ids appear unchanged in the ranking", {
  matches <- read_temp_matches(c("winner,loser", "007,7", "NA,100000", "007,100000"))
  ranking <- rank_competitors(muffle_messages(fit(model_elo(20), matches)))
  expect_setequal(ranking$competitor, c("007", "7", "NA", "100000"))
})

test_that("spaces are trimmed, and other spellings are reported but merged only by aliases", {
  spellings <- c("Jo-Ann Ash", " Jo-Ann Ash ", "JO-ANN ASH", "Jo Ann Ash", "J\u00f6-Ann Ash")
  lines <- c("winner,loser", paste0(spellings, ",p", 1:5))
  matches <- read_temp_matches(lines)
  expect_identical(matches$first, trimws(spellings))
  findings <- diagnose_results(matches)
  expect_setequal(unlist(findings$rows[findings$problem == "similar_names"]), 3:5)
  merged <- read_temp_matches(lines, aliases = suggest_aliases(matches))
  expect_identical(merged$first, rep("Jo-Ann Ash", 5))
})

test_that("two people with one name and different ids remain distinct", {
  lines <- c("winner_id,winner_name,loser_id,loser_name", "1,Ana,2,Bo", "3,Ana,2,Bo")
  expect_identical(read_temp_matches(lines)$first, c("1", "3"))
  expect_identical(read_temp_matches(lines[1:2])$first, "Ana")
  by_name <- read_temp_matches(lines, winner = "winner_name", loser = "loser_name")
  expect_identical(diagnose_results(by_name)$problem, "namesakes")
  scores <- read_temp_file(c("skater,skater_id,event,score", "Ana,1,Cup,9", "Ana,2,Cup,8"))
  expect_identical(muffle_messages(as_scores(scores))$competitor, c("1", "2"))
})

test_that("a self-match, a missing name or date and a non-finite score report their rows", {
  invalid_lines <- c(
    self_match = "2024-03-09,Ana,Ana,1,0,", competitor = "2024-03-09,,Bo,1,0,",
    time = ",Ana,Bo,1,0,", score = "2024-03-09,Ana,Bo,Inf,0,", score = "2024-03-09,Ana,Bo,NaN,0,"
  )
  for (i in seq_along(invalid_lines)) {
    expect_row_error(
      read_temp_matches(append(league_lines, invalid_lines[i], 2)), names(invalid_lines)[i], 2
    )
  }
})

test_that("unplayed fixtures at the end of a file are separated, and can be forecast", {
  results <- read_temp_file(c(league_lines, "2024-03-30,007,NA"))
  muffle_messages(
    expect_message(matches <- as_matches(results), class = "skillcast_message_unplayed")
  )
  forecast <- predict(fit(model_gp(), matches), unplayed_fixtures(matches))
  expect_identical(c(nrow(matches), nrow(forecast)), c(3L, 1L))
  expect_identical(forecast$second, "NA")
})

test_that("an event name that recurs every year is not merged into one event", {
  results <- read_temp_file(c("name,year,event,score", "Ana,2017,WR,150", "Ana,2018,WR,160"))
  expect_error(muffle_messages(as_scores(results)), "event = c(\"year\", \"event\")", fixed = TRUE)
  scores <- muffle_messages(as_scores(results, event = c("year", "event")))
  expect_identical(scores$event, c("2017 WR", "2018 WR"))
})

test_that("a score column called moves needs lower_is_better", {
  results <- data.frame(competitor = c("Ana", "Bo"), event = "Cup", moves = c(31, 40))
  expect_skillcast_error(as_scores(results, score = "moves"), "direction", "lower_is_better")
})

test_that("markup in competitor and column names is not interpolated", {
  for (name in c("{x}", "<b>", "a|b", "=x")) {
    lines <- c("winner,loser", paste0(c(name, toupper(name)), c(",p1", ",p2")))
    expect_output(print(diagnose_results(read_temp_matches(lines))), name, fixed = TRUE)
    expect_error(read_temp_matches(c(lines, paste0(name, ",", name))), name, fixed = TRUE)
    expect_error(read_temp_file(c(paste0(name, ";y"), "1,234;z")), name, fixed = TRUE)
  }
  braced <- rlang::set_names(data.frame("Ana", "Bo"), c("{winner}", "{loser}"))
  expect_message(as_matches(braced), "{winner}", fixed = TRUE)
})

test_that("walkovers and self-matches are dropped", {
  matches <- load_rows(
    score = c("W/O", " Walkover", "6-0 6-0", "6-1 6-1", ""), loser_id = c(2L, 2L, 1L, 2L, 2L)
  )
  expect_identical(matches$second_games, c(2L, NA))
  expect_error(load_rows(score = "W/O"), class = "skillcast_error_empty")
})

test_that("team events, the Next Gen Finals and qualifying are not tour matches", {
  matches <- load_rows(
    tourney_name = c("Basel", "Davis Cup F", "Laver Cup", "NextGen Finals", "Tour Finals"),
    tourney_level = c("A", "D", "A", "F", "F"), round = c("Q1", "RR", "RR", "RR", "RR")
  )
  expect_identical(matches$level, c("qualifying", "special", "special", "special", "tour"))
})

test_that("columns that are wholly blank keep their types", {
  blank <- load_rows(surface = NA, score = NA, winner_ioc = NA, winner_age = NA, w_svpt = NA)
  expect_identical(lapply(blank, class), lapply(load_rows(), class))
})

test_that("a short row is an error wherever it is, never a silent loss", {
  path <- write_sackmann(local_cache(), new_sackmann_rows(loser_id = 2:301))
  lines <- readLines(path)
  for (line_index in c(2, 3, 50, 200, 301)) {
    writeLines(replace(lines, line_index, substr(lines[line_index], 1, 40)), path)
    expect_error(tennis_matches(2018), "atp_matches_2018.csv", class = "skillcast_error_file")
  }
})

test_that("blank lines, a byte-order mark and Windows line ends change nothing", {
  path <- write_sackmann(local_cache(), new_sackmann_rows(round = c("SF", "F")))
  clean <- tennis_matches(2018)
  text <- paste0(append(readLines(path), "", 2), "\r\n", collapse = "")
  writeBin(c(as.raw(c(0xef, 0xbb, 0xbf)), charToRaw(text)), path)
  expect_identical(tennis_matches(2018), clean)
})

test_that("invalid values raise an error that names the column", {
  invalid_values <- list(
    winner_id = NA, loser_name = " ", winner_age = "old", surface = "Ice", tourney_date = 43115,
    round = NULL
  )
  for (name in names(invalid_values)) {
    expect_error(do.call(load_rows, invalid_values[name]), name, class = "skillcast_error_file")
  }
})

test_that("impossible counts of serve points are missing", {
  matches <- load_rows(w_svpt = c(41L, 40L, 0L))
  expect_identical(matches$first_serve_points, c(41L, NA, NA))
  expect_identical(matches$first_serve_points_won, c(41L, NA, NA))
})

test_that("ids are integers unless some are text", {
  expect_identical(load_rows(winner_id = "D875")$second_id, "2")
  expect_identical(load_rows(winner_id = c("007", "7"))$first, c("Ana Ash (007)", "Ana Ash (7)"))
  cache <- local_cache()
  write_sackmann(cache, new_sackmann_rows(winner_id = "D875", loser_id = 100000L))
  write_sackmann(cache, new_sackmann_rows(loser_id = 100000L), "atp_matches_2017.csv")
  expect_identical(tennis_matches(2017:2018)$second_id, rep("100000", 2))
  expect_identical(tennis_matches(2017)$second_id, 100000L)
})

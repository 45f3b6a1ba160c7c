test_that("games are counted, and tiebreak points are not", {
  parsed <- read_tennis_scores(
    c("7-6(12) 3-6 70-68", "6-3 3-6 [10-8]", "6-0 6-0", "6-3 3-6 [10-8]")
  )
  expect_identical(parsed, list(rep(FALSE, 4), c(80L, 10L, 12L, 10L), c(80L, 9L, 0L, 9L)))
})

test_that("a match that ended early keeps the games that were played", {
  parsed <- read_tennis_scores(c("6-2 3-0 RET", "1-3 Default", "6-4 Played and abandoned", "DEF"))
  expect_identical(parsed, list(rep(TRUE, 4), c(9L, 1L, 6L, NA), c(2L, 3L, 4L, NA)))
})

test_that("a score with an unparsable set gives no games", {
  parsed <- read_tennis_scores(c("6-3 ?-?", "6-3 6-?", "Mar-00", "UNK", "&nbsp;", NA))
  expect_identical(parsed, list(rep(FALSE, 6), rep(NA_integer_, 6), rep(NA_integer_, 6)))
})

test_that("a match tiebreak without brackets is one game", {
  scores <- c("6-2 3-6 10-7", "6-2 3-6 (10-8)", "6-2 3-6 6-2 3-6 10-0", "7-6(10-8) 6-4", "10-6")
  expected <- list(rep(FALSE, 5), c(10L, 10L, 19L, 13L, 10L), c(8L, 8L, 16L, 10L, 6L))
  expect_identical(read_tennis_scores(scores), expected)
})

test_that("a deciding 10-8 is games only where the format has advantage sets", {
  count_first_games <- function(season, series, ...) {
    infix <- c(tour = "", challenger = "qual_chall_", futures = "futures_")[[series]]
    file <- paste0("atp_matches_", infix, season, ".csv")
    write_sackmann(local_cache(), new_sackmann_rows(score = "6-2 3-6 10-8", ...), file)
    tennis_matches(season, levels = series)$first_games
  }
  expect_identical(count_first_games(2015, "futures", tourney_level = "S"), 10L)
  expect_identical(count_first_games(2018, "tour", tourney_name = "Laver Cup"), 10L)
  expect_identical(count_first_games(2023, "tour", tourney_level = "D"), 10L)
  expect_identical(count_first_games(2012, "tour", tourney_name = "London Olympics"), 19L)
  expect_identical(count_first_games(2015, "challenger", tourney_level = "G", round = "Q1"), 19L)
  expect_identical(count_first_games(1989, "challenger", tourney_level = "C"), 19L)
})

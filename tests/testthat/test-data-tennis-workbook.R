build_workbook <- function(...) {
  columns <- list(
    Tournament = "Harbour Open", Date = as.POSIXct("2023-12-31", "UTC") + 86400 * 0:3,
    Tier = "WTA250", Court = "Indoor", Surface = "Hard", "Best of" = 3,
    Round = c("1st Round", "2nd Round", "Quarterfinals", "The Final"), Winner = "Ames A. ",
    Loser = c("Bell B.", "Cole C.", "Dunn D.", "Eden E."), LRank = c("4", "N/A", "9", "2"),
    W1 = c(6, 6, NA, NA), L1 = c(3, 4, NA, NA), W2 = c(7, 2, NA, NA), L2 = c(5, 0, NA, NA),
    Comment = c("Completed", "Retired", "Retired", "Walkover"), PSW = c(1.5, 0, 2, 2)
  )
  as.data.frame(utils::modifyList(columns, list(...)), check.names = FALSE)
}

test_that("a WTA workbook gives the tennis columns", {
  expected <- list(
    time = as.Date("2023-12-31") + 0:2, first = rep("Ames A.", 3), season = rep(2024L, 3),
    round = c("R32", "R16", "QF"), surface = rep("indoor_hard", 3), best_of = rep(3L, 3),
    retired = c(FALSE, TRUE, TRUE), first_games = c(13L, 8L, NA), second_games = c(8L, 4L, NA),
    first_odds = c(1.5, NA, 2), second_rank = c(4, NA, 9)
  )
  expect_identical(as.list(as_tennis_matches(build_workbook()))[names(expected)], expected)
})

test_that("early rounds of a tournament in progress are known only at a Grand Slam", {
  expect_identical(as_tennis_matches(build_workbook()[1:2, ])$round, c(NA_character_, NA))
  slam <- as_tennis_matches(build_workbook(Tier = NULL, Series = "Grand Slam")[1:2, ])
  expect_identical(slam$round, c("R128", "R64"))
  expect_identical(slam$best_of, c(5L, 5L))
})

test_that("errors name the workbook's own rows", {
  invalid_workbook <- build_workbook(Surface = c("Ice", "Hard", "Hard", "Hard"))[4:1, ]
  expect_row_error(as_tennis_matches(invalid_workbook), "column", 4)
  expect_error(as_tennis_matches(build_workbook(Winner = NULL)), class = "skillcast_error_column")
  expect_error(as_tennis_matches(build_workbook(Date = 45000)), class = "skillcast_error_time")
  expect_error(as_tennis_matches(build_workbook()[4, ]), class = "skillcast_error_empty")
})

test_that("real workbooks, bound together, have the types of tennis_matches()", {
  skip_if_not_installed("readxl")
  paths <- find_real_data("tennis-data", c("2012.xls", paste0(c(2013, 2016:2018), ".xlsx")))
  find_real_data("tennis_atp", "atp_matches_2018.csv")
  bound <- read_results(paths)
  matches <- as_tennis_matches(bound)
  expect_equal(nrow(matches), sum(bound$Comment != "Walkover"))
  expect_identical(lapply(matches[tennis_columns], class), lapply(tennis_matches(2018), class))
  rounds <- c(paste0("R", 2^(4:7)), "QF", "SF", "F", "RR")
  expect_setequal(as_tennis_matches(read_results(paths[5]))$round, rounds)
})

test_that("dates that fit two orders are resolved by the argument that the error names", {
  week <- build_workbook(Date = paste0("0", 1:4, "/02/2024"))
  expect_error(as_tennis_matches(week), "time_format", class = "skillcast_error_time_format")
  expect_equal(as_tennis_matches(week, time_format = "dmy")$time, as.Date("2024-02-01") + 0:2)
})

test_that("column names may differ in case or spaces", {
  for (rename in c(tolower, make.names)) {
    renamed <- rlang::set_names(build_workbook(), rename)
    expect_identical(as_tennis_matches(renamed), as_tennis_matches(build_workbook()))
  }
})

test_that("odds fall back per row, with both sides from one source", {
  matches <- as_tennis_matches(build_workbook(
    Comment = "Completed", PSW = c(1.5, 1.5, 0, NA), PSL = c(2.5, NA, 0, NA),
    BFEW = c(1.6, 1.6, NA, NA), BFEL = c(2.6, 2.6, 2.6, NA), AvgW = c(1.4, 1.4, 1.4, NA),
    AvgL = c(2.4, 2.4, 2.4, NA)
  ))
  expect_identical(matches$odds_source, c("pinnacle", "betfair", "average", NA))
  expect_identical(matches$first_odds, c(1.5, 1.6, 1.4, NA))
  expect_identical(matches$second_odds, c(2.5, 2.6, 2.4, NA))
  expect_identical(matches$second_average_odds, c(2.4, 2.4, 2.4, NA))
  without_pinnacle <- build_workbook(PSW = NULL, BFEW = 1.6, BFEL = 2.6)[1, ]
  expect_identical(as_tennis_matches(without_pinnacle)$odds_source, "betfair")
})

test_that("numbers and keywords that were typed as text keep their meaning", {
  matches <- as_tennis_matches(build_workbook(
    PSW = c("\uff11.\uff15", "1,5", "-", ""), LRank = "1,200",
    Court = c("Indoor.", "\uff29ndoor", "1", "")
  ))
  expect_identical(matches$first_odds, c(1.5, 1.5, NA))
  expect_identical(matches$second_rank, rep(1200, 3))
  expect_identical(matches$surface, c("indoor_hard", "indoor_hard", "hard"))
})

test_that("a match tiebreak in a workbook is one game", {
  workbook <- build_workbook(W2 = 3, L2 = 6, W3 = 10, L3 = c(7, 8, NA, NA))[1:2, ]
  expect_identical(as_tennis_matches(workbook)$first_games, c(10L, 10L))
  workbook$Date <- as.Date("2018-06-01")
  expect_identical(as_tennis_matches(workbook)$first_games, c(10L, 19L))
})

test_that("rows that are not yet played are set aside as fixtures", {
  for (comment in c("Sched", "Postponed", "", NA)) {
    workbook <- build_workbook(Comment = c("Completed", "Retired", comment, comment))
    expect_message(matches <- as_tennis_matches(workbook), class = "skillcast_message_unplayed")
    expect_identical(matches$second, c("Bell B.", "Cole C."))
    fixtures <- unplayed_fixtures(matches)
    expect_identical(fixtures$second, c("Dunn D.", "Eden E."))
    expect_identical(fixtures$round, c("QF", "F"))
    expect_false("result" %in% names(fixtures))
    expect_error(as_tennis_matches(workbook[3:4, ]), class = "skillcast_error_empty")
  }
  expect_identical(nrow(muffle_messages(predict(fit(model_elo(20), matches), fixtures))), 2L)
})

test_that("the score and the comment together decide whether a row is played", {
  list_losers <- function(...) {
    substr(muffle_messages(as_tennis_matches(build_workbook(...)))$second, 1, 1)
  }
  list_unscored_losers <- function(...) list_losers(W1 = NULL, L1 = NULL, W2 = NULL, L2 = NULL, ...)
  expect_identical(list_losers(Comment = "Sched"), "B")
  expect_identical(list_losers(Comment = NULL), c("B", "C"))
  expect_identical(list_losers(Comment = NULL, Wsets = c(2, 1, 2, 0)), c("B", "C", "D"))
  expect_identical(list_losers(Comment = c(NA, "Suspended", "Awarded", NA)), c("B", "D"))
  expect_identical(list_unscored_losers(Comment = NULL), c("B", "C", "D", "E"))
  expect_identical(list_unscored_losers(Comment = c(NA, "Retired", NA, "Sched")), c("B", "C", "D"))
  expect_identical(list_unscored_losers(Comment = c("Completed", NA, NA, NA)), "B")
})

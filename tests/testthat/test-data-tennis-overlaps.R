# Ana wins Northport on Sunday 21 January. Arguments describe Southport, which starts on the 22nd.
load_two_events <- function(...) {
  southport <- new_sackmann_rows(
    tourney_id = "2018-2", tourney_name = "Southport", tourney_date = 20180122L, ...
  )
  do.call(load_rows, rbind(southport, new_sackmann_rows()))
}

# How many times a player starts an event no later than the last match of the previous one.
count_overlaps <- function(matches) {
  event <- paste(matches$season, matches$tournament, matches$level == "qualifying")
  player <- c(rbind(matches$first_id, matches$second_id))
  by_player <- order(player)
  event <- rep(event, each = 2)[by_player]
  time <- rep(matches$time, each = 2)[by_player]
  run <- data.table::rleid(player[by_player], event)
  is_same_day <- diff(run) > 0 & diff(player[by_player]) == 0 & diff(time) == 0
  is_resumed <- duplicated(paste(player[by_player], event)[!duplicated(run)])
  sum(is_same_day) + sum(is_resumed)
}

test_that("a match follows its players' previous events, and later rounds follow it", {
  matches <- load_two_events(
    round = c("Q2", "Q1", "Q1", "R32"), winner_id = c(3L, 1L, 3L, 3L), loser_id = 4:7
  )
  expect_identical(matches$round, c("Q1", "F", "Q1", "Q2", "R32"))
  expect_identical(matches$time, as.Date("2018-01-22") + c(-3, -1, 0, 0, 2))
})

test_that("a loser in qualifying can enter another event of the same week", {
  matches <- load_rows(tourney_id = c("2018-1", "2018-2"), round = c("R32", "Q1"))
  expect_identical(matches$time, as.Date("2018-01-15") + c(-3, 2))
})

test_that("delays pass along a chain of events, across files", {
  cache <- local_cache()
  write_sackmann(cache, new_sackmann_rows(tourney_level = "G"))
  file <- "atp_matches_qual_chall_2018.csv"
  write_sackmann(cache, file = file, new_sackmann_rows(
    tourney_id = c("2018-2", "2018-3"), tourney_date = c(20180122L, 20180129L),
    round = c("R32", "Q1"), winner_id = 3L, loser_id = c(2L, 4L)
  ))
  matches <- tennis_matches(2018, levels = c("tour", "challenger"))
  expect_identical(matches$time, as.Date("2018-01-28") + 0:2)
})

test_that("in random schedules, events never overlap and rounds stay in order", {
  withr::local_seed(1)
  rounds <- c("Q1", "Q2", "R32", "R16", "QF", "SF", "F")
  event <- sample(20, 400, replace = TRUE)
  pairs <- replicate(400, sample(60, 2))
  matches <- load_rows(
    tourney_id = paste0("2018-", event), tourney_name = paste("Open", event),
    tourney_date = 20180101L + sample(0:27, 20, replace = TRUE)[event],
    round = sample(rounds, 400, replace = TRUE), winner_id = pairs[1, ], loser_id = pairs[2, ]
  )
  expect_identical(count_overlaps(matches), 0L)
  stages <- split(match(matches$round, rounds), matches$tournament)
  expect_false(any(vapply(stages, is.unsorted, logical(1))))
})

test_that("no real player's events overlap, across levels", {
  for (tour in c("atp", "wta")) {
    pattern <- if (tour == "atp") "201[6-8][.]csv$" else "2005[.]csv$"
    paths <- list.files(find_real_data(paste0("tennis_", tour)), pattern, full.names = TRUE)
    rows <- data.table::rbindlist(lapply(paths, data.table::fread, colClasses = "character"))
    # One name can stand for several events in a season.
    rows$tourney_name <- paste(rows$tourney_name, rows$tourney_id)
    expect_identical(count_overlaps(as_tennis_matches(rows)), 0L)
  }
})

build_race <- function(...) {
  columns <- list(time = 1, competitor = c("Ana", "Bo", "Cy"), event = "Coast", place = 1:3)
  as.data.frame(utils::modifyList(columns, list(...)))
}

test_that("an entry's members come first, and a partner may be in several entries", {
  races <- as_races(build_race(car = c("X", "X ", ""), grid = 3:1),
    competitor = c("competitor", "car")
  )
  expect_s3_class(races, c("skillcast_races", "data.frame"), exact = TRUE)
  expect_named(races, c("time", "competitor", "partner", "event", "place", "grid"))
  expect_identical(races$partner, c("X", "X", NA))
  expect_identical(as_races(races), races)
  expect_identical(check_races(races, NULL), races)
})

test_that("places are read from numbers, ties and codes", {
  text <- c("1", "T3", "=3", "3=", "DNF", "ret", " ", NA, "R")
  expect_identical(as_place(factor(text), "place", NULL), c(1, 3, 3, 3, rep(NA, 5)))
  expect_row_error(as_races(build_race(place = c("1", "second", "3"))), "place", 2)
  expect_row_error(as_races(build_race(place = c(1, 2, 0))), "place", 3)
})

test_that("each event must be one race", {
  expect_row_error(as_races(build_race(time = c(1, 1, 2))), "time", 1:3)
  expect_row_error(as_races(build_race(competitor = c("Ana", "Bo", "Ana"))), "repeated_entry", 3)
  expect_row_error(check_races(build_race(partner = c("Bo", "Ana", NA)), NULL), "repeated_entry", 2)
  expect_row_error(check_races(build_race(partner = "Cy"), NULL), "competitor", 3)
  expect_row_error(as_races(build_race(competitor = 1:501, place = 1)), "too_large", 1:501)
  expect_equal(nrow(as_races(build_race(competitor = 1:500, place = 1))), 500)

  yearly <- build_race(time = NULL, year = c(2023, 2023, 2024))
  expect_error(as_races(yearly), "as_races", class = "skillcast_error_recurring_event")
  races <- suppressMessages(as_races(yearly, event = c("year", "event")))
  expect_identical(races$event[3], "2024 Coast")
})

test_that("entries have partners, but scores do not", {
  entries <- build_race(partner = c(" X", "", NA))
  expect_identical(check_entries(entries, NULL)$partner, c("X", NA, NA))
  expect_identical(check_entries(entries, NULL, teams = FALSE)$partner, entries$partner)
  scores <- as_scores(entries, score = "place")
  expect_identical(check_scores(scores, NULL)$partner, entries$partner)
  expect_identical(check_entries(scores, NULL)$partner, entries$partner)
})

test_that("Formula 1 results convert, less the non-starters", {
  results <- utils::read.csv(find_real_data("f1", "results.csv"), encoding = "UTF-8")
  races <- muffle_messages(as_races(results,
    competitor = c("driver", "constructor"), event = "race", place = "position", time = "date"
  ))
  starters <- results[!results$status %in% c("F", "W"), ]
  expect_identical(races$partner, starters$constructor)
  expect_identical(races$place, as.double(starters$position))
})

test_that("places may be ordinals", {
  race <- data.frame(competitor = letters[1:4], event = "x", place = c("1st", "2nd", "3rd", "11th"))
  expect_identical(as_races(race)$place, c(1, 2, 3, 11))
})

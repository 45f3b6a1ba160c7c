draw <- c("R128", "R64", "R32", "R16", "QF", "SF", "F")

test_that("rounds are spread over one week or two", {
  expect_equal(get_round_days(draw), 0:6)
  expect_equal(get_round_days(draw[-1], tourney_level = "M"), 1:6)
  expect_equal(get_round_days(draw, tourney_level = "M"), c(2, 4, 6, 7, 9, 11, 13))
  expect_equal(get_round_days(c("Q1", "Q3", draw), tourney_level = "G"), c(-3, -1, seq(1, 13, 2)))
  expect_equal(get_round_days(c("Q4", "ER", "RR", "SF", "BR", "F")), c(0, 2, 3, 5, 6, 6))
})

test_that("WTA Indian Wells and Miami last two weeks at level P", {
  for (name in c("Indian Wells", "Miami", "Madrid")) {
    expect_equal(
      get_round_days(draw, tourney_level = "P", tourney_name = name), c(2, 4, 6, 7, 9, 11, 13)
    )
  }
  expect_equal(get_round_days("F", tourney_level = "P", tourney_name = "Miami"), 13)
  expect_equal(get_round_days(draw[-1], tourney_level = "P"), 1:6)
})

test_that("the events of a satellite circuit are a week apart", {
  matches <- load_rows(tourney_id = paste0("2018-M-SA-ESP-01A-2018", letters[1:4]))
  expect_identical(matches$time, as.Date("2018-01-21") + 7 * 0:3)
})

test_that("an unknown round is kept, with a warning", {
  expect_warning(days <- get_round_days(c("XR", "F")), "XR", class = "skillcast_warning_round")
  expect_equal(days, c(3, 6))
})

test_that("no later round comes before an earlier one in any real tournament", {
  stages <- c("Q1", "Q2", "Q3", "Q4", draw[1:3], "ER", "RR", draw[4:6], "BR", "F")
  paths <- list.files(
    find_real_data(c("tennis_atp", "tennis_wta")), "_[0-9]{4}.csv$", full.names = TRUE
  )
  out_of_order <- vapply(paths, function(path) {
    rows <- read_tennis_columns(path)
    time <- rows$tourney_date + compute_round_offsets(rows, path)
    by_stage <- order(rows$tourney_id, match(rows$round, stages), method = "radix")
    is_same_event <- duplicated(rows$tourney_id[by_stage])[-1]
    sum(is_same_event & diff(time[by_stage]) < 0) + sum(!rows$round %in% stages)
  }, integer(1))
  expect_gt(length(paths), 0)
  expect_identical(names(which(out_of_order > 0)), character())
})

test_that("dates are those of the reference matches", {
  reference <- utils::read.csv(find_real_data("paper_matches.csv"))
  matches <- load_real_tennis(2002:2018)
  # The reference has no rule for elimination rounds.
  reference <- reference[!reference$walkover & reference$round != "ER", ]
  matches <- matches[matches$level == "tour" & matches$round != "ER", ]
  expected <- paste(reference$tournament, reference$round, reference$date)
  expect_gt(length(expected), 46000)
  actual <- paste(matches$tournament, matches$round, matches$time)
  # The reference starts these rounds before their players' last matches of the previous week.
  delayed <- c("London Olympics R32 2012-07-27", "London Olympics R16 2012-07-28")
  expect_identical(setdiff(expected, actual), delayed)
})

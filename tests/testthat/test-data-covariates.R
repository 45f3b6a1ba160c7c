test_that("pairs of winner and loser columns become by-side covariates", {
  data <- data.frame(w = "Ana", l = "Bo", loser_age = 30, winner_age = 20, winner_prize = 5)
  matches <- as_matches(data, winner = "w", loser = "l")
  expect_identical(unlist(matches[-(1:3)]), c(second_age = 30, first_age = 20, winner_prize = 5))
})

test_that("a column with a reserved name is renamed", {
  data <- data.frame(
    w = "Ana", l = "Bo", day = 1, time = "15:00", time_original = "x",
    first_age = 1, winner_age = 20, loser_age = 30
  )
  expect_message(
    matches <- as_matches(data, winner = "w", loser = "l", time = "day"),
    class = "skillcast_message_renamed"
  )
  expect_identical(
    as.list(matches[-(2:4)]),
    list(
      time = 1, time_original_1 = "15:00", time_original = "x", first_age_original = 1,
      first_age = 20, second_age = 30
    )
  )
})

test_that("time = NULL makes a table static even if it has a column called time", {
  expect_message(matches <- as_matches(new_small_table(), time = NULL), "time_original")
  expect_named(matches, c("first", "second", "result", "time_original"))
})

test_that("home is 1 for one side, except on neutral ground", {
  matches <- as_matches(new_small_table(), home = "second")
  expect_identical(c(matches$first_home, matches$second_home), c(0, 0, 0, 1, 1, 1))
  for (flags in list(c(FALSE, TRUE, FALSE), c(0, 1, 0), c("no", "Yes", "no"))) {
    matches <- as_matches(new_small_table(away = flags), home = "first", neutral = "away")
    expect_identical(c(matches$first_home, matches$second_home), c(1, 0, 1, 0, 0, 0))
  }
})

test_that("an invalid home or neutral argument raises an error", {
  data <- new_small_table(away = c(TRUE, NA, FALSE))
  expect_row_error(as_matches(data, home = "first", neutral = "away"), "column", 2)
  expect_error(as_matches(data, neutral = "away"), "home", class = "skillcast_error_argument")
  expect_error(as_matches(data, home = "away"), "home", class = "skillcast_error_argument")
  expect_error(as_matches(data, winner = "first", loser = "second", home = "first"), "winner_home")
})

test_that("an unnamed time column raises an error, and time = NULL gives a static table", {
  undated <- new_small_table(time = NULL)
  tables_with_times <- list(
    cbind(undated, Time = 1:3), cbind(undated, seen = Sys.Date()),
    cbind(undated, seen = "15/01/2018")
  )
  for (data in tables_with_times) {
    expect_error(as_matches(data), "time = NULL", class = "skillcast_error_time")
    expect_error(check_matches(data, NULL), class = "skillcast_error_time")
    static <- as_matches(data, time = NULL)
    expect_false("time" %in% names(static))
    expect_identical(as_matches(static), static)
    expect_identical(check_matches(static, NULL), static)
  }
  expect_named(as_matches(undated), c("first", "second", "result"))
})

test_that("a kick-off time or a finishing time is not the date", {
  day <- as.Date("2024-03-02")
  data <- data.frame(date = day, time = "15:00", winner = "Ana", loser = "Bo")
  expect_identical(muffle_messages(as_matches(data))$time, day)
  for (time in list(1500, "3pm", 19.45)) {
    expect_identical(muffle_messages(as_matches(replace(data, "time", time)))$time, day)
  }
  expect_identical(muffle_messages(as_matches(replace(data, "time", "2024-03-03")))$time, day + 1)
  sprint <- data.frame(Time = c(11, 12), Runner = c("Ana", "Bo"), Race = "Dash")
  expect_named(
    muffle_messages(as_scores(sprint, score = "Time")), c("competitor", "event", "score")
  )
  laps <- data.frame(date = day, time = c(61, 62), runner = c("Ana", "Bo"), race = "Mile")
  expect_identical(muffle_messages(as_scores(laps, score = "time"))$time, rep(day, 2))
})

test_that("dates with the month in words are inferred, and records of wins and losses are not", {
  undated <- new_small_table(time = NULL)
  for (day in c("15 Jan 2018", "January 15, 2018", "2018-Jan-15")) {
    expect_equal(
      muffle_messages(as_matches(cbind(undated, Played = day)))$time[1], as.Date("2018-01-15")
    )
  }
  expect_false("time" %in% names(as_matches(cbind(undated, record = "10-2-1"))))
})

test_that("days and months with no year never become numbers", {
  for (days in list(c(13.1, 27.1, 2.2), c("13.1.", "27.1.", "2.2."), c("13 Jan", "1/27", "2/2"))) {
    for (column_name in c("time", "Date", "Datum")) {
      data <- new_small_table(time = NULL)
      data[[column_name]] <- days
      expect_error(as_matches(data, time = column_name), "no year", class = "skillcast_error_time")
    }
  }
  autumn <- data.frame(winner = "Ana", loser = "Bo", Datum = c(22.9, 29.9, 6.1, 13.1, 20.1, 3.11))
  expect_error(as_matches(autumn, time = "Datum"), "no year", class = "skillcast_error_time")
  months <- as_matches(new_small_table(time = c("1/13", "2/13", "3/13")), time_format = "%m/%y")
  expect_equal(months$time[3], as.Date("2013-03-01"))
  results <- read_temp_file(c("date,name,event,score", "6.1,Ana,a,1", "13.10,Ana,b,2"))
  expect_identical(results$date, c("6.1", "13.10"))
  expect_error(muffle_messages(as_scores(results)), "no year", class = "skillcast_error_time")
})

test_that("rounds such as 1.2 stay numbers", {
  for (rounds in list(c(1.1, 1.2, 2.1), c(2.1, 1.2, 1.1), c(1.1, 2.2, 1.1), c(0.5, 13.1, 2.2))) {
    expect_identical(as_matches(new_small_table(time = rounds))$time, rounds)
  }
})

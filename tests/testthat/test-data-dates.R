parse_time_column <- function(x, format = NULL) as_time(x, "when", NULL, format)

test_that("a season of dates is parsed in each common format", {
  withr::local_locale(c(LC_TIME = "C"))
  season <- as.Date("2010-08-14") + 7 * 0:40
  formats <- c(
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%y",
    "%d-%b-%y", "%d %B %Y", "%B %d, %Y", "%A, %B %d, %Y", "%Y-%m-%d 00:00:00"
  )
  for (format in formats) {
    expect_identical(parse_time_column(format(season, format)), season, info = format)
  }
})

test_that("times of day are kept", {
  expected <- as.POSIXct("2018-01-15 15:30", tz = "UTC")
  timestamps <- c(
    "2018-01-15T15:30:00Z", "2018-01-15 17:30:00+02:00", "15.01.2018 15:30", "1/15/2018 3:30 PM"
  )
  for (text in timestamps) expect_equal(parse_time_column(text), expected, info = text)
})

test_that("dates that parse in two orders need time_format", {
  text <- c("01/02/2024", "03/04/2024")
  expect_error(parse_time_column(text), "time_format", class = "skillcast_error_time_format")
  expect_error(parse_time_column(c("18-01-15", "18-01-22")), class = "skillcast_error_time_format")
  expect_identical(parse_time_column(text, "dmy"), as.Date(c("2024-02-01", "2024-04-03")))
  expect_identical(parse_time_column(text, "%m/%d/%Y"), as.Date(c("2024-01-02", "2024-03-04")))
  expect_identical(parse_time_column("02/02/2024"), as.Date("2024-02-02"))
})

test_that("one date order applies to the whole column", {
  expect_identical(
    parse_time_column(c("01/02/2024", "13/02/24")), as.Date(c("2024-02-01", "2024-02-13"))
  )
  expect_row_error(parse_time_column(c("13/02/2024", "14/02/2024", "02/15/2024")), "time", 3)
})

test_that("text that is not a date raises an error with its rows, and is not interpolated", {
  expect_row_error(parse_time_column(c("2018-01-15", "2018-02-30")), "time", 2)
  expect_row_error(parse_time_column(c("2018-01-15", "15/01/2018"), "%Y-%m-%d"), "time", 2)
  for (text in c("Jan 2018", "2017/18", "2010-11", "Round 12")) {
    expect_row_error(parse_time_column(text), "time", 1)
  }
  expect_error(parse_time_column("{soon}"), "{soon}", fixed = TRUE)
})

test_that("a two-digit year is not parsed as a future date", {
  expect_row_error(parse_time_column(c("30/07/66", "21/06/70")), "time", 1)
})

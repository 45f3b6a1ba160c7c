convert_times <- function(x, format = NULL) as_time(x, "when", NULL, format)

test_that("dates, date-times and numbers keep their kind", {
  expect_identical(convert_times(data.table::as.IDate("2018-01-15")), as.Date("2018-01-15"))
  noon <- as.POSIXct("2018-01-15 12:00", tz = "Asia/Tokyo")
  expect_equal(convert_times(as.POSIXlt(noon)), noon)
  expect_identical(convert_times(c(3L, 1L)), c(3, 1))
  expect_identical(convert_times(c("10", " 2.5")), c(10, 2.5))
  expect_identical(convert_times(factor(c(2019, 2018))), c(2019, 2018))
  expect_identical(convert_times(numeric()), numeric())
})

test_that("large plain numbers stay numbers", {
  for (x in list(1.5e9 + 86400 * 0:50, 1.5e12 + 1e7 * 0:50, 1:300000 + 0, 2e7 + 1:5000)) {
    expect_identical(convert_times(x), x)
  }
})

test_that("numbers that encode dates are dates", {
  new_year <- as.Date(c("2017-12-31", "2018-01-01"))
  expect_identical(convert_times(c(20171231L, 20180101L)), new_year)
  expect_identical(convert_times(c("20171231", "20180101")), new_year)
  expect_identical(convert_times(c(31122017, 1012018), "%d%m%Y"), new_year)
  expect_equal(convert_times(201801151230), as.POSIXct("2018-01-15 12:30", tz = "UTC"))
})

test_that("invalid or ambiguous numeric dates raise an error", {
  expect_row_error(convert_times(c(20180115, 20180230, 20180301, 0)), "time", c(2, 4))
  expect_error(
    convert_times(c(31122017, 1012018)), "time_format", class = "skillcast_error_time_format"
  )
  expect_error(
    convert_times(c(201712, 201801)), "time_format", class = "skillcast_error_time_format"
  )
})

test_that("missing times raise an error that lists their rows", {
  expect_row_error(convert_times(c(1, NA, Inf)), "time", 2:3)
  expect_row_error(convert_times(as.Date(c(NA, "2018-01-15"))), "time", 1)
  expect_row_error(convert_times(c("2018-01-15", "", NA)), "time", 2:3)
  expect_row_error(convert_times(NA), "time", 1)
  expect_error(convert_times(list(1)), class = "skillcast_error_time")
  expect_error(convert_times(TRUE), class = "skillcast_error_time")
})

read_column <- function(cells, column_name = "x", ..., delimiter = ";") {
  lines <- paste0(c(column_name, cells), delimiter, c("y", paste0("p", seq_along(cells))))
  read_temp_file(lines, ...)[[1]]
}

test_that("ids and names are preserved as text", {
  text_columns <- list(
    c("007", "7"), c("NA", "Bo"), c("12E3", "14"), c("12345678901234567890", "1"), c("T", "F"),
    c("10-2-11", "9-1-12"), c("1-0", "0-1"), c("=1+1", "2"), "NA"
  )
  for (cells in text_columns) expect_identical(read_column(cells), cells)
  expect_identical(read_column(c("1.10", "1.1"), text = "x"), c("1.10", "1.1"))
  expect_error(read_column("1", text = "z"), class = "skillcast_error_column")
})

test_that("numbers and logicals are parsed in common formats", {
  expect_identical(read_column(c("1", "NA", "", "#N/A", "-2", "3.0")), c(1L, NA, NA, NA, -2L, 3L))
  expect_identical(read_column(c("True", "FALSE", "")), c(TRUE, FALSE, NA))
  for (cell in c("1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1.2345E+03")) {
    expect_identical(read_column(c(cell, "\u22122")), c(1234.5, -2), info = cell)
  }
})

test_that("an ambiguous decimal mark needs another column or the decimal argument", {
  for (cell in c("1,234", "1.234")) {
    expect_error(read_column(cell), "decimal =", class = "skillcast_error_decimal")
  }
  expect_identical(read_column("1,234", decimal = ","), 1.234)
  expect_identical(read_column("1,234", decimal = "."), 1234L)
  expect_identical(read_column("1.234", delimiter = ","), 1.234)
  expect_identical(read_temp_file(c("a;b", "1.234;0,5"))$a, 1234L)
})

test_that("dates are parsed in common formats, and as numbers in a date column", {
  days <- as.Date(c("2018-01-15", "2018-02-03"))
  formatted_dates <- list(
    c("15/01/2018", "03/02/2018"), c("1/15/2018", "2/3/2018"), c("15.01.18", "03.02.18"),
    c("15 Jan 2018", "3 Feb 2018"), c("January 15, 2018", "February 3, 2018")
  )
  for (cells in formatted_dates[-3]) expect_identical(read_column(cells), days)
  expect_identical(read_column(formatted_dates[[3]], time_format = "dmy"), days)
  expect_identical(read_column(c("20180115", "20180203"), "Date"), days)
  expect_identical(read_column(c("43115", "43134"), "match_date"), days)
  expect_identical(read_column(c("43115", "20180203"), "crowd"), c(43115L, 20180203L))
  expect_equal(read_column("2018-01-15 15:30"), as.POSIXct("2018-01-15 15:30", "UTC"))
})

test_that("a column with one invalid date stays text, for the converter to report", {
  lines <- replace(league_lines, 3, sub("03-16", "02-30", league_lines[3]))
  expect_row_error(read_temp_matches(lines), "time", 2)
})

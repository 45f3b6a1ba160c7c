test_that("files with differing columns and conventions are joined", {
  old_path <- write_temp_file(c("date,id,n,odds", "2024-03-02,7,1,1.5"))
  new_path <- write_temp_file(c("id;date;n;note;odds", "007;03.04.2024;2,5;wet;"))
  expected <- data.frame(
    date = as.Date(c("2024-03-02", "2024-04-03")), id = c("7", "007"), n = c(1, 2.5),
    odds = c(1.5, NA), note = c(NA, "wet")
  )
  expect_identical(read_results(c(old_path, new_path), time_format = "dmy"), expected)
  expect_error(
    read_results(c(old_path, new_path)), basename(new_path), class = "skillcast_error_time_format"
  )
  timed_path <- write_temp_file(c("date,id", "2024-03-09 12:00,8"))
  expect_equal(
    read_results(c(old_path, timed_path))$date,
    as.POSIXct(c("2024-03-02 00:00", "2024-03-09 12:00"), "UTC")
  )
})

test_that("invalid paths and arguments raise errors", {
  path <- write_temp_file(league_lines)
  expect_error(read_results("{absent}.csv"), "{absent}", fixed = TRUE)
  expect_error(read_results(tempdir()), class = "skillcast_error_file")
  invalid_arguments <- list(
    list(sep = ";"), list(sheet = 1), list(skip = -1), list(decimal = ";"), list(text = 1),
    list(delimiter = "::"), list(encoding = NA), list(time_format = "day")
  )
  for (arguments in invalid_arguments) {
    expect_error(do.call(read_results, c(path, arguments)), class = "skillcast_error_argument")
  }
  expect_error(read_results(c(path, path)), "twice")
  error <- expect_error(read_results(write_temp_file("a,b")))
  expect_identical(error$call[[1]], quote(read_results))
})

test_that("random tables round-trip through write.csv() and write.csv2()", {
  withr::local_seed(1)
  words <- c("a,b", "c;d", "\"x\"", "y \"z\"", "NA", "007", "\u00e9", "{x}", "<b>", "=1", "|")
  for (i in 1:30) {
    size <- sample(2:40, 1)
    table <- data.frame(
      date = as.Date("2020-01-01") + sample(900, size),
      first = c("Bo", sample(words, size - 1, TRUE)),
      score = c(0.25, round(stats::rnorm(size - 1), 2)), round = sample(c(1:9, NA), size, TRUE)
    )
    table$round[1] <- 1L
    path <- withr::local_tempfile()
    write <- sample(c(utils::write.csv, utils::write.csv2), 1)[[1]]
    write(table, path, row.names = FALSE, na = sample(c("", "NA"), 1), fileEncoding = "UTF-8")
    expect_identical(read_results(path), table)
  }
})

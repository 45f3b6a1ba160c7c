test_that("a workbook returns the same table as its text file", {
  expect_identical(read_results(write_temp_workbook(league_table)), league_table)
  offset <- write_temp_workbook(league_table, startRow = 3, startCol = 2)
  expect_identical(read_results(offset), league_table)
  expect_identical(read_results(offset, skip = 2), league_table)
  as_text <- write_temp_workbook(as.data.frame(lapply(league_table, as.character)))
  expect_identical(read_results(as_text), league_table)
})

test_that("thousands typed as text in a workbook are not parsed as decimals", {
  path <- write_temp_workbook(data.frame(odds = "1,75", crowd = "12.500", share = 3.125))
  expect_error(read_results(path), class = "skillcast_error_decimal")
  expected <- data.frame(odds = 1.75, crowd = 12500L, share = 3.125)
  expect_identical(read_results(path, decimal = ","), expected)
})

test_that("no sheet of results is skipped silently", {
  notes <- data.frame(About = "Spring results")
  expect_identical(
    read_results(write_temp_workbook(list(a = notes, b = league_table))), league_table
  )
  path <- write_temp_workbook(list(a = league_table[1, ], b = league_table[2:3, ]))
  expect_error(read_results(path), "sheet", class = "skillcast_error_sheet")
  expect_identical(read_results(path, sheet = c("a", "b")), league_table)
  expect_identical(nrow(read_results(path, sheet = 2)), 2L)
  expect_error(read_results(path, sheet = 3), class = "skillcast_error_argument")
})

test_that("titles and notes are reported, and an ambiguous header is an error", {
  expect_message(read_temp_file(c("{Spring}", league_lines)), "{Spring}", fixed = TRUE)
  expect_message(read_temp_file(c(league_lines, "The end")), class = "skillcast_message_left_out")
  expect_identical(muffle_messages(read_temp_file(c(league_lines, "-----"))), league_table)
  expect_named(
    muffle_messages(read_temp_file(c("Ladder, May", "winner,loser", "A,B"))), c("winner", "loser")
  )
  expect_identical(nrow(read_temp_file(c(league_lines, "2024-03-30"))), 4L)
  expect_error(read_temp_file(league_lines[-1]), "skip", class = "skillcast_error_header")
  expect_error(read_temp_file(c("Ana,Bo", "Ana,Cy", "Cy,Bo")), class = "skillcast_error_header")
  numbered <- c("1,2", "7,8")
  expect_error(read_temp_file(numbered), class = "skillcast_error_header")
  expect_named(read_temp_file(numbered, skip = 0), c("1", "2"))
})

test_that("unnamed and duplicate columns are kept", {
  lines <- c(",a,a,", "0,x,y,", "1,y,x,")
  expect_message(
    results <- read_temp_file(lines), "second table", class = "skillcast_message_renamed"
  )
  expect_named(results, c("column_1", "a", "a_1"))
})

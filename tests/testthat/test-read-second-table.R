ladder <- c("winner,loser", "Ana,Bo", "Bo,Cy", "Ana,Cy", "Cy,Bo")

test_that("a second table raises an error at its header row", {
  second_tables <- list(
    c("", "Who,Wins", "Ana,2"), c("Standings", "Player,Town", "Ana,York"),
    c("", "Loser,Winner", "Ana,Bo"), c("Bo,Ana", "loser,winner", "Ana,Bo")
  )
  for (second_table in second_tables) {
    expect_row_error(read_temp_file(c(ladder, second_table)), "header", 7)
  }
  expect_row_error(read_temp_file(c(league_lines, "", "Side,Pld,Pts", "Hull,2,3")), "header", 6)
  standings <- c("", "Team,P,W,D,L", paste0(c("Ana", "Bo", "Cy", "Di", "Ed", "Flo"), ",2,1,0,1"))
  expect_row_error(read_temp_file(c(ladder, standings)), "header", 7)
  sheet <- utils::read.csv(text = c(ladder, ",", "Who,Wins", "Ana,2"))
  expect_row_error(read_results(write_temp_workbook(sheet)), "header", 7)
})

test_that("blank rows, new names and repeated headers are not a second table", {
  expect_identical(nrow(read_temp_file(c(ladder, "", "Di,Ed", "", "Flo,Di", "", ladder))), 10L)
  expect_identical(nrow(read_temp_file(c("A,B", "B,A", "", "A,C"), skip = 0)), 2L)
  expect_identical(nrow(read_temp_file(c("place,name", "1,Ana", "2,Bo", "", "DNF,Cy"))), 3L)
  undated <- ",007,M\u00e1laga,,,postponed"
  expect_identical(nrow(read_temp_file(c(league_lines, "", undated))), 4L)
})

test_that("scores and races infer their columns, unless there are two candidates", {
  data <- data.frame(Date = "2024-03-02", Driver = c("Ana", "Bo"), Race = "Coast", Pos = 2:1)
  expect_message(races <- as_races(data), "Driver", class = "skillcast_message_columns")
  expect_named(races, c("time", "competitor", "event", "place"))
  expect_identical(muffle_messages(as_scores(cbind(data, Points = 8:9)))$score, c(8, 9))
  expect_error(as_races(cbind(data, Rank = 1:2)), "place", class = "skillcast_error_column")
})

test_that("tibbles and data.tables are not modified", {
  data <- data.table::data.table(Skater = c("Bo ", "Ana"), Event = "Cup", Score = 1:2, Place = 2:1)
  before <- data.table::copy(data)
  for (convert in c(as_scores, as_races)) {
    expected <- muffle_messages(convert(as.data.frame(data), aliases = c(Ana = "Anna")))
    expect_identical(muffle_messages(convert(data, aliases = c(Ana = "Anna"))), expected)
    tibble <- structure(as.data.frame(data), class = c("tbl_df", "tbl", "data.frame"))
    expect_identical(muffle_messages(convert(tibble, aliases = c(Ana = "Anna"))), expected)
  }
  expect_identical(data, before)
})

test_that("a team column is not used in place of an unrecognised competitor column", {
  frames <- data.frame(Event = "Open", Bowler = c("Ana", "Bo"), Team = "Reds", Score = 1:2)
  expect_skillcast_error(as_scores(frames), "column", "competitor")
})

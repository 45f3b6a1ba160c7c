columns <- c("first_promoted", "second_promoted")

test_that("promoted teams are those that the simulated league promoted, in any order of rows", {
  league <- sim_league[rev(seq_len(nrow(sim_league))), ]
  unmarked <- league[setdiff(names(league), columns)]
  for (season in list("season", 7)) {
    expect_identical(as.list(mark_promoted(unmarked, season))[columns], as.list(league)[columns])
  }
})

test_that("seasons that cannot be determined raise an error", {
  expect_skillcast_error(mark_promoted(sim_league), "argument", "month")
  expect_skillcast_error(mark_promoted(sim_league, 13), "argument", "month")
  expect_skillcast_error(mark_promoted(sim_league, "year"), "column", "year")
  expect_skillcast_error(mark_promoted(head(sim_league), "season"), "argument", "one season")
  league <- sim_league
  league$season[3] <- NA
  expect_skillcast_error(mark_promoted(league, "season"), "column", "row 3")
})

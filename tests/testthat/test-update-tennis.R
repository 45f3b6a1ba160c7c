test_that("a workbook's matches are duplicates despite their dates, but a later rematch is new", {
  write_sackmann(local_cache())
  fitted <- fit(model_elo(20), tennis_matches(2018))
  workbook <- data.frame(
    Date = as.Date(c("2018-01-20", "2018-01-23")), Tournament = c("Northport", "Southport"),
    Surface = "Clay", Round = c("The Final", "1st Round"), Winner = "Ash A.", Loser = "Birch B.",
    W1 = 6, L1 = c(4, 0), W2 = 6, L2 = 3
  )
  unlinked <- as_tennis_matches(workbook)
  expect_row_error(update(fitted, unlinked, overlap = "skip"), "overlap", 1)
  linked <- as_tennis_matches(workbook, aliases = suggest_aliases(unlinked, fitted))
  expect_row_error(update(fitted, linked), "overlap", 1)
  for (rows in list(1:2, 2)) {
    expect_message(updated <- update(fitted, linked[rows, ], overlap = "skip"), "1 row and 0 new")
    expect_identical(updated$data$time, as.Date(c("2018-01-21", "2018-01-23")))
  }
  expect_message(update(updated, linked, overlap = "skip"), "Added 0 rows")
})

test_that("real weekly workbooks add each match once", {
  skip_if_not_installed("readxl")
  find_real_data("tennis_atp", paste0("atp_matches_", 2017:2018, ".csv"))
  workbook <- read_results(find_real_data("tennis-data", "2018.xlsx"))
  atp <- tennis_matches(2017:2018)
  atp <- atp[atp$level == "tour", ]
  # No tournament spans these Sundays in either source.
  fitted <- fit(model_elo(20), atp[atp$time <= "2018-07-15", ])
  for (sunday in c("2018-07-22", "2018-07-29")) {
    rows_to_date <- workbook[workbook$Date <= sunday, ]
    aliases <- suggest_aliases(as_tennis_matches(rows_to_date), fitted)
    expect_identical(aliases$to[aliases$from == "Del Potro J.M."], "Juan Martin del Potro")
    fitted <- muffle_messages(
      update(fitted, as_tennis_matches(rows_to_date, aliases = aliases), overlap = "skip")
    )
    expect_identical(nrow(fitted$data), sum(atp$time <= sunday))
  }
})

test_that("a real tournament that is dated a year early is not counted again", {
  skip_if_not_installed("readxl")
  find_real_data("tennis_atp", "atp_matches_2013.csv")
  fitted <- muffle_messages(fit(model_elo(20), tennis_matches(2013)))
  season <- as_tennis_matches(read_results(find_real_data("tennis-data", "2013.xlsx")))
  season <- as_matches(season, aliases = suggest_aliases(season, fitted))
  expect_message(update(fitted, season, overlap = "skip"), "Added 0 rows")
})

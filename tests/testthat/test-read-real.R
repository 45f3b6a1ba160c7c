# The counts and dates are of the files' own lines and cells. Formula 1 has 1,022 non-starters.
real_files <- utils::read.table(header = TRUE, text = "
  file                                      rows  played from       to
  football-leagues/conference-2016-2017.csv 552   552    2016-08-06 2017-04-29
  football-leagues/premier-1993-1994.csv    462   462    1993-08-14 1994-05-08
  football-leagues/premier-2002-2003.csv    380   380    2002-08-17 2003-05-11
  football-leagues/premier-2004-2005.csv    380   380    2004-08-14 2005-05-15
  football-leagues/premier-2015-2016.csv    380   380    2015-08-08 2016-05-17
  football-leagues/premier-2016-2017.csv    380   380    2016-08-13 2017-05-21
  football-leagues/premier-2017-2018.csv    380   380    2017-08-11 2018-05-13
  football-international/results.csv        42229 42229  1872-11-30 2018-12-31
  chess/games.csv                           4624  4624   2015-01-10 2020-02-21
  nba/games.csv                             63157 63157  1946-11-01 2015-06-16
  f1/results.csv                            16273 15251  1980-01-13 2018-11-25
  tennis-data/2012.xls                      2607  2591   2012-01-01 2012-11-12
  tennis-data/2013.xlsx                     2631  2614   2012-10-01 2013-11-11
  tennis-data/2016.xlsx                     2626  2609   2016-01-04 2016-11-20
  tennis-data/2017.xlsx                     2633  2619   2017-01-01 2017-11-19
  tennis-data/2018.xlsx                     2637  2623   2017-12-31 2018-11-18
")

real_leaders <- c(
  "premier-1993-1994.csv" = "Man United", "premier-2004-2005.csv" = "Chelsea",
  "premier-2017-2018.csv" = "Man City"
)

for (case in split(real_files, real_files$file)) {
  test_that(paste(case$file, "is read, converted, fitted and ranked in four calls"), {
    path <- find_real_data(case$file)
    if (dirname(case$file) == "tennis-data") skip_if_not_installed("readxl")
    convert <- switch(dirname(case$file),
      "tennis-data" = as_tennis_matches,
      f1 = as_races,
      nba = function(results) as_matches(results, home = "first"),
      as_matches
    )
    # Learning the hyperparameters of decades of results is too slow for a test.
    kernel <- kernel_matern32(sd = 1, lengthscale = 2000)
    model <- if (case$rows > 1e4) model_gp(kernel) else model_gp()
    muffle_messages({
      results <- read_results(path)
      data <- convert(results)
      fitted <- fit(model, data)
      ranking <- rank_competitors(fitted)
    })
    expect_identical(c(nrow(results), nrow(data)), c(case$rows, case$played))
    expect_identical(range(data$time), as.Date(c(case$from, case$to)))
    expect_identical("first_home" %in% names(data), grepl("football|nba", case$file))
    expect_true(nrow(ranking) >= 20 && all(is.finite(ranking$rating)))
    leader <- real_leaders[basename(path)]
    if (!is.na(leader)) expect_identical(ranking$competitor[1], unname(leader))
  })
}

test_that("seasons with differing columns are read together", {
  leagues <- real_files[startsWith(real_files$file, "football-leagues"), ]
  results <- muffle_messages(read_results(find_real_data(leagues$file)))
  expect_identical(nrow(muffle_messages(as_matches(results))), sum(leagues$rows))
  expect_true("S Dr\u00f6ge" %in% results$Referee)
})

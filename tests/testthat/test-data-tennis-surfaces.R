test_that("carpet, and hard courts at indoor events, are indoor_hard", {
  matches <- load_rows(
    surface = c("Carpet", "Hard", "Hard", "Hard", "Clay", "Grass", ""),
    tourney_name = c("Northport", "Basel", "Northport Indoor", "Northport", "Lyon", "Halle", "Rye")
  )
  expect_identical(matches$surface, c(rep("indoor_hard", 3), "hard", "clay", "grass", "hard"))
  expect_identical(matches$surface_known, c(rep(TRUE, 6), FALSE))
})

test_that("the indoor flag depends on the season and the tour", {
  expect_identical(classify_surfaces("hard", "Tokyo", 2018, "atp"), "indoor_hard")
  expect_identical(classify_surfaces("hard", "Tokyo", 2017, "atp"), "hard")
  expect_identical(classify_surfaces("hard", "Stockholm", 2005, "wta"), "hard")
})

test_that("surfaces are those of the reference seasons", {
  reference <- utils::read.csv(find_real_data("paper_matches.csv"))
  matches <- load_real_tennis(2016:2018)
  list_events <- function(x) unique(paste(x$season, x$tournament, x$surface))
  expect_setequal(
    list_events(matches[matches$level == "tour", ]),
    list_events(reference[reference$season >= 2016, ])
  )
})

test_that("the WTA's indoor events are known by the names in its files", {
  events <- c(
    "Shenzhen Finals", "Fort Worth Finals", "Riyadh Finals", "WTA Championships", "Cluj Napoca",
    "Cluj-Napoca 2"
  )
  surfaces <- classify_surfaces(rep("hard", 7), c(events, "Shenzhen"), 2021, "wta")
  expect_identical(surfaces, c(rep("indoor_hard", 6), "hard"))
  expect_identical(classify_surfaces("hard", "WTA Championships", 2009, "wta"), "hard")
})

test_that("a column indoor overrides the list of events, unless it is blank", {
  matches <- load_rows(
    tourney_name = c("Northport", "Basel", "Basel", "Northport"), indoor = c("I", "O", NA, "I"),
    surface = c("Hard", "Hard", "Hard", "Clay")
  )
  expect_identical(matches$surface, c("indoor_hard", "hard", "indoor_hard", "clay"))
  expect_error(load_rows(indoor = "roof"), "indoor", class = "skillcast_error_file")
})

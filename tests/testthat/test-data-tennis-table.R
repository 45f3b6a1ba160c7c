test_that("a table in Sackmann's layout gives what tennis_matches() gives for its files", {
  cache <- local_cache()
  paths <- c(
    write_sackmann(cache, file = "atp_matches_futures_2018.csv", new_sackmann_rows(
      tourney_id = "2018-3", tourney_level = "15", winner_name = "A Ash", score = "6-2 3-6 10-8"
    )),
    write_sackmann(cache, file = "atp_matches_qual_chall_2018.csv", new_sackmann_rows(
      tourney_id = c("2018-1", "2018-2"), tourney_level = c("A", "C"), round = c("Q1", "R32")
    )),
    write_sackmann(cache, new_sackmann_rows(
      tourney_name = "Basel", surface = "Hard", score = c("W/O", "6-1 2-0 RET"), loser_id = 3:4
    ))
  )
  expected <- tennis_matches(2018, levels = c("tour", "challenger", "futures"))
  expect_identical(as_tennis_matches(read_results(paths)), expected)
  tables <- lapply(paths, utils::read.csv, stringsAsFactors = TRUE)
  expect_identical(as_tennis_matches(tables[[3]]), tennis_matches(2018))
  tables <- lapply(paths, utils::read.csv, colClasses = "character")
  expect_identical(as_tennis_matches(do.call(rbind, tables)), expected)
})

test_that("real files give the same matches through both functions", {
  levels <- c("tour", "challenger", "futures")
  for (tour in c("atp", "wta")) {
    years <- if (tour == "atp") 2005:2006 else 2005
    expected <- load_real_tennis(years, tour, levels = levels)
    pattern <- paste0("(", paste(years, collapse = "|"), ")[.]csv$")
    paths <- list.files(find_real_data(paste0("tennis_", tour)), pattern, full.names = TRUE)
    expect_identical(as_tennis_matches(read_results(paths)), expected)
  }
})

test_that("text ids and the column indoor are read", {
  rows <- new_sackmann_rows(
    tourney_level = "250", winner_id = "D875", loser_id = c("S0AG", "A0E2"), surface = "Hard",
    indoor = c("I", "O")
  )
  matches <- as_tennis_matches(rows)
  expect_identical(matches$second, c("Bo Birch (S0AG)", "Bo Birch (A0E2)"))
  expect_identical(matches$first_id, rep("D875", 2))
  expect_identical(matches$surface, c("indoor_hard", "hard"))
  expect_identical(matches, do.call(load_rows, rows))
  expect_identical(as_tennis_matches(new_sackmann_rows(winner_id = 1e5))$first_id, 100000L)
})

test_that("the tour is inferred, and is required only where it matters", {
  convert_rows <- function(..., tour = NULL) {
    as_tennis_matches(new_sackmann_rows(surface = "Hard", ...), tour = tour)
  }
  error_class <- "skillcast_error_argument"
  expect_identical(convert_rows(tourney_name = "Paris", tourney_level = "P")$surface, "indoor_hard")
  expect_identical(convert_rows(tourney_name = "Paris", tourney_level = "A")$surface, "hard")
  expect_identical(convert_rows(tourney_level = "G")$level, "tour")
  expect_error(convert_rows(tourney_level = "25"), "tour", class = error_class)
  expect_identical(convert_rows(tourney_level = "25", tour = "atp")$level, "futures")
  expect_identical(convert_rows(tourney_level = "25", tour = "wta")$level, "challenger")
  expect_error(convert_rows(tourney_level = c("A", "P")), "both", class = error_class)
  expect_error(convert_rows(tour = "itf"), "tour", class = error_class)
})

test_that("optional columns may be absent, and errors name the table's own rows", {
  rows <- new_sackmann_rows(surface = c("Clay", "Clay", "Ice"))[sackmann_required_columns]
  rows[1, ] <- NA
  expect_row_error(as_tennis_matches(rows), "column", 3)
  expect_identical(as_tennis_matches(rows[1:2, ])$first_rank, NA_real_)
  expect_error(as_tennis_matches(rows[1, ]), class = "skillcast_error_empty")
  expect_error(as_tennis_matches(rows[-6]), "round", class = "skillcast_error_column")
})

test_that("aliases, time_format and the case of column names apply to Sackmann's layout", {
  rows <- rlang::set_names(new_sackmann_rows(tourney_date = "01/02/2018"), toupper)
  matches <- as_tennis_matches(rows, time_format = "dmy", aliases = c("Ana Ash" = "Ash A."))
  expect_identical(matches$time, as.Date("2018-02-07"))
  expect_identical(matches$first, "Ash A.")
})

test_that("a tournament that is listed under two ids counts once", {
  rows <- new_sackmann_rows(
    tourney_id = rep(c("2018-1", "2018-2"), each = 3), loser_id = rep(2:4, 2)
  )
  write_sackmann(local_cache(), rows)
  expect_equal(tennis_matches(2018)$second_id, 2:4)
})

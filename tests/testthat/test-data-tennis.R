all_levels <- c("tour", "challenger", "futures")

test_that("a row of the file becomes a match", {
  matches <- load_rows()
  expect_identical(as_matches(matches), matches)
  expect_identical(
    as.list(matches),
    list(
      time = as.Date("2018-01-21"), first = "Ana Ash", second = "Bo Birch", result = 1,
      season = 2018L, tournament = "Northport", round = "F", level = "tour", surface = "clay",
      surface_known = TRUE, best_of = 3L, retired = FALSE, first_games = 12L, second_games = 7L,
      first_serve_points = 60L, second_serve_points = 55L, first_serve_points_won = 41L,
      second_serve_points_won = 29L, first_age = 21.5, second_age = 30.1, first_country = "AAA",
      second_country = "BBB", first_rank = 12, second_rank = 40, first_id = 1L, second_id = 2L
    )
  )
})

test_that("namesakes stay apart, even when they meet", {
  matches <- load_rows(loser_id = 2:3, loser_name = c("Bo Birch", "Ana Ash"))
  expect_identical(matches$first, rep("Ana Ash (1)", 2))
  expect_identical(matches$second, c("Bo Birch", "Ana Ash (3)"))
})

test_that("an id has one spelling, which earlier seasons and lower levels do not change", {
  cache <- local_cache()
  write_spelling <- function(name, file) {
    write_sackmann(cache, new_sackmann_rows(winner_name = name), file)
  }
  write_spelling("Ana B Ash", "atp_matches_2017.csv")
  write_spelling("Ana Ash", "atp_matches_2018.csv")
  write_spelling("A Ash", "atp_matches_futures_2017.csv")
  write_spelling("A Ash", "atp_matches_futures_2018.csv")
  matches <- tennis_matches(c(2018, 2017, 2018), levels = c("futures", "tour"))
  expect_identical(matches$first, rep("Ana Ash", 4))
})

test_that("levels that did not exist are skipped, unless nothing is left", {
  cache <- local_cache()
  for (file in c("atp_matches_1977.csv", "wta_matches_2018.csv", "wta_matches_qual_itf_2018.csv")) {
    write_sackmann(cache, file = file)
  }
  expect_identical(tennis_matches(1977, levels = all_levels)$level, "tour")
  expect_identical(tennis_matches(2018, "wta", all_levels)$level, c("tour", "challenger"))
  expect_error(tennis_matches(1977, levels = "futures"), "1991", class = "skillcast_error_argument")
})

test_that("invalid arguments raise an error that names them", {
  local_cache()
  expect_argument_error <- function(arg, ...) {
    expect_error(tennis_matches(...), arg, class = "skillcast_error_argument")
  }
  for (years in list(1967, 2018.5, NA, "2018", integer())) expect_argument_error("years", years)
  expect_argument_error("tour", 2018, "itf")
  expect_argument_error("levels", 2018, levels = c("tour", "junior"))
  expect_argument_error("levels", 2018, levels = character())
  expect_argument_error("mirror", 2018, mirror = TRUE)
  expect_argument_error("surface", 2018, surface = "clay")
})

test_that("the 2018 tour has the paper's 2,623 matches", {
  expect_identical(sum(load_real_tennis(2018)$level == "tour"), 2623L)
})

test_that("every real row is loaded, or is a walkover, a bye, a self-match or relisted", {
  matches <- load_real_tennis(1968:2018, levels = all_levels)
  pattern <- "_(19[0-9]{2}|200[0-9]|201[0-8])[.]csv$"
  paths <- list.files(find_real_data("tennis_atp"), pattern, full.names = TRUE)
  played_counts <- vapply(paths, function(path) {
    lines <- readLines(path)[-1]
    is_self_match <- grepl("^(?:[^,]*,){7}([0-9]+),(?:[^,]*,){7}\\1,", lines, perl = TRUE)
    sum(!is_self_match & !grepl("W/O|Walkover|, Bye1,|^1970-717,", lines, perl = TRUE))
  }, integer(1))
  expect_identical(nrow(matches), sum(played_counts))
  expect_identical(check_matches(matches, NULL), matches)
  expect_false(is.unsorted(matches$time))
  expect_identical(
    length(unique(c(matches$first, matches$second))),
    length(unique(c(matches$first_id, matches$second_id)))
  )
})

test_that("a real WTA season loads", {
  matches <- load_real_tennis(2005, "wta", levels = c("tour", "challenger"))
  expect_setequal(matches$level, c("tour", "special", "qualifying", "challenger"))
  expect_setequal(matches$surface, c("clay", "grass", "hard", "indoor_hard"))
})

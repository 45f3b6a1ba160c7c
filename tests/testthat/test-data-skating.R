write_skating <- function(directory, lines) {
  path <- file.path(directory, "skate_predict", "scores", "trimmed_female.csv")
  dir.create(dirname(path), recursive = TRUE)
  writeLines(c("name,year,event,score", lines), path)
}

skating_lines <- c('"Ana, ASH",2018,US,150.5', '"Yulia, LIPNITSKAYA",2018,4C,1', "Bo,2018,WR,5530")

test_that("the file comes from a mirror once, and is cleaned on request", {
  local_cache()
  mirror <- withr::local_tempdir()
  write_skating(mirror, skating_lines)
  expect_message(
    scores <- skating_scores("ladies", mirror = mirror),
    class = "skillcast_message_download"
  )
  expect_named(scores, c(names(sim_skating), "qualifying"))
  expect_equal(scores$event, c("2018 US", "2018 4C", "2018 WR"))
  expect_equal(scores$time, as.Date(c("2017-10-24", "2018-02-11", "2018-03-26")))
  expect_equal(scores$competitor[2], "Julia, LIPNITSKAIA")
  expect_equal(scores$score[3], 55.3)

  raw <- expect_silent(skating_scores("ladies", clean = FALSE))
  expect_equal(raw$competitor[2], "Yulia, LIPNITSKAYA")
  expect_equal(raw$score[3], 5530)
})

test_that("a missing or damaged file, and an invalid argument, are errors", {
  write_skating(local_cache(), "Ana,2018,XX,150")
  expect_error(skating_scores("ladies"), class = "skillcast_error_file")
  expect_error(suppressMessages(skating_scores("men")), class = "skillcast_error_download")
  expect_error(skating_scores("pairs"), class = "skillcast_error_argument")
  expect_error(skating_scores(cleen = FALSE), class = "skillcast_error_argument")
})

test_that("cleaning the real files merges four names and repairs one score", {
  changes <- vapply(c("men", "ladies"), function(discipline) {
    clean <- load_real_skating(discipline)
    raw <- load_real_skating(discipline, clean = FALSE)
    expect_equal(anyDuplicated(clean[c("competitor", "event")]), 0)
    merged <- length(unique(raw$competitor)) - length(unique(clean$competitor))
    c(merged, sum(raw$score != clean$score))
  }, numeric(2))
  expect_equal(rowSums(changes), c(4, 1))
})

test_that("the simulated seasons are valid scores", {
  expect_equal(check_scores(sim_skating, NULL), sim_skating)
  expect_match(sim_skating$competitor, "^Skater [0-9]{2}$")
})

test_that("refresh downloads the file again, from the mirror named skating", {
  write_skating(local_cache(), skating_lines[1])
  mirror <- c(skating = withr::local_tempdir())
  write_skating(mirror, skating_lines)
  expect_identical(nrow(skating_scores("ladies", mirror = mirror)), 1L)
  expect_identical(
    nrow(muffle_messages(skating_scores("ladies", mirror = mirror, refresh = TRUE))), 3L
  )
})

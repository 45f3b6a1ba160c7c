# A season with one final in each of `months`, last written on `written_on`.
write_season <- function(directory, season, months, written_on = Sys.Date()) {
  rows <- new_sackmann_rows(
    tourney_id = paste0(season, "-", months), tourney_date = season * 10000 + months * 100 + 1
  )
  path <- write_sackmann(directory, rows, paste0("atp_matches_", season, ".csv"))
  Sys.setFileTime(path, as.POSIXct(paste(written_on, "00:00:01"), "UTC"))
  path
}

# Only ever passed to the mock of `local_download_log()`.
mock_mirror <- "mock://mirror"

test_that("a partial season gains the source's later matches, and its file is not overwritten", {
  # A file fetched during its season, and one fetched afterwards from a commit pinned during it.
  for (season in c(2018, 2024)) {
    written_on <- if (season == 2018) "2018-06-01" else Sys.Date() - 30
    path <- write_season(local_cache(), season, 1:5, written_on)
    original <- readLines(path)
    write_season(local_offline(), season, 1:11)
    expect_identical(nrow(tennis_matches(season, refresh = FALSE)), 5L)
    expect_message(matches <- tennis_matches(season), "later matches.*Sackmann")
    expect_identical(nrow(matches), 11L)
    expect_identical(readLines(path), original)
  }
  log <- local_download_log()
  expect_identical(expect_silent(tennis_matches(2024)), matches)
  expect_null(log$urls)
})

test_that("a complete season never causes a download", {
  cache <- local_cache()
  log <- local_download_log()
  write_season(cache, 2018, 1:5, "2020-01-01")
  write_season(cache, 2024, 1:11, "2025-01-02")
  expect_silent(tennis_matches(c(2018, 2024), mirror = mock_mirror))
  expect_null(log$urls)
  expect_length(list_cache(cache), 2)
})

test_that("offline, a partial season loads with a message and is checked once a day", {
  path <- write_season(local_cache(), 2024, 1:5, "2024-06-01")
  log <- local_download_log()
  load_season <- function() tennis_matches(2024, mirror = mock_mirror)
  expect_message(matches <- load_season(), "2024-05-01", class = "skillcast_message_download")
  expect_identical(nrow(matches), 5L)
  expect_silent(load_season())
  expect_length(log$urls, 2)
  Sys.setFileTime(paste0(path, ".checked"), Sys.time() - 2 * 86400)
  expect_message(load_season(), class = "skillcast_message_download")
  expect_length(log$urls, 4)
})

test_that("a source with nothing later, or a damaged one, changes no match", {
  path <- write_season(local_cache(), 2024, 1:5, "2024-06-01")
  writeLines(gsub("Ana Ash", "Ana Corrected", readLines(path)), path)
  expected <- tennis_matches(2024, refresh = FALSE)
  mirror <- local_offline()
  for (months in list(1:5, 1:3)) {
    source_path <- write_season(mirror, 2024, months)
    expect_identical(muffle_messages(tennis_matches(2024)), expected)
  }
  writeLines("<html></html>", source_path)
  expect_identical(muffle_messages(tennis_matches(2024)), expected)
})

test_that("refresh replaces a partial season and its later copy", {
  cache <- local_cache()
  mirror <- local_offline()
  write_season(cache, 2024, 1:3, "2024-06-01")
  write_season(mirror, 2024, 1:7)
  expect_identical(nrow(muffle_messages(tennis_matches(2024))), 7L)
  write_season(mirror, 2024, 1:5)
  expect_identical(nrow(muffle_messages(tennis_matches(2024))), 7L)
  expect_identical(nrow(muffle_messages(tennis_matches(2024, refresh = TRUE))), 5L)
  expect_identical(list_cache(cache), "tennis_atp/atp_matches_2024.csv")
})

download_2018 <- function(mirror) suppressMessages(tennis_matches(2018, mirror = mirror))

test_that("the cache is SKILLCAST_DATA, or else the user's cache directory", {
  withr::local_envvar(SKILLCAST_DATA = "elsewhere")
  expect_identical(get_cache_directory(), "elsewhere")
  withr::local_envvar(SKILLCAST_DATA = NA)
  expect_identical(get_cache_directory(), tools::R_user_dir("skillcast", "cache"))
})

test_that("without a mirror, ATP files come from a pinned commit of the copy, with credit", {
  local_cache()
  log <- local_download_log()
  expect_message(
    expect_error(tennis_matches(2026, mirror = NULL), class = "skillcast_error_download"),
    "Jeff Sackmann / Tennis Abstract.*BY-NC-SA 4.0"
  )
  expect_identical(log$urls, paste0(
    "https://raw.githubusercontent.com/Kadantte/tennis_atp/",
    "50556f555d80b35cb388fc877b95692bfcb01845/atp_matches_2026.csv"
  ))
})

test_that("without a WTA mirror, the error says how to give one and names no URL", {
  local_cache()
  log <- local_download_log()
  for (mirror in list(NULL, c(atp = tempdir()))) {
    error <- expect_error(
      tennis_matches(2018, "wta", mirror = mirror), "directory",
      class = "skillcast_error_download"
    )
    expect_match(conditionMessage(error), "mirror =\\s+c\\(wta\\s+=")
    expect_match(conditionMessage(error), "skillcast.mirror")
    expect_false(grepl("github|Sackmann", conditionMessage(error)))
  }
  expect_null(log$urls)
})

test_that("a season that the source cannot have is an error before any download", {
  cache <- local_cache()
  log <- local_download_log()
  error_class <- "skillcast_error_download"
  expect_error(tennis_matches(2025:2027, mirror = NULL), "May\\s+2026.*2027", class = error_class)
  expect_error(tennis_matches(c(2018, 2099)), "latest season.*2099", class = error_class)
  expect_null(log$urls)
  write_sackmann(cache, file = "atp_matches_2027.csv")
  expect_identical(tennis_matches(2027, mirror = NULL, refresh = FALSE)$season, 2027L)
})

test_that("each tour has its own mirror, which can be a plain directory", {
  mirror_directory <- file.path(withr::local_tempdir(), "my files 100%25")
  mirrors <- vapply(c(atp = "atp", wta = "wta"), function(tour) {
    file <- paste0(tour, "_matches_2018.csv")
    dirname(write_sackmann(mirror_directory, new_sackmann_rows(winner_name = tour), file))
  }, character(1))
  for (tour in names(mirrors)) {
    for (mirror in list(mirrors, as.list(mirrors), mirrors[[tour]])) {
      local_cache()
      expect_identical(muffle_messages(tennis_matches(2018, tour, mirror = mirror))$first, tour)
    }
    local_cache()
    withr::local_options(skillcast.mirror = mirrors)
    expect_identical(muffle_messages(tennis_matches(2018, tour))$first, tour)
  }
})

test_that("an invalid mirror or refresh is an error even when the cache is full", {
  write_sackmann(local_cache())
  invalid <- list(
    c("a", "b"), c(itf = "a"), c(atp = "a", "b"), c(atp = "a", atp = "b"), NA, "", sum
  )
  for (mirror in invalid) {
    expect_error(tennis_matches(2018, mirror = mirror), class = "skillcast_error_argument")
  }
  expect_error(tennis_matches(2018, refresh = "yes"), class = "skillcast_error_argument")
})

test_that("refresh overwrites a cached file, and a failed refresh keeps it", {
  cache <- local_cache()
  mirror <- local_offline()
  write_sackmann(cache)
  error_class <- "skillcast_error_download"
  expect_error(muffle_messages(tennis_matches(2018, refresh = TRUE)), class = error_class)
  writeLines("<html></html>", write_sackmann(mirror))
  expect_error(muffle_messages(tennis_matches(2018, refresh = TRUE)), class = error_class)
  write_sackmann(mirror, new_sackmann_rows(winner_name = "Cy Cedar"))
  expect_identical(tennis_matches(2018)$first, "Ana Ash")
  expect_identical(muffle_messages(tennis_matches(2018, refresh = TRUE))$first, "Cy Cedar")
  expect_identical(list_cache(cache), "tennis_atp/atp_matches_2018.csv")
})

test_that("clear_cache() deletes only the files that the package downloads", {
  cache <- local_cache()
  atp_files <- paste0("tennis_atp/atp_matches_", c(
    "2018.csv", "futures_2018.csv", "2025.csv.update", "2025.csv.checked", "2018.csv1a2b.part"
  ))
  other_files <- c(
    "tennis_wta/wta_matches_qual_itf_2005.csv", "skate_predict/scores/trimmed_male.csv"
  )
  user_files <- c(
    "atp_matches_2018.csv", "tennis-data/2018.xlsx", "skate_predict/scores/notes.csv",
    paste0("tennis_atp/", c(
      "atp_players.csv", "atp_matches_doubles_2018.csv", "atp_matches_2018.csv.bak", "notes.part",
      "atp_matches_2017.csv/notes.txt"
    ))
  )
  for (path in file.path(cache, c(atp_files, other_files, user_files))) {
    dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
    file.create(path)
  }
  expect_error(clear_cache("tennis-data"), class = "skillcast_error_argument")
  expect_message(deleted <- clear_cache("atp"), "5 files", class = "skillcast_message_cache")
  expect_setequal(deleted, file.path(cache, atp_files))
  muffle_messages(clear_cache())
  expect_setequal(list_cache(cache), user_files)
  expect_identical(muffle_messages(clear_cache()), character())
})

test_that("only missing files are downloaded, unchanged, with licence and credit", {
  cache <- local_cache()
  mirror <- local_offline()
  write_sackmann(cache, file = "atp_matches_2017.csv")
  original <- write_sackmann(mirror)
  expect_message(
    matches <- tennis_matches(2017:2018), "1 file.*Sackmann.*BY-NC-SA",
    class = "skillcast_message_download"
  )
  expect_identical(sort(matches$season), 2017:2018)
  expect_identical(list_cache(cache), paste0("tennis_atp/atp_matches_", 2017:2018, ".csv"))
  expect_identical(readLines(file.path(cache, list_cache(cache)[2])), readLines(original))
  expect_silent(tennis_matches(2017:2018))
})

test_that("a mirror can be the URL of one repository", {
  local_cache()
  repository <- normalizePath(dirname(write_sackmann(withr::local_tempdir())), "/")
  expect_identical(download_2018(paste0("file://", repository, "/"))$first, "Ana Ash")
})

test_that("the offline error names the files and the directory, and earlier downloads are kept", {
  cache <- local_cache()
  write_sackmann(local_offline())
  error <- expect_error(
    suppressMessages(tennis_matches(2016:2018)), "atp_matches_2016.csv",
    class = "skillcast_error_download"
  )
  expect_match(conditionMessage(error), basename(cache), fixed = TRUE)
  expect_identical(error$files, paste0("atp_matches_", 2017:2016, ".csv"))
  expect_identical(list_cache(cache), "tennis_atp/atp_matches_2018.csv")
})

test_that("an HTML or truncated download raises skillcast_error_download and is not cached", {
  cache <- local_cache()
  mirror <- local_offline()
  path <- write_sackmann(mirror, new_sackmann_rows(round = c("QF", "SF", "F")))
  lines <- readLines(path)
  bodies <- list(
    "<html><body>Please {sign} in</body></html>", character(), lines[1],
    c(lines[1:3], substr(lines[4], 1, 60))
  )
  for (body in bodies) {
    writeLines(body, path)
    expect_error(download_2018(mirror), class = "skillcast_error_download")
    expect_identical(list_cache(cache), character())
  }
})

test_that("a cache that cannot be written to is reported", {
  mirror <- local_offline()
  regular_file <- write_sackmann(mirror)
  withr::local_envvar(SKILLCAST_DATA = regular_file)
  expect_error(download_2018(mirror), "SKILLCAST_DATA", class = "skillcast_error_download")
})

test_that("over HTTP, only a complete response is cached", {
  skip_if_not_installed("webfakes")
  cache <- local_cache()
  withr::local_envvar(no_proxy = "127.0.0.1")
  path <- write_sackmann(withr::local_tempdir())
  app <- webfakes::new_app()
  app$locals$body <- readBin(path, "raw", file.size(path))
  app$get("/:kind/tennis_atp/atp_matches_2018.csv", function(req, res) {
    body <- req$app$locals$body
    # The dropped connection leaves complete rows, so only Content-Length reveals the truncation.
    if (req$params$kind == "dropped") res$set_header("Content-Length", length(body) + 100)
    if (req$params$kind == "gone") res$set_status(404)
    res$send(body)
  })
  # The default startup timeout of five seconds is too short under load.
  server <- webfakes::local_app_process(app, process_timeout = 60000)

  error_class <- "skillcast_error_download"
  expect_error(download_2018(server$url("/dropped")), "length|partial", class = error_class)
  expect_error(download_2018(server$url("/gone")), "404", class = error_class)
  expect_identical(list_cache(cache), character())
  expect_identical(download_2018(server$url("/whole"))$first, "Ana Ash")
})

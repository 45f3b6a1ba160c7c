# Invented matches in the layout of Sackmann's files. Arguments replace columns.
new_sackmann_rows <- function(...) {
  columns <- list(
    tourney_id = "2018-1", tourney_name = "Northport", surface = "Clay", tourney_level = "A",
    tourney_date = 20180115L,
    winner_id = 1L, winner_name = "Ana Ash", winner_ioc = "AAA", winner_age = 21.5,
    loser_id = 2L, loser_name = "Bo Birch", loser_ioc = "BBB", loser_age = 30.1,
    score = "6-4 6-3", best_of = 3L, round = "F", winner_rank = 12L, loser_rank = 40L,
    w_svpt = 60L, w_1stWon = 30L, w_2ndWon = 11L, l_svpt = 55L, l_1stWon = 20L, l_2ndWon = 9L
  )
  as.data.frame(utils::modifyList(columns, list(...)))
}

write_sackmann <- function(root, rows = new_sackmann_rows(), file = "atp_matches_2018.csv") {
  path <- file.path(root, paste0("tennis_", substr(file, 1, 3)), file)
  dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
  data.table::fwrite(rows, path)
  path
}

# An empty mirror, so that a test that lacks a file fails without reaching the network.
local_offline <- function(envir = parent.frame()) {
  mirror <- withr::local_tempdir(.local_envir = envir)
  withr::local_options(skillcast.mirror = mirror, .local_envir = envir)
  invisible(mirror)
}

local_cache <- function(envir = parent.frame()) {
  local_offline(envir)
  cache <- withr::local_tempdir(.local_envir = envir)
  withr::local_envvar(SKILLCAST_DATA = cache, .local_envir = envir)
  cache
}

# What tennis_matches() makes of one file that holds `new_sackmann_rows(...)`.
load_rows <- function(...) {
  write_sackmann(local_cache(), new_sackmann_rows(...))
  tennis_matches(2018)
}

# The days from a tournament's start to each round.
get_round_days <- function(round, ...) {
  matches <- load_rows(round = round, ...)
  as.double(matches$time - as.Date("2018-01-15"))[match(round, matches$round)]
}

load_real_tennis <- function(years, tour = "atp", ...) {
  files <- paste0(tour, "_matches_", years, ".csv")
  find_real_data(paste0("tennis_", tour), files) # nolint: object_usage_linter.
  local_offline()
  tennis_matches(years, tour, ...)
}

list_cache <- function(cache) list.files(cache, recursive = TRUE, all.files = TRUE)

# Records the URLs that the package requests, and fails each without reaching the network.
local_download_log <- function(envir = parent.frame()) {
  log <- new.env()
  namespace <- asNamespace("skillcast")
  original <- namespace$download_atomically
  replace_binding <- function(value) {
    rlang::env_binding_unlock(namespace, "download_atomically")
    assign("download_atomically", value, envir = namespace)
    rlang::env_binding_lock(namespace, "download_atomically")
  }
  replace_binding(function(location, path, verify) {
    log$urls <- c(log$urls, location)
    stop("offline")
  })
  withr::defer(replace_binding(original), envir)
  log
}

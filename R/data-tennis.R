#' Professional tennis matches
#'
#' Loads the singles results that Jeff Sackmann has collected for the men's (ATP) and women's (WTA)
#' tours, ready for [fit()]. Files are read from a cache directory, and downloaded if it lacks
#' them. For a table that you have read yourself, use [as_tennis_matches()].
#'
#' @section Licence:
#' The data is by Jeff Sackmann / Tennis Abstract (<https://github.com/JeffSackmann>), under the
#' Creative Commons licence BY-NC-SA 4.0: give credit, make no commercial use, and share alike.
#'
#' @section Sources:
#' Sackmann's own repositories are reported to have been withdrawn in 2026.
#'
#' * ATP files come from a fixed commit of a copy, `Kadantte/tennis_atp` on GitHub, which ends in
#'   May 2026. Later results need a `mirror`.
#' * No copy of the WTA files is verified, so they need a `mirror`, or must be in the cache.
#'
#' None of these addresses was tried for this release: downloads were tested only on local
#' directories and a local server.
#'
#' @section The cache:
#' The cache is the directory named by the environment variable `SKILLCAST_DATA`, or else
#' `tools::R_user_dir("skillcast", "cache")`. Sackmann's files are unchanged in its subdirectories
#' `tennis_atp` and `tennis_wta`; to work offline, put them there. Only `refresh = TRUE` overwrites
#' them, and only [clear_cache()] deletes them.
#'
#' A file is a partial season if it was last written during its season, or if it is of 2024 or later
#' and has no tournament from mid-October on. Its source is then checked for later matches: a URL
#' at most once a day, a directory on every call. A copy that has some is saved beside the file,
#' with the suffix `.update`, and is read instead. If the check fails, a message says so and the
#' cached matches are used. A complete season never causes a download.
#'
#' @section Dates:
#' The files give only the day on which a tournament starts, so `time` adds days by round.
#'
#' | Event | R128 | R64 | R32 | R16 | QF | SF | F, bronze |
#' |---|---|---|---|---|---|---|---|
#' | One week | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
#' | Masters or WTA 1000 of seven rounds | 2 | 4 | 6 | 7 | 9 | 11 | 13 |
#' | Grand Slam | 1 | 3 | 5 | 7 | 9 | 11 | 13 |
#'
#' Round robins (RR) are on day 3, the elimination round before them (ER) on day 2, and the
#' qualifying rounds Q1 to Q4 on days -3 to 0. The events of a satellite circuit, which share one
#' date in the files, are a week apart.
#'
#' A match is then delayed, if necessary, to the day after its players' last matches in their
#' previous events, and later rounds are delayed so that none precedes an earlier one. Only the
#' events that are loaded count, so a few dates depend on `years` and `levels`.
#'
#' @section Players:
#' A player is an id, shown by name. An id with several spellings takes the one in the latest
#' season of the highest level loaded. If the matches loaded have several ids with one name, each
#' is shown as `"Name (id)"`, so the bare name never stands for the wrong one. Such labels depend
#' on what is loaded: to compare tables from different calls, use `first_id` and `second_id`.
#'
#' @section Surfaces:
#' `"indoor_hard"` is all carpet, and indoor hard courts. A column `indoor` (`I` or `O`), which some
#' successors of Sackmann's files have, says which those are. Otherwise they are the events in a
#' list that is model-labelled from tournament names. The list covers the main tours and the regular
#' ATP Challengers; other hard courts, Davis Cup included, are `"hard"`.
#'
#' About 3,000 ATP matches, nearly all before 1980, have no surface. They are taken as hard, the
#' most frequent surface, so that a surface model fits; `surface_known` is `FALSE` for them.
#'
#' @param years A numeric vector of seasons, from 1968. ATP Challengers start in 1978 and Futures
#'   in 1991; earlier seasons have only the levels that existed.
#' @param tour A string: `"atp"` or `"wta"`.
#' @param levels A character vector with any of `"tour"` (team events included), `"challenger"`
#'   (with qualifying; for the WTA, qualifying and all ITF events) and `"futures"` (ATP only).
#' @param ... Must be empty.
#' @param mirror `NULL`, or a URL or directory to get files from instead of the default source. It
#'   holds the data set's files, or is a copy of a cache. Give one string, or strings named by data
#'   set (`atp`, `wta`, `skating`), such as `c(atp = "https://example.org/atp", wta = "~/wta")`.
#' @param refresh `NULL`, `TRUE` or `FALSE`. `NULL` checks partial seasons for later matches, and
#'   `FALSE` does not. `TRUE` downloads every requested file again and overwrites the cached one; a
#'   file whose download fails is kept.
#' @returns A table of matches, as from [as_matches()], in order of time and with the winner first.
#'   Walkovers, byes, a tournament's second listing, and rows with one id on both sides are omitted.
#'
#'   * `time`, `first`, `second`, `result` (always 1).
#'   * `season`, `tournament`, `round`, `best_of`.
#'   * `level`: `"tour"`, `"special"` (Davis, Billie Jean King, Laver, ATP and United Cups, and the
#'     Next Gen Finals), `"qualifying"`, `"challenger"` or `"futures"`.
#'   * `surface`: `"clay"`, `"grass"`, `"hard"` or `"indoor_hard"`; and `surface_known`.
#'   * `retired`: whether the match ended early, by retirement, default or abandonment.
#'   * For each side, prefixed `first_` and `second_`: `games` won (a match tiebreak is one game),
#'     `serve_points`, `serve_points_won`, `age` in years, `country`, the official `rank` before
#'     the tournament, and `id`. All but the id are `NA` where the files do not have them, or have
#'     impossible counts of serve points. Ids are integers, or all text if any is, such as `D875`.
#'
#'   A deciding set of `[10-8]` or `10-7` is a match tiebreak. A bare `10-8` is one only in formats
#'   without advantage sets: from 2022, and from 2000 outside the main tours and national cups.
#' @examples
#' \dontrun{
#' atp <- tennis_matches(2016:2018)
#' table(atp$season, atp$surface)
#'
#' wta <- tennis_matches(2018, tour = "wta", mirror = c(wta = "~/tennis_wta"))
#' }
#' @export
tennis_matches <- function(years, tour = "atp", levels = "tour", ...,
                           mirror = getOption("skillcast.mirror"), refresh = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_seasons(years, call)
  check_choice(tour, c("atp", "wta"))
  check_tennis_levels(levels, call)
  if (!is.null(refresh)) check_flag(refresh)

  source <- with_mirror(get_tennis_source(tour), mirror, call)
  files <- list_tennis_files(years, tour, levels, call)
  paths <- fetch_tennis_files(source, files, refresh, call)
  convert_file <- function(path, season, series) {
    convert_sackmann_rows(
      read_cached_file(path, read_tennis_columns, call), season, series, tour, path
    )
  }
  matches <- data.table::rbindlist(Map(convert_file, paths, files$season, files$level))
  if (nrow(matches) == 0) abort("These seasons have no played matches.", "empty", call)
  combine_tennis_matches(matches)
}

#' The steps that depend on all rows: labels, dates and order
#' @param matches A data.table of the results of `convert_sackmann_rows()`, highest series first and
#'   then newest season first. It is changed in place: a copy of all the files is over 100 MB.
#' @noRd
combine_tennis_matches <- function(matches) {
  data.table::set(matches, j = c("first", "second"), value = build_player_labels(matches))
  data.table::set(matches, j = c("retired", "first_games", "second_games"),
    value = read_tennis_scores(matches$score, matches$has_advantage_sets)
  )
  data.table::set(matches, j = "delayed_time", value = shift_overlapping_matches(matches))
  data.table::set(matches, j = c("score", "has_advantage_sets", "start_date", "tournament_id"),
    value = NULL
  )
  # Rounds that are delayed to the same day stay in the order of play.
  data.table::setorderv(matches, c("delayed_time", "time"))
  data.table::set(matches, j = c("time", "result"), value = list(matches$delayed_time, 1))
  new_matches(as.list(matches)[tennis_columns])
}

tennis_columns <- c(
  "time", "first", "second", "result", "season", "tournament", "round", "level", "surface",
  "surface_known", "best_of", "retired",
  paste0(
    c("first_", "second_"),
    rep(c("games", "serve_points", "serve_points_won", "age", "country", "rank", "id"), each = 2)
  )
)

check_seasons <- function(years, call) {
  if (!is.numeric(years) || length(years) == 0 || !all(years %in% tennis_seasons)) {
    abort_argument(years, "one or more whole years, from 1968", "years", call)
  }
}

check_tennis_levels <- function(levels, call) {
  if (!is.character(levels) || length(levels) == 0) {
    abort_argument(levels, "one or more strings", "levels", call)
  }
  for (level in levels) check_choice(level, c("tour", "challenger", "futures"), "levels", call)
}

#' One label for each id, and one id for each label
#'
#' A spelling is taken from the first file that has the id, so that loading earlier seasons or
#' lower levels as well does not change it. Namesakes carry ids, not a count, for that reason.
#' @returns The labels of the first sides, and of the second.
#' @noRd
build_player_labels <- function(matches) {
  ids <- union(unique(matches$first_id), unique(matches$second_id))
  first_row <- match(ids, matches$first_id)
  second_row <- match(ids, matches$second_id)
  is_first_earlier <- is.na(second_row) | (!is.na(first_row) & first_row < second_row)
  labels <- ifelse(is_first_earlier, matches$first[first_row], matches$second[second_row])
  is_namesake <- labels %in% labels[duplicated(labels)]
  labels[is_namesake] <- paste0(labels[is_namesake], " (", ids[is_namesake], ")")
  list(labels[match(matches$first_id, ids)], labels[match(matches$second_id, ids)])
}

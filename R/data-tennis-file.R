# Rows in the layout of Jeff Sackmann's files, from the cache or from a user's table.

sackmann_text <- c(
  "tourney_id", "tourney_name", "tourney_level", "surface", "round", "score",
  "winner_name", "winner_ioc", "loser_name", "loser_ioc"
)
sackmann_numbers <- c(
  "winner_age", "loser_age", "winner_rank", "loser_rank", "best_of",
  "w_svpt", "w_1stWon", "w_2ndWon", "l_svpt", "l_1stWon", "l_2ndWon"
)
sackmann_ids <- c("winner_id", "loser_id")
sackmann_columns <- c("tourney_date", sackmann_text, sackmann_ids, sackmann_numbers)

#' The played matches of `rows`, as input for `combine_tennis_matches()`
#' @param rows A result of `clean_sackmann_columns()`.
#' @param season,series One value, or one per row. `series` is the `levels` of `tennis_matches()`.
#' @param path The file, for messages, or `NULL`.
#' @noRd
convert_sackmann_rows <- function(rows, season, series, tour, path) {
  rows$season <- rep_len(season, length(rows$round))
  rows$level <- classify_match_levels(rows, series)
  rows$start_date <- compute_start_dates(rows)
  rows$time <- rows$start_date + compute_round_offsets(rows, path)
  is_played <- !is_walkover(rows$score) & rows$winner_id != rows$loser_id &
    !is_relisted(rows) & !rows$loser_name %in% find_placeholders(list_distinct(rows$loser_name))
  rows <- lapply(rows, `[`, which(is_played))
  first_serve <- clean_serve_points(rows$w_svpt, rows$w_1stWon + rows$w_2ndWon)
  second_serve <- clean_serve_points(rows$l_svpt, rows$l_1stWon + rows$l_2ndWon)
  list(
    time = rows$time,
    start_date = rows$start_date,
    tournament_id = rows$tourney_id,
    first = rows$winner_name,
    second = rows$loser_name,
    season = rows$season,
    tournament = rows$tourney_name,
    round = rows$round,
    level = rows$level,
    surface = classify_surfaces(rows$surface, rows$tourney_name, rows$season, tour, rows$indoor),
    surface_known = !is.na(rows$surface),
    best_of = as.integer(rows$best_of),
    score = rows$score,
    has_advantage_sets = uses_advantage_sets(rows$season, rows$level, rows$tourney_level),
    first_serve_points = first_serve$played,
    second_serve_points = second_serve$played,
    first_serve_points_won = first_serve$won,
    second_serve_points_won = second_serve$won,
    first_age = rows$winner_age,
    second_age = rows$loser_age,
    first_country = rows$winner_ioc,
    second_country = rows$loser_ioc,
    first_rank = rows$winner_rank,
    second_rank = rows$loser_rank,
    first_id = rows$winner_id,
    second_id = rows$loser_id
  )
}

#' Which rows are in a tournament that repeats an earlier one under another id
#' @noRd
is_relisted <- function(rows) {
  result <- compute_group_ids(
    rows[c("tourney_name", "tourney_date", "round", sackmann_ids, "score")]
  )
  is_copy <- duplicated(result) & !duplicated(compute_group_ids(list(result, rows$tourney_id)))
  tournament <- compute_group_ids(rows["tourney_id"])
  sizes <- tabulate(tournament)
  (sizes >= 3 & tabulate(tournament[is_copy], length(sizes)) >= 0.9 * sizes)[tournament]
}

#' The `sackmann_columns`, typed and checked; an error unless every row of the file is valid
#' @noRd
read_tennis_columns <- function(path) {
  header <- with_warnings_as_errors(readLines(path, n = 1, warn = FALSE))
  has_indoor <- any(grepl("\\bindoor\\b", header, useBytes = TRUE))
  rows <- with_warnings_as_errors(data.table::fread(
    file = path, select = c(sackmann_columns, if (has_indoor) "indoor"), header = TRUE,
    na.strings = c("", "NA"), blank.lines.skip = TRUE, encoding = "UTF-8", integer64 = "double",
    keepLeadingZeros = TRUE, data.table = FALSE, showProgress = FALSE, nThread = 1
  ))
  if (nrow(rows) == 0) abort("The file has no matches.", "empty", call = NULL)
  clean_sackmann_columns(as.list(rows), call = NULL)
}

#' @param rows A list that has `sackmann_columns`, and optionally `indoor`.
#' @noRd
clean_sackmann_columns <- function(rows, call, time_format = NULL) {
  for (name in sackmann_text) rows[[name]] <- as_text_column(rows[[name]], name, call)
  for (name in sackmann_numbers) rows[[name]] <- as_numbers(rows[[name]], name, "column", call)
  rows[sackmann_ids] <- as_player_ids(rows[sackmann_ids], call)
  for (name in c(sackmann_ids, "winner_name", "loser_name")) {
    check_rows(is.na(rows[[name]]), "Column {.val {name}} has blanks.", "competitor", call = call)
  }
  # read.csv() reads a column whose only code is "F" as FALSE.
  for (name in c("round", "tourney_level")) {
    rows[[name]] <- map_distinct(rows[[name]], function(code) sub("^FALSE$", "F", toupper(code)))
  }
  rows$surface <- map_distinct(rows$surface, tolower)
  check_rows(!rows$surface %in% c("clay", "grass", "hard", "carpet", NA),
    "Column {.val surface} has unknown surfaces.", "column",
    call = call
  )
  indoor <- as_indoor_flags(rows[["indoor"]] %||% NA, "indoor", call)
  rows$indoor <- rep_len(indoor, length(rows$round))
  rows$tourney_date <- as_calendar_dates(rows$tourney_date, "tourney_date", call, time_format)
  rows
}

#' Both columns as integers if that changes no id, and otherwise both as text
#' @noRd
as_player_ids <- function(columns, call) {
  if (all(vapply(columns, is.integer, logical(1)))) {
    return(columns)
  }
  columns <- Map(as_text_column, columns, names(columns), list(call))
  ids <- list_distinct(unlist(columns, use.names = FALSE))
  if (identical(as.character(strtoi(ids, 10L)), ids)) lapply(columns, as.integer) else columns
}

as_calendar_dates <- function(x, name, call, time_format = NULL) {
  time <- as_time(x, name, call, time_format)
  time_encoding <- new_time_encoding(time)
  if (!is_calendar(time_encoding)) {
    abort("Column {.val {name}} must hold dates such as 20180115, not other numbers.", "time", call)
  }
  .Date(get_calendar_day(time_encoding, time))
}

#' Counts that would not give a proportion between 0 and 1 are `NA`
#' @noRd
clean_serve_points <- function(played, won) {
  invalid_indexes <- which(played <= 0 | won < 0 | won > played)
  lapply(list(played = played, won = won), function(x) as.integer(replace(x, invalid_indexes, NA)))
}

is_walkover <- function(score) grepl("W/O|walkover", score, ignore.case = TRUE, perl = TRUE)

classify_match_levels <- function(rows, series) {
  level <- rep_len(series, length(rows$round))
  is_special <- map_distinct(rows$tourney_name, function(name) {
    grepl("^(Laver Cup|ATP Cup|United Cup|Next ?Gen)", name, ignore.case = TRUE, perl = TRUE)
  })
  level[series == "tour" & (is_special | rows$tourney_level %in% "D")] <- "special"
  replace(level, rows$round %in% names(qualifying_days), "qualifying")
}

# Whether high or low scores win. It is an attribute of a table of scores, and its absence is an
# error.

has_direction <- function(data) rlang::is_bool(attr(data, "lower_is_better"))

#' 1 if the highest score wins, and -1 if the lowest does
#' @noRd
get_score_direction <- function(data, call = rlang::caller_env()) {
  if (!has_direction(data)) {
    abort(
      c(
        "The table does not say whether high or low scores win.",
        i = "Pass it through {.fn as_scores}, with {.code lower_is_better = TRUE} if low ones do."
      ),
      "direction", call
    )
  }
  if (attr(data, "lower_is_better")) -1 else 1
}

get_common_direction <- function(directions, call) {
  if (any(directions != directions[1])) {
    abort(
      c(
        "Scores where the highest wins cannot be combined with scores where the lowest does.",
        i = "Give {.fn as_scores} the same {.arg lower_is_better} for each table."
      ),
      "direction", call
    )
  }
  directions[1]
}

# Words in the name of a column of scores. The first group with a match decides, so
# `strokes_gained` is "higher".
direction_words <- list(
  higher = c("gained", "bonus", "stableford", "saved", "rating"),
  ambiguous = c(
    "penalty", "penalties", "against", "conceded", "lost", "survival", "survived", "endurance",
    "hold", "hang", "air", "flight", "played", "remaining", "left"
  ),
  higher = c("points", "pts"),
  lower = c(
    "strokes", "putts", "par", "topar", "faults", "place", "placing", "position", "pos", "rank",
    "time", "seconds", "secs", "laptime", "finishtime", "racetime", "chiptime", "guntime", "nettime"
  ),
  ambiguous = c(
    "times", "sec", "ms", "millis", "milliseconds", "minutes", "golf", "handicap",
    "mins", "min", "hours", "duration", "elapsed", "pace", "lap", "split", "finish", "ranking",
    "gross", "net", "nett", "stroke", "shots", "errors", "error", "mistakes", "misses", "fault",
    "guesses", "moves", "attempts", "loss", "rmse", "mae", "latency", "cost", "behind", "gap"
  )
)

#' `"lower"`, `"higher"` or `"ambiguous"`; `NULL` if the column name implies no direction
#' @noRd
classify_score_name <- function(name) {
  spaced <- gsub("([a-z])([A-Z])", "\\1 \\2", name, useBytes = TRUE)
  words <- strsplit(tolower(gsub("[^A-Za-z]+", " ", spaced, useBytes = TRUE)), " ")[[1]]
  words <- c(words, normalise_names(name))
  index <- Position(function(group) any(words %in% group), direction_words)
  if (!is.na(index)) names(direction_words)[index]
}

#' The default of `lower_is_better`
#' @param columns The canonical columns and the covariates.
#' @param source The user's column names.
#' @noRd
infer_lower_is_better <- function(columns, source, call) {
  direction <- classify_score_name(source$value)
  is_lower <- identical(direction, "lower")
  is_golf <- any(normalise_names(c(source$competitor, names(columns))) %in% c("golfer", "par"))
  is_ambiguous <- if (is.null(direction)) is_golf else direction == "ambiguous"
  if (is_ambiguous || is_contrary_to_places(columns, is_lower)) {
    abort(
      c(
        "Either the lowest or the highest value of {.val {source$value}} may be the best.",
        i = "Give {.code lower_is_better = TRUE} for the lowest, or {.code FALSE} for the highest."
      ),
      "direction", call
    )
  }
  if (is_lower) {
    inform("Using {.code lower_is_better = TRUE} for {.val {source$value}}.", "columns")
  }
  is_lower
}

#' Whether a column of places puts the scores of each event in the opposite order
#' @noRd
is_contrary_to_places <- function(columns, lower_is_better) {
  name <- find_named_column(names(columns), performance_column_names$place)
  if (is.null(name) || !is_plain_column(columns[[name]])) {
    return(FALSE)
  }
  place <- map_distinct(columns[[name]], function(x) suppressWarnings(as.double(format_as_text(x))))
  event <- match_values(columns$event, columns$event)
  rows <- order(event, place, na.last = NA)
  is_comparable <- diff(event[rows]) == 0 & diff(place[rows]) > 0
  steps <- diff(columns$score[rows])[is_comparable] * if (lower_is_better) -1 else 1
  sum(steps > 0) > 9 * sum(steps < 0)
}

#' Raise an error if the score column's name, such as strokes or time, implies that lower wins
#' @noRd
check_higher_score_wins <- function(source, call) {
  name <- source[["first_score"]]
  # `full_time_home` is a score at a time, not a duration.
  stem <- sub("(full|half|extra|over|normal|regular)[ _.-]?time", "", name, ignore.case = TRUE)
  if (identical(classify_score_name(stem), "lower")) {
    abort(
      c(
        "The higher score wins a match, but the lower {.val {name}} may be the better.",
        i = "If it is, negate both scores, or give a {.arg result} in their place.",
        i = format_allow_hint("the higher score wins", "winner_score", "matches")
      ),
      "direction", call
    )
  }
}

#' Turn a table of performances into scores
#'
#' Gives any table of judged or measured performances the columns that [fit()] needs: who scored
#' how much, and where. Names, times and other columns are treated as [as_matches()] treats them.
#'
#' A column that you do not name is inferred from its name, in any letter case, and a message
#' reports it: `competitor`, `player`, `athlete`, `name` and the like; `event`, `race`,
#' `competition` or `tournament`; `score`, `points` or `total`; and `time` or `date`.
#'
#' @section Events:
#' An event is one occasion, with one set of conditions and judges. A name that comes back every
#' year would merge them all, so it is an error: give `event = c("year", "event")`. It is recognised
#' by a gap of over 180 days within an event or, without dates, by a `time`, `year` or `season`
#' that shows several years. So is a name that the same competitors return to week after week: give
#' `event = c("date", "event")`.
#'
#' A competitor may have several rows in one event, such as the rounds of a golf tournament. Each
#' counts as a performance. To give each round its own difficulty, add its column to `event`.
#' Rows that repeat the same scores systematically, as a table bound to its copy does, are an error
#' that `duplicates` resolves.
#'
#' @section Direction:
#' Without `lower_is_better`, a table that has a direction keeps it. Otherwise the lowest score wins
#' if the column is named for strokes, faults, places, time or seconds, and a message says so. A
#' name that is ambiguous, such as `minutes` or `penalties`, is an error; so is a golfer's
#' `score`, and a direction that a column of places contradicts. In all other tables the highest
#' score wins.
#'
#' The table [records][skillcast_allow] its direction. One that has lost it, or never had it,
#' raises an error until it is converted with `as_scores()`.
#'
#' @param data A data frame, tibble or data.table with one row per performance. It is not changed.
#' @param ... Must be empty: name every argument after `data`.
#' @param competitor A string: the column of names or ids.
#' @param event A character vector: the column, or columns, that identify an event. Several are
#'   joined by spaces, and also kept as covariates.
#' @param score A string: the column of scores, which must all be finite numbers.
#' @param lower_is_better `TRUE` for strokes, times or faults, and `FALSE` for points. `NULL` infers
#'   it: see Direction.
#' @inheritParams as_matches
#' @returns A data frame of class `skillcast_scores`, with rows in the order of `data`. Its columns
#'   are `time` (if any), `competitor`, `event`, `score` and the covariates.
#' @examples
#' golf <- data.frame(
#'   player = c("Ana", "Bo", "Ana", "Bo"), year = c(2023, 2023, 2024, 2024), course = "Links",
#'   strokes = c(71, 74, 69, 70)
#' )
#' as_scores(golf,
#'   competitor = "player", event = c("year", "course"), score = "strokes", lower_is_better = TRUE
#' )
#' @export
as_scores <- function(data, ..., competitor = NULL, event = NULL, score = NULL, time,
                      time_format = NULL, lower_is_better = NULL, aliases = NULL,
                      duplicates = "error", allow = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_class(data, "data.frame", "a data frame")
  lower_is_better <- lower_is_better %||% attr(data, "lower_is_better")
  if (!is.null(lower_is_better)) check_flag(lower_is_better)
  allow <- resolve_allowed(allow, data, "scores", call)
  if (missing(duplicates)) duplicates <- attr(data, "duplicates") %||% duplicates
  check_duplicates_option(duplicates, call)
  if (!is.null(competitor)) check_string(competitor)
  if (!is.null(score)) check_string(score)
  column_arguments <- list(competitor = competitor, event = event, score = score)
  source <- find_performance_sources(data, column_arguments, time, "scores", call)
  columns <- build_performance_columns(data, source, "scores", time_format, aliases, allow, call)
  scores <- new_scores(columns, lower_is_better %||% infer_lower_is_better(columns, source, call))
  check_plausibility(apply_duplicates_option(scores, duplicates, call), allow, call)
}

as_score <- function(x, arg, call) {
  x <- as_numbers(x, arg, "score", call)
  if (anyNA(x)) {
    check_rows(is.na(x), "Column {.val {arg}} has missing scores.", "score",
      hint = "Fill them in, or drop those rows.", call = call
    )
  }
  x
}

#' Check and clean a data frame that should have the columns of [as_scores()]
#'
#' @param direction `NULL`, or the direction of the fit that these rows will join. A table with no
#'   direction of its own then takes that one.
#' @param like `NULL`, or that fit's table.
#' @noRd
check_scores <- function(data, call, direction = NULL, like = NULL) {
  check_results_table(data, "scores", c("competitor", "event", "score"), call)
  if (is.null(direction) || has_direction(data)) {
    direction <- get_common_direction(c(direction, get_score_direction(data, call)), call)
  }
  columns <- clean_entries(as_columns(data), call)
  columns$score <- as_score(columns[["score"]], "score", call)
  if (!"recurring_event" %in% c(get_allowed(data), get_allowed(like))) {
    check_events_do_not_recur(columns, columns, list(event = "event"), "scores", call)
  }
  scores <- structure(new_scores(columns, direction < 0), duplicates = attr(data, "duplicates"))
  check_training_table(scores, data, call, like)
}

new_scores <- function(columns, lower_is_better) {
  table <- new_table(columns, length(columns[["score"]]), "skillcast_scores")
  attr(table, "lower_is_better") <- lower_is_better
  table
}

#' Data that raises an error unless allowed
#'
#' Some tables are ambiguous, and the usual explanation is that they contain a mistake. Each case
#' below is an error. If the data is as you intend, give its name in the argument `allow` of
#' [as_matches()], [as_scores()] or [as_races()], which also take a table that is already converted.
#'
#' | `allow` | What otherwise raises an error |
#' |---|---|
#' | `"placeholder"` | A name such as `bye`, `TBC`, `?` or `Winner of match 3` |
#' | `"winner_score"` | A `winner` whose score is not higher, as after a shoot-out |
#' | `"side_by_side"` | A second set of the same columns, such as `Winner_1` and `Loser_1` |
#' | `"unplayed"` | Rows without a result that seem to have one in another column |
#' | `"recurring_event"` | One event name for occasions that are weeks or years apart |
#' | `"time_restart"` | Numeric times, such as rounds, that start again each season |
#' | `"time_outlier"` | A few results long after all others, or over a century before them |
#' | `"level_spelling"` | Levels of a model's covariate that differ only in case or spacing |
#' | `"non_starter"` | No error, but the rows are dropped: see [as_races()] |
#'
#' `"time_outlier"` and `"level_spelling"` are checked when a model is fitted, tested or updated, so
#' [diagnose_results()] can list the rows first. A long gap with many results after it is no error.
#' A placeholder name that the fit does not know is an error in a forecast too.
#'
#' @section What a table records:
#' A table records `allow`, `duplicates`, `sep`, `lower_is_better` and its [unplayed_fixtures()].
#' It keeps them through `[`, [subset()], [transform()], [within()] and vctrs' slicing and row
#' binding, and through [merge()], [rbind()] and [cbind()] if it is the first data frame. Other
#' operations give a plain data frame. Then the checks apply again, and scores are an error until
#' [as_scores()] has given them a direction.
#'
#' @examples
#' cup <- data.frame(winner = c("Ana", "Bo"), loser = "Cy", winner_score = 2:1, loser_score = 1)
#' try(as_matches(cup))
#' as_matches(cup, allow = "winner_score")
#' @name skillcast_allow
NULL

allowable_checks <- list(
  matches = c("winner_score", "unplayed"), scores = "recurring_event",
  races = c("recurring_event", "non_starter"),
  all = c("placeholder", "side_by_side", "time_restart", "time_outlier", "level_spelling")
)

get_allowed <- function(data) attr(data, "allow", exact = TRUE)

#' A converter's argument `allow`, with what `data` already records
#' @noRd
resolve_allowed <- function(allow, data, kind, call) {
  if (!is.null(allow) && !is.character(allow)) {
    abort_argument(allow, "`NULL` or a character vector", "allow", call)
  }
  choices <- c(allowable_checks[[kind]], allowable_checks$all)
  for (name in allow) check_choice(name, choices, "allow", call)
  combine_allowed(allow, get_allowed(data))
}

combine_allowed <- function(...) if (length(c(...)) > 0) sort(unique(c(...)))

#' `data`, for a function that reports on a table and must not raise these errors
#' @noRd
skip_plausibility_checks <- function(data) {
  attr(data, "allow") <- unlist(allowable_checks, use.names = FALSE)
  data
}

#' The last sentence of a hint, as a cli template
#' @param condition The case in which the data is valid.
#' @noRd
format_allow_hint <- function(condition, name, kind) {
  sprintf("If %s, give {.fn as_%s} {.code allow = \"%s\"}.", condition, kind, name)
}

#' Record `allow` in a clean table, and run the checks that conversion and fitting share
#' @param like `NULL`, or the table that the rows will join.
#' @param competitors `NULL`, or the table's names, if they are already known.
#' @noRd
check_plausibility <- function(table, allow, call, like = NULL, competitors = NULL) {
  attr(table, "allow") <- allow
  if (!"placeholder" %in% allow) check_no_placeholders(table, competitors, call)
  if (!"time_restart" %in% allow) check_no_time_restart(table, like, call)
  table
}

#' `check_plausibility()`, with the checks that apply only to a table that a model will read
#' @param data The table before it was cleaned.
#' @noRd
check_training_table <- function(table, data, call, like = NULL, competitors = NULL) {
  allow <- combine_allowed(get_allowed(data), get_allowed(like))
  if (is.null(like) && is.null(allow) && !inherits(data, table_classes)) {
    check_time_is_not_duration(table[["time"]], table[["event"]], get_data_kind(table), call)
  }
  if (!"time_outlier" %in% allow) check_no_time_outliers(table, like, call)
  check_plausibility(table, allow, call, like, competitors)
}

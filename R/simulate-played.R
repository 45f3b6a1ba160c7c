#' The matches that a competition has played so far, checked; or `NULL` if there are none
#' @noRd
read_played <- function(fit, played, call) {
  if (!is.null(played)) check_class(played, "data.frame", "a data frame of matches", call = call)
  if (NROW(played) == 0) {
    return(NULL)
  }
  columns <- as_columns(played)
  if (!"first" %in% names(columns) && all(c("winner", "loser") %in% names(columns))) {
    columns[match_sides] <- columns[c("winner", "loser")]
    columns$result <- rep(1, nrow(played))
    is_partner <- grepl("^(winner|loser)_partner", names(columns))
    names(columns)[is_partner] <- rename_by_side(names(columns)[is_partner])
  }
  present_score_columns <- intersect(score_columns, names(columns))
  for (name in present_score_columns) {
    columns[[name]] <- as_numbers(columns[[name]], name, "score", call)
  }
  if (length(present_score_columns) == 2 && is.null(columns[["result"]])) {
    columns$result <- compute_score_result(columns$first_score, columns$second_score)
  }
  check_canonical_columns(columns, c("first", "second", "result"), "played", call,
    hint = "Give {.val winner} and {.val loser}, or convert it with {.fn as_matches}."
  )
  played <- check_fixtures(split_team_names(as_table(columns), fit, match_sides, call), call)
  played$result <- as_result(played$result, "result", call)
  check_results_present(played, call)
  played
}

#' As `read_played()`, with each result once and all from one season
#' @noRd
read_season_played <- function(fit, played, at, call) {
  duplicates <- attr(played, "duplicates") %||% attr(fit$data, "duplicates")
  played <- read_played(fit, played, call)
  if (!is.null(played)) {
    check_one_season(played, call)
    if (!is.null(at)) {
      played_times <- encode_row_times(fit$index$time_encoding, played, -Inf, call)
      check_rows(
        played_times > resolve_query_time(fit, at, call),
        "{.arg played} has matches after {.arg at}.", "played",
        hint = "Give only the matches up to that time.", call = call
      )
    }
    resolve_duplicates(played, call, duplicates)
  }
}

#' The indexes into `names` of the `first` and `second` sides of played matches
#' @param arg The argument that gave the names.
#' @noRd
index_played_entrants <- function(played, names, arg, call) {
  labels <- lapply(rlang::set_names(match_sides), label_sides, data = played)
  unknown_names <- setdiff(unlist(labels), names)
  sides <- lapply(labels, match, names)
  check_rows(
    is.na(sides$first + sides$second),
    c(
      "{.arg played} has {.val {unknown_names}}, who {?is/are} not in {.arg {arg}}.",
      suggest_similar_names(unknown_names, names)
    ),
    "played",
    hint = "Give only this competition's matches.", call = call
  )
  sides
}

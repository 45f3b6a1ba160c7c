#' The fixtures that were set aside as unplayed
#'
#' A results file often ends with matches that are still to be played. [as_matches()] sets them
#' aside, and this returns them, ready to forecast. A subset of the matches keeps all the fixtures.
#' [rbind()] combines those of its tables, less any that another table has the result of.
#'
#' @param matches A data frame, as [as_matches()] returned it.
#' @returns A data frame with the columns of `matches`, less the result and scores, for use as
#'   `newdata` in `predict()`. It has no rows if nothing was set aside.
#' @examples
#' season <- data.frame(
#'   time = 1:3, first = c("Leeds", "York", "Hull"), second = c("York", "Hull", "Leeds"),
#'   result = c("H", "D", NA)
#' )
#' unplayed_fixtures(as_matches(season))
#' @export
unplayed_fixtures <- function(matches) {
  check_class(matches, "skillcast_matches", "a table from {.fn as_matches}")
  unplayed <- attr(matches, "unplayed")
  if (is.null(unplayed)) take_fixture_rows(matches, integer()) else unplayed
}

#' The `fixtures` that `matches` has no result for. Without times, none can be recognised.
#' @noRd
drop_played_fixtures <- function(fixtures, matches) {
  if (!all(c("time", match_sides) %in% intersect(names(matches), names(fixtures)))) {
    return(fixtures)
  }
  ids <- identify_shared_rows(matches, fixtures, "matches")
  take_rows(fixtures, which(is.na(match_once(ids$new$meeting, ids$old$meeting))))
}

combine_fixtures <- function(tables) {
  tables <- unique(tables)
  if (length(tables) == 1) {
    return(tables[[1]])
  }
  fixtures <- unique(data.table::rbindlist(tables, fill = TRUE))
  new_table(as_columns(fixtures), nrow(fixtures), "skillcast_fixtures")
}

#' Raise an error if rows without a `result` have one in columns that the other rows leave blank
#'
#' Files that name their result columns differently give such a table when they are joined.
#' @noRd
check_no_results_elsewhere <- function(columns, covariates, call) {
  is_blank <- is.na(columns$result)
  if (!any(is_blank) || all(is_blank)) {
    return(invisible())
  }
  is_exclusive <- function(x) {
    is_plain_column(x) && all(is.na(as_cell_text(list_distinct(x[!is_blank]))))
  }
  values <- lapply(Filter(is_exclusive, covariates), function(x) as_cell_text(x[is_blank]))
  values <- Filter(function(text) !all(is.na(text)), values)
  is_result <- vapply(values, function(text) {
    is_scoreline <- grepl("^[0-9]{1,3} ?[-\u2013] ?[0-9]{1,3}( |$)", text)
    is_side <- text == columns$first[is_blank] | text == columns$second[is_blank]
    all(tolower(text) %in% c(result_codes$code, NA) | is_scoreline | is_side)
  }, NA)
  is_count <- vapply(values, function(text) all(is.na(text) | grepl("^[0-9]{1,3}$", text)), NA)
  names <- names(values)[is_result | (is_count & sum(is_count) >= 2)]
  if (length(names) > 0) {
    check_rows(
      replace(is_blank, is_blank, !is.na(values[[names[1]]])),
      "Rows without a result seem to have one in {.val {names}}, which the other rows leave blank.",
      "result",
      hint = paste(
        "Give the result columns the same names in every file.",
        format_allow_hint("these rows are still to be played", "unplayed", "matches")
      ),
      call = call
    )
  }
}

#' The played rows of `columns` as matches, with the rest in the attribute `unplayed`
#' @param earlier Fixtures that an earlier call set aside.
#' @noRd
set_aside_unplayed <- function(columns, call, earlier = NULL) {
  is_unplayed <- if (anyNA(columns$result)) find_unplayed(columns, call) else FALSE
  check_results_present(columns, call, is_unplayed)
  matches <- new_matches(columns)
  if (!any(is_unplayed)) {
    attr(matches, "unplayed") <- earlier
    return(matches)
  }
  inform(
    c(
      "Set aside {sum(is_unplayed)} unplayed fixture{?s}.",
      i = "{.fn unplayed_fixtures} returns {cli::qty(sum(is_unplayed))}{?it/them}, ready to
           forecast."
    ),
    "unplayed"
  )
  played <- as_columns(matches[!is_unplayed, , drop = FALSE])
  played <- new_matches(drop_empty_partners(played))
  attr(played, "unplayed") <- take_fixture_rows(matches, is_unplayed)
  played
}

find_unplayed <- function(columns, call) {
  is_played <- !is.na(columns$result)
  if (!any(is_played)) abort("{.arg data} has no results: they are all blank.", "empty", call)
  is_at_end <- seq_along(is_played) > max(which(is_played))
  time <- columns[["time"]]
  if (!is.null(time)) {
    # A table that runs newest first ends with its oldest match, which is not a fixture.
    is_newest_first <- time[is_played][1] > time[is_played][sum(is_played)]
    is_at_end <- (is_at_end & !is_newest_first) | time >= max(time[is_played])
  }
  is_unplayed <- !is_played & is_at_end
  # A single score is a data entry error in a match that was played.
  for (name in intersect(score_columns, names(columns))) {
    is_unplayed <- is_unplayed & is.na(columns[[name]])
  }
  is_unplayed
}

take_fixture_rows <- function(matches, rows) {
  fixtures <- matches[rows, !names(matches) %in% c("result", score_columns), drop = FALSE]
  new_table(drop_empty_partners(as_columns(fixtures)), nrow(fixtures), "skillcast_fixtures")
}

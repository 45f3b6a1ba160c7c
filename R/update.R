#' Add or correct results in a fit
#'
#' Gives the fit to the old and new results together, at the same hyperparameters. A Gaussian
#' process starts from the old fit. A message says how many rows were added and removed, and how
#' many competitors are new.
#'
#' For a file that grows each week, give the whole file with `overlap = "replace"`. That adds the
#' new rows, and applies whatever was corrected, moved, respelt or deleted.
#'
#' @section Duplicate rows:
#' A match is a duplicate if the fit has one with the same time, sides, winner and scores, whichever
#' side is first; a date matches any time of that day. A score or place is a duplicate if the fit
#' has the same one for that competitor, event and time. Matches without times are duplicates if
#' `newdata` has all of the fit's, or a run of them in order.
#'
#' `"error"` and `"skip"` raise an error if `newdata` contradicts the fit: a duplicate with another
#' value of a covariate that the model reads; another result or spelling for a match in the fit; or,
#' among the rows that it repeats, some that are moved or absent.
#'
#' If both tables have ids, such as `first_id` and `second_id` or `player_id`, each id keeps the
#' fit's name for it. A new id with a known name becomes `"Name (id)"`.
#'
#' [tennis_matches()] and [as_tennis_matches()] date one match differently. Between those two, a
#' match is a duplicate if the fit has one within four days that agrees in two of three things: both
#' players, the round, and the games won. Matches that the fit has under other spellings raise an
#' error: see [suggest_aliases()].
#'
#' @section What is learned again:
#' If the combined data gives the model a part that the fit lacked, the model is refitted, with a
#' message. Such parts are the first draw, home side, uneven sides, second date, margin or known
#' value of a filled covariate. For their first draw, Elo and Glicko learn only the `threshold`,
#' which changes no rating.
#'
#' A new level of a [kernel_levels()], such as the season's first grass, is assumed to be as
#' correlated with the others as they are with each other, with a message. One of a [kernel_rbf()],
#' or of an outcome's `scale_on`, takes the median of the others' values. Call `fit()` again to
#' learn them from its results.
#'
#' @param object A fit.
#' @param newdata Results, in the form that [fit()][fit.skillcast_model] takes.
#' @param overlap A string: what to do where `newdata` overlaps the fit.
#'
#'   * `"error"` raises an error for duplicate rows.
#'   * `"replace"` treats `newdata` as complete from its first date to its last, and removes
#'     every other result of those dates. It is an error if those outnumber its rows, and 20.
#'     Without times, it replaces everything.
#'   * `"skip"` omits duplicate rows. Use it if the fit has several sources.
#'   * `"keep"` adds every row, for results that really happened twice.
#' @param ... Must be empty.
#' @returns A fit.
#' @examples
#' last_week <- fit(model_gp(), sim_tennis[1:2980, ])
#' this_week <- sim_tennis
#' this_week$result[2975] <- 1 - this_week$result[2975]
#' update(last_week, this_week, overlap = "replace")
#' @export
update.skillcast_fit <- function(object, newdata, overlap = "error", ...) {
  call <- rlang::current_env()
  object <- upgrade_fit(object)
  check_no_dots(...)
  check_choice(overlap, c("error", "replace", "skip", "keep"))
  if (missing(newdata)) abort("{.arg newdata} must give the results to add.", "argument")
  old <- object$data
  new <- check_results(split_new_teams(newdata, object, call), call, like = old)
  if (overlap != "keep") {
    new <- resolve_duplicates(new, call, attr(new, "duplicates") %||% attr(old, "duplicates"))
  }
  source_rows <- attr(new, "source_rows") %||% seq_len(nrow(new))
  is_by_day <- inherits(new[["time"]], "Date") && inherits(old[["time"]], "POSIXct")
  new <- convert_times_like(new, old, call)
  id_rows <- if (overlap == "replace") take_rows(old, which(!find_covered_rows(old, new))) else old
  new <- link_competitor_ids(new, id_rows, call = call)
  changes <- with_source_rows(source_rows, plan_update(object, new, overlap, is_by_day, call))

  updated <- object
  if (length(changes$appended) > 0) {
    data <- append_rows(take_rows(old, changes$retained), take_rows(new, changes$appended), call)
    if (get_data_kind(data) != "matches") data <- check_results(data, call)
    rows <- c(rep(NA, length(changes$retained)), source_rows[changes$appended])
    updated <- with_source_rows(rows, refit_model(object, data, call))
  }
  inform_update(new, changes, object$index$competitors)
  updated
}

#' @returns The old rows that are `retained`, the new rows that are `appended`, and whether each new
#'   row `is_duplicate`, with the `removed_count` of old results that nothing repeats.
#' @noRd
plan_update <- function(fit, new, overlap, is_by_day, call) {
  old <- fit$data
  changes <- list(
    retained = seq_len(nrow(old)), is_duplicate = logical(nrow(new)), removed_count = 0
  )
  if (overlap != "keep") {
    comparison <- compare_rows(new, old, is_by_day)
    old_row <- comparison$old_row
    if (has_mixed_tennis_sources(new, old)) old_row <- match_tennis_sources(new, old, old_row, call)
    changes$is_duplicate <- !is.na(old_row)
  }
  if (overlap == "replace") {
    uncovered <- setdiff(which(!find_covered_rows(old, new)), old_row)
    changes$retained <- setdiff(uncovered, find_redated_rows(new, old, old_row))
    changes$removed_count <- nrow(old) - length(changes$retained) - sum(changes$is_duplicate)
    check_replacement(new, old, changes, call)
    return(c(changes, list(appended = seq_len(nrow(new)))))
  }
  check_rows(
    changes$is_duplicate & overlap == "error",
    "The fit already contains {sum(changes$is_duplicate)} of the rows in {.arg newdata}.",
    "overlap",
    hint = "For a file that repeats earlier rows, use {.code overlap = \"replace\"}, or
            {.val skip}. If they are new results, use {.val keep}.",
    call = call
  )
  if (overlap != "keep") {
    columns <- list_training_columns(fit)
    check_no_corrections(new, old, comparison, changes$is_duplicate, columns, call)
  }
  c(changes, list(appended = which(!changes$is_duplicate)))
}

#' Raise an error if `new` is clearly incomplete for its dates, or repeats earlier results
#' @noRd
check_replacement <- function(new, old, changes, call) {
  if (!is.null(old[["time"]]) && changes$removed_count > max(nrow(new), 20)) {
    abort(
      c(
        "{.arg newdata} has {nrow(new)} row{?s}, and would remove {changes$removed_count} other
         results of its dates.",
        i = "Give every result of those dates, from every source. To only add rows, use
             {.code overlap = \"skip\"}. To remove so many, call {.fn fit} again."
      ),
      "overlap", call
    )
  }
  check_rows(
    find_postponed_rows(new, take_rows(old, changes$retained), changes$is_duplicate),
    "The fit has these results at an earlier {.field time}.", "overlap",
    hint = "To move them, start {.arg newdata} before that time. If they are other results, give
            only them, with {.code overlap = \"keep\"}.",
    call = call
  )
}

#' Which old rows are dated from the first day of the new rows to the last
#' @noRd
find_covered_rows <- function(old, new) {
  if (is.null(old[["time"]])) {
    return(rep(TRUE, nrow(old)))
  }
  time_encoding <- new_time_encoding(old$time)
  days <- range(get_calendar_day(time_encoding, new$time))
  day <- get_calendar_day(time_encoding, old$time)
  day >= days[1] & day <= days[2]
}

#' The covariates that a fit read from its data, without their sides' prefixes
#' @noRd
list_training_columns <- function(fit) {
  row_values <- c(list(fit$model[["weights"]]), fit$model[["outcome"]][["margins"]])
  if (!uses_time(fit)) row_values <- NULL
  columns <- c(
    list_required_columns(fit), unlist(lapply(row_values, list_row_value_columns)),
    fit$model[["cluster"]]
  )
  setdiff(sub("^(first|second)_", "", columns), c("time", "result", match_sides))
}

#' New rows may write a team in one column, as the fit's own source did
#' @noRd
split_new_teams <- function(new, fit, call) {
  if (get_data_kind(fit$data) != "matches" || !all(match_sides %in% names(new))) {
    return(new)
  }
  # One week's rows can be too few for as_matches() to detect teams.
  if (is.data.frame(new) && is.null(attr(new, "sep", exact = TRUE))) {
    new <- split_team_names(new, fit, match_sides, call)
  }
  new
}

inform_update <- function(new, changes, old_names) {
  added_rows <- which(!changes$is_duplicate)
  new_names <- setdiff(list_competitors(take_rows(new, added_rows)), old_names)
  is_skipped <- length(changes$appended) < nrow(new)
  inform(
    c(
      "Added {length(added_rows)} row{?s} and {length(new_names)} new competitor{?s}.",
      i = if (is_skipped) "Skipped {sum(changes$is_duplicate)} row{?s} already in the fit.",
      i = if (changes$removed_count > 0) {
        "Removed {changes$removed_count} row{?s} that {.arg newdata} changes or lacks."
      },
      suggest_similar_names(new_names, old_names)
    ),
    "update"
  )
}

append_rows <- function(old, new, call) {
  combined <- tryCatch(data.table::rbindlist(list(old, new), fill = TRUE), error = function(error) {
    abort("The columns of {.arg newdata} do not match the fit's.", "column", call, parent = error)
  })
  combined <- new_table_like(lapply(combined, identity), nrow(combined), old)
  structure(combined, allow = combine_allowed(get_allowed(old), get_allowed(new)))
}

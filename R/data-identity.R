# Row identity, for conversion, fit(), backtest(), update() and simulate_season().
#
# A meeting is a time and two sides, in either order; for scores and races, it is a time, an event
# and an entry. A result is a meeting and its outcome: who won and the scores, the score, or the
# place.

#' Group ids for the rows of one table, numbered in order of first occurrence
#'
#' @returns A list with each row's `participants`, which ignores time; its `meeting`; its `outcome`;
#'   and its `result`. `is_swapped` says whether a match's sides are in descending order.
#' @noRd
identify_rows <- function(data, kind = get_data_kind(data)) {
  keys <- if (kind == "matches") compute_match_keys(data) else compute_entry_keys(data)
  participants <- compute_group_ids(keys$participants)
  time <- data[["time"]]
  meeting <- participants
  if (!is.null(time)) meeting <- compute_group_ids(list(unclass(time), participants))
  outcome <- compute_group_ids(keys$outcome)
  list(
    participants = participants, meeting = meeting, outcome = outcome,
    result = compute_group_ids(list(meeting, outcome)),
    is_swapped = keys$is_swapped %||% logical(length(meeting))
  )
}

#' The indexes of the rows whose meeting has other rows, and rarely of a few more
#' @noRd
find_repeated_meetings <- function(data) {
  is_matches <- get_data_kind(data) == "matches"
  sides <- select_side_names(!is_matches)
  columns <- c(unlist(lapply(sides, list_member_columns, data = data)), if (!is_matches) "event")
  find_repeated_rows(as.list(data)[columns], data[["time"]])
}

#' `identify_rows()` for two tables, in one numbering
#'
#' Scores count only if both tables have them in every row, and likewise times and outcomes.
#' @returns A list of the ids of the `old` rows and of the `new` rows.
#' @noRd
identify_shared_rows <- function(old, new, kind = get_data_kind(old)) {
  sides <- select_side_names(entries = kind != "matches")
  members <- union(list_competitor_columns(old, sides), list_competitor_columns(new, sides))
  if (kind == "scores") members <- "competitor"
  is_complete <- function(name) !anyNA(old[[name]] %||% NA) && !anyNA(new[[name]] %||% NA)
  outcome_columns <- switch(kind, matches = c("result", score_columns), scores = "score")
  names <- c(
    members, Filter(is_complete, c("time", outcome_columns)),
    switch(kind, scores = "event", races = c("event", "place"))
  )
  stack_column <- function(name) {
    c(unclass(old[[name]]) %||% rep(NA, nrow(old)), unclass(new[[name]]) %||% rep(NA, nrow(new)))
  }
  ids <- identify_rows(as_table(lapply(rlang::set_names(names), stack_column)), kind)
  list(
    old = lapply(ids, `[`, seq_len(nrow(old))),
    new = lapply(ids, `[`, nrow(old) + seq_len(nrow(new)))
  )
}

compute_match_keys <- function(data) {
  members <- lapply(match_sides, function(side) as.list(data)[list_member_columns(data, side)])
  member_count <- max(lengths(members))
  members <- lapply(members, function(side) {
    c(side, rep(list(rep(NA_character_, nrow(data))), member_count - length(side)))
  })
  side <- compute_side_ids(Map(c, members[[1]], members[[2]]))
  first <- side[seq_len(nrow(data))]
  second <- side[nrow(data) + seq_len(nrow(data))]
  is_swapped <- first > second
  outcome <- list(abs(is_swapped - (data[["result"]] %||% (is_swapped + 0))))
  if (all(score_columns %in% names(data))) {
    difference <- data$first_score - data$second_score
    outcome[2:3] <- list(data$first_score + data$second_score, difference * (1 - 2 * is_swapped))
  }
  list(
    participants = list(pmin(first, second), pmax(first, second)), outcome = outcome,
    is_swapped = is_swapped
  )
}

compute_entry_keys <- function(data) {
  members <- as.list(data)[list_member_columns(data, "competitor")]
  list(
    participants = list(compute_side_ids(members), data$event),
    outcome = list(data[["score"]] %||% data$place)
  )
}

#' An id for each set of names, whatever their order
#'
#' @param members A list of character vectors, one for each member of a side.
#' @noRd
compute_side_ids <- function(members) {
  indexes <- index_names(unlist(members, use.names = FALSE))$index
  if (length(members) == 1) {
    return(indexes)
  }
  row <- rep(seq_along(members[[1]]), length(members))
  sorted <- matrix(indexes[order(row, indexes)], nrow = length(members))
  compute_group_ids(lapply(seq_along(members), function(member) sorted[member, ]))
}

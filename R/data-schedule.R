#' The schedule: the participants and time of each row
#'
#' Rows are put in time order, and competitors indexed by first appearance, so that a prefix of
#' a schedule is a schedule. Every model's problem is a schedule with more fields.
#'
#' @returns A participant table, with the `competitors`, each participant's `competitor_index`, each
#'   row's `time`, and each competitor's `activity`. Scores and races also have the `events`, and
#'   each row's `event`.
#' @noRd
new_schedule <- function(data, time_encoding, call) {
  time <- encode_row_times(time_encoding, data, 0, call)
  kind <- get_data_kind(data)
  order <- if (kind == "races") {
    order(time, match_values(data$event, data$event))
  } else if (is.unsorted(time)) {
    order(time)
  }
  schedule <- new_participant_table(data, get_side_names(data), order)
  schedule[c("competitors", "competitor_index")] <- index_names(schedule$names)
  schedule$names <- NULL
  schedule$time <- apply_order(time, order)
  if (kind != "matches") {
    events <- index_names(apply_order(data$event, order))
    schedule[c("events", "event")] <- events
  }
  schedule <- add_activity(schedule)
  schedule$time_encoding <- time_encoding
  schedule$active_window <- choose_active_window(schedule, time_encoding)
  schedule
}

#' Adds each competitor's `matches`, `first` and `last` time and connected `component`, and the
#' typical size of the `active_set`
#' @noRd
add_activity <- function(schedule) {
  activity <- summarise_activity(
    schedule$competitor_index, count_row_participants(schedule), schedule$count
  )
  schedule$activity <- list(
    matches = activity$count, first = schedule$time[activity$first],
    last = schedule$time[activity$last], component = activity$component,
    active_set = activity$active_set
  )
  schedule
}

take_schedule_head <- function(schedule, row_count) {
  rows <- seq_len(row_count)
  participant_indexes <- seq_len(count_participants(schedule, row_count))
  competitor_index <- schedule$competitor_index[participant_indexes]
  event <- schedule[["event"]][rows]
  add_activity(list(
    count = row_count, order = schedule$order[rows], side = schedule$side,
    participant_index = schedule$participant_index[participant_indexes],
    competitors = schedule$competitors[seq_len(max(competitor_index))],
    competitor_index = competitor_index, time_encoding = schedule$time_encoding,
    active_window = schedule$active_window,
    time = schedule$time[rows], events = schedule$events[seq_len(max(event, 0L))], event = event
  ))
}

get_end_time <- function(schedule) schedule$time[length(schedule$time)]

#' The mean time between one competitor's matches, or else the time span, or else 1
#' @noRd
compute_mean_interval <- function(schedule) {
  activity <- schedule$activity
  mean_interval <- sum(activity$last - activity$first) / sum(activity$matches - 1)
  span <- get_end_time(schedule) - schedule$time[1]
  if (isTRUE(mean_interval > 0)) mean_interval else if (span > 0) span else 1
}

#' How long a competitor stays active after a match
#' @noRd
choose_active_window <- function(schedule, time_encoding) {
  if (is_calendar(time_encoding)) 365 else 20 * compute_mean_interval(schedule)
}

#' For each time, the competitors who played in the `window` that ends with the last match by then
#' @noRd
find_active_competitors <- function(schedule, times, window) {
  end <- get_end_time(schedule)
  if (all(times >= end)) {
    return(rep(list(which(schedule$activity$last >= end - window)), length(times)))
  }
  end_rows <- findInterval(pmax(times, schedule$time[1]), schedule$time)
  skipped_rows <- findInterval(schedule$time[end_rows] - window, schedule$time, left.open = TRUE)
  competitor_index <- schedule$competitor_index
  list_active <- function(from, to) which(tabulate(competitor_index[from:to]) > 0)
  Map(
    list_active, count_participants(schedule, skipped_rows) + 1,
    count_participants(schedule, end_rows)
  )
}

#' Each competitor's number of `matches` by a time, and the `last_time` of them
#' @noRd
summarise_activity_at <- function(schedule, time) {
  if (time >= get_end_time(schedule)) {
    return(schedule$activity)
  }
  participant_indexes <- seq_len(count_participants(schedule, findInterval(time, schedule$time)))
  competitor_index <- schedule$competitor_index[participant_indexes]
  last_time <- rep(NA_real_, length(schedule$competitors))
  last_time[competitor_index] <- schedule$time[get_participant_rows(schedule, participant_indexes)]
  list(matches = tabulate(competitor_index, length(last_time)), last = last_time)
}

#' Each distinct `competitor` and `time` at which one of `competitors` played
#' @noRd
list_appearances <- function(schedule, competitors) {
  competitor_index <- match(schedule$competitors, competitors)[schedule$competitor_index]
  participant_indexes <- order(competitor_index, na.last = NA)
  competitor_index <- competitor_index[participant_indexes]
  time <- schedule$time[get_participant_rows(schedule, participant_indexes)]
  is_distinct <- c(TRUE, diff(competitor_index) != 0 | diff(time) != 0)[seq_along(time)]
  list(competitor = competitors[competitor_index[is_distinct]], time = time[is_distinct])
}

#' One-based competitor indexes. Unseen names take the indexes after the last known one.
#' @noRd
index_competitors <- function(schedule, names) {
  known_names <- schedule$competitors
  competitor_index <- data.table::chmatch(names, known_names)
  if (anyNA(competitor_index)) {
    unseen <- names[is.na(competitor_index)]
    competitor_index[is.na(competitor_index)] <- length(known_names) +
      match_values(unseen, list_distinct(unseen))
  }
  competitor_index
}

inform_components <- function(schedule) {
  sizes <- tabulate(schedule$activity$component)
  other_names <- schedule$competitors[schedule$activity$component != which.max(sizes)]
  if (length(other_names) > 0) {
    inform(
      c(
        "The competitors form {length(sizes)} groups that no result links.",
        i = "{length(other_names)} {?is/are} outside the largest, such as {.val {other_names[1]}}."
      ),
      "pools"
    )
  }
}

#' Whether each side has a member that the fit has not seen
#' @noRd
flag_unseen <- function(schedule, data, entries) {
  sides <- select_side_names(entries)
  names(sides) <- if (entries) "unseen" else paste0("unseen_", sides)
  lapply(sides, function(side) {
    members <- as.list(data)[list_member_columns(data, side)]
    Reduce(
      `|`, lapply(members, function(x) !is.na(x) & is.na(match_values(x, schedule$competitors)))
    )
  })
}

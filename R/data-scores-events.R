# What counts as one event in a table of scores or races.

#' One name for each row's event, from a named list of columns
#' @noRd
join_event_columns <- function(columns, call) {
  parts <- lapply(names(columns), function(name) {
    x <- columns[[name]]
    as_competitor(if (inherits(x, c("Date", "POSIXt"))) format(x) else x, name, call)
  })
  if (length(parts) == 1) {
    return(parts[[1]])
  }
  event <- do.call(paste, parts)
  first_row <- match_values(event, event)
  check_rows(
    Reduce(`|`, lapply(parts, function(part) part != part[first_row])),
    "Two events would get the same name when {.val {names(columns)}} are joined by spaces.",
    "event",
    hint = "Make one column that tells them apart.", call = call
  )
  event
}

#' The maximum interval between successive times of one event, in days
#' @noRd
max_event_gap_days <- 180

#' @param columns The canonical columns.
#' @param input_columns,source The user's columns, and a list with the `event` and `time` names.
#' @param kind `"scores"` or `"races"`.
#' @noRd
check_events_do_not_recur <- function(columns, input_columns, source, kind, call) {
  time <- columns[["time"]]
  time_encoding <- new_time_encoding(time)
  period_columns <- list_period_columns(input_columns)
  event <- columns[["event"]]
  recurring_events <- if (is_calendar(time_encoding)) {
    find_events_with_gap(event, encode_time(time_encoding, time, "time", call), max_event_gap_days)
  } else if (is_year_column(time)) {
    find_events_with_gap(event, time, max_event_gap_days / 365)
  } else {
    unlist(lapply(input_columns[period_columns], function(x) {
      find_events_with_gap(event, match_values(x, x), 0)
    }))
  }
  if (length(recurring_events) > 0) {
    check_rows(
      event %in% recurring_events,
      "Event {.val {recurring_events[1]}} recurs in more than one year.",
      "recurring_event",
      hint = format_recurrence_hint(kind), call = call,
      envir = rlang::env(
        columns = c(c(setdiff(period_columns, source$event), "year")[1], source$event)
      )
    )
  }
  # A race with several times, or with an entry twice, raises a different error.
  if (kind == "scores") check_events_are_not_weekly(columns, input_columns, source, call)
}

format_recurrence_hint <- function(kind) {
  paste(
    "Give {.fn as_{kind}} columns that tell the occasions apart, as in
     {.code event = {deparse1(columns)}}.",
    format_allow_hint("it is one occasion", "recurring_event", kind)
  )
}

#' Raise an error for an event that its competitors return to on several occasions
#' @noRd
check_events_are_not_weekly <- function(columns, input_columns, source, call) {
  name <- source[["time"]] %||% "time"
  time <- columns[["time"]]
  if (is.null(time)) {
    name <- find_named_column(names(input_columns), list(date_column_names, "week"))
    time <- if (!is.null(name)) input_columns[[name]]
  }
  if (!is_plain_column(time) || anyNA(time)) {
    return(invisible())
  }
  event <- match_values(columns$event, columns$event)
  if (all(unclass(time) == unclass(time)[event])) {
    return(invisible())
  }
  is_dated <- is_calendar(new_time_encoding(time))
  time <- if (is_text(time)) match_values(time, time) else convert_to_days(time)
  rows <- which(event %in% event[time != time[event]])
  entry <- compute_group_ids(list(event[rows], columns$competitor[rows]))
  revisited_events <- event[rows][time[rows] != time[rows][match(entry, entry)]]
  rows <- rows[event[rows] %in% revisited_events]
  is_recurring <- vapply(
    split(time[rows], event[rows]), has_several_occasions, NA, is_dated, normalise_names(name)
  )
  recurring <- as.integer(names(which(is_recurring)))
  check_rows(
    if (length(recurring) > 0) event %in% recurring,
    "Event {.val {recurring}} recurs, with the same competitors.", "recurring_event",
    hint = format_recurrence_hint("scores"), call = call,
    envir = rlang::env(
      recurring = columns$event[recurring[1]], columns = c(name, source$event), kind = "scores"
    )
  )
}

#' One occasion has up to four rounds, or lasts up to 16 days with at most one gap of five
#' @param time The times of one event.
#' @param time_key The name of their column.
#' @noRd
has_several_occasions <- function(time, is_dated, time_key) {
  if (!is_dated) {
    return(time_key == "week" || length(unique(time)) > 4)
  }
  intervals <- diff(sort(unique(round(time - min(time)))))
  sum(intervals) > 16 || sum(intervals >= 5) > 1 ||
    (length(intervals) > 0 && all(intervals %% 7 == 0))
}

is_year_column <- function(time) !is.null(time) && min(time) >= 1800 && max(time) <= 2200

list_period_columns <- function(columns) {
  names(columns)[tolower(names(columns)) %in% c("year", "season")]
}

#' The events that have two successive times more than `max_gap` apart
#' @noRd
find_events_with_gap <- function(event, time, max_gap) {
  first_row <- match_values(event, event)
  # A long gap puts some row far from the event's first row, so most tables skip the sort.
  if (!any(abs(time - time[first_row]) > max_gap / 2)) {
    return(character())
  }
  order <- order(first_row, time, method = "radix")
  unique(event[order[which(diff(first_row[order]) == 0 & diff(time[order]) > max_gap)]])
}

# A column named `time` often says how long a result took, not when it happened.

is_time_of_day_text <- function(text) {
  grepl("^[0-9]+(:[0-9]{2}){1,2}([.,][0-9]+)?$", text, useBytes = TRUE)
}

#' Raise an error if a `time` column that was inferred from its name alone looks like durations
#' @param event `NULL`, or each row's event.
#' @noRd
check_time_is_not_duration <- function(time, event, kind, call) {
  # Spreadsheets hold a duration as a time of day on the last day of 1899.
  is_duration <- if (inherits(time, "POSIXct")) {
    all(abs(as.double(time) / seconds_per_day + 25568) <= 1)
  } else {
    new_time_encoding(time)$kind == "number" && !is_year_column(time) &&
      is_duration_column(time, event)
  }
  if (is_duration) {
    abort(
      c(
        "Column {.val time} looks like durations, which do not say when results happened.",
        i = "Give {.fn as_{kind}} the column of dates as {.arg time}, or {.code time = NULL} for
             static ratings.",
        i = "If it does say when, give {.code time = \"time\"}."
      ),
      "time", call
    )
  }
}

#' Rounds count from about 1, and timestamps are large. Durations are in between, and in no order.
#' @noRd
is_duration_column <- function(time, event) {
  if (!is.unsorted(time) || min(time) <= 0) {
    return(FALSE)
  }
  steps <- diff(time)
  is_unordered <- min(sum(steps < 0), sum(steps > 0)) >= 0.15 * length(steps)
  if (!is.null(event) && anyDuplicated(event)) {
    is_unique_in_event <- !duplicated(compute_group_ids(list(event, time)))
    return(min(time) > 1 && max(time) < 1e8 && mean(is_unique_in_event[duplicated(event)]) > 0.5)
  }
  # A few times that count from 0 can all lie well above it by chance.
  is_far_from_zero <- (1 - min(time) / max(time))^length(list_distinct(time)) < 1e-3
  all(
    is_unordered, min(time) >= 20 || is_far_from_zero, max(time) < 2e4,
    min(time) > max(1, stats::median(time) / 10), max(time) > 1.25 * min(time)
  )
}

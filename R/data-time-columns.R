# Which column of a table holds its times.

date_column_names <- c(
  "date", "datetime", "timestamp",
  outer(c("match", "game", "event", "race", "tourney", "start"), c("date", "datetime"), paste0)
)

is_date_column_name <- function(names) normalise_names(names) %in% date_column_names

#' The column of times; `NULL` if there is none
#' @param used_columns The columns that are mapped to other canonical columns.
#' @param kind `"matches"`, `"scores"` or `"races"`.
#' @noRd
infer_time <- function(data, used_columns, kind, call) {
  if (inherits(data, paste0("skillcast_", kind))) {
    return(if ("time" %in% names(data)) "time")
  }
  unused_columns <- setdiff(names(data), used_columns)
  date_column <- find_named_column(names(data), list("date", date_column_names))
  # Beside a date, a `time` without dates is a kick-off, a duration or a finishing time.
  if ("time" %in% unused_columns && (is.null(date_column) || has_dates(data[["time"]]))) {
    return("time")
  }
  date_valued_columns <- Filter(function(name) has_dates(data[[name]]), unused_columns)
  time_column <- date_column %||% find_named_column(
    date_valued_columns, list(c("time", "day", "when", "played", "playedon"))
  )
  if (is.null(time_column)) check_no_unused_time_column(as.list(data)[unused_columns], kind, call)
  time_column
}

has_dates <- function(x) {
  inherits(x, c("Date", "POSIXt")) || (is_text(x) && mean(is_date_text(utils::head(x, 20))) > 0.5)
}

find_time_like_columns <- function(data) {
  time_names <- c(date_column_names, "time", "matchtime", "gametime")
  has_time_name <- normalise_names(names(data)) %in% time_names
  c(names(data)[has_time_name], names(which(vapply(data, has_dates, logical(1)))))
}

#' Raise an error if no time is given but a column of `data` looks like times
#' @noRd
check_no_unused_time_column <- function(data, kind, call) {
  candidates <- find_time_like_columns(data)
  if (length(candidates) > 0) {
    abort(
      c(
        "No time was given, but column {.val {candidates[1]}} looks like one.",
        i = "For ratings that change, give {.fn as_{kind}} {.code time = \"{candidates[1]}\"}.",
        i = "For static ratings, give it {.code time = NULL}."
      ),
      "time", call
    )
  }
}

#' Raise an error if `newdata` has no `time` but another column looks like times
#' @noRd
check_time_not_misnamed <- function(newdata, call, arg = "newdata") {
  candidates <- if (!"time" %in% names(newdata)) find_time_like_columns(newdata)
  if (length(candidates) > 0) {
    abort(
      c(
        "{.arg {arg}} has no {.val time}, but its column {.val {candidates[1]}} looks like one.",
        i = "Rename that to {.val time}, or drop it to forecast for the end of the data."
      ),
      "time", call
    )
  }
}

#' Whether every value could be a day and a month, as 13.1 and 13 Jan can
#' @noRd
is_missing_years <- function(x, time_format) {
  day <- "(0?[1-9]|[12][0-9]|3[01])(st|nd|rd|th)?"
  month <- paste0("(0?[1-9]|1[0-2]|", month_pattern, ")")
  pattern <- sprintf("^(%1$s[-/. ]+%2$s|%2$s[-/. ]+%1$s)[.]?$", day, month)
  is_day_and_month <- function(x) {
    all(grepl(pattern, format_as_text(x), ignore.case = TRUE, perl = TRUE, useBytes = TRUE))
  }
  has_year <- any(grepl("%[yY]", time_format))
  !has_year && is_plain_column(x) && is_day_and_month(utils::head(x, 20)) &&
    is_day_and_month(list_distinct(x))
}

#' Check a converter's `time_format`, against the column of `data` that is to be its `time`
#' @noRd
check_time_column <- function(data, time, time_format, call) {
  if (!is.null(time_format)) {
    check_time_format(time_format, call)
    check_required_argument("time_format", "time", !is.null(time), call)
  }
  if (is.null(time) || nrow(data) == 0 || !is_missing_years(data[[time]], time_format)) {
    return(invisible())
  }
  text <- format_as_text(list_distinct(data[[time]]))
  if (is_date_column_name(time) || !is_round_sequence(text)) {
    abort(
      c(
        "{.arg {time}} has days and months with no year, such as {.val {text[1]}}.",
        i = "Write the dates in full. If these are plain numbers, multiply them by 100."
      ),
      "time", call
    )
  }
}

#' Numbers such as 13.1 are dates if they are out of order and most month steps are at most 1
#' @noRd
is_round_sequence <- function(text) {
  values <- suppressWarnings(as.double(text))
  if (anyNA(values)) {
    return(FALSE)
  }
  month <- as.double(sub(".*[.]", "", text))
  !is.unsorted(values) || !is.unsorted(rev(values)) || mean(abs(diff(month)) <= 1) <= 0.5
}

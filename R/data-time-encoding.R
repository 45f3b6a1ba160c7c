# The core represents time as doubles: days for dates and date-times, and otherwise the data's
# unit. A time encoding stores the type and time zone, so that times can be encoded and decoded.

seconds_per_day <- 86400

new_time_encoding <- function(time) {
  kind <- if (is.null(time)) {
    "none"
  } else if (inherits(time, "Date")) {
    "date"
  } else if (inherits(time, "POSIXct")) {
    "datetime"
  } else {
    "number"
  }
  list(kind = kind, zone = attr(time, "tzone"))
}

is_calendar <- function(time_encoding) time_encoding$kind %in% c("date", "datetime")

#' @param time A result of `as_time()`.
#' @noRd
encode_time <- function(time_encoding, time, arg, call) {
  input_encoding <- new_time_encoding(time)
  if (is_calendar(input_encoding) != is_calendar(time_encoding)) {
    expected <- if (is_calendar(time_encoding)) "dates" else "plain numbers"
    abort(paste0("{.arg {arg}} must be ", expected, ", like the fitted times."), "time", call)
  }
  if (input_encoding$kind == "date" && time_encoding$kind == "datetime") {
    midnight <- as.POSIXct(format(time), tz = time_encoding$zone[1] %||% "")
    return(encode_time(time_encoding, midnight, arg, call))
  }
  if (input_encoding$kind == "datetime") as.double(time) / seconds_per_day else as.double(time)
}

#' The times of a table's rows; `default_time` where it has none, or `time_encoding` has none
#' @noRd
encode_row_times <- function(time_encoding, data, default_time, call) {
  if (time_encoding$kind == "none" || is.null(data[["time"]])) {
    return(rep(default_time, nrow(data)))
  }
  encode_time(time_encoding, data[["time"]], "time", call)
}

encode_query_time <- function(time_encoding, at, call) {
  if (time_encoding$kind == "none") {
    abort("{.arg at} has no meaning for a fit to data without times.", "argument", call)
  }
  encode_time(time_encoding, as_time(at, "at", call), "at", call)
}

decode_time <- function(time_encoding, time) {
  switch(time_encoding$kind,
    none = NULL,
    date = .Date(time),
    # Rounding to a tenth of a millisecond undoes the error of dividing into days.
    datetime = .POSIXct(round(time * seconds_per_day, 4), time_encoding$zone),
    number = time
  )
}

#' The calendar date of each time, as a number; a plain number stays as it is
#' @noRd
get_calendar_day <- function(time_encoding, time) {
  if (inherits(time, "POSIXct")) time <- as.Date(time, tz = time_encoding$zone[1] %||% "")
  as.double(time)
}

#' The encoded start of the calendar day that contains the encoded `time`
#' @noRd
get_day_start <- function(time_encoding, time) {
  day <- floor(get_calendar_day(time_encoding, decode_time(time_encoding, time)))
  encode_time(time_encoding, .Date(day), "time", NULL)
}

has_several_times <- function(data) !is.null(data[["time"]]) && min(data$time) < max(data$time)

has_several_seasons <- function(data) {
  time <- data[["time"]]
  time_encoding <- new_time_encoding(time)
  if (is_calendar(time_encoding)) {
    days <- encode_time(time_encoding, time, "time", NULL)
    return(max(days) - min(days) > 366)
  }
  has_several_values <- function(name) length(list_distinct(data[[name]])) > 1
  (is_year_column(time) && max(time) - min(time) >= 1) ||
    any(vapply(list_period_columns(data), has_several_values, NA))
}

convert_times_like <- function(new, old, call) {
  if (is.null(old[["time"]]) != is.null(new[["time"]])) {
    abort("{.arg newdata} must have times if the fit has, and not otherwise.", "time", call)
  }
  time_encoding <- new_time_encoding(old[["time"]])
  if (time_encoding$kind != "none") {
    time <- encode_time(time_encoding, new$time, "time", call)
    if (time_encoding$kind == "date") {
      time <- get_calendar_day(new_time_encoding(new$time), new$time)
    }
    if (!identical(new_time_encoding(new$time), time_encoding)) {
      new$time <- decode_time(time_encoding, time)
    }
  }
  new
}

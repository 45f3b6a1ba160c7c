# Dates written as text.

date_orders <- c("ymd", "dmy", "mdy")

check_time_format <- function(time_format, call) {
  check_string(time_format, call = call)
  if (!time_format %in% date_orders && !grepl("%", time_format, fixed = TRUE)) {
    expected <- "{.val dmy}, {.val mdy}, {.val ymd} or a format such as {.val %d/%m/%Y}"
    abort_argument(time_format, expected, "time_format", call)
  }
}

month_pattern <- "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.]?"

is_date_text <- function(text) {
  day <- "[0-9]{1,2}(st|nd|rd|th|[.])?"
  patterns <- c(
    "[0-9]{4}[-/.] ?([0-9]{1,2}|[a-z]{3})[-/.] ?[0-9]{1,2}",
    "[0-9]{1,2}(?<mark>[-/.]) ?[0-9]{1,2}\\k<mark> ?[0-9]{2,4}",
    sprintf("([a-z]+,? )?(%1$s[- /]?%2$s|%2$s[- /]%1$s),?[- /]?[0-9]{2,4}", day, month_pattern)
  )
  pattern <- paste0("^ *(", paste(patterns, collapse = "|"), ")([ T,]|$)")
  grepl(pattern, text, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)
}

has_full_year <- function(text) grepl("^[0-9]{4}([^0-9]|$)|[^0-9][0-9]{4}|[0-9]{8}", text)

#' Text as Dates, or as date-times in UTC if it has times of day; `NA` where it does not parse
#' @noRd
parse_dates <- function(text, format) {
  if (format == "%Y%m%d") {
    return(as.Date(replace(text, !grepl("^[0-9]{8}$", text), NA), format))
  }
  if (format %in% date_orders) {
    time_of_day_formats <- c("", "HM", "HMS", "HMz", "HMSz", "IMOp", "IMSOp")
    parse_in_order <- function(text, order) {
      lubridate::parse_date_time(text, paste0(order, time_of_day_formats), quiet = TRUE)
    }
    # With a two-digit year format, the parser would read "March 2018" as the 20th of March.
    is_full_year <- has_full_year(text)
    parsed <- .POSIXct(rep(NA_real_, length(text)), "UTC")
    if (any(is_full_year)) {
      parsed[is_full_year] <- parse_in_order(text[is_full_year], sub("y", "Y", format))
    }
    if (!all(is_full_year)) parsed[!is_full_year] <- parse_in_order(text[!is_full_year], format)
  } else {
    parsed <- lubridate::parse_date_time(text, format, exact = TRUE, quiet = TRUE)
  }
  if (all(as.double(parsed) %% seconds_per_day == 0, na.rm = TRUE)) as.Date(parsed) else parsed
}

#' Dates in the one order of day, month and year that parses most of `text`
#' @noRd
parse_any_dates <- function(text, arg, call) {
  if (all(grepl("^[0-9]{4}-[0-9]{2}-[0-9]{2}$", text))) {
    return(as.Date(text, "%Y-%m-%d"))
  }
  candidate_parses <- lapply(rlang::set_names(date_orders), parse_dates, text = text)
  failure_counts <- vapply(candidate_parses, function(dates) sum(is.na(dates)), integer(1))
  candidate_parses <- candidate_parses[failure_counts == min(failure_counts)]
  if (min(failure_counts) > 0) {
    return(candidate_parses[[1]])
  }
  # "14/08/10" also parses year-first, but with days read as years a season spans decades.
  count_days <- function(dates) diff(range(as.double(as.Date(dates))))
  span <- vapply(candidate_parses, count_days, double(1))
  candidate_parses <- candidate_parses[names(candidate_parses) != "ymd" | span == min(span)]
  if (length(unique(candidate_parses)) > 1) abort_ambiguous_dates(text, candidate_parses, arg, call)
  candidate_parses[[1]]
}

abort_ambiguous_dates <- function(text, candidate_parses, arg, call) {
  days <- lapply(candidate_parses, format, "%Y-%m-%d")
  index <- which.max(days[[1]] != days[[2]])
  order_labels <- c(ymd = "year first", dmy = "day first", mdy = "month first")[names(days)]
  choices <- paste0(
    "{.code time_format = \"", names(days), "\"} reads it ", order_labels, ", as ",
    vapply(days, `[`, character(1), index), "."
  )
  abort(
    c(
      "The dates in {.arg {arg}}, such as {.val {text[index]}}, can be read in several ways.",
      rlang::set_names(choices, "*"),
      i = "Give one of these, or write dates as year-month-day."
    ),
    "time_format", call
  )
}

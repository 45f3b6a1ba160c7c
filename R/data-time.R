#' Any vector of times as a Date, a POSIXct or a double
#'
#' @param arg The column's or argument's name, for messages.
#' @param format `NULL`, one of `date_orders`, or a `strptime()` format. It applies to text and
#'   numbers.
#' @noRd
as_time <- function(x, arg, call, format = NULL) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (inherits(x, "integer64")) x <- as.character(x)
  check_time_type(x, arg, call)
  if (is_text(x) || (is.numeric(x) && !is.null(format))) {
    return(parse_time_text(x, arg, call, format))
  }
  values <- as.double(x)
  if (!is_all_finite(values)) check_times_present(!is.finite(values), arg, call)
  if (inherits(x, "Date")) {
    .Date(values)
  } else if (inherits(x, "POSIXct")) {
    .POSIXct(values, attr(x, "tzone"))
  } else {
    parse_time_numbers(values, arg, call)
  }
}

check_time_type <- function(x, arg, call) {
  is_supported <- inherits(x, c("Date", "POSIXct")) || is_text(x) || is.numeric(x)
  if (!is_plain_column(x) || !(is_supported || all(is.na(x)))) {
    abort("{.arg {arg}} must hold dates, date text or numbers, not {.obj_type_friendly {x}}.",
      "time", call
    )
  }
}

check_times_present <- function(is_missing, arg, call) {
  check_rows(is_missing, "{.arg {arg}} has missing or infinite times.", "time",
    hint = "Fill them in, or drop those rows.", call = call
  )
}

parse_time_text <- function(x, arg, call, format) {
  values <- list_distinct(x)
  value_index <- match_values(x, values)
  text <- as_cell_text(values)
  if (anyNA(text)) check_times_present(is.na(text)[value_index], arg, call)
  if (is.null(format) && all(grepl("^-?[0-9]+([.][0-9]+)?$", text))) {
    return(parse_time_numbers(as.double(text)[value_index], arg, call))
  }
  if (is.null(format) && all(is_time_of_day_text(text))) {
    abort(
      c(
        "{.arg {arg}} has durations or times of day, such as {.val {text[1]}}, but no dates.",
        i = "Give a column of dates as {.arg time}, or {.code time = NULL} for static ratings."
      ),
      "time", call
    )
  }
  # A date such as 01022018 loses its zero when it is read as a number.
  if (is.numeric(x)) text <- sub("^([0-9]{5}|[0-9]{7})$", "0\\1", text)

  parsed <- if (is.null(format)) parse_any_dates(text, arg, call) else parse_dates(text, format)
  check_values(
    x, values, is.na(parsed),
    "{.arg {arg}} has text that cannot be read as a date, such as {.val {text[is.na(parsed)][1]}}.",
    "time",
    hint = "Correct it, or convert the table with a {.arg time_format} such as {.val %d/%m/%Y}.",
    call = call
  )
  # "66" is read as 2066. No result or fixture lies that far ahead.
  check_values(
    x, values, !has_full_year(text) & as.Date(parsed) > Sys.Date() + 5 * 365,
    "{.arg {arg}} has two-digit years whose century is unclear.", "time",
    hint = "Write the years in full.", call = call
  )
  parsed[value_index]
}

#' Numbers are returned unchanged, unless their digits encode dates
#'
#' As numbers, 20171231 and 20180101 would be 8,870 units apart.
#' @noRd
parse_time_numbers <- function(x, arg, call) {
  if (length(x) == 0 || max(x) < 180001) {
    return(x)
  }
  # A thousand rows show the kind of number, so ten million seconds are never turned into text.
  sample_text <- format_as_text(unique(x[seq(1, length(x), length.out = min(length(x), 1000))]))
  year <- "(1[89]|2[01])[0-9]{2}"
  month <- "(0[1-9]|1[0-2])"
  day <- "(0[1-9]|[12][0-9]|3[01])"
  match_pattern <- function(...) grepl(paste0("^", ..., "$"), sample_text)

  formats <- c("%Y%m%d" = 0, "%Y%m%d%H%M" = 4, "%Y%m%d%H%M%S" = 6)
  for (format in names(formats)) {
    if (mean(match_pattern(year, month, day, "[0-9]{", formats[[format]], "}")) >= 0.5) {
      return(parse_time_text(x, arg, call, format))
    }
  }
  is_year_last <- all(match_pattern("[0-3]?[0-9][0-3][0-9]", year)) && diff(range(x)) >= 1e4
  is_year_and_week <- all(match_pattern(year, "[0-5][0-9]")) && diff(range(x %/% 100)) > 0
  if (is_year_last || is_year_and_week) {
    abort(
      c(
        "{.arg {arg}} has numbers that look like coded dates, such as {sample_text[1]}.",
        i = "Convert the table with a {.arg time_format}, such as {.val %d%m%Y} or {.val %Y%m}.",
        i = "If they are plain numbers, subtract the smallest from them all."
      ),
      "time_format", call
    )
  }
  x
}

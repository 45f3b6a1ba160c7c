# Columns of text as numbers, flags and dates. A column changes type only if every cell can.

na_strings <- c(
  "na", "n/a", "nan", "null", "-", "\u2013", "\u2014", "\\n", "#n/a", "#div/0!", "#value!", "#ref!"
)

#' @param kind The file's delimiter, or `"workbook"`.
#' @noRd
parse_columns <- function(columns, kind, decimal, time_format) {
  values <- lapply(columns, function(column) {
    values <- list_distinct(column)
    values[!is.na(values) & !tolower(values) %in% na_strings]
  })
  decimal_marks <- lapply(values, find_decimal_marks)
  if (!is.null(decimal)) decimal_marks <- lapply(decimal_marks, intersect, decimal)
  file_decimal_marks <- unique(unlist(decimal_marks[lengths(decimal_marks) == 1]))
  id_columns <- find_id_columns(names(columns))
  parse_column <- function(column, values, decimal_marks, name) {
    if (length(values) == 0) {
      return(if (all(is.na(column))) as.logical(column) else column)
    }
    if (needs_text_type(values, name, id_columns, time_format)) {
      return(column)
    }
    get_decimal_mark <- function() {
      if (length(decimal_marks) <= 1) {
        return(decimal_marks)
      }
      resolve_decimal_mark(values, file_decimal_marks, kind, name)
    }
    parsed <- read_dates(values, name, time_format) %||%
      read_numbers(values, get_decimal_mark()) %||%
      read_flags(values)
    if (is.null(parsed)) column else parsed[match_values(column, values)]
  }
  Map(parse_column, columns, values, decimal_marks, names(columns))
}

#' Whether values that look like numbers are dates without a year, or ids
#' @noRd
needs_text_type <- function(values, name, id_columns, time_format) {
  (is_date_column_name(name) && is_missing_years(values, time_format)) ||
    (name %in% id_columns && has_decimal_ids(values))
}

#' The columns whose names indicate that they identify a competitor or an event
#' @noRd
find_id_columns <- function(names) {
  keys <- normalise_names(names)
  # Beside `draw`, the columns `home` and `away` hold odds.
  sides <- c("winner", "loser", "white", "black", if (!"draw" %in% keys) c("home", "away"))
  nouns <- c("team", "opponent", unlist(performance_column_names[c("competitor", "event")]))
  pattern <- sprintf(
    "^((%1$s|first|second)?(%2$s)[12ab]?(name|id)?|(%1$s)(name|id)?|first|second|id)$",
    paste(sides, collapse = "|"), paste(nouns, collapse = "|")
  )
  names[grepl(pattern, keys) | grepl("[ _.]id$", names, ignore.case = TRUE, useBytes = TRUE)]
}

has_decimal_ids <- function(text) {
  any(grepl("^[0-9]+[.,][0-9]*[1-9][0-9]*$", text)) && !all(text %in% result_codes$code)
}

read_flags <- function(text) {
  if (all(tolower(text) %in% c("true", "false"))) tolower(text) == "true"
}

#' The decimal marks with which all of `text` parses as numbers without loss
#' @noRd
find_decimal_marks <- function(text) {
  is_valid <- function(decimal_mark, text) {
    grouping <- paste0("[", setdiff(c(".", ","), decimal_mark), " '\u2019\u00a0\u202f]")
    integer_part <- paste0("(0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(", grouping, "[0-9]{3}){1,4})")
    fraction <- paste0("[", decimal_mark, "][0-9]+")
    # An exponent needs its sign, so that the id 12E3 is not parsed as 12,000.
    exponent <- "([eE][-+][0-9]+)?"
    pattern <- paste0(
      "^[-+\u2212]?(", integer_part, "(", fraction, ")?|", fraction, ")", exponent, "$"
    )
    all(stringi::stri_detect_regex(text, pattern))
  }
  Filter(function(x) is_valid(x, utils::head(text, 10)) && is_valid(x, text), c(".", ","))
}

#' The decimal mark for a column that parses with both: all integers, or all like 1,234
#' @param file_decimal_marks The decimal marks that the file's other columns determine.
#' @noRd
resolve_decimal_mark <- function(text, file_decimal_marks, kind, name) {
  punctuated <- grep("[.,]", text, value = TRUE)
  has_only_points <- !any(grepl(",", punctuated, fixed = TRUE))
  # A workbook's numeric cells have points, which implies nothing about numbers in its text cells.
  if (kind == "workbook") {
    file_decimal_marks <- if (!has_only_points) {
      setdiff(file_decimal_marks, ".")
    } else if (!"," %in% file_decimal_marks) {
      "."
    }
  }
  if (length(file_decimal_marks) == 1) {
    return(file_decimal_marks)
  }
  if (length(punctuated) > 0 && (!has_only_points || kind %in% c(";", "workbook"))) {
    abort(
      c(
        "Numbers in {.val {name}}, such as {.val {punctuated[1]}}, may have decimals or thousands.",
        i = "Give the decimal mark, as {.code decimal = \".\"} or {.code decimal = \",\"}."
      ),
      "decimal"
    )
  }
  "."
}

#' @param decimal_mark The decimal mark; none if `text` is not numbers, which gives `NULL`.
#' @noRd
read_numbers <- function(text, decimal_mark) {
  if (length(decimal_mark) == 0) {
    return(NULL)
  }
  if (any(stringi::stri_detect_regex(text, "[^-0-9.]")) || decimal_mark == ",") {
    text <- gsub(paste0("[^-+0-9eE", decimal_mark, "]"), "", chartr("\u2212", "-", text))
    text <- chartr(decimal_mark, ".", text)
  }
  values <- as.double(text)
  is_integer <- all(values == round(values) & abs(values) <= .Machine$integer.max)
  if (is_integer) as.integer(values) else values
}

#' `values` as dates; `NULL` if they are not all dates. Dates that fit several orders are an error.
#' @noRd
read_dates <- function(values, name, time_format) {
  first_values <- utils::head(values, 20)
  # A record of wins, draws and losses, such as 10-2-11, would parse as a date.
  has_date_format <- all(is_date_text(first_values)) &&
    !all(grepl("^[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2}$", first_values))
  if (!is_date_column_name(name) && !has_date_format) {
    return(NULL)
  }
  if (all(grepl("^[2-5][0-9]{4}([.][0-9]+)?$", first_values)) && is.null(time_format)) {
    return(convert_excel_days(suppressWarnings(as.double(values))))
  }
  is_iso <- all(grepl("^[0-9]{4}-[0-9]{2}-[0-9]{2}", first_values))
  if (is_iso && isTRUE(time_format %in% date_orders)) time_format <- NULL
  # The converters report the rows of a column with invalid dates, if it is ever used as a time.
  dates <- tryCatch(as_time(values, name, NULL, time_format),
    skillcast_error_time = function(error) NULL
  )
  if (is_calendar(new_time_encoding(dates))) dates
}

convert_excel_days <- function(days) {
  days <- days - 25569
  if (anyNA(days)) {
    NULL
  } else if (all(days == round(days))) {
    .Date(days)
  } else {
    .POSIXct(round(days * seconds_per_day), "UTC")
  }
}

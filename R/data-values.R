# A column of results repeats few values many times, so each distinct value is parsed once and the
# output is indexed back to the rows.

#' As `check_rows()`, where `is_invalid` describes `values`, which is `list_distinct(x)`
#' @noRd
check_values <- function(x, values, is_invalid, problem, kind, hint = NULL, call,
                         envir = parent.frame()) {
  if (any(is_invalid)) {
    check_rows(is_invalid[match_values(x, values)], problem, kind, hint, call, envir)
  }
}

#' Values as text, with whole numbers in full
#' @noRd
format_as_text <- function(x) {
  text <- as.character(x)
  if (is.double(x) && !inherits(x, "integer64")) {
    integer_indexes <- which(x == round(x))
    text[integer_indexes] <- sprintf("%.0f", x[integer_indexes])
    text[is.na(x)] <- NA
  }
  text
}

check_encoding <- function(x, values, text, arg, call) {
  check_values(
    x, values, !validEnc(text), "Column {.val {arg}} has bytes that are not valid text.",
    "encoding",
    hint = "Save the file as UTF-8, or give its encoding (often {.val windows-1252}) to read it.",
    call = call
  )
}

#' Text in UTF-8, with no spaces at either end, and one spelling of what looks the same
#'
#' Macs write an accent as a second character, and web pages leave no-break spaces.
#' @noRd
clean_text <- function(text) {
  text <- enc2utf8(text)
  non_ascii_indexes <- which(!stringi::stri_enc_isascii(text) & validUTF8(text))
  if (length(non_ascii_indexes) > 0) {
    composed <- stringi::stri_trans_nfc(text[non_ascii_indexes])
    text[non_ascii_indexes] <- stringi::stri_replace_all_charclass(composed, "[\u00a0\u202f]", " ")
  }
  stringi::stri_trim_both(text)
}

#' Values as trimmed text, with `NA` for a blank
#' @noRd
as_cell_text <- function(x) {
  text <- clean_text(format_as_text(x))
  text[text %in% c("", "NA")] <- NA
  text
}

as_text_column <- function(x, name, call = NULL) {
  values <- list_distinct(x)
  check_encoding(x, values, format_as_text(values), name, call)
  as_cell_text(values)[match_values(x, values)]
}

#' A column as finite doubles, with `NA` where it is blank
#' @param kind The kind of error to raise.
#' @noRd
as_numbers <- function(x, arg, kind, call) {
  if (!is_plain_column(x) || !(is.numeric(x) || is_text(x) || all(is.na(x)))) {
    abort("Column {.val {arg}} must hold numbers, not {.obj_type_friendly {x}}.", kind, call)
  }
  if (is_text(x)) {
    values <- list_distinct(x)
    text <- as_cell_text(values)
    parsed <- suppressWarnings(as.double(text))
    is_unparsed <- is.na(parsed) & !is.na(text)
    check_values(
      x, values, is_unparsed,
      "Column {.val {arg}} has text that is not a number, such as {.val {text[is_unparsed][1]}}.",
      kind,
      call = call
    )
    x <- parsed[match_values(x, values)]
  }
  x <- as.double(x)
  if (!is_all_finite(x)) {
    check_rows(is.infinite(x) | is.nan(x), "Column {.val {arg}} has numbers that are not finite.",
      kind,
      call = call
    )
  }
  x
}

list_distinct <- function(x) {
  if (is.character(x)) {
    # Comparing addresses finds duplicates fastest, but distinguishes one text in two encodings.
    x <- select_distinct_addresses(x)
    # Unlike unique(), chmatch() does not slow down when one name has an accent.
    as.vector(x[data.table::chmatch(x, x) == seq_along(x)])
  } else {
    unique(x)
  }
}

map_distinct <- function(x, f) {
  values <- list_distinct(x)
  f(values)[match_values(x, values)]
}

index_distinct <- function(x) match_values(x, list_distinct(x))

find_most_frequent <- function(x) {
  values <- sort(list_distinct(x), method = "radix")
  values[which.max(tabulate(match_values(x, values)))]
}

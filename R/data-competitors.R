#' Any vector of ids as names, in `clean_text()`
#'
#' Ids stay as they were written: `100000` is not `1e+05`, and the text "NA" is a name. The work is
#' done on the distinct ids, and a vector that is already clean is returned without a copy.
#' @param arg The column's name, for messages.
#' @param optional Whether a blank is allowed. It becomes `NA`.
#' @param inspect `NULL`, or a function to call on the distinct names, which are costly to find.
#' @noRd
as_competitor <- function(x, arg, call, optional = FALSE, inspect = NULL) {
  if (!is_plain_column(x) || inherits(x, c("Date", "POSIXt"))) {
    abort("Column {.val {arg}} must hold names or ids, not {.obj_type_friendly {x}}.",
      "column", call
    )
  }
  ids <- list_distinct(x)
  if (is.double(ids) && !is.object(ids)) {
    check_values(
      x, ids, !is.na(ids) & abs(ids) >= 2^53,
      "Column {.val {arg}} has ids too long to be held exactly as numbers.", "competitor",
      hint = "Read the column as text.", call = call
    )
  }
  id_text <- format_as_text(ids)
  check_encoding(x, ids, id_text, arg, call)
  clean_names <- clean_text(id_text)
  clean_names[!nzchar(clean_names)] <- NA
  check_values(
    x, ids, is.na(clean_names) & !optional, "Column {.val {arg}} has missing or blank names.",
    "competitor",
    hint = "Fill them in, or drop those rows.", call = call
  )
  if (!is.null(inspect)) inspect(clean_names)
  if (is.character(x) && is.null(attributes(x)) && identical(clean_names, ids)) {
    return(enc2utf8(x))
  }
  clean_names[match_values(x, ids)]
}

#' As numbers, the ids 1.1 and 1.10 are already one competitor
#' @noRd
check_no_decimal_ids <- function(x, arg, call) {
  if (is.double(x) && !is.object(x) && is_plain_column(x)) {
    check_rows(
      (x != round(x)) %in% TRUE,
      "Column {.val {arg}} has ids with decimals, and as numbers 1.1 and 1.10 are one id.",
      "competitor",
      hint = "Read the column as text, as {.code read_results(text = \"{arg}\")} does.", call = call
    )
  }
}

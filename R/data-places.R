# In lower case. The single letters are Ergast's, for Formula 1; "\N" is its empty cell.
non_starter_codes <- c(
  "dns", "dnq", "dnpq", "dnc", "dnp", "wd", "w/d", "scr", "scratched", "withdrew", "withdrawn",
  "absent", "did not start", "did not qualify", "did not prequalify", "f", "w"
)
non_finisher_codes <- c(
  "dnf", "dsq", "dq", "ret", "retired", "nc", "otl", "cut", "mc", "r", "d", "e", "n", "\\n", "n/a",
  "-", non_starter_codes
)

#' Which entries did not start, by a code in their place or, if that is blank, in a status column
#' @param written_place The user's column of places, and `place` its values.
#' @noRd
find_non_starters <- function(written_place, place, columns) {
  if (!anyNA(place)) {
    return(FALSE)
  }
  is_non_starter_code <- function(x) tolower(as_cell_text(x)) %in% non_starter_codes
  is_status <- normalise_names(names(columns)) %in% c("status", "positiontext")
  sources <- Filter(is_text, c(list(written_place), columns[is_status]))
  is.na(place) & Reduce(`|`, lapply(sources, map_distinct, is_non_starter_code), FALSE)
}

#' A column of places as doubles, with `NA` for an entry that did not finish
#' @noRd
as_place <- function(x, arg, call) {
  if (is_text(x) && is_plain_column(x)) {
    x <- as_text_column(x, arg, call)
    x <- map_distinct(x, function(text) {
      text[tolower(text) %in% non_finisher_codes] <- NA
      sub("^[Tt=] ?([0-9]+)$|^([0-9]+)(=|st|nd|rd|th)$", "\\1\\2", text)
    })
  }
  place <- as_numbers(x, arg, "place", call)
  check_rows(!is.na(place) & place < 1, "Column {.val {arg}} has places below 1.", "place",
    hint = "The winner's place is 1, and a non-finisher's is `NA`.", call = call
  )
  place
}

# A sheet often has standings, or another competition, below its results. Read as more rows, they
# would become spurious matches.

#' @param is_data Which rows would be kept as results.
#' @noRd
check_one_table <- function(cells, cell_counts, is_data, header_cells) {
  header_names <- tolower(c(header_cells[nchar(header_cells) > 1], list_standard_columns()))
  rows <- which(is_data & cell_counts > 1)
  start_rows <- c(
    filter_rows(cells, rows, function(text) tolower(text) %in% header_names),
    find_later_headers(cells, rows, cell_counts, header_names)
  )
  check_rows(
    tabulate(start_rows) > 0,
    "A second table has the header {.val {Filter(nzchar, get_row_cells(cells, min(start_rows)))}}.",
    "header",
    hint = "Give each table its own file or sheet. If this is a result, remove the blank row above."
  )
}

list_standard_columns <- function() {
  c(
    "winner", "loser", "team", "club", "opponent", "result", "date", unlist(home_affixes),
    unlist(performance_column_names)
  )
}

#' Those of `rows` in which every cell is blank or passes `predicate`
#' @noRd
filter_rows <- function(cells, rows, predicate) {
  for (column in cells) {
    rows <- rows[map_distinct(column[rows], function(text) !nzchar(text) | predicate(text))]
  }
  rows
}

#' Rows of new words after a blank row or title that are standard names or change a column's type
#' @noRd
find_later_headers <- function(cells, rows, cell_counts, header_names) {
  # Single letters, such as W, D and L, are column names in standings.
  na_codes <- c(na_strings, non_finisher_codes[nchar(non_finisher_codes) > 1])
  is_label <- function(text) is_word(text) & !tolower(text) %in% na_codes
  start_rows <- filter_rows(cells, rows[-1][cell_counts[rows[-1] - 1L] <= 1], is_label)
  if (length(start_rows) == 0) {
    return(start_rows)
  }
  position <- findInterval(start_rows, rows)
  is_new <- TRUE
  is_header_like <- FALSE
  for (column in cells) {
    label <- column[start_rows]
    is_new <- is_new & (!nzchar(label) | match_values(label, column[rows]) == position)
    before <- column[rows[position - 1L]]
    after <- column[rows[position + 1L]]
    has_type_change <- is_numeric_text(before) & nzchar(label) |
      is_word(before) & is_numeric_text(after)
    is_header_like <- is_header_like | has_type_change | tolower(label) %in% header_names
  }
  start_rows[is_new & is_header_like]
}

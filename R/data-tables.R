# Tables are built from bare lists of columns, which avoids `data.frame()`'s checks and copies.

new_matches <- function(columns) {
  new_table(columns, length(columns[["first"]]), "skillcast_matches")
}

set_separator <- function(matches, sep) {
  attr(matches, "sep") <- sep
  matches
}

#' A table of the same kind as `like`
#' @noRd
new_table_like <- function(columns, row_count, like) {
  table <- new_table(columns, row_count, setdiff(class(like), "data.frame"))
  for (name in setdiff(names(attribute_combiners), "unplayed")) {
    attr(table, name) <- attr(like, name, exact = TRUE)
  }
  table
}

take_rows <- function(data, rows) {
  columns <- lapply(data, function(x) if (is.null(dim(x))) x[rows] else x[rows, , drop = FALSE])
  new_table_like(columns, length(rows), data)
}

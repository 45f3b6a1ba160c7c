#' The columns of any kind of data frame, as a bare list
#' @noRd
as_columns <- function(data) {
  columns <- lapply(data, identity)
  # A data.table is modified and sorted by reference, which would alter any shared columns.
  if (inherits(data, "data.table")) data.table::copy(columns) else columns
}

new_table <- function(columns, row_count, class = NULL) {
  structure(columns, row.names = .set_row_names(row_count), class = c(class, "data.frame"))
}

# A plain data frame of columns that already have one length. `data.frame()` costs a millisecond.
as_table <- function(columns) {
  list2DF(columns[!vapply(columns, is.null, logical(1))])
}

# Such a data frame with a class, and attributes, that determine how it prints and plots.
new_classed_table <- function(kind, columns, ...) {
  structure(as_table(columns), class = c(paste0("skillcast_", kind), "data.frame"), ...)
}

new_classed_matrix <- function(kind, x) {
  structure(x, class = c(paste0("skillcast_", kind), class(x)))
}

bind_columns <- function(parts) do.call(Map, c(list(c), parts))

#' The `columns` of `data`, concatenated into one vector
#' @noRd
stack_columns <- function(data, columns) {
  unlist(lapply(as.list(data)[columns], as.vector), use.names = FALSE)
}

split_matrix_columns <- function(x, names) {
  lapply(rlang::set_names(seq_along(names), names), \(j) x[, j])
}

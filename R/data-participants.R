# A participant table lists the competitors of each row. Every row has the same cells, one for each
# member of each side, and a participant is a cell that is not `NA`.

#' @param sides `c("first", "second")` or `"competitor"`.
#' @param order `NULL`, or the order to put the rows in.
#' @returns The `count` of rows, the `order`, each cell's `side`, and the participants' `names`,
#'   row by row. `participant_index` gives their indexes among all cells, or is `NULL` if no cell is
#'   `NA`.
#' @noRd
new_participant_table <- function(data, sides, order = NULL) {
  members <- lapply(sides, list_member_columns, data = data)
  names <- do.call(rbind, unname(lapply(as.list(data)[unlist(members)], apply_order, order)))
  dim(names) <- NULL
  participant_index <- if (anyNA(names)) which(!is.na(names))
  list(
    count = nrow(data), order = order, side = rep(seq_along(sides), lengths(members)),
    participant_index = participant_index,
    names = apply_order(names, participant_index)
  )
}

get_participant_rows <- function(participants, indexes = seq_along(participants$competitor_index)) {
  (get_positions(participants$participant_index, indexes) - 1L) %/% length(participants$side) + 1L
}

#' 1 for the first side's participants, and -1 for the second's
#' @noRd
get_participant_signs <- function(participants) {
  apply_order(rep(c(1, -1)[participants$side], participants$count), participants$participant_index)
}

#' The number of participants in the first `row_count` rows
#' @noRd
count_participants <- function(participants, row_count) {
  cell_count <- length(participants$side) * row_count
  if (is.null(participants$participant_index)) {
    return(cell_count)
  }
  findInterval(cell_count, participants$participant_index)
}

#' The number of participants in each row; a scalar if no cell is `NA`
#' @noRd
count_row_participants <- function(participants) {
  if (is.null(participants$participant_index)) {
    return(length(participants$side))
  }
  tabulate(get_participant_rows(participants), participants$count)
}

#' The index of each row's cluster
#'
#' @param column The `cluster` of `model_gp()`.
#' @noRd
encode_clusters <- function(column, data, call) {
  check_columns(data, column, "data", call)
  values <- data[[column]]
  if (!is_plain_column(values)) {
    abort("Column {.val {column}} must hold one id for each row.", "column", call)
  }
  check_rows(
    is.na(values) | (is.character(values) & values %in% ""),
    "Column {.val {column}} must name each row's {.arg cluster}.", "column",
    hint = "Give a row that belongs to no cluster an id of its own.", call = call
  )
  if (get_data_kind(data) == "races") {
    check_rows(
      values != values[match_values(data$event, data$event)],
      "The {.arg cluster} must be the same within a race.", "column", call = call
    )
  }
  compute_group_ids(list(values))
}

#' Only the user's own data is checked: the first rows that a backtest refits may hold one cluster
#' @noRd
check_cluster_count <- function(column, data, call) {
  if (!is.null(column) && max(encode_clusters(column, data, call)) == 1) {
    abort(
      "Column {.val {column}} has only one value, and {.arg cluster} needs several.", "column", call
    )
  }
}

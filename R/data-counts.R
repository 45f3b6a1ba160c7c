# Tables in which a row represents several matches with one result.

max_counted_matches <- 5e7

#' The column of counts, by its name; `NULL` if there is none
#' @param used_columns The columns that other arguments use, named by argument.
#' @noRd
infer_count_column <- function(data, used_columns, call) {
  is_timed <- "time" %in% names(used_columns)
  name <- find_count_column(data, setdiff(names(data), used_columns), is_timed)
  if (is.null(name)) {
    return(NULL)
  }
  # Beside a time, a repeated row or a column of losses, it may instead be a total or a record.
  is_certain <- !is_timed && !"losses" %in% normalise_names(names(data)) &&
    !anyDuplicated(compute_group_ids(Filter(is_plain_column, as.list(data)[names(data) != name])))
  if (!is_certain && !startsWith(normalise_names(name), "freq")) abort_unread_counts(name, call)
  name
}

#' @param names The columns that no other argument uses.
#' @noRd
find_count_column <- function(data, names, is_timed) {
  name <- find_named_column(names, list(
    c("freq", "frequency", "count", "counts"), c("n", if (!is_timed) c("wins", "votes", "times"))
  ))
  values <- if (!is.null(name) && !inherits(data, "skillcast_matches")) data[[name]]
  if (!is.numeric(values) || any(values < 0 | values != round(values), na.rm = TRUE)) {
    return(NULL)
  }
  is_row_number <- !startsWith(normalise_names(name), "freq") && is_unit_sequence(values)
  if (!is_row_number && !all(values %in% 1)) name
}

is_unit_sequence <- function(x) {
  length(x) > 2 && isTRUE(all(abs(diff(x)) == 1)) && !anyDuplicated(x)
}

abort_unread_counts <- function(name, call) {
  abort(
    c(
      "Column {.val {name}} may say how many matches each row stands for.",
      i = "If it does, give {.fn as_matches} {.code count = \"{name}\"}. If not, give it
           {.code count = NULL}."
    ),
    "column", call
  )
}

#' Raise an error if `data` is unconverted matches with counts that `model` does not read
#' @noRd
check_no_unread_counts <- function(data, model, call) {
  if (is.data.frame(data) && get_data_kind(data) == "matches" && is.null(model[["weights"]])) {
    name <- find_count_column(data, names(data), "time" %in% names(data))
    if (!is.null(name)) abort_unread_counts(name, call)
  }
}

#' The matches, with each row repeated as often as its column `count` says
#'
#' The column becomes 1, so a model whose `weights` read it counts each match once. The copies of
#' different rows alternate, or Elo would treat 130 wins and then 60 losses as a decline.
#' @noRd
expand_counts <- function(matches, count, call) {
  check_columns(matches, count, "data", call, hint = "Another argument cannot use it too.")
  counts <- as_numbers(matches[[count]], count, "column", call)
  check_rows(
    is.na(counts) | counts < 0 | counts != round(counts),
    "Column {.val {count}} must hold whole numbers of matches, from 0.", "column",
    hint = "If it holds no counts, give {.code count = NULL}.", call = call
  )
  if (sum(counts) == 0) abort("Every count in column {.val {count}} is 0.", "empty", call)
  hint <- "Give {.code count = NULL}, and name the column in the {.arg weights} of
              {.fn model_gp}."
  check_size(sum(counts), max_counted_matches, "counted matches", hint, call)
  rows <- rep(seq_along(counts), counts)
  expanded <- take_rows(matches, rows[order((sequence(counts) - 0.5) / counts[rows])])
  expanded[[count]] <- rep(1, length(rows))
  structure(expanded, duplicates = "keep", unplayed = attr(matches, "unplayed"))
}

# A column repeats few values many times, so work is done once for each distinct value.

is_plain_column <- function(x) is.atomic(x) && !is.null(x) && NCOL(x) == 1

is_text <- function(x) is.character(x) || is.factor(x)

#' As `match()`, but faster for text. Factors are matched by code, so must have the same levels.
#' @noRd
match_values <- function(x, values) {
  if (is.character(x)) data.table::chmatch(x, values) else match(unclass(x), unclass(values))
}

#' Whether every number is finite, without a vector as long as `x`
#' @noRd
is_all_finite <- function(x) length(x) == 0 || (is.finite(min(x)) && is.finite(max(x)))

apply_order <- function(x, order) if (is.null(order)) x else x[order]

#' `positions[which]`, where `NULL` is the identity permutation
#' @noRd
get_positions <- function(positions, indexes) {
  if (is.null(positions)) indexes else positions[indexes]
}

rank_densely <- function(x) data.table::frankv(x, ties.method = "dense")

#' @param columns A list of vectors of one length.
#' @noRd
compute_group_ids <- function(columns) {
  names(columns) <- seq_along(columns)
  as.vector(vctrs::vec_group_id(vctrs::new_data_frame(columns)))
}

#' As `match()`, but each element of `table` is matched at most once
#' @noRd
match_once <- function(x, table) {
  add_occurrence <- function(ids) ids + as.double(max(x, table, 0)) * data.table::rowidv(ids)
  match(add_occurrence(x), add_occurrence(table))
}

#' Call `f` on the indexes of each value of `group`, ascending; return its columns in input order
#' @noRd
map_groups <- function(group, f) {
  groups <- unname(split(seq_along(group), group))
  lapply(bind_columns(lapply(groups, f)), `[`, order(unlist(groups)))
}

is_finite_numbers <- function(x) is.numeric(x) && length(x) > 0 && all(is.finite(x))

#' Give one value to each run of `x` whose neighbours differ by at most `tolerance`
#'
#' Unlike rounding, this has no boundary that can fall between two nearly equal values.
#' @noRd
merge_ties <- function(x, tolerance) {
  order <- order(x, na.last = NA)
  sorted <- x[order]
  is_run_start <- diff(c(-Inf, sorted)) > tolerance
  replace(x, order, sorted[is_run_start][cumsum(is_run_start)])
}

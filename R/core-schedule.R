# Indexes count from 1 in R, and from 0 in the core. Only the `core-` files convert them.

#' The distinct `names` in order of appearance, and each element's `index` among them
#' @param x Checked names, which are all in UTF-8.
#' @noRd
index_names <- function(x) {
  numbering <- cpp_index_names(x)
  list(names = x[numbering$first + 1L], index = numbering$index + 1L)
}

#' The first element at each address. One text in two encodings has two addresses.
#' @noRd
select_distinct_addresses <- function(x) x[cpp_index_names(x)$first + 1L]

#' The rows that have the same hash as another, from their `time` and their set of names
#' @param name_columns A list of checked names.
#' @noRd
find_repeated_rows <- function(name_columns, time) {
  cpp_find_repeated_rows(name_columns, as.double(unclass(time))) + 1L
}

#' Each competitor's `count` of rows, `first` and `last` row and connected `component`, and the root
#' mean square size of the `active_set`: those who have played and will again
#'
#' @param sizes The number of participants in each row, or one number for all.
#' @noRd
summarise_activity <- function(competitor_index, sizes, row_count) {
  activity <- cpp_summarise_activity(competitor_index - 1L, max(competitor_index), sizes, row_count)
  list(
    count = activity$count, first = activity$first + 1L, last = activity$last + 1L,
    component = activity$component + 1L, active_set = activity$active_set
  )
}

#' For each query, the index of that competitor's last participant among the first `known_count`,
#' or `NA`
#' @noRd
find_latest_participants <- function(competitor_index, competitor_count, query, known_count) {
  latest <- cpp_find_latest_points(
    competitor_index - 1L, competitor_count, query - 1L, as.double(known_count)
  )
  replace(latest + 1L, latest < 0, NA)
}

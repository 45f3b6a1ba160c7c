# A table's attributes, and the methods that preserve it through base R and vctrs.
# dplyr builds on `[` and vctrs. After any other operation the class is gone, and a function that
# needs a lost attribute raises an error.

table_classes <- paste0("skillcast_", c("matches", "scores", "races"))

take_first <- function(values, call) values[[1]]

# For each attribute, the function that combines the values of several tables.
attribute_combiners <- list(
  lower_is_better = function(values, call) get_common_direction(unlist(values), call),
  sep = take_first,
  duplicates = take_first,
  allow = function(values, call) sort(unique(unlist(values))),
  unplayed = function(values, call) combine_fixtures(values)
)

#' Give `result` the class and attributes of the `tables` that it was made from
#' @noRd
restore_attributes <- function(result, tables, call = rlang::caller_env()) {
  if (!is.data.frame(result)) {
    return(result)
  }
  tables <- unname(Filter(is.data.frame, tables))
  for (name in names(attribute_combiners)) {
    values <- Filter(Negate(is.null), lapply(tables, attr, name, exact = TRUE))
    attr(result, name) <- if (length(values) > 0) attribute_combiners[[name]](values, call)
  }
  template <- Find(function(table) inherits(table, table_classes), tables)
  # The class marks a table without `time` as intentionally static; new dates invalidate that.
  has_new_dates <- !"time" %in% names(result) &&
    length(find_time_like_columns(as.list(result)[setdiff(names(result), names(template))])) > 0
  if (!has_new_dates) {
    class(result) <- union(intersect(class(template), table_classes), class(result))
  }
  result
}

#' @rawNamespace S3method("[", skillcast_matches, subset_table)
#'   S3method("[", skillcast_races, subset_table)
#'   S3method("[", skillcast_scores, subset_table)
#' @noRd
subset_table <- function(x, ...) restore_attributes(NextMethod(), list(x))

#' @rawNamespace S3method(merge, skillcast_matches, merge_tables)
#'   S3method(merge, skillcast_races, merge_tables)
#'   S3method(merge, skillcast_scores, merge_tables)
#' @noRd
merge_tables <- function(x, y, ...) restore_attributes(NextMethod(), list(x, y))

#' @rawNamespace S3method(rbind, skillcast_matches, rbind_tables)
#'   S3method(rbind, skillcast_races, rbind_tables)
#'   S3method(rbind, skillcast_scores, rbind_tables)
#' @noRd
rbind_tables <- function(...) {
  result <- restore_attributes(rbind.data.frame(...), list(...))
  fixtures <- attr(result, "unplayed")
  if (!is.null(fixtures)) {
    is_other <- function(x) inherits(x, table_classes) && !identical(attr(x, "unplayed"), fixtures)
    attr(result, "unplayed") <- Reduce(drop_played_fixtures, Filter(is_other, list(...)), fixtures)
  }
  result
}

#' @rawNamespace S3method(cbind, skillcast_matches, cbind_tables)
#'   S3method(cbind, skillcast_races, cbind_tables)
#'   S3method(cbind, skillcast_scores, cbind_tables)
#' @noRd
cbind_tables <- function(...) restore_attributes(cbind.data.frame(...), list(...))

#' @rawNamespace S3method(transform, skillcast_matches, transform_table)
#'   S3method(transform, skillcast_races, transform_table)
#'   S3method(transform, skillcast_scores, transform_table)
#' @noRd
transform_table <- function(`_data`, ...) { # nolint: object_name_linter.
  restore_attributes(NextMethod(), list(`_data`))
}

#' @importFrom vctrs vec_cast vec_ptype2
#' @rawNamespace S3method(vec_ptype2, skillcast_matches.skillcast_matches, find_common_table_type)
#'   S3method(vec_ptype2, skillcast_races.skillcast_races, find_common_table_type)
#'   S3method(vec_ptype2, skillcast_scores.skillcast_scores, find_common_table_type)
#' @noRd
find_common_table_type <- function(x, y, ...) {
  restore_attributes(vctrs::df_ptype2(x, y, ...), list(x, y))
}

#' @rawNamespace S3method(vec_cast, skillcast_matches.skillcast_matches, cast_table)
#'   S3method(vec_cast, skillcast_races.skillcast_races, cast_table)
#'   S3method(vec_cast, skillcast_scores.skillcast_scores, cast_table)
#' @noRd
cast_table <- function(x, to, ...) restore_attributes(vctrs::df_cast(x, to, ...), list(to, x))

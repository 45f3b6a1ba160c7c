#' Raise an error if `data` has a second copy of `defining_columns`
#'
#' Readers rename the columns of a second table to the right of the first: `Winner_1`, `Winner.1`
#' or `Winner...5`. Its results would become covariates.
#' @param defining_columns The columns that make a row a result: both sides, or a name and a value.
#' @param used_columns All the columns that are mapped to canonical columns.
#' @noRd
check_not_side_by_side <- function(data, defining_columns, used_columns, kind, call) {
  unused <- setdiff(names(data), used_columns)
  copies <- grep("([._]1|[.]{3}[0-9]+)$", unused, value = TRUE, useBytes = TRUE)
  strip_suffix <- function(names) sub("([._]1|[.]{3}[0-9]+)$", "", names, useBytes = TRUE)
  stems <- sub("[.]{3}[0-9]+$", "", defining_columns, useBytes = TRUE)
  copies <- copies[match(stems, strip_suffix(copies))]
  if (!anyNA(copies)) {
    abort(
      c(
        "Columns {.val {copies}} look like a second table, whose results would be left out.",
        i = "Move its rows below those of the first table.",
        i = format_allow_hint("they are covariates", "side_by_side", kind)
      ),
      "header", call
    )
  }
}

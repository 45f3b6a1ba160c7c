# Tables with one row for each side of a match: Alder beat Birch, and Birch lost to Alder.

#' For each row, the later row that gives its result from the other side, or `NA`
#'
#' @returns `NULL` unless the table is mirrored.
#' @noRd
find_mirror_rows <- function(data, ids, duplicates, call) {
  mirrors <- pair_mirror_rows(ids)
  if (is.null(mirrors)) {
    return(NULL)
  }
  pairs <- mirrors$pairs
  is_whole_table <- length(pairs) == nrow(data)
  is_improbable <- is_significant(mirrors$meeting_count, ids$outcome, is_whole_table)
  if (!is_improbable && !(is_whole_table && is_possibly_mirrored(data, ids))) {
    return(NULL)
  }
  has_different_scores <- any(data[["first_score"]] != data[["second_score"]])
  is_certain <- has_distinctive_rows(data) &&
    (is_improbable || mirrors$meeting_count >= 4 || has_different_scores)
  if (duplicates == "error") check_mirror_is_certain(is_certain, mirrors$is_inconsistent, call)
  mirror <- rep(NA_integer_, nrow(data))
  replace(mirror, pmin(pairs[, 1], pairs[, 2]), pmax(pairs[, 1], pairs[, 2]))
}

#' The `pairs` of rows that give one result from both sides, and their `meeting_count`
#'
#' @returns `NULL` if there are none, or if over 5% as many meetings have rows that disagree.
#'   Otherwise `is_inconsistent` marks those rows.
#' @noRd
pair_mirror_rows <- function(ids) {
  ascending <- which(!ids$is_swapped)
  descending <- which(ids$is_swapped)
  mirror_index <- descending[match_once(ids$result[ascending], ids$result[descending])]
  pairs <- cbind(ascending, mirror_index)[!is.na(mirror_index), , drop = FALSE]
  if (nrow(pairs) == 0) {
    return(NULL)
  }
  is_two_sided <- tabulate(ids$meeting[ascending], max(ids$meeting)) > 0 &
    tabulate(ids$meeting[descending], max(ids$meeting)) > 0
  is_inconsistent <- tabulate(pairs, length(ids$result)) == 0 & is_two_sided[ids$meeting]
  inconsistent_count <- length(unique(ids$meeting[is_inconsistent]))
  meeting_count <- sum(is_two_sided) - inconsistent_count
  if (inconsistent_count <= 0.05 * meeting_count) {
    list(pairs = pairs, meeting_count = meeting_count, is_inconsistent = is_inconsistent)
  }
}

#' Whether a few rows that all have mirrors could be one for each side, and not return matches
#' @noRd
is_possibly_mirrored <- function(data, ids) {
  match_id <- data[[find_match_id_column(data) %||% ""]]
  has_distinctive_rows(data) && max(ids$participants) > 1 && !is_first_always_home(data) &&
    (is.null(match_id) || anyDuplicated(match_id) > 0)
}

is_first_always_home <- function(data) {
  all((data[["first_home"]] %||% 0) %in% 1, (data[["second_home"]] %||% 1) %in% 0)
}

check_mirror_is_certain <- function(is_certain, is_inconsistent, call) {
  hint <- "If each match has a row for each side, give {.fn as_matches}
           {.code duplicates = \"drop\"}. If each row is a match, give it
           {.code duplicates = \"keep\"}."
  check_rows(
    is_inconsistent,
    "Matches have a row for each side, but some of those rows disagree about the result.",
    "duplicate",
    hint = paste("Correct them.", hint), call = call
  )
  if (!is_certain) {
    problem <- "Every result also occurs with the sides swapped, as it could in return matches."
    abort(c(problem, i = hint), "duplicate", call)
  }
}

#' The `rows` of `data`. A column that differs in their `mirror` rows becomes one per side.
#' @noRd
collapse_mirror_rows <- function(data, rows, mirror, call) {
  if (is_first_always_home(data)) {
    abort(
      c(
        "Each match has a row for each side, so {.field first} cannot always be at home.",
        i = "Give {.fn as_matches} {.code home = NULL}, and a column {.field home} of 1 or 0.",
        i = "If each row is a match, give it {.code duplicates = \"keep\"}."
      ),
      "duplicate", call
    )
  }
  columns <- as.list(take_rows(data, rows))
  reserved <- c("time", "result", "id", match_sides, list_paired_columns(data))
  unprefixed <- grep("^(first|second)_", names(data), value = TRUE, invert = TRUE)
  unpaired_columns <- setdiff(unprefixed, reserved)
  for (name in Filter(function(name) is_plain_column(data[[name]]), unpaired_columns)) {
    mirror_values <- data[[name]][mirror]
    if (any(columns[[name]] != mirror_values, na.rm = TRUE)) {
      columns[paste0(get_side_prefixes(2), name)] <- list(columns[[name]], mirror_values)
      columns[[name]] <- NULL
    }
  }
  inform(
    "{sum(!is.na(mirror))} match{?es} had a row for each side, and now {?has/have} one row.",
    "duplicates"
  )
  new_table_like(columns, length(rows), data)
}

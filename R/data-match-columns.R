# Maps the user's columns to the canonical columns of a table of matches.

#' @param column_arguments The column arguments of [as_matches()], `NULL` where not given.
#' @returns The user's column names, named by the canonical column that each becomes.
#' @noRd
find_match_sources <- function(data, column_arguments, call) {
  column_arguments <- column_arguments[!vapply(column_arguments, is.null, logical(1))]
  for (arg in names(column_arguments)) {
    is_side <- arg %in% c("winner", "loser", match_sides)
    (if (is_side) check_strings else check_string)(column_arguments[[arg]], arg, call)
  }
  check_columns(data, unlist(column_arguments), "data", call)
  source <- vapply(column_arguments, `[[`, character(1), 1)

  source <- if (any(c("winner", "loser") %in% names(source))) {
    find_winner_sources(data, source, call)
  } else {
    find_side_sources(data, source, call)
  }
  sides <- list(
    first = column_arguments$winner %||% column_arguments[["first"]] %||% "first",
    second = column_arguments$loser %||% column_arguments[["second"]] %||% "second"
  )
  unused_columns <- setdiff(names(data), unlist(column_arguments))
  stems <- if (is.null(column_arguments$winner)) match_sides else c("winner", "loser")
  for (i in 1:2) {
    source <- c(source, find_partner_sources(unused_columns, sides[[i]], match_sides[i], stems[i]))
  }
  has_score <- score_columns %in% names(source)
  if (any(has_score)) {
    check_required_argument(
      score_columns[has_score], score_columns[!has_score], all(has_score), call
    )
  }
  reused_columns <- unname(source[duplicated(source)])
  if (length(reused_columns) > 0) {
    abort(
      "Column {.val {reused_columns[1]}} is given for more than one argument.", "argument", call
    )
  }
  check_unrepeated_columns(data, source, "data", call)
  source
}

#' @param unused_columns The columns that no argument names.
#' @param members The columns given for `side`. A single column is extended with its partner
#'   columns, whose prefix is its name if that is in `match_sides`, and otherwise `argument`.
#' @noRd
find_partner_sources <- function(unused_columns, members, side, argument) {
  if (length(members) == 1) {
    prefix <- if (members %in% match_sides) members else argument
    members <- c(members, find_partner_columns(unused_columns, prefix))
  }
  rlang::set_names(members, build_member_names(side, length(members)))[-1]
}

find_winner_sources <- function(data, source, call) {
  hint <- paste(
    "If a column says which side won, give it as {.arg result}, with {.arg first}, {.arg second}",
    "and {.arg result_levels}."
  )
  sides <- intersect(c("winner", "loser", "first", "second", "result"), names(source))
  if (!identical(sides, c("winner", "loser"))) {
    problem <- "Give {.arg winner} with {.arg loser}, and no {.arg first}, {.arg second} or result."
    abort(c(problem, i = hint), "argument", call)
  }
  winners <- utils::head(data[[source[["winner"]]]], 1000)
  if (is_text(winners) && source[["loser"]] %in% winners) {
    problem <- "Column {.val {source[['winner']]}} holds the names of columns, not of competitors."
    abort(c(problem, i = hint), "column", call)
  }
  names(source)[match(sides, names(source))] <- match_sides
  source <- add_default_sources(source, data, c("winner_score", "loser_score"), score_columns)
  add_default_sources(source, data, score_columns)
}

find_side_sources <- function(data, source, call) {
  source <- add_default_sources(source, data, "first")
  source <- add_default_sources(source, data, "second")
  # Scores that the user named take precedence over a column named "result".
  if (!any(score_columns %in% names(source))) source <- add_default_sources(source, data, "result")
  for (name in score_columns) {
    if (setdiff(score_columns, name) %in% c(names(source), names(data))) {
      source <- add_default_sources(source, data, name)
    }
  }
  has_sides <- all(match_sides %in% names(source))
  if (!has_sides || !any(c("result", score_columns) %in% names(source))) {
    abort(
      c(
        "Say which columns hold {if (has_sides) 'the result' else 'the two sides'}.",
        i = "Give {.arg winner} and {.arg loser}; or {.arg first} and {.arg second}, with
             {.arg result} or with {.arg first_score} and {.arg second_score}.",
        i = "The columns of {.arg data} are {.val {names(data)}}."
      ),
      "column", call
    )
  }
  source
}

#' Map `columns` to `canonical_names`, if the columns all exist and neither is yet in `source`
#' @noRd
add_default_sources <- function(source, data, columns, canonical_names = columns) {
  is_available <- all(columns %in% setdiff(names(data), source)) &&
    !any(canonical_names %in% names(source))
  if (is_available) c(source, rlang::set_names(columns, canonical_names)) else source
}

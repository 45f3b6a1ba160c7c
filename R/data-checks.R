# Users subset, bind and edit their tables after as_matches(), so functions check them again.

#' Check and clean a data frame that should have the columns of [as_matches()]
#' @noRd
check_matches <- function(data, call, like = NULL) {
  check_results_table(data, "matches", c(match_sides, "result"), call,
    hint = if (all(c("Winner", "Loser", "Surface") %in% names(data))) {
      "Convert a tennis-data.co.uk workbook with {.fn as_tennis_matches}."
    } else {
      "Convert it with {.fn as_matches}."
    }
  )
  check_unrepeated_columns(data, list_partner_columns(data), "data", call)
  competitors <- character()
  collect_names <- function(names) competitors <<- c(competitors, names)
  columns <- clean_pairings(as_columns(data), call, inspect = collect_names)
  columns$result <- as_result(columns[["result"]], "result", call)
  for (name in intersect(score_columns, names(columns))) {
    columns[[name]] <- as_numbers(columns[[name]], name, "score", call)
  }
  check_results_present(columns, call)
  matches <- set_separator(new_matches(columns), attr(data, "sep"))
  attr(matches, "duplicates") <- attr(data, "duplicates")
  check_training_table(matches, data, call, like, competitors)
}

#' Check and clean rows to forecast, which need no result; gives a plain data frame
#' @param sep `NULL`, or what separates a team's members. Partner columns take precedence.
#' @param shared Whether the sides may share a member, as two drivers do a car.
#' @noRd
check_fixtures <- function(newdata, call, sep = NULL, shared = FALSE) {
  check_class(newdata, "data.frame", "a data frame", "newdata", call)
  check_canonical_columns(newdata, match_sides, "newdata", call,
    hint = "Name the two sides {.val first} and {.val second}, or use {.fn as_matches}."
  )
  partners <- list_partner_columns(newdata)
  check_unrepeated_columns(newdata, partners, "newdata", call)
  if (length(partners) > 0) sep <- NULL
  new_table(clean_pairings(as_columns(newdata), call, sep = sep, shared = shared), nrow(newdata))
}

#' The checks on a table of any `kind` before its columns are read
#' @noRd
check_results_table <- function(data, kind, required_columns, call,
                                hint = paste0("Convert it with {.fn as_", kind, "}.")) {
  check_class(data, "data.frame", "a data frame", "data", call)
  check_canonical_columns(data, required_columns, "data", call, hint)
  check_has_rows(data, call)
  if (!"time" %in% names(data) && !inherits(data, paste0("skillcast_", kind))) {
    check_no_unused_time_column(data, kind, call)
  }
}

check_canonical_columns <- function(data, required_columns, arg, call, hint) {
  check_columns(data, required_columns, arg, call, hint)
  check_unrepeated_columns(data, c(required_columns, "time"), arg, call)
}

check_unrepeated_columns <- function(data, used_columns, arg, call) {
  duplicate_names <- intersect(used_columns, names(data)[duplicated(names(data))])
  if (length(duplicate_names) > 0) {
    abort("{.arg {arg}} has more than one column named {.val {duplicate_names}}.", "column", call)
  }
}

check_has_rows <- function(data, call) {
  if (nrow(data) == 0) abort("{.arg data} has no rows.", "empty", call)
}

#' Clean the members of both sides and, if it is there, `time`
#' @param source The user's names for the columns, named by the canonical ones, for messages.
#' @noRd
clean_pairings <- function(columns, call, time_format = NULL, source = NULL, sep = NULL,
                           shared = FALSE, inspect = NULL) {
  sides <- lapply(rlang::set_names(match_sides), function(side) {
    members <- list_member_columns(columns, side)
    clean_members(columns[members], get_source_names(members, source), call, sep, inspect)
  })
  member_groups <- c(sides, list(lapply(sides, `[[`, 1)))
  for (members in if (shared) member_groups else list(c(sides$first, sides$second))) {
    check_distinct_members(members, "a match", "self_match", call)
  }
  columns <- set_member_columns(columns, sides)
  if ("time" %in% names(columns)) {
    columns$time <- as_time(columns$time, get_source_names("time", source), call, time_format)
  }
  columns
}

get_source_names <- function(names, source) if (is.null(source)) names else unname(source[names])

#' @param is_unplayed Which rows need no result.
#' @noRd
check_results_present <- function(columns, call, is_unplayed = FALSE) {
  hint <- "Fill them in, or drop those rows. {.fn as_matches} sets aside the latest if unplayed."
  for (name in intersect(c(score_columns, "result"), names(columns))) {
    if (anyNA(columns[[name]])) {
      kind <- if (name == "result") "result" else "score"
      check_rows(is.na(columns[[name]]) & !is_unplayed, "Some matches have no {kind}.", kind,
        hint = hint, call = call
      )
    }
  }
}

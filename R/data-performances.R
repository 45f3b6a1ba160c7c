# Code common to scores and races: each row is one entry's performance at one event.

#' The user's column names, as the `source` of `build_performance_columns()`
#' @param column_arguments The competitor, event and value arguments, `NULL` where not given.
#' @param time The converter's argument, which may be missing.
#' @noRd
find_performance_sources <- function(data, column_arguments, time, kind, call) {
  source <- infer_performance_columns(data, column_arguments, call)
  inferred <- source[vapply(column_arguments, is.null, logical(1))]
  if (missing(time)) time <- inferred$time <- infer_time(data, unlist(source[-2]), kind, call)
  inform_inferred_arguments(inferred)
  list(competitor = source$competitor, event = source$event, value = source[[3]], time = time) |>
    structure(is_time_inferred = identical(inferred[["time"]], "time"))
}

#' The canonical columns and the covariates, from the user's table
#' @param source A list of the user's column names: `competitor`, `event`, `value` and `time`.
#' @param kind `"scores"` or `"races"`.
#' @noRd
build_performance_columns <- function(data, source, kind, time_format, aliases, allow, call) {
  check_performance_sources(data, source, kind, call)
  if (!"side_by_side" %in% allow) {
    check_not_side_by_side(data, c(source$competitor[1], source$value), unlist(source), kind, call)
  }
  check_time_column(data, source$time, time_format, call)
  check_has_rows(data, call)

  input_columns <- as_columns(data)
  entry <- clean_entry(input_columns[source$competitor], call)
  if (!is.null(aliases)) {
    entry <- with_aliases(entry, seq_along(entry), as_aliases(aliases, call))
    check_distinct_members(entry, "one entry", "competitor", call)
  }
  columns <- rlang::set_names(entry, build_member_names("competitor", length(entry)))
  columns$event <- join_event_columns(input_columns[source$event], call)
  value <- input_columns[[source$value]]
  if (kind == "races") {
    columns$place <- as_place(value, source$value, call)
  } else {
    columns$score <- as_score(value, source$value, call)
  }
  if (!is.null(source$time)) {
    time <- as_time(input_columns[[source$time]], source$time, call, time_format)
    if (attr(source, "is_time_inferred") && !inherits(data, table_classes)) {
      check_time_is_not_duration(time, columns$event, kind, call)
    }
    columns <- c(list(time = time), columns)
  }
  if (!"recurring_event" %in% allow) {
    check_events_do_not_recur(columns, input_columns, source, kind, call)
  }
  used_columns <- c(source$competitor, source$value, source$time)
  if (length(source$event) == 1) used_columns <- c(used_columns, source$event)
  covariates <- input_columns[!names(input_columns) %in% used_columns]
  with_covariates(columns, covariates, FALSE, if (kind == "races") "competitor")
}

check_performance_sources <- function(data, source, kind, call) {
  if (!is.null(source$time)) check_string(source$time, "time", call)
  check_strings(source$event, "event", call)
  check_columns(data, unlist(source), "data", call)
  check_unrepeated_columns(data, unlist(source), "data", call)
  # A date may identify an event, so `time` and `event` can share a column.
  column_names <- c(source$competitor, source$value, union(source$event, source$time))
  reused_column <- column_names[anyDuplicated(column_names)]
  if (length(reused_column) > 0) {
    abort("Column {.val {reused_column}} is given for more than one argument.", "argument", call)
  }
}

#' @param members The competitor's column and any partners', under the user's names.
#' @noRd
clean_entry <- function(members, call) {
  entry <- clean_members(members, names(members), call)
  check_distinct_members(entry, "one entry", "competitor", call)
  entry
}

clean_entries <- function(columns, call, members = "competitor") {
  entry <- clean_entry(columns[members], call)
  columns <- set_member_columns(columns, list(competitor = entry), replaced = members[-1])
  if ("event" %in% names(columns)) columns$event <- join_event_columns(columns["event"], call)
  if ("time" %in% names(columns)) columns$time <- as_time(columns$time, "time", call)
  columns
}

#' Check and clean rows to forecast, which need no score; gives a plain data frame
#' @param teams `FALSE` for a fit to scores, where a column named `partner` is only a covariate.
#' @noRd
check_entries <- function(newdata, call, teams = TRUE) {
  check_class(newdata, "data.frame", "a data frame", "newdata", call)
  check_canonical_columns(newdata, "competitor", "newdata", call,
    hint = "Name the entrants' column {.val competitor}, or use {.fn as_scores}."
  )
  members <- if (teams) list_member_columns(newdata, "competitor") else "competitor"
  check_unrepeated_columns(newdata, c(members, "event"), "newdata", call)
  new_table(clean_entries(as_columns(newdata), call, members), nrow(newdata))
}

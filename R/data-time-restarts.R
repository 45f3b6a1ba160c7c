# Rounds that start again each season interleave the seasons, so a forecast would see later results.

#' @param like `NULL`, or the table that the rows will join.
#' @noRd
check_no_time_restart <- function(table, like, call) {
  time <- table[["time"]]
  if (new_time_encoding(time)$kind != "number" || is_year_column(time)) {
    return(invisible())
  }
  hint <- paste(
    "Give dates, or one number that increases throughout, such as
     {.code 38 * (season - min(season)) + round}.",
    format_allow_hint("equal times are simultaneous", "time_restart", get_data_kind(table))
  )
  for (name in list_period_columns(table)) {
    is_joined <- !is.null(like[[name]]) && new_time_encoding(like[["time"]])$kind == "number"
    get_column <- function(column) {
      if (is_joined) c(as.vector(like[[column]]), as.vector(table[[column]])) else table[[column]]
    }
    if (has_period_restart(get_column("time"), get_column(name), get_column("event"), is_joined)) {
      problem <- "{.field time} starts again in each {.field {name}}."
      abort(c(problem, i = hint), "time_restart", call)
    }
  }
  rows <- find_restart_rows(table)
  check_rows(
    tabulate(as.integer(rows)) > 0, "{.field time} starts again, for the same competitors.",
    "time_restart",
    hint = hint, call = call
  )
}

#' Whether several periods have the same times. Two that only meet at one time do not count.
#' @param event `NULL`, or each row's event. A `period` that varies within one describes entrants.
#' @param is_exhaustive Whether to skip the first test on a sample, which could miss an update.
#' @noRd
has_period_restart <- function(time, period, event, is_exhaustive) {
  if (!is_plain_column(period)) {
    return(FALSE)
  }
  find_shared_times <- function(rows) {
    unique(time[rows][which(period[rows] != period[rows][match(time[rows], time[rows])])])
  }
  sampled_rows <- seq(1, length(time), by = max(1, length(time) %/% 5000))
  if (!is_exhaustive && length(find_shared_times(sampled_rows)) == 0) {
    return(FALSE)
  }
  if (!is.null(event) && any(period != period[match_values(event, event)], na.rm = TRUE)) {
    return(FALSE)
  }
  shared_times <- find_shared_times(seq_along(time))
  is_start_shared <- min(time) %in% shared_times && max(time) > min(time)
  is_start_shared || length(shared_times) >= length(list_distinct(period))
}

#' The rows at which a table in time order goes back to its first round
#' @noRd
find_restart_rows <- function(table) {
  time <- table$time
  if (!is.unsorted(time) || !min(time) %in% 0:1 || !is.null(attr(table, "duplicates"))) {
    return(integer())
  }
  steps <- diff(time)
  descents <- which(steps < 0)
  rows <- descents[time[descents + 1L] == min(time) & steps[descents] <= -2] + 1L
  is_ordered <- length(descents) <= length(rows) + length(time) / 50
  if (length(rows) > 0 && is_ordered && has_separate_seasons(table, rows)) rows
}

#' Whether the blocks that start at `rows` each have a full round at the same times
#'
#' A table that is sorted by competitor, or bound to its copy, also goes back to its first round.
#' @noRd
has_separate_seasons <- function(table, rows) {
  block <- findInterval(seq_len(nrow(table)), rows)
  sides <- get_side_names(table)
  is_varying_in_block <- function(x) any(x != x[match(block, block)])
  event <- table[["event"]]
  if (!all(vapply(as.list(table)[sides], is_varying_in_block, NA)) ||
        (!is.null(event) && any(block != block[match_values(event, event)]))) {
    return(FALSE)
  }
  blocks <- rep(block, length(sides))
  appearance <- compute_group_ids(list(stack_columns(table, sides), rep(table$time, length(sides))))
  is_in_earlier_block <- blocks != blocks[match(appearance, appearance)]
  mean(is_in_earlier_block[blocks > 0]) > 0.5 &&
    mean(duplicated(compute_group_ids(list(appearance, blocks)))) < 0.1 &&
    mean(duplicated(identify_rows(table)$result)[block > 0]) < 0.95
}

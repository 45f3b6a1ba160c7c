# Scores and dates that are probably typing errors.

find_score_outliers <- function(x) {
  columns <- switch(get_data_kind(x),
    scores = "score", matches = intersect(score_columns, names(x))
  )
  score <- stack_columns(x, columns)
  if (length(score) < 5) {
    return(new_findings("wild_score"))
  }
  baseline <- rep(stats::median(score), length(score))
  if (is_scores(x)) {
    event <- match_values(x$event, list_distinct(x$event))
    event_sizes <- tabulate(event)
    event_medians <- score[order(event, score)][cumsum(event_sizes) - event_sizes %/% 2]
    baseline[event_sizes[event] > 2] <- event_medians[event][event_sizes[event] > 2]
  }
  residual <- score - baseline
  tail_ranks <- max(2, length(score) %/% 50)
  tail_ranks <- c(tail_ranks, length(score) + 1 - tail_ranks)
  bounds <- sort(residual, partial = tail_ranks)[tail_ranks]
  margin <- 3 * diff(bounds)
  outliers <- which(margin > 0 & (residual < bounds[1] - margin | residual > bounds[2] + margin))
  detail <- sprintf(
    "%s has a score of %s, among scores near %s.",
    quote_text(stack_columns(x, get_side_names(x))[outliers]),
    format_as_text(score[outliers]), format_as_text(signif(baseline[outliers], 3))
  )
  new_findings("wild_score", detail, as.list((outliers - 1L) %% nrow(x) + 1L))
}

# Longer than a winter break, and shorter than most errors from a mistyped month or year.
min_outlier_days <- 80

find_date_outliers <- function(x, time_encoding, call) {
  time <- encode_row_times(time_encoding, x, 0, call)
  steps <- diff(sort(unique(time)))
  if (length(steps) < 4) {
    return(new_findings("stray_date"))
  }
  max_step <- max(if (is_calendar(time_encoding)) min_outlier_days, 10 * stats::median(steps))
  rows <- find_unordered_runs(time, max_step)
  rows <- c(
    rows, Filter(function(run) !any(run %in% unlist(rows)), find_isolated_runs(time, max_step))
  )
  row <- vapply(rows, `[`, integer(1), 1)
  event <- (x[["event"]] %||% x[["tournament"]] %||% x[["Tournament"]])[row]
  label <- quote_text(event %||% paste(x$first[row], "v", x$second[row]))
  detail <- paste0(label, " is dated ", format(x$time[row]), ", far from its neighbours.")
  new_findings("stray_date", detail, rows)
}

#' Runs of `time` between steps of more than `max_step`, and which are as short as one event
#' @noRd
split_time_runs <- function(time, max_step) {
  last <- c(which(abs(diff(time)) > max_step), length(time))
  first <- c(1L, utils::head(last, -1) + 1L)
  has_few_rows <- last - first < max(1, length(time) / 10)
  list(
    first = first, last = last,
    is_short = has_few_rows & abs(time[last] - time[first]) < max_step / 4
  )
}

#' Runs of rows that break the order of a table which is otherwise sorted by time
#' @noRd
find_unordered_runs <- function(time, max_step) {
  steps <- diff(time)
  if (sum(steps < 0) > sum(steps > 0)) time <- -time
  if (sum(diff(time) < -max_step) > max(2, length(time) / 200)) {
    return(list())
  }
  runs <- split_time_runs(time, max_step)
  before <- c(-Inf, time)[runs$first]
  after <- c(time, Inf)[runs$last + 1L]
  is_unordered <- time[runs$first] < before | time[runs$last] > after
  # Without the run, its neighbours must be in order; otherwise they are the outliers.
  is_outlier <- runs$is_short & is_unordered & after > before - max_step
  Map(seq, runs$first[is_outlier], runs$last[is_outlier])
}

#' A few rows that are far in time from all others, in a table where such an interval is unusual
#' @noRd
find_isolated_runs <- function(time, max_step) {
  order <- order(time)
  runs <- split_time_runs(time[order], max_step)
  intervals <- time[order[runs$first[-1]]] - time[order[utils::head(runs$last, -1)]]
  max_regular_interval <- max(intervals[!runs$is_short[-1] & !utils::head(runs$is_short, -1)], 0)
  min_intervals <- pmin(c(Inf, intervals), c(intervals, Inf))
  is_isolated <- runs$is_short & min_intervals > 2 * max_regular_interval & sum(runs$is_short) <= 3
  Map(
    function(first, last) sort(order[first:last]), runs$first[is_isolated], runs$last[is_isolated]
  )
}

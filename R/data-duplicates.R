# Rows that record one result more than once. A real rematch can have the same result as the first
# match, so rows are duplicates only where they agree more often than rematches could.

# Significance levels for agreement between rows. A pattern that covers the whole table is a single
# test, so its level is higher.
duplicate_significance <- c(part = 1e-3, whole = 0.05)

check_duplicates_option <- function(duplicates, call) {
  check_choice(duplicates, c("error", "drop", "keep"), call = call)
}

#' The table, with each result in one row
#'
#' @param duplicates As in [as_matches()].
#' @returns `data`, or some of its rows. The attribute `source_rows` then gives their indexes.
#' @noRd
resolve_duplicates <- function(data, call, duplicates = attr(data, "duplicates")) {
  duplicates <- duplicates %||% "error"
  if (duplicates == "keep" || get_data_kind(data) == "races") {
    return(data)
  }
  if (!has_possible_duplicates(data, duplicates)) {
    return(data)
  }
  ids <- identify_rows(data)
  rows <- seq_len(nrow(data))
  mirror <- find_mirror_rows(data, ids, duplicates, call)
  if (!is.null(mirror)) {
    rows <- which(!rows %in% mirror)
    data <- collapse_mirror_rows(data, rows, mirror[rows], call)
    ids <- identify_rows(data)
  }
  if (duplicates == "drop") {
    kept_rows <- select_distinct_rows(ids$result)
    data <- take_rows(data, kept_rows)
    rows <- rows[kept_rows]
  } else {
    with_source_rows(rows, check_no_duplicates(data, ids, call))
  }
  if (!is.null(mirror) || duplicates == "drop") attr(data, "source_rows") <- rows
  data
}

#' Whether `resolve_duplicates()` could drop or reject a row
#'
#' It tests a necessary condition of each rule on the rows of repeated meetings alone. Those are few
#' in most tables, and ids for all rows would cost more than an Elo fit.
#' @noRd
has_possible_duplicates <- function(data, duplicates) {
  rows <- find_repeated_meetings(data)
  if (length(rows) == 0) {
    return(FALSE)
  }
  ids <- identify_rows(take_rows(data, rows), get_data_kind(data))
  is_repeat <- duplicated(ids$result)
  if (!any(is_repeat)) {
    return(FALSE)
  }
  is_any_repeat_resolved <- duplicates == "drop" || !is.null(find_match_id_column(data))
  is_any_repeat_resolved || length(rows) > nrow(data) / 20 || !is.null(pair_mirror_rows(ids)) ||
    has_repeated_run(data, rows[is_repeat], rows[match(ids$result[is_repeat], ids$result)])
}

#' Whether results with repeats form a run in time that `find_copied_results()` could find
#'
#' @param repeat_rows,first_rows The rows that repeat a result, and the first rows of those results.
#' @noRd
has_repeated_run <- function(data, repeat_rows, first_rows) {
  time <- unclass(data[["time"]])
  min_length <- 3
  if (is.unsorted(time)) {
    position <- order(order(time))
    repeat_rows <- position[repeat_rows]
    first_rows <- position[first_rows]
  } else if (!any(c("score", score_columns) %in% names(data))) {
    # With only three outcomes and no displaced result, each agreement is at least 0.5.
    min_length <- ceiling(log(duplicate_significance[["part"]], 0.5))
  }
  first_rows <- sort(unique(first_rows))
  result_positions <- first_rows - findInterval(first_rows, sort(repeat_rows))
  any(diff(result_positions, lag = min_length - 1) == min_length - 1)
}

#' Call `f` on a result of `resolve_duplicates()`, so that its errors give the user's row numbers
#' @noRd
with_resolved_rows <- function(data, f) {
  source_rows <- attr(data, "source_rows")
  if (is.null(source_rows)) {
    return(f(data))
  }
  with_source_rows(source_rows, f(structure(data, source_rows = NULL)))
}

#' `resolve_duplicates()` for a converter, which records `duplicates = "keep"` in the table
#' @noRd
apply_duplicates_option <- function(data, duplicates, call) {
  resolved <- resolve_duplicates(data, call, duplicates)
  attr(resolved, "unplayed") <- attr(data, "unplayed")
  attr(resolved, "source_rows") <- NULL
  attr(resolved, "duplicates") <- if (duplicates == "keep") "keep"
  resolved
}

#' If every result occurs a multiple of k times, a k-th of its rows are real. Otherwise one is.
#' @noRd
select_distinct_rows <- function(result) {
  counts <- tabulate(result)
  compute_gcd <- function(a, b) if (b == 0) a else compute_gcd(b, a %% b)
  divisor <- Reduce(compute_gcd, unique(counts))
  kept_counts <- if (divisor > 1) counts[result] / divisor else 1
  kept_rows <- which(data.table::rowidv(result) <= kept_counts)
  if (length(kept_rows) < length(result)) {
    inform("Dropped {length(result) - length(kept_rows)} duplicate row{?s}.", "duplicates")
  }
  kept_rows
}

#' An upper estimate of the probability that a rematch has the same outcome
#'
#' It is the square root of that for two random rows, since a rematch has the same favourite.
#' @noRd
estimate_agreement <- function(outcome) {
  counts <- as.double(tabulate(outcome))
  min(sqrt(sum(counts^2)) / length(outcome), sqrt(0.5))
}

check_no_duplicates <- function(data, ids, call) {
  is_duplicated <- find_copied_results(data, ids) | find_unanimous_results(data, ids) |
    find_results_with_one_id(data, ids)
  is_duplicate <- is_duplicated[ids$result] & duplicated(ids$result)
  check_rows(
    is_duplicate,
    "{sum(is_duplicate)} row{?s} repeat{?s/} an earlier result, too regularly to be new results.",
    "duplicate",
    hint = "If the table lists results more than once, give {.fn as_{get_data_kind(data)}}
            {.code duplicates = \"drop\"}. If each row is a result, give it
            {.code duplicates = \"keep\"}.",
    call = call
  )
}

#' Which results are in a run of consecutive ones that all occur twice, or all three times
#'
#' A file bound to its copy, and two files that overlap, give such a run.
#' @noRd
find_copied_results <- function(data, ids) {
  counts <- tabulate(ids$result)
  time <- unclass(data[["time"]])
  order <- if (is.null(time)) seq_along(counts) else order(time[!duplicated(ids$result)])
  agreement <- rep(estimate_agreement(ids$outcome), length(counts))
  is_mixed <- counts < tabulate(ids$meeting)[ids$meeting[!duplicated(ids$result)]]
  # Series that all end 6-4 are a design, whereas copies of series have many different counts.
  agreement[is_mixed] <- ifelse(duplicated(counts[is_mixed]), 1, 0.5)
  agreement[find_displaced_results(time, ids$result)] <- duplicate_significance[["whole"]]
  is_copied <- logical(length(counts))
  for (divisor in c(2L, 3L, 5L)) {
    run <- find_improbable_run(counts[order] %% divisor == 0, agreement[order])
    is_copied[order[run]] <- TRUE
  }
  is_copied
}

#' In a table that is nearly in time order, the results that recur after rows of another time
#' @noRd
find_displaced_results <- function(time, result) {
  steps <- diff(time)
  if (length(steps) == 0 || min(sum(steps < 0), sum(steps > 0)) > 1 + length(time) / 200) {
    return(integer())
  }
  block <- cumsum(c(TRUE, steps != 0))
  result[block != block[match(result, result)]]
}

#' The indexes of the least probable run of `TRUE`, if it is statistically significant
#'
#' @param probability For each element, the minimum null probability that it is `TRUE`. The
#'   lengths of the other runs can raise it.
#' @noRd
find_improbable_run <- function(flags, probability) {
  runs <- rle(flags)
  ends <- cumsum(runs$lengths)[runs$values]
  lengths <- runs$lengths[runs$values]
  if (max(lengths, 0) < 3) {
    return(integer())
  }
  continuation <- if (length(lengths) > 5) 1 - 1 / mean(lengths[-which.max(lengths)]) else 0
  totals <- cumsum(c(0, log(pmax(probability, continuation))))
  log_probabilities <- totals[ends + 1] - totals[ends + 1 - lengths]
  run <- which.min(log_probabilities)
  significance <- duplicate_significance[[if (all(flags)) "whole" else "part"]] / length(lengths)
  if (log_probabilities[run] < log(significance)) ends[run] + 1L - seq_len(lengths[run])
}

#' Which results are repeated, if repeated meetings are common and almost never differ in outcome
#'
#' A row for each frame of a match, and a join on a key that is not unique, give that pattern.
#' Without times or scores, it can also be a favourite who always wins.
#' @noRd
find_unanimous_results <- function(data, ids) {
  counts <- tabulate(ids$result)
  if (!has_distinctive_rows(data)) {
    return(logical(length(counts)))
  }
  meeting_counts <- tabulate(ids$meeting)
  is_unanimous <- counts > 1 & counts == meeting_counts[ids$meeting[!duplicated(ids$result)]]
  unanimous_count <- sum(is_unanimous)
  is_systematic <- unanimous_count >= 0.98 * sum(meeting_counts > 1) &&
    unanimous_count >= 0.05 * length(counts) &&
    is_significant(unanimous_count, ids$outcome, all(is_unanimous))
  is_unanimous & is_systematic
}

find_match_id_column <- function(data) {
  if (get_data_kind(data) == "matches") find_named_column(names(data), list(c("matchid", "gameid")))
}

#' Which results have several rows with one match id, if no id has two different results
#' @noRd
find_results_with_one_id <- function(data, ids) {
  match_id <- data[[find_match_id_column(data) %||% ""]]
  is_repeated <- duplicated(match_id, incomparables = NA)
  is_unique_key <- all(
    ids$result[is_repeated] == ids$result[match(match_id, match_id)][is_repeated]
  )
  tabulate(ids$result[is_repeated], max(ids$result)) > 0 & is_unique_key
}

has_distinctive_rows <- function(data) any(c("time", "score", score_columns) %in% names(data))

#' Whether so many rematches would seldom all have the outcome of the first match
#' @noRd
is_significant <- function(agreement_count, outcome, is_whole_table) {
  significance <- duplicate_significance[[if (is_whole_table) "whole" else "part"]]
  agreement_count >= 3 && estimate_agreement(outcome)^agreement_count < significance
}

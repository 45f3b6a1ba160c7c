# Which rows of `newdata` duplicate a fit's rows, and which contradict them.

#' Compare new rows with the fit's
#'
#' @param is_by_day Whether a date matches any time of that day.
#' @returns `old_row`: for each new row, the old row with the same result, or `NA`. `candidates`:
#'   the old rows that could be repeated, in time order. `ids`: from `identify_shared_rows()`, for
#'   those and the new rows.
#' @noRd
compare_rows <- function(new, old, is_by_day) {
  if (is_by_day) {
    time_encoding <- new_time_encoding(old$time)
    old$time <- get_calendar_day(time_encoding, old$time)
    new$time <- get_calendar_day(time_encoding, new$time)
  }
  time <- unclass(old[["time"]])
  has_matches <- get_data_kind(old) == "matches"
  is_candidate <- if (is.null(time)) has_matches else time >= min(unclass(new$time))
  if (!has_matches) is_candidate <- is_candidate | old$event %in% new$event
  candidates <- which(rep_len(is_candidate, nrow(old)))
  if (!is.null(time)) candidates <- candidates[order(time[candidates])]
  ids <- identify_shared_rows(take_rows(old, candidates), new)
  matched <- if (is.null(time) && has_matches) {
    match_untimed_rows(ids, identical(attr(new, "duplicates"), "keep"))
  } else {
    match_once(ids$new$result, ids$old$result)
  }
  list(
    old_row = candidates[matched], candidates = candidates, ids = ids,
    old_time = time[candidates], new_time = unclass(new[["time"]])
  )
}

#' Without times, a result that recurs is usually a rematch. It is a duplicate only if `newdata` has
#' all of the fit's results, or nearly all where few recur, or a run of them in order.
#' @noRd
match_untimed_rows <- function(ids, is_keep_mode) {
  old <- ids$old$result
  new <- ids$new$result
  matched <- match_once(new, old)
  proportion <- sum(!is.na(matched)) / length(old)
  if (proportion == 1 || (proportion >= 0.9 && (is_keep_mode || mean(duplicated(old)) < 0.5))) {
    return(matched)
  }
  if (is_keep_mode) {
    return(rep(NA_integer_, length(new)))
  }
  collision_rate <- sum((tabulate(c(old, new)) / (length(old) + length(new)))^2)
  run_length <- compute_run_length(ids$new$outcome)
  if (collision_rate^length(new) * length(old) < duplicate_significance[["part"]]) {
    run_length <- min(run_length, length(new))
  }
  match_boundary_overlap(match_runs(new, old, run_length), new, old, run_length, collision_rate)
}

#' Add to `matched` the first elements of `new` that repeat the last of `old`, up to `run_length`
#' @noRd
match_boundary_overlap <- function(matched, new, old, run_length, collision_rate) {
  for (size in seq_len(min(run_length, length(old), length(new)))) {
    is_overlap <- collision_rate^size < duplicate_significance[["part"]] / 10 &&
      identical(utils::head(new, size), utils::tail(old, size))
    if (is_overlap) matched[seq_len(size)] <- length(old) - size + seq_len(size)
  }
  matched
}

#' The length of a run of outcomes that independent tables rarely share, even with equal schedules
#' @noRd
compute_run_length <- function(outcome) {
  probability <- duplicate_significance[["part"]] / length(outcome)
  max(ceiling(log(probability) / log(estimate_agreement(outcome))), 3)
}

#' For each element of `x` in a run of `size` that `table` also has, its index there; else `NA`
#' @noRd
match_runs <- function(x, table, size) {
  matched <- rep(NA_integer_, length(x))
  if (size > min(length(x), length(table))) {
    return(matched)
  }
  # Each pass gives one id to each distinct window, of up to twice the width.
  windows <- c(x, 0L, table)
  width <- 1
  while (width < size) {
    step <- min(width, size - width)
    windows <- compute_group_ids(list(windows, windows[seq_along(windows) + step]))
    width <- width + step
  }
  starts <- match(windows[seq_along(x)], windows[-seq_len(length(x) + 1)])
  start <- cummax(seq_along(x) * !is.na(starts))
  inside <- which(start > 0 & seq_along(x) - start < size)
  replace(matched, inside, starts[start[inside]] + inside - start[inside])
}

#' Raise an error if `new` corrects, redates, respells or omits results of the fit
#'
#' @param comparison From `compare_rows()`.
#' @param is_duplicate Which new rows are already in the fit.
#' @param columns The covariates that the model reads.
#' @noRd
check_no_corrections <- function(new, old, comparison, is_duplicate, columns, call) {
  hint <- "To apply corrections, give every result from the first date of {.arg newdata} on, with
           {.code overlap = \"replace\"}. If these are other results, give only the new rows, with
           {.code overlap = \"keep\"}."
  is_unmatched <- !comparison$candidates %in% comparison$old_row
  is_changed <- find_changed_covariates(new, old, comparison$old_row, columns) |
    (!is_duplicate & find_corrected_rows(new, old, comparison, is_unmatched, call)) |
    find_postponed_rows(new, old, is_duplicate)
  check_rows(
    is_changed, "The fit has a different version of {sum(is_changed)} row{?s} of {.arg newdata}.",
    "overlap", hint, call
  )
  missing_rows <- union(
    find_missing_rows(new, old, comparison, is_duplicate, is_unmatched),
    find_redated_rows(new, old, comparison$old_row)
  )
  if (length(missing_rows) > 0) {
    abort(
      c(
        "{.arg newdata} repeats the fit's results, but {length(missing_rows)} of them {?is/are}
         changed or absent, such as {.val {describe_row(old, missing_rows[1])}}.",
        i = hint
      ),
      "overlap", call
    )
  }
}

describe_row <- function(data, row) {
  sides <- vapply(get_side_names(data), function(side) data[[side]][row], "")
  event_and_time <- c(data[["event"]][row], if (!is.null(data[["time"]])) format(data$time[row]))
  toString(c(paste(sides, collapse = " v "), event_and_time))
}

#' Which duplicate rows have a different value for a covariate
#' @noRd
find_changed_covariates <- function(new, old, old_row, columns) {
  rows <- which(!is.na(old_row))
  is_changed <- logical(nrow(new))
  if (length(rows) == 0) {
    return(is_changed)
  }
  sides <- get_side_names(old)
  old <- take_rows(old, old_row[rows])
  new <- take_rows(new, rows)
  is_swapped <- if (length(sides) == 2) label_sides(new, "first") != label_sides(old, "first")
  old_views <- get_side_views(old, length(sides))
  new_views <- get_side_views(new, length(sides))
  for (column in intersect(columns, intersect(names(old_views[[1]]), names(new_views[[1]])))) {
    old_values <- lapply(old_views, function(view) as.vector(view[[column]]))
    if (any(is_swapped)) old_values <- Map(ifelse, list(is_swapped), rev(old_values), old_values)
    new_values <- lapply(new_views, function(view) as.vector(view[[column]]))
    is_changed[rows] <- is_changed[rows] | Reduce(`|`, Map(is_different, old_values, new_values))
  }
  is_changed
}

#' A number that was written to a file and read back loses digits
#' @noRd
is_different <- function(x, y) {
  is_unequal <- if (is.numeric(x) && is.numeric(y)) abs(x - y) > 1e-6 * abs(x) else x != y
  is_unequal %in% TRUE
}

#' Which new rows are an unmatched old one with another outcome, time or spelling
#' @noRd
find_corrected_rows <- function(new, old, comparison, is_unmatched, call) {
  is_untimed <- is.null(comparison$old_time) && get_data_kind(old) == "matches"
  if (is_untimed || !any(is_unmatched)) {
    return(FALSE)
  }
  ids <- comparison$ids
  unmatched <- take_rows(old, comparison$candidates[is_unmatched])
  is_added <- is.na(comparison$old_row)
  is_corrected <- ids$new$meeting %in% ids$old$meeting[is_unmatched]
  added <- take_rows(new, which(is_added))
  is_corrected[is_added] <- is_corrected[is_added] | find_moved_rows(added, unmatched) |
    find_misspelt_rows(added, unmatched, old, call)
  is_corrected
}

remove_event_and_time <- function(data) {
  data$time <- NULL
  if (get_data_kind(data) != "matches") data$event <- rep("", nrow(data))
  data
}

#' Which added rows repeat a run of the fit's results from the week before the first new row
#' @noRd
find_postponed_rows <- function(new, old, is_duplicate) {
  time_encoding <- new_time_encoding(old[["time"]])
  is_postponed <- logical(nrow(new))
  if (is_calendar(time_encoding) && get_data_kind(old) == "matches" && sum(!is_duplicate) >= 3) {
    first_day <- get_calendar_day(time_encoding, min(new$time))
    days_before <- first_day - get_calendar_day(time_encoding, old$time)
    recent <- take_rows(old, which(days_before > 0 & days_before < 7))
    is_postponed[!is_duplicate] <- find_moved_rows(take_rows(new, which(!is_duplicate)), recent)
  }
  is_postponed
}

#' The old rows before or after all new ones, if `newdata` has nearly the whole fit, and has every
#' one of those results at another time
#' @noRd
find_redated_rows <- function(new, old, old_row) {
  if (is.null(old[["time"]]) || sum(!is.na(old_row)) < 0.9 * nrow(old) || !anyNA(old_row)) {
    return(integer())
  }
  outside <- setdiff(which(!find_covered_rows(old, new)), old_row)
  added <- take_rows(new, which(is.na(old_row) & new$time <= max(old$time)))
  outside_rows <- remove_event_and_time(take_rows(old, outside))
  ids <- identify_shared_rows(outside_rows, remove_event_and_time(added))
  if (!anyNA(match_once(ids$old$result, ids$new$result))) outside else integer()
}

#' Which new rows are in a run of old ones that has another time, or another name for its event
#' @noRd
find_moved_rows <- function(new, old) {
  if (min(nrow(new), nrow(old)) < 3) {
    return(logical(nrow(new)))
  }
  order <- order(new[["time"]] %||% seq_len(nrow(new)))
  sorted <- remove_event_and_time(take_rows(new, order))
  ids <- identify_shared_rows(remove_event_and_time(old), sorted)
  outcomes <- c(ids$old$outcome, ids$new$outcome)
  run_length <- compute_run_length(outcomes)
  if (is_significant(nrow(new), outcomes, TRUE)) run_length <- min(run_length, nrow(new))
  !is.na(match_runs(ids$new$result, ids$old$result, run_length))[order(order)]
}

#' Which new rows are old ones, once each new name is replaced by a similar known one
#' @noRd
find_misspelt_rows <- function(new, unmatched, old, call) {
  old_names <- list_competitors(unmatched)
  new_names <- setdiff(list_competitors(new), old_names)
  if (length(new_names) > 0) new_names <- setdiff(new_names, list_competitors(old))
  if (length(new_names) == 0) {
    return(logical(nrow(new)))
  }
  all_names <- c(old_names, new_names)
  pairs <- find_similar_names(
    all_names, length(old_names) + seq_along(new_names), seq_along(old_names)
  )
  aliases <- rlang::set_names(old_names[pairs$to], all_names[pairs$from])
  for (column in list_competitor_columns(new)) {
    new[[column]] <- apply_aliases(new[[column]], aliases)
  }
  ids <- identify_shared_rows(unmatched, new)
  ids$new$result %in% ids$old$result
}

#' The old rows that `newdata` lacks, within the part of the fit that it repeats
#'
#' None are missing if `newdata` is one of several sources, such as one league of two.
#' @noRd
find_missing_rows <- function(new, old, comparison, is_duplicate, is_unmatched) {
  if (all(is_unmatched)) {
    return(integer())
  }
  index <- seq_along(is_unmatched)
  added_times <- comparison$new_time[!is_duplicate]
  time <- comparison$old_time %||% numeric(length(index))
  # A slice of a table can start or end within a day.
  is_inside <- (index >= min(index[!is_unmatched]) | time > min(added_times, Inf)) &
    (index <= max(index[!is_unmatched]) | time <= max(added_times, -Inf))
  if (is.null(comparison$old_time) && mean(is_unmatched) <= 0.1) is_inside[] <- TRUE
  if (has_mixed_tennis_sources(new, old)) {
    is_inside <- is_inside & is.na(old$first_id[comparison$candidates]) %in% is.na(new$first_id)
  }
  missing_rows <- comparison$candidates[is_inside & is_unmatched]
  members <- as.list(take_rows(old, missing_rows))[list_competitor_columns(old)]
  is_related <- Reduce(`|`, lapply(members, `%in%`, list_competitors(new)))
  if (sum(!is_related) >= 3) missing_rows <- missing_rows[is_related]
  if (length(missing_rows) <= sum(is_inside) / 2) missing_rows else integer()
}

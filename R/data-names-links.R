# Links similar names, using the results as well: who met, and who played when.

#' A schedule with its `time_encoding` and, for singles, each row's `result`
#' @noRd
new_name_index <- function(data, call) {
  time_encoding <- new_time_encoding(data[["time"]])
  name_index <- new_schedule(data, time_encoding, call)
  if (identical(name_index$side, 1:2)) {
    name_index$result <- apply_order(data$result, name_index$order)
  }
  name_index
}

#' Links among the names of `name_index`, each to a more frequent one
#' @noRd
find_inner_links <- function(name_index) {
  pairs <- find_similar_names(name_index$competitors)
  frequency_rank <- order(order(-name_index$activity$matches, -nchar(name_index$competitors)))
  pairs <- pairs[frequency_rank[pairs$from] > frequency_rank[pairs$to], ]
  is_distinct <- has_met(name_index, pairs) | has_disjoint_careers(name_index, name_index, pairs)
  pairs <- pairs[pairs$cost == 0 | !is_distinct, ]
  # Several spellings with the same letters are one name, so the most frequent breaks a tie.
  is_variant <- pairs$cost <= 1
  pairs$cost <- pairs$cost + is_variant * frequency_rank[pairs$to] / (2 * length(frequency_rank))
  label_links(pairs, name_index, name_index)
}

find_outer_links <- function(name_index, reference) {
  new_indexes <- which(!name_index$competitors %in% reference$competitors)
  names <- c(reference$competitors, name_index$competitors[new_indexes])
  reference_count <- length(reference$competitors)
  pairs <- find_similar_names(
    names, reference_count + seq_along(new_indexes), seq_len(reference_count)
  )
  pairs$from <- new_indexes[pairs$from - reference_count]
  internal_pairs <- list(
    from = pairs$from, to = match_values(names[pairs$to], name_index$competitors)
  )
  is_distinct <- has_met(name_index, internal_pairs) |
    has_disjoint_careers(name_index, reference, pairs)
  pairs <- pairs[pairs$cost == 0 | !is_distinct, ]
  is_ambiguous <- pairs$from %in% pairs$from[duplicated(pairs$from)]
  # Playing in all the same weeks outweighs a missing initial, but not an exact spelling.
  overlap <- measure_week_overlap(name_index, reference, pairs[is_ambiguous, ])
  pairs$cost[is_ambiguous] <- pairs$cost[is_ambiguous] - 2 * round(overlap, 1)
  reference_indexes <- match_values(name_index$competitors, reference$competitors)
  descending_order <- order(-pairs$cost)
  reference_indexes[pairs$from[descending_order]] <- pairs$to[descending_order]
  opponent_pairs <- find_opponent_pairs(name_index, reference, reference_indexes)
  label_links(rbind(pairs, opponent_pairs), name_index, reference)
}

label_links <- function(pairs, name_index, reference) {
  pairs$from <- name_index$competitors[pairs$from]
  pairs$to <- reference$competitors[pairs$to]
  pairs[order(pairs$from, pairs$cost, pairs$to, method = "radix"), ]
}

#' Whether each pair has been in one match or event
#' @noRd
has_met <- function(name_index, pairs) {
  if (is.null(name_index$competitor_index)) {
    return(logical(length(pairs$from)))
  }
  participant_indexes <- which(name_index$competitor_index %in% c(pairs$from, pairs$to))
  rows <- get_participant_rows(name_index, participant_indexes)
  competitor <- factor(
    name_index$competitor_index[participant_indexes], seq_along(name_index$competitors)
  )
  occasions <- split(name_index[["event"]][rows] %||% rows, competitor)
  has_common_occasion <- function(i) any(occasions[[pairs$from[i]]] %in% occasions[[pairs$to[i]]])
  vapply(seq_along(pairs$from), has_common_occasion, logical(1))
}

has_calendar_times <- function(name_index, reference) {
  is_calendar(name_index$time_encoding) && is_calendar(reference$time_encoding)
}

has_disjoint_careers <- function(name_index, reference, pairs) {
  if (!has_calendar_times(name_index, reference)) {
    return(logical(nrow(pairs)))
  }
  start <- pmax(name_index$activity$first[pairs$from], reference$activity$first[pairs$to])
  end <- pmin(name_index$activity$last[pairs$from], reference$activity$last[pairs$to])
  start - end > 5 * 365
}

#' The proportion of each `from`'s days of play that are within a week of one of its `to`'s
#' @noRd
measure_week_overlap <- function(name_index, reference, pairs) {
  if (!has_calendar_times(name_index, reference)) {
    return(numeric(nrow(pairs)))
  }
  list_days <- function(name_index, competitor_indexes) {
    names <- name_index$competitors[competitor_indexes]
    distinct_names <- list_distinct(names)
    appearances <- list_appearances(name_index, distinct_names)
    days <- split(appearances$time, match_values(appearances$competitor, distinct_names))
    days[match_values(names, distinct_names)]
  }
  compute_overlap <- function(days, other_days) {
    mean(findInterval(days + 7, other_days) > findInterval(days - 7, other_days))
  }
  as.double(Map(compute_overlap, list_days(name_index, pairs$from), list_days(reference, pairs$to)))
}

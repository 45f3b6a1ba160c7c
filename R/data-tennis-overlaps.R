# The usual day of a round can fall inside a player's previous event: Friday's qualifying round
# would precede the final that the player won on Sunday.

#' The dates of `matches`, delayed so that no player's events overlap
#'
#' Draws are visited in order of start, so a date depends only on earlier draws and earlier rounds.
#' Qualifying is a draw of its own, since its losers can enter another event in the same week.
#' @param matches Columns from `convert_sackmann_rows()`.
#' @noRd
shift_overlapping_matches <- function(matches) {
  is_main_draw <- matches$level != "qualifying"
  row_order <- order(
    matches$start_date, is_main_draw, matches$tournament_id, matches$time,
    method = "radix"
  )
  start_days <- as.double(matches$start_date)[row_order]
  tournament_ids <- matches$tournament_id[row_order]
  draw_index <- data.table::rleid(start_days, is_main_draw[row_order], tournament_ids)
  draw_ends <- cumsum(tabulate(draw_index))
  event_keys <- paste(start_days[draw_ends], tournament_ids[draw_ends])
  player_ids <- list_distinct(c(list_distinct(matches$first_id), list_distinct(matches$second_id)))
  days <- shift_draws(
    days = as.double(matches$time)[row_order],
    rounds = matches$round[row_order],
    first = match_values(matches$first_id, player_ids)[row_order],
    second = match_values(matches$second_id, player_ids)[row_order],
    draw_ends = draw_ends,
    event_index = match(event_keys, event_keys)
  )
  .Date(replace(days, row_order, days))
}

#' @param days,rounds,first,second One value per match, sorted by draw and then by day. `first` and
#'   `second` are player indexes.
#' @param draw_ends,event_index One value per draw: its last row, and its event.
#' @noRd
shift_draws <- function(days, rounds, first, second, draw_ends, event_index) {
  next_free_day <- rep(-Inf, max(first, second))
  event_last_day <- rep(-Inf, length(draw_ends))
  draw_starts <- c(0L, draw_ends) + 1L
  for (draw in seq_along(draw_ends)) {
    rows <- draw_starts[draw]:draw_ends[draw]
    earlier_rounds_end <- event_last_day[event_index[draw]]
    first_free <- next_free_day[first[rows]]
    second_free <- next_free_day[second[rows]]
    if (max(first_free, second_free, earlier_rounds_end) > days[rows[1L]]) {
      delayed_days <- pmax.int(days[rows], first_free, second_free, earlier_rounds_end)
      previous_round_end <- c(-Inf, cummax(delayed_days))[match(rounds[rows], rounds[rows])]
      days[rows] <- pmax.int(delayed_days, previous_round_end)
      if (is.unsorted(days[rows])) rows <- rows[order(days[rows])]
    }
    # `rows` is in order of day, so each player's last match is assigned last.
    next_free_day[c(rbind(first[rows], second[rows]))] <- rep(days[rows] + 1, each = 2L)
    event_last_day[event_index[draw]] <- max(days[rows])
  }
  days
}

# Sackmann's files give only a tournament's first day. Dating every round alike would let a
# forecast of the first round see the final, so each round is put on the day it is usually played.

rounds_before_final <- c(F = 0, BR = 0, SF = 1, QF = 2, R16 = 3, R32 = 4, R64 = 5, R128 = 6)
qualifying_days <- c(Q1 = -3, Q2 = -2, Q3 = -1, Q4 = 0, Q5 = 0)
group_stage_days <- c(ER = 2, RR = 3)

#' Days from the start of its tournament to each match
#' @param rows A list with Sackmann's columns `round`, `tourney_id`, `tourney_name` and
#'   `tourney_level`.
#' @param path The file, for messages; `NULL` if the rows are the argument `data`.
#' @noRd
compute_round_offsets <- function(rows, path) {
  remaining_rounds <- unname(rounds_before_final)[match(rows$round, names(rounds_before_final))]
  days <- 6 - remaining_rounds

  is_slam <- rows$tourney_level %in% "G"
  days[is_slam] <- 13 - 2 * remaining_rounds[is_slam]
  is_long_masters <- is_two_week_masters(rows)
  days[is_long_masters] <- 13 - ceiling(1.7 * remaining_rounds[is_long_masters])

  is_outside_draw <- is.na(remaining_rounds)
  days[is_outside_draw] <- c(qualifying_days, group_stage_days)[rows$round[is_outside_draw]]
  is_unknown <- is.na(days)
  if (any(is_unknown)) {
    warn(
      c(
        paste(
          if (is.null(path)) "{.arg data}" else "{.file {path}}",
          "has unknown rounds: {.val {unique(rows$round[is_unknown])}}."
        ),
        i = "Their {sum(is_unknown)} match{?es} {?is/are} dated in the middle of the week."
      ),
      "round"
    )
    days[is_unknown] <- group_stage_days[["RR"]]
  }
  days
}

#' The WTA's files give some of its 1000 events the level `"P"`, like its one-week Premier events
#' @noRd
is_two_week_masters <- function(rows) {
  has_seven_rounds <- rows$tourney_id %in% rows$tourney_id[rows$round %in% "R128"]
  (has_seven_rounds & rows$tourney_level %in% c("M", "T1", "PM", "P", "1000")) |
    (rows$tourney_level %in% c("PM", "P") & rows$tourney_name %in% c("Indian Wells", "Miami"))
}

#' The first day of each row's tournament
#'
#' The weekly events of a satellite circuit all have the date of the first. Their ids end in a to d.
#' @noRd
compute_start_dates <- function(rows) {
  week_offset <- map_distinct(rows$tourney_id, function(id) {
    is_satellite <- grepl("-SA-.*[0-9][a-d]$", id)
    ifelse(is_satellite, match(substring(id, nchar(id)), letters) - 1, 0)
  })
  rows$tourney_date + 7 * week_offset
}

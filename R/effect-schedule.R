# Covariates that come from the schedule: `.played`, `.rest` and `.size`.

history_columns <- c(".played", ".rest")

uses_history <- function(model) any(history_columns %in% list_skill_columns(model))

#' How many results each competitor had before a time, and how long ago the last was
#'
#' @param competitor_index An index beyond the schedule's competitors denotes a newcomer.
#' @noRd
compute_experience <- function(schedule, competitor_index, time) {
  prior_count <- count_participants(schedule, findInterval(time, schedule$time, left.open = TRUE))
  latest <- find_latest_participants(
    schedule$competitor_index, length(schedule$competitors), competitor_index, prior_count
  )
  is_seen <- !is.na(latest)
  played <- rest <- numeric(length(time))
  played[is_seen] <- data.table::rowidv(schedule$competitor_index)[latest[is_seen]]
  rest[is_seen] <- time[is_seen] - schedule$time[get_participant_rows(schedule, latest[is_seen])]
  list(played, rest)
}

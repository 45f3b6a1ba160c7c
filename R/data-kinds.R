# Results are matches, scores or races. This file holds the model-independent differences.

match_sides <- c("first", "second")
score_columns <- c("first_score", "second_score")

get_data_kind <- function(data) {
  for (kind in c("matches", "scores", "races")) {
    if (inherits(data, paste0("skillcast_", kind))) {
      return(kind)
    }
  }
  has_entry_column <- function(column) all(c("competitor", column) %in% names(data))
  if (has_entry_column("score")) "scores" else if (has_entry_column("place")) "races" else "matches"
}

is_scores <- function(data) get_data_kind(data) == "scores"

#' Check and clean results of any kind, or of the kind of a table that they will join
#' @noRd
check_results <- function(data, call, like = NULL) {
  switch(get_data_kind(like %||% data),
    matches = check_matches(data, call, like),
    scores = check_scores(data, call, if (!is.null(like)) get_score_direction(like), like),
    races = check_races(data, call, like)
  )
}

get_side_names <- function(data) select_side_names(entries = get_data_kind(data) != "matches")

#' The columns that name competitors, partners included
#' @noRd
list_competitor_columns <- function(data, sides = get_side_names(data)) {
  unlist(lapply(sides, list_member_columns, data = data))
}

list_competitors <- function(data) {
  list_distinct(new_participant_table(data, get_side_names(data))$names)
}

#' The names of the columns that hold the result
#' @noRd
list_result_columns <- function(data) {
  switch(get_data_kind(data),
    matches = "result",
    scores = c("event", "score"),
    races = c("event", "place")
  )
}

select_side_names <- function(entries) if (entries) "competitor" else match_sides

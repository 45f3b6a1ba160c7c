# The columns that a converter infers when the user names none. Column names are compared by their
# letters and digits alone, so `HomeTeam`, `home_team` and `Home team` are equal.

normalise_names <- function(names) tolower(gsub("[^A-Za-z0-9]", "", names, useBytes = TRUE))

#' The one column with a name in the earliest of `tiers` that has any; `NULL` if none or several
#' @noRd
find_named_column <- function(names, tiers) {
  keys <- normalise_names(names)
  for (tier in tiers) {
    matching_names <- names[keys %in% tier]
    if (length(matching_names) > 0) {
      return(if (length(matching_names) == 1) matching_names)
    }
  }
}

#' @param inferred The arguments that the user omitted, with their inferred values.
#' @noRd
inform_inferred_arguments <- function(inferred) {
  values <- vapply(Filter(length, inferred), function(x) {
    sprintf(if (length(x) > 1) "c(%s)" else "%s", toString(quote_text(x)))
  }, "")
  is_always_reported <- names(values) %in% c("winner", "loser", "neutral")
  values <- values[values != quote_text(names(values)) | is_always_reported]
  if (length(values) > 0) {
    inform("Using {.code {toString(paste(names(values), '=', values))}}.", "columns")
  }
}

performance_column_names <- list(
  competitor = list(
    "competitor",
    c(
      "player", "athlete", "skater", "driver", "rider", "runner", "golfer", "horse", "diver",
      "gymnast", "swimmer"
    ),
    c("playername", "athletename", "drivername"), "name"
  ),
  event = list(
    "event", c("race", "competition", "tournament", "contest", "eventname", "racename"), "meet"
  ),
  score = list("score", c("points", "total", "totalscore")),
  place = list("place", c("position", "pos", "finish", "placing", "rank"))
)

#' `arguments`, the column arguments of [as_scores()] or [as_races()], with each `NULL` filled in
#' @noRd
infer_performance_columns <- function(data, arguments, call) {
  for (argument in names(Filter(is.null, arguments))) {
    unused_names <- setdiff(names(data), unlist(arguments))
    tiers <- performance_column_names[[argument]]
    column <- if (argument %in% unused_names) argument else find_named_column(unused_names, tiers)
    if (is.null(column)) {
      abort(
        c(
          "Specify which column contains the {argument}, with {.arg {argument}}.",
          i = "The columns of {.arg data} are {.val {names(data)}}."
        ),
        "column", call
      )
    }
    if (argument == "competitor") {
      ids <- find_id_column(data, column)
      if (has_namesakes(data, column, ids)) column <- ids
    }
    arguments[[argument]] <- column
  }
  arguments
}

#' The id column for a column of names, such as `player_id` for `player`; `NULL` if there is none
#'
#' A bare `id` is ignored, since it as often numbers the rows or the events.
#' @noRd
find_id_column <- function(data, name) {
  derived_key <- paste0(sub("name$", "", normalise_names(name)), "id")
  generic_keys <- paste0(unlist(performance_column_names$competitor[1:2]), "id")
  find_named_column(names(data), list(setdiff(derived_key, "id"), generic_keys))
}

#' Whether one name has two ids. Then the ids, not the names, identify competitors.
#' @noRd
has_namesakes <- function(data, names, ids) {
  !is.null(ids) &&
    length(find_shared_names(stack_columns(data, names), stack_columns(data, ids))) > 0
}

find_shared_names <- function(name, id) {
  if (anyNA(id)) {
    name <- name[!is.na(id)]
    id <- id[!is.na(id)]
  }
  unique(name[id != id[match_values(name, name)]])
}

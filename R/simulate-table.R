# A league's table so far, which `played` can give in place of the matches.

# The column names of published tables, in order of precedence. See `normalise_names()`.
table_column_names <- list(
  competitor = list("competitor", c("team", "club", "squad", "player", "name")),
  points = list("points", c("pts", "pt")),
  difference = list(
    "difference", c("gd", "goaldifference", "goaldiff", "pd", "pointsdifference", "diff")
  ),
  scored = list("scored", c("gf", "goalsfor", "goalsscored", "pf", "pointsfor", "for", "f")),
  conceded = list(
    "conceded", c("ga", "goalsagainst", "goalsconceded", "pa", "pointsagainst", "against", "a")
  ),
  wins = list("wins", c("w", "won"))
)

is_league_table <- function(played) {
  is.data.frame(played) && !any(c("first", "winner") %in% names(played)) &&
    any(normalise_names(names(played)) %in% unlist(table_column_names$competitor))
}

#' The table's columns under their canonical names, checked
#' @noRd
read_league_table <- function(played, call) {
  names(played)[names(played) == "+/-"] <- "diff"
  column_names <- unlist(lapply(table_column_names, find_table_column, names(played), call))
  if (!"points" %in% names(column_names)) check_columns(played, "points", "played", call)
  table <- lapply(column_names[names(column_names) != "competitor"], function(column_name) {
    values <- played[[column_name]]
    # Tables copied from the web have a typographic minus.
    if (is_text(values)) values <- sub("\u2212", "-", values, fixed = TRUE)
    values <- as_numbers(values, column_name, "played", call)
    check_rows(is.na(values), "{.field {column_name}} must not be missing.", "played", call = call)
    values
  })
  if (is.null(table$difference) && all(c("scored", "conceded") %in% names(table))) {
    table$difference <- table$scored - table$conceded
  }
  table$competitor <- as_competitor(played[[column_names[["competitor"]]]], "played", call)
  check_rows(duplicated(table$competitor), "{.arg played} repeats a name.", "played", call = call)
  table
}

find_table_column <- function(tiers, names, call) {
  candidates <- names[normalise_names(names) %in% unlist(tiers)]
  column_name <- find_named_column(candidates, tiers)
  if (is.null(column_name) && length(candidates) > 0) {
    abort(
      c(
        "In {.arg played}, each of {.val {candidates}} could be {.field {tiers[[1]]}}.",
        i = "Give that name to the correct column only."
      ),
      "played", call
    )
  }
  column_name
}

#' @param has_schedule Whether `fixtures` or `meetings` specifies the remaining matches.
#' @noRd
check_table_suffices <- function(table, tie_breaks, has_schedule, call) {
  if ("head_to_head" %in% tie_breaks) {
    abort("{.val head_to_head} needs the matches in {.arg played}, not a table.", "argument", call)
  }
  has_started <- any(table$points > 0)
  if (has_started && !has_schedule) {
    abort(
      c(
        "The table in {.arg played} does not say which matches of the round robin are left.",
        i = "Give the remaining {.arg fixtures}, or the matches {.arg played}. If a whole round
             robin is still to come, say so with {.arg meetings}."
      ),
      "argument", call
    )
  }
  missing_names <- setdiff(tie_breaks, names(table))
  if (has_started && length(missing_names) > 0) {
    inform(
      c(
        "The table in {.arg played} lacks {.field {missing_names}}, which {?starts/start} from 0.",
        i = "Add {cli::qty(missing_names)}{?that column/those columns}, or change
             {.arg tie_breaks}."
      ),
      "tie_breaks"
    )
  }
}

check_table_covers <- function(table, teams, call) {
  missing_names <- setdiff(teams, table$competitor)
  if (length(missing_names) > 0) {
    abort(
      c(
        "The table in {.arg played} has no row for {.val {missing_names}}.",
        suggest_similar_names(missing_names, table$competitor)
      ),
      "played", call
    )
  }
}

#' Parse scores such as "7-6(5) 3-6 [10-8]" and "6-2 3-0 RET"
#' @param has_advantage_sets Whether each match's format allows a last set such as 10-8.
#' @returns A list of three columns: whether the match ended early, and the games won by the
#'   winner and by the loser, which are `NA` unless every set can be parsed.
#' @noRd
read_tennis_scores <- function(score, has_advantage_sets = TRUE) {
  values <- list_distinct(score)
  retirement_pattern <- "\\b(RET?|DEF|ABD|ABN|UNP|retired|default|abandoned|unfinished)\\b"
  is_retired <- grepl(retirement_pattern, values, ignore.case = TRUE, perl = TRUE)

  # A standalone "(10-7)" is a match tiebreak. Other parentheses hold the points of a set tiebreak.
  sets <- sub(" \\(([1-9][0-9]-[0-9]+)\\)$", " [\\1]", values, perl = TRUE)
  sets <- gsub("\\([0-9-]*\\)|(^| )[A-Za-z][A-Za-z. ]*$", "", sets, perl = TRUE)
  is_parsable <- grepl("^(\\[?[0-9]{1,2}-[0-9]{1,2}\\]?( +|$))+$", sets, perl = TRUE)
  games <- matrix(NA_integer_, length(values), 4)
  if (any(is_parsable)) games[is_parsable, ] <- count_games(sets[is_parsable])

  value_index <- match_values(score, values)
  column <- 1L + 2L * !has_advantage_sets
  list(
    is_retired[value_index], games[cbind(value_index, column)],
    games[cbind(value_index, column + 1L)]
  )
}

#' @returns A matrix with a row per score: the winner's and the loser's games if the format has
#'   advantage sets, then the same pair if it has none.
#' @noRd
count_games <- function(scores) {
  sets_by_match <- strsplit(scores, " +", perl = TRUE)
  set <- unlist(sets_by_match)
  sets <- list_distinct(set)
  set_index <- match_values(set, sets)
  won <- as.integer(sub("^\\[?([0-9]+)-.*", "\\1", sets))[set_index]
  lost <- as.integer(sub(".*-([0-9]+)\\]?$", "\\1", sets))[set_index]
  set_number <- sequence(lengths(sets_by_match))
  set_count <- rep(lengths(sets_by_match), lengths(sets_by_match))
  is_bracketed <- startsWith(set, "[")
  games <- lapply(c(TRUE, FALSE), function(has_advantage_sets) {
    is_tiebreak <- is_match_tiebreak(won, lost, set_number, set_count, has_advantage_sets)
    count_set_games(won, lost, is_bracketed | is_tiebreak)
  })
  rowsum(do.call(cbind, games), rep(seq_along(scores), lengths(sets_by_match)))
}

#' Whether each set without brackets is a match tiebreak, played to 10 points as the deciding set
#'
#' 10-7 cannot be games. 10-8 and 13-11 can be, but only in a format with advantage sets.
#' @noRd
is_match_tiebreak <- function(won, lost, set_number, set_count, has_advantage_sets) {
  set_number == set_count & set_number %in% c(3, 5) &
    ((won == 10 & lost < 8) | (!has_advantage_sets & won >= 10 & won - lost == 2))
}

#' The winner's and the loser's games in each set. A match tiebreak is one game.
#' @noRd
count_set_games <- function(won, lost, is_tiebreak) {
  games <- cbind(won, lost)
  indexes <- which(is_tiebreak)
  games[indexes, ] <- c(won[indexes] > lost[indexes], won[indexes] < lost[indexes])
  games
}

#' Whether each match could end in an advantage set
#'
#' By 2000 no event below the main tours had them, and by 2022 no event at all.
#' @param level The column of `tennis_matches()`.
#' @param tourney_level Sackmann's code: `"G"` is a Grand Slam and `"D"` the Davis or Fed Cup.
#' @noRd
uses_advantage_sets <- function(season, level = "tour", tourney_level = NA) {
  season < 2000 | (season < 2022 & (level == "tour" | tourney_level %in% c("G", "D")))
}

# A workbook lists a match that is not yet played under `Winner` and `Loser` like any other, so its
# score and its `Comment` decide whether it is a result.

# Comments of a match that has no winner yet, and of one that has a winner even without a score.
pending_comment_pattern <- "^(sched|postp|susp|interr|in ?pro|live|not |unpl|upcom|pend|tb[acd])"
decided_comment_pattern <- "^(compl|r[er]t|disq|def|award)"

#' @returns The columns `result` (`NA` if not yet played), `retired` and each side's games, which
#'   are `NA` if no set is recorded, or half of one is.
#' @noRd
read_workbook_results <- function(rows, season, best_of, call) {
  read_scores <- function(column_names) {
    do.call(cbind, lapply(column_names, function(name) {
      as_numbers(read_workbook_text(rows, name, call), name, "score", call)
    }))
  }
  won <- read_scores(paste0("W", 1:5))
  lost <- read_scores(paste0("L", 1:5))
  set_totals <- read_scores(c("Wsets", "Lsets"))
  comment <- read_workbook_keywords(rows, "Comment", call)

  is_set_won <- won > lost & (won >= 7 | (won == 6 & lost <= 4))
  won_set_count <- pmax(rowSums(is_set_won, na.rm = TRUE), set_totals[, 1], na.rm = TRUE)
  is_unplayed <- find_unplayed_workbook_rows(
    comment,
    has_score = rowSums(cbind(won, lost, set_totals), na.rm = TRUE) > 0,
    has_final_score = won_set_count > replace(best_of, is.na(best_of), 3) / 2,
    has_score_columns = any(c("w1", "wsets") %in% normalise_names(names(rows)))
  )

  set_count <- rowSums(!is.na(won))
  is_parsable <- !is_unplayed & set_count > 0 & rowSums(is.na(won) != is.na(lost)) == 0
  is_tiebreak <- is_match_tiebreak(won, lost, col(won), set_count, uses_advantage_sets(season))
  games <- count_set_games(c(won), c(lost), is_tiebreak)
  sum_games <- function(side_index) {
    totals <- rowSums(matrix(games[, side_index], nrow(rows)), na.rm = TRUE)
    replace(as.integer(totals), !is_parsable, NA)
  }
  is_complete <- is.na(comment) | grepl("^compl", comment) | grepl(pending_comment_pattern, comment)
  list(
    result = ifelse(is_unplayed, NA_real_, 1), retired = !is_unplayed & !is_complete,
    first_games = sum_games(1), second_games = sum_games(2)
  )
}

#' A stale "Sched" beside a final score is a result; real workbooks have such rows
#' @param has_score_columns Whether the table records scores. If it records neither those nor
#'   completion, a row without them does not imply an unplayed match.
#' @noRd
find_unplayed_workbook_rows <- function(comment, has_score, has_final_score, has_score_columns) {
  is_pending <- grepl(pending_comment_pattern, comment)
  is_unconfirmed <- if (has_score_columns) {
    !grepl(decided_comment_pattern, comment)
  } else {
    is.na(comment) & any(grepl("^compl", comment))
  }
  (is_pending & !has_final_score) | (is_unconfirmed & !has_score)
}

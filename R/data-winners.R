# A named winner whose score is not the higher: a draw, a typo, a shoot-out, or a score in a unit
# that does not decide the match.

#' @param columns The canonical columns, with `result`.
#' @param covariates The user's other columns.
#' @param arguments The column arguments, given or inferred; `inferred` has the latter alone.
#' @noRd
check_winner_scores <- function(columns, covariates, source, arguments, inferred, call) {
  if ("winner" %in% names(arguments)) {
    check_winner_column_scores(columns, covariates, call)
  } else if (!"result" %in% names(source)) {
    check_higher_score_wins(source, call)
    is_explicit <- any(score_columns %in% setdiff(names(arguments), names(inferred)))
    if (!is_explicit) check_unused_winner_column(columns, covariates, call)
  }
}

check_winner_column_scores <- function(columns, covariates, call) {
  scores <- columns[intersect(score_columns, names(columns))]
  if (length(scores) == 0) {
    find_scores <- function(affixes, nouns) {
      Filter(is.numeric, covariates[find_affixed_columns(covariates, affixes, nouns)])
    }
    scores <- find_scores(c("winner", "loser"), c("score", "goals", "runs"))
    if (length(scores) == 0) scores <- find_scores(c("w", "l"), c("score", "goals"))
    # Points that are sometimes lower for the winner are those of a ranking.
    points <- find_scores(c("winner", "loser"), c("points", "pts"))
    if (length(scores) == 0 && length(points) == 2 &&
      !any(points[[1]] < points[[2]], na.rm = TRUE)) {
      scores <- points
    }
  }
  if (length(scores) < 2) {
    return(invisible())
  }
  check_rows(
    (scores[[1]] <= scores[[2]]) %in% TRUE, "The winner's score is not higher than the loser's.",
    "result",
    hint = paste(
      "If the scores decide, and equal ones are a draw, give the sides as {.arg first} and
       {.arg second}, with {.arg first_score} and {.arg second_score}.",
      format_allow_hint(
        "{.arg winner} decides, as after a shoot-out or where the lower score wins",
        "winner_score", "matches"
      )
    ),
    call = call
  )
}

#' The result was derived from the scores, but a column `winner` may name the other side
#' @noRd
check_unused_winner_column <- function(columns, covariates, call) {
  name <- find_named_column(names(covariates), list(c("winner", "winnername", "winningteam")))
  if (is.null(name) || !is_plain_column(covariates[[name]])) {
    return(invisible())
  }
  winner <- as_text_column(covariates[[name]], name, call)
  is_contradicted <- (winner == columns$first & columns$result < 1) |
    (winner == columns$second & columns$result > 0)
  check_rows(
    is_contradicted %in% TRUE, "Column {.val {name}} names a winner whose score is not higher.",
    "result",
    hint = "Say which decides: give {.code result = \"{name}\"}, or {.arg first_score} and
            {.arg second_score}.",
    call = call
  )
}

# A layout turns rows into latent points, and a design whose predictors combine them.

#' One predictor for each row: the sum of its first side's skills, minus the second's
#' @noRd
build_difference_layout <- function(rows) {
  signs <- if (is.null(rows$participant_index)) c(1, -1)[rows$side] else get_participant_signs(rows)
  design <- list(
    count = rows$count, rows = 1L, columns = count_row_participants(rows), values = signs
  )
  list(competitor_index = rows$competitor_index, design = design)
}

build_skill_layout <- function(rows) {
  list(competitor_index = rows$competitor_index, design = build_identity_design(rows$count))
}

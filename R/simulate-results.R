# The tables that simulations return.

new_bracket <- function(entrant_set, runs, round_count) {
  advance_probabilities <- runs$probabilities %*% outer(0:round_count, seq_len(round_count), ">=")
  names <- c("win", "final", "semi_final", "quarter_final", paste0("last_", 2^(4:30)))
  probabilities <- split_matrix_columns(
    pmin(advance_probabilities, 1), rev(names[seq_len(round_count)])
  )
  order <- do.call(order, c(rev(unname(probabilities)), decreasing = TRUE))
  columns <- c(
    list(competitor = entrant_set$names), probabilities, list(unseen = entrant_set$unseen)
  )
  new_simulation(columns, order, "bracket", runs)
}

#' @param extra_columns Further columns, to go before `unseen`.
#' @noRd
new_places <- function(names, runs, unseen, extra_columns = NULL) {
  probabilities <- runs$probabilities
  entrant_count <- length(names)
  columns <- c(
    list(
      competitor = names, win = probabilities[, 1],
      podium = rowSums(probabilities[, seq_len(min(3, entrant_count)), drop = FALSE]),
      mean_place = drop(probabilities %*% seq_len(entrant_count))
    ),
    extra_columns, list(unseen = unseen),
    split_matrix_columns(probabilities, paste0("place_", seq_len(entrant_count)))
  )
  new_simulation(columns, order(-columns$win, columns$mean_place), "places", runs)
}

new_simulation <- function(columns, order, kind, runs) {
  new_classed_table(kind, lapply(columns, `[`, order), draws = runs$draws, points = runs$points)
}

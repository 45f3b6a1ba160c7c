# Models of scores that ignore time. Each fit gives its `terms`, `rmse` and whether it `converged`.

#' Scores with their competitors and events, for the core
#' @param competitor,event Results of `index_names()`.
#' @noRd
new_score_triplets <- function(competitor, event, score) {
  list(
    competitor = competitor$index - 1L, event = event$index - 1L, score = score,
    competitors = length(competitor$names), events = length(event$names),
    names = list(competitors = competitor$names, events = event$names)
  )
}

#' @param side `"competitor"` or `"event"`.
#' @noRd
get_triplet_indexes <- function(triplets, side) triplets[[side]] + 1L

count_score_components <- function(triplets) max(cpp_find_score_components(triplets)) + 1L

solve_means <- function(triplets) cpp_fit_means(triplets)

#' @param anchors The indexes of the competitor and the event to hold at 0, or none.
#' @noRd
solve_additive <- function(triplets, penalty, anchors = integer()) {
  cpp_fit_additive(triplets, penalty, anchors - 1L)
}

solve_by_als <- function(triplets, model) cpp_fit_by_als(triplets, model)

solve_by_descent <- function(triplets, held_out, start, model) {
  cpp_fit_by_descent(triplets, held_out, start, model)
}

compute_fitted_scores <- function(terms, triplets) cpp_compute_fitted_scores(terms, triplets)

compute_indexed_scores <- function(terms, competitor, event) {
  cpp_compute_fitted_scores(terms, list(competitor = competitor - 1L, event = event - 1L))
}

sample_score_terms <- function(names, factor_count, seed, baseline_first) {
  cpp_sample_score_terms(names$competitors, names$events, factor_count, seed, baseline_first)
}

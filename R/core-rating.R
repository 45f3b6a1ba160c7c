# Elo and Glicko. Ratings are (3, competitors) matrices of means, variances and volatilities.

#' Matches in time order, for `run_rating_system()`
#' @noRd
new_rated_matches <- function(competitor_index, period, result, home) {
  list(process_index = competitor_index - 1L, period = period, result = result, home = home)
}

run_rating_system <- function(system, matches, ratings, keep_history) {
  cpp_run_rating_system(system, matches, ratings, keep_history)
}

inflate_variances <- function(system, ratings, inactive_period_count) {
  cpp_inflate_variances(system, ratings, inactive_period_count)
}

compute_rating_predictors <- function(system, first, second, home) {
  cpp_compute_rating_predictors(system, first, second, home)
}

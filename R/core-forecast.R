#' The columns `prob_first`, `prob_draw` and `prob_second` of an ordered model
#'
#' @param parameters The threshold, and then a scale for each `group`, which counts from 0.
#' @param difference The `mean` and `variance` of each skill difference.
#' @noRd
forecast_ordinal <- function(link, parameters, difference, group = NULL) {
  likelihood <- list(link = link, parameters = parameters, result = NULL, group = group)
  as_probability_columns(cpp_forecast_ordinal(likelihood, difference$mean, difference$variance))
}

as_probability_columns <- function(probabilities) {
  split_matrix_columns(probabilities, c("prob_first", "prob_draw", "prob_second"))
}

#' The result `probabilities`, the expected `goals` and, up to `size` - 1 goals, the `scorelines`
#'
#' @param moments A (matches, 5) matrix: the means and variances of two log means, and their
#'   covariance.
#' @noRd
forecast_goals <- function(moments, draw_odds, size = 0L) {
  cpp_forecast_goals(moments, draw_odds, size)
}

forecast_races <- function(sizes, mean, variance, sign) {
  split_matrix_columns(cpp_forecast_races(sizes, mean, variance, sign), c("prob_win", "mean_place"))
}

#' The probability that each competitor beats each other
#'
#' Gives the forecasts of [predict()][predict.skillcast_fit] for every pair, as a matrix.
#' Nobody is at home, unless `competitors` has a column `home` that says so.
#'
#' @inheritParams simulate_bracket
#' @param competitors From 2 to 1,000 names; or a data frame with `competitor`, any partners, and
#'   each one's own covariates. One that the fit has not seen gets the prior, with a message.
#' @param ... Values of covariates that all share, such as `surface = "clay"`.
#' @param at One time, of the same kind as the data's. By default, the end of the data. For a time
#'   within the data, the model is refitted to the results before it.
#' @returns A square matrix, in the order of `competitors`, of the probability that the row beats
#'   the column. Its diagonal is `NA`. For a matrix `x`, the probabilities of a draw are `1 - x -
#'   t(x)`.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), sim_tennis)
#' best <- head(rank_competitors(fitted, surface = "clay"), 4)
#' round(head_to_head(fitted, best$competitor, surface = "clay"), 2)
#' @export
head_to_head <- function(fit, competitors, ..., at = NULL) {
  call <- rlang::current_env()
  fit <- as_timed_fit(fit, call)
  settings <- check_settings(list(...), fit, call)
  competitor_count <- NROW(competitors)
  check_size(
    competitor_count, 1000, "competitors", "Give the pairs that you need to {.fn predict}.", call
  )
  entrant_set <- read_entrants(fit, competitors, at, "competitors", call)
  fit <- entrant_set$fit
  check_rest_has_time(fit, entrant_set$has_time, "Give a time as {.arg at}.", call)
  if (competitor_count < 2) abort("{.arg competitors} needs at least two names.", "empty")

  probabilities <- matrix(
    NA_real_, competitor_count, competitor_count,
    dimnames = list(entrant_set$names, entrant_set$names)
  )
  pairs <- which(upper.tri(probabilities), arr.ind = TRUE)
  fixtures <- pair_entrants(fit, entrant_set$entries, pairs[, 1], pairs[, 2], settings)
  forecast <- forecast_rows(fit, fixtures, rep(entrant_set$time, nrow(pairs)), NULL, call)
  probabilities[rbind(pairs, pairs[, 2:1])] <- c(forecast$prob_first, forecast$prob_second)
  new_classed_matrix("head_to_head", probabilities)
}

get_rating_unit <- function(fit, scale = "elo") {
  if (is_scores(fit$data)) "points" else if (scale == "elo") "Elo points" else "latent skill"
}

#' The largest difference between ratings that is only numerical error, in the ratings' unit
#'
#' @param scale As for `rank_competitors()`.
#' @noRd
compute_tie_tolerance <- function(fit, scale = "elo") {
  if (is_scores(fit$data)) {
    score_range <- range(fit$data$score)
    # The first term covers the solvers' tolerance, and the second the rounding of a large offset.
    return(1e-9 * diff(score_range) + 4 * .Machine$double.eps * max(abs(score_range)))
  }
  # EP has the looser tolerance. Among many competitors, unequal ratings lie close together too.
  is_ep <- identical(fit$model[["control"]]$inference, "ep")
  tolerance <- if (is_ep) min(1e-3, max(0.1 / length(fit$index$competitors), 1e-7)) else 1e-7
  if (scale == "elo") tolerance else tolerance / get_skill_unit(fit)
}

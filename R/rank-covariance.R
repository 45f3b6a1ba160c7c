#' The covariance of a fit's parameters or ratings
#'
#' @section Parameters:
#' These are the values of [coef()][coef.skillcast_fit_gp]. The covariance of the hyperparameters
#' comes from the Hessian of the log marginal likelihood, with the weak priors if they are on, and
#' costs two gradients for each learned one. It is `NA` for one that ended on a bound, and 0 for one
#' that is fixed. The effects' covariance is that of [shared_effects()]. For Elo and Glicko, the
#' Hessian is that of [logLik()][coef.skillcast_fit_rater].
#'
#' @section Ratings:
#' The matrix describes the rows of [rank_competitors()] with the same arguments, in their order, so
#' the square root of its diagonal is their `sd`. Its correlations are those of the
#' [draws][simulate_event] behind rank intervals and simulations. Use it for the uncertainty of a
#' difference, or of a team's total: team-mates' ratings are often far from independent.
#'
#' Glicko's ratings are independent. Elo, and a fit without variances, raise an error.
#'
#' @param object A fit of [model_gp()], [model_elo()], [model_glicko()] or [model_glicko2()].
#' @param type `"parameters"` or `"ratings"`.
#' @param ... For ratings, any of `at`, `competitors`, `min_matches`, `active_within`, `relative`,
#'   `scale` and the values of covariates, by name, as in [rank_competitors()]. For parameters it
#'   must be empty.
#' @returns A symmetric matrix, with the names of the parameters or of the competitors.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32()), sim_tennis)
#' sqrt(diag(vcov(fitted)))
#'
#' # The sd of the difference between two ratings, in Elo points.
#' covariance <- vcov(fitted, type = "ratings", competitors = c("Player 01", "Player 02"))
#' sqrt(sum(diag(covariance)) - 2 * covariance[1, 2])
#' @export
vcov.skillcast_fit_timed <- function(object, type = "parameters", ...) {
  object <- upgrade_fit(object)
  check_choice(type, c("parameters", "ratings"))
  if (type == "ratings") {
    return(compute_rating_covariance(object, ..., call = rlang::current_env()))
  }
  check_no_dots(...)
  compute_parameter_covariance(object)
}

compute_rating_covariance <- function(fit, ..., at = NULL, competitors = NULL, min_matches = 0,
                                      active_within = NULL, relative = NULL, scale = "elo", call) {
  check_ranking_filters(min_matches, active_within, call)
  options <- build_rating_options(fit, list(...), relative, scale, 0.95, call, at, active_within)
  if (!has_variances(fit)) abort_no_rating_sd("they have no covariance", call)
  time <- resolve_query_time(fit, at, call)
  names <- select_ranked(fit, time, competitors, min_matches, active_within, call)$competitor
  hint <- "Select fewer, with {.arg competitors} or {.arg min_matches}."
  check_size(length(names), 10000, "ratings in a covariance matrix", hint, call)
  if (length(names) == 0) {
    return(matrix(0, 0, 0, dimnames = list(names, names)))
  }

  skill <- read_skills(fit, names, rep(time, length(names)), options, call)
  ranking <- new_ranking(
    c(list(competitor = names), build_rating_columns(fit, skill, options)),
    get_direction(fit), NULL, options$coverage, compute_tie_tolerance(fit, scale)
  )
  covariance <- compute_skill_covariance(fit, ranking$competitor, time, options, call)
  variance <- diag(covariance)
  covariance <- covariance * tcrossprod(ifelse(variance > 0, ranking$sd / sqrt(abs(variance)), 0))
  dimnames(covariance) <- rep(list(ranking$competitor), 2)
  covariance
}

#' The covariance of the skills' draws, less the active competitors' mean if ratings are relative
#' @noRd
compute_skill_covariance <- function(fit, competitors, time, options, call) {
  is_relative <- options$relative %||% (inherits(fit, "skillcast_fit_gp") && !is_scores(fit$data))
  active <- if (is_relative) {
    fit$index$competitors[find_active_competitors(fit$index, time, fit$index$active_window)[[1]]]
  }
  members <- union(competitors, active)
  time <- rep(time, length(members))
  options$relative <- FALSE
  sampler <- build_rating_sampler(
    fit, members, time, read_skills(fit, members, time, options, call), options, call
  )
  compute_contrast_covariance(
    sampler, length(competitors), (members %in% active) / max(length(active), 1)
  )
}

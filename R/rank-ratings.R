#' The columns `rating`, `sd`, `lower` and `upper`, and any further columns of `skill`
#' @noRd
build_rating_columns <- function(fit, skill, options) {
  is_elo <- options$scale == "elo" && !is_scores(fit$data)
  unit <- if (is_elo) elo_per_log_odds * get_skill_unit(fit) else 1
  rating <- is_elo * elo_centre + unit * skill$mean
  sd <- unit * skill$sd
  half_width <- stats::qt((1 + options$coverage) / 2, skill$df %||% Inf) * sd
  c(
    list(rating = rating, sd = sd, lower = rating - half_width, upper = rating + half_width),
    skill[setdiff(names(skill), c("mean", "sd", "df"))]
  )
}

build_rating_options <- function(fit, covariates, relative, scale, coverage, call, at = NULL,
                                 active_within = NULL) {
  if (!is.null(relative)) check_flag(relative, call = call)
  check_choice(scale, c("elo", "latent"), call = call)
  check_probability(coverage, call = call)
  check_rating_options(fit, call = call, list(
    covariates = covariates, relative = relative, scale = scale, coverage = coverage, at = at,
    active_within = active_within
  ))
}

as_rated_competitors <- function(fit, competitors, call) {
  as_known_competitors(competitors, c(fit$index$competitors, fit$model$initial$competitor), call)
}

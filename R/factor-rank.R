#' @export
check_rating_options.skillcast_fit_scores <- function(fit, options, call) {
  order_options <- options$covariates[intersect(names(options$covariates), c("rank_by", "weights"))]
  unused <- options$covariates[!rlang::names2(options$covariates) %in% names(order_options)]
  unused$relative <- options$relative
  if (options$scale != "elo") unused$scale <- options$scale
  do.call(check_no_dots, c(unused, call = call))
  if (!is.null(options$at)) abort_timeless("it has no ratings {.arg at} a time", "argument", call)
  if (is.finite(options$active_within %||% Inf) && fit$index$time_encoding$kind == "none") {
    abort("{.arg active_within} has no meaning for a fit to data without times.", "argument", call)
  }
  options$model <- fit$model
  if (length(unlist(order_options)) > 0) {
    if (is.null(fit$model[["factors"]])) {
      problem <- "{.arg rank_by} and {.arg weights} need a fit of {.fn model_factors}."
      abort(problem, "argument", call)
    }
    options$model <- set_factor_order(
      fit$model, order_options$rank_by, order_options$weights, call
    )
  }
  options
}

# Only a mean has an sd: its standard error, from the variation within all competitors' scores.
#' @export
read_skills.skillcast_fit_scores <- function(fit, competitors, time, options, call) {
  trained <- replace(get_trained_model(fit), "model", list(options$model))
  skill <- list(
    mean = compute_entrant_ratings(trained, match_values(competitors, trained$competitors)),
    sd = rep(NA_real_, length(competitors))
  )
  df <- nrow(fit$data) - length(trained$competitors)
  if (fit$model$kind == "mean" && df > 0) {
    score_counts <- fit$index$activity$matches[index_competitors(fit$index, competitors)]
    skill$sd <- fit$state$rmse * sqrt(nrow(fit$data) / df / score_counts)
    skill$df <- df
  }
  skill
}

#' @export
describe_fit.skillcast_fit_scores <- function(fit) {
  list(
    title = score_model_titles[[fit$model$kind]], component_count = fit$state$component_count,
    rows = paste(
      format_count(nrow(fit$data), "score"), "at", format_count(length(fit$index$events), "event")
    ),
    lines = c(
      paste0(
        "RMSE:     ", format(fit$state$rmse, digits = 4), " on these scores",
        if (get_direction(fit) < 0) ", where lower is better"
      ),
      if (has_several_seasons(fit$data)) {
        "Time is ignored, so these seasons are pooled. To rate one season, fit only its rows."
      }
    )
  )
}

#' @export
summarise_fit.skillcast_fit_scores <- function(fit, standard_errors, call) {
  if (standard_errors) abort_no_likelihood(fit, call)
  events <- fit$state$events
  score <- compute_expected_scores(
    get_trained_model(fit), rep(NA_integer_, length(events)), seq_along(events)
  )
  list(
    rmse = fit$state$rmse, coefficients = coef(fit),
    events = as_table(list(event = events, score = score))
  )
}

#' @rdname score_effects
#' @export
coef.skillcast_fit_scores <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  baseline <- object$state$terms$baseline
  c(
    baseline = if (!is.null(baseline)) convert_effect_units(baseline, object$model),
    object$parameters
  )
}

convert_effect_units <- function(x, model) if (model$kind == "multiplicative") exp(x) else x

#' What a fit to scores learned
#'
#' `score_effects()` gives the terms that add up to each fitted score. For
#' [model_multiplicative()] they multiply instead. `rmse_trace()` gives the training error by
#' iteration.
#'
#' @param fit,object A fit of a model of scores that ignores time. An ensemble has no effects.
#' @param ... Must be empty.
#' @returns `score_effects()` gives a list: the `baseline`, and the matrices `competitors` and
#'   `events`, with a named row for each and the columns `bias`, `factor_1` and so on, as far as the
#'   model has them. It can be the `start` of [model_factors()].
#'
#'   `rmse_trace()` gives a data frame of the `rmse` on the training scores after each `iteration`,
#'   from 0, of each `stage` of sequential training. A model that is solved directly has one row.
#'
#'   `coef()` gives a named numeric vector: the baseline, and any penalties and weights.
#' @examples
#' season <- sim_skating[sim_skating$season == 2022, ]
#' score_effects(fit(model_additive(), season))$events
#' tail(rmse_trace(fit(model_hybrid(optimiser = "descent"), season)))
#' @export
score_effects <- function(fit, ...) {
  check_no_dots(...)
  fit <- as_score_fit(fit)
  model <- fit$model
  if (model$kind == "ensemble") {
    abort("An ensemble has no effects of its own. Fit one of its models.", "unsupported")
  }
  build_effect_matrix <- function(name) {
    side_terms <- fit$state$terms[[name]]
    values <- cbind(if (!isFALSE(model[["biases"]])) side_terms$bias, t(side_terms$factors))
    dimnames(values) <- list(fit$state[[name]], list_feature_names(model) %||% "bias")
    convert_effect_units(values, model)
  }
  list(
    baseline = convert_effect_units(fit$state$terms$baseline, model),
    competitors = build_effect_matrix("competitors"), events = build_effect_matrix("events")
  )
}

#' @rdname score_effects
#' @export
rmse_trace <- function(fit, ...) {
  check_no_dots(...)
  fit <- as_score_fit(fit)
  trace_lengths <- lengths(fit$state$trace)
  new_classed_table("rmse_trace", list(
    stage = rep(seq_along(trace_lengths), trace_lengths), iteration = sequence(trace_lengths) - 1L,
    rmse = unlist(fit$state$trace)
  ))
}

as_score_fit <- function(fit, call = rlang::caller_env()) {
  expected <- "a fit of a model of scores that ignores time, such as {.fn model_additive}"
  as_fit_of_class(fit, "skillcast_fit_scores", expected, call)
}

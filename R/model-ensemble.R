#' Combine models of scores
#'
#' Fits several models to the same scores, and combines their rankings of the entrants: the
#' competitors who are ranked together, or entered in one new event.
#'
#' * `"borda"` adds up each competitor's places under the models. The first model breaks ties.
#' * `"stack"` standardises each model's ratings over the entrants, and takes a weighted sum.
#'
#' The result is put in points by giving it the mean and sd of the models' average rating over the
#' entrants. At an event that the fit has seen, the prediction is the models' average.
#'
#' @inheritSection model_mean One season at a time
#' @param models A list of two or more models, out of [model_mean()], [model_additive()],
#'   [model_multiplicative()], [model_hybrid()] and [model_factors()]. Names are optional. Without
#'   `weights`, the default omits the mean if events differ enough to distort it, by the test of
#'   [model_hybrid()].
#' @param method A string: `"borda"` or `"stack"`.
#' @param ... Must be empty.
#' @param weights For `"stack"`, a numeric vector with a weight for each model, best learned on
#'   earlier seasons by [pairwise_weights()]. `NULL` applies that function to the data being fitted,
#'   which for a single season means learning from its last event alone.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @examples
#' season <- sim_skating[sim_skating$season == 2022 & sim_skating$code != "WR", ]
#' models <- list(model_mean(), model_additive(), model_multiplicative())
#' head(rank_competitors(fit(model_ensemble(models), season)))
#'
#' weights <- pairwise_weights(model_ensemble(models), sim_skating[sim_skating$season < 2022, ])
#' fit(model_ensemble(models, "stack", weights = weights), season)
#' @export
model_ensemble <- function(models = list(model_mean(), model_additive(), model_hybrid()),
                           method = "borda", ..., weights = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  has_default_members <- missing(models)
  if (!rlang::is_bare_list(models) || length(models) < 2) {
    abort_argument(models, "a list of two or more models", "models", call)
  }
  for (i in seq_along(models)) check_score_model(models[[i]], paste0("models[[", i, "]]"))
  check_choice(method, c("borda", "stack"))
  if (!is.null(weights)) {
    check_required_argument("weights", "method = \"stack\"", method == "stack", call)
  }
  labels <- rlang::names2(models)
  kinds <- vapply(models, `[[`, "", "kind")
  names(models) <- make.unique(ifelse(nzchar(labels), labels, kinds), "_")
  model <- new_score_model("ensemble", list(models = models, method = method))
  model$weights <- as_feature_weights(weights, list_feature_names(model), call)
  if (has_default_members) model$adapts_to_events <- list(omitted_members = "mean")
  model
}

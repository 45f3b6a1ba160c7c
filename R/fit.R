#' Fit a model
#'
#' Learns the hyperparameters that the model leaves out, and then rates every competitor. A long fit
#' can be interrupted.
#'
#' | Model | Its hyperparameters maximise |
#' |---|---|
#' | Gaussian process | The marginal likelihood. The order of the rows does not matter. |
#' | Elo, Glicko | The likelihood of each result given the earlier ones |
#' | Scores, ignoring time | The Gaussian log-likelihood of held-out scores |
#'
#' For the last, [search_trace()] gives that per 100 scores. There are five folds; above 20,000
#' rows, only one is used. A factor model first learns `bias_penalty` without the factors; its trace
#' is that of `penalty`.
#'
#' The same data gives the same fit, and the default search leaves R's random numbers alone.
#'
#' @param object A model, such as [model_gp()], [model_elo()] or [model_additive()].
#' @param data Results from [as_matches()], [as_scores()] or [as_races()], as the model requires.
#' @param search How to learn the hyperparameters: [search_gradient()], [search_bayes()] or
#'   [search_random()].
#' @param ... Must be empty.
#' @returns A fit. It is plain data, so [saveRDS()] keeps it whole. Its `model` has every learned
#'   value filled in. Its `converged` says whether both the search and the fit converged; if not, it
#'   warns, unless a `tolerance` of 0 asked for every iteration. A Gaussian process has the name of
#'   its `solver`, and a model of scores that ignores time has its `rmse` on `data`.
#' @seealso [rank_competitors()], [skill_history()], [predict()][predict.skillcast_fit] and
#'   [summary()][summary.skillcast_fit] read a fit. [update()][update.skillcast_fit] adds results.
#' @examples
#' fit(model_gp(), sim_tennis)
#' fit(model_gp(kernel_matern32(sd = 0.88, lengthscale = 1587), effects = ~0), sim_tennis)
#' fit(model_elo(), sim_tennis)
#' fit(model_additive(), sim_skating[sim_skating$season == 2022, ])
#' @export
fit.skillcast_model <- function(object, data, search = search_gradient(), ...) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_search(search)
  if (missing(data)) data <- NULL
  check_no_unread_counts(data, object, call)
  check_data <- if (inherits(object, "skillcast_model_scores")) check_scores else check_results
  data <- resolve_duplicates(check_data(data, call), call)
  fit <- with_resolved_rows(data, function(data) {
    check_cluster_count(object[["cluster"]], data, call)
    fit_model(object, data, search, call)
  })
  inform_caveats(fit)
  fit
}

#' @export
fit.skillcast_matches <- function(object, ...) {
  abort("Give the model first: {.code fit(model_gp(), data)}.", "argument")
}

#' @export
fit.skillcast_scores <- fit.skillcast_matches

#' @export
fit.skillcast_races <- fit.skillcast_matches

#' The model of a fit, with nothing left to learn
#'
#' @param fit A fit.
#' @param ... Must be empty.
#' @returns A model whose defaults are all chosen and whose hyperparameters are all fixed. Fit it to
#'   other data to skip the search. A Gaussian process's `kernel` prints in the data's unit of time.
#'   It keeps the fit's [method of inference][gp_control], and on small data the uncertainty of its
#'   hyperparameters, so fitting it to the same rows gives the same intervals.
#' @examples
#' learned_once <- fitted_model(fit(model_gp(), sim_tennis))
#' learned_once$kernel
#' fit(learned_once, sim_tennis[sim_tennis$surface == "clay", ])
#' @export
fitted_model <- function(fit, ...) {
  check_no_dots(...)
  get_fitted_model(upgrade_fit(fit))
}

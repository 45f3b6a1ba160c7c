#' What a search maximises, as a function of the free hyperparameters on the search scale
#'
#' @param log_lik A function of all the hyperparameters and `gradient`. It returns a list with the
#'   `value`, and the `gradient` if that was requested.
#' @noRd
make_search_objective <- function(hyper, log_lik, priors) {
  free_hyper <- subset_hyperparameters(hyper, hyper$free)
  function(x, gradient = FALSE) {
    values <- map_from_search_scale(free_hyper, x)
    likelihood <- log_lik(replace(hyper$value, hyper$free, values), gradient)
    prior <- if (priors) compute_weak_prior(free_hyper, values) else list(value = 0, gradient = 0)
    list(
      log_lik = likelihood$value, objective = likelihood$value + prior$value,
      gradient = likelihood$gradient[hyper$free] * ifelse(free_hyper$log, values, free_hyper$unit) +
        prior$gradient
    )
  }
}

#' @returns The best `values` of all the hyperparameters, and a record of the `search`.
#' @noRd
run_search <- function(search, hyper, log_lik, priors, call) {
  free_hyper <- subset_hyperparameters(hyper, hyper$free)
  objective <- make_search_objective(hyper, log_lik, priors)
  try_point <- function(x, gradient = FALSE) try_objective(objective, free_hyper, x, gradient)
  search_result <- evaluate_points(search, free_hyper, try_point)
  evaluations <- search_result$evaluations

  trace <- new_trace(evaluations, free_hyper$name)
  if (all(is.na(trace$objective))) {
    failure <- evaluations[[length(evaluations)]]$failure
    abort("Every evaluation of the search failed.", "search", call, parent = failure)
  }
  best <- evaluations[[which.max(trace$objective)]]
  is_converged <- search_result$converged %||% is_near_maximum(best, free_hyper, try_point)
  if (!is_converged) warn_search_not_converged(search, nrow(trace))
  list(
    values = replace(hyper$value, hyper$free, best$values),
    search = list(method = search$method, trace = trace, converged = is_converged)
  )
}

#' One evaluation, with its `values`. A failure gives an `objective` of `NA`.
#' @noRd
try_objective <- function(objective, free_hyper, x, gradient) {
  new_failure <- function(error = NULL) {
    list(log_lik = NA_real_, objective = NA_real_, gradient = 0 * x, failure = error)
  }
  evaluation <- tryCatch(objective(x, gradient), `skillcast::NumericalFailure` = new_failure)
  if (is.null(evaluation$failure) && !all(is.finite(unlist(evaluation)))) {
    evaluation <- new_failure()
  }
  evaluation$values <- pmin(
    pmax(map_from_search_scale(free_hyper, x), free_hyper$lower), free_hyper$upper
  )
  evaluation
}

#' Run a method that chooses each point from those before it
#'
#' @param method A function of the search, the table of free hyperparameters, and `evaluate()`,
#'   which works on the search scale. It returns whether it converged, or `NULL` if it has no test.
#' @returns The `evaluations`, and whether it `converged`.
#' @noRd
run_sequentially <- function(method, search, hyper, try_point, evaluation_count) {
  evaluations <- list()
  advance_progress <- new_progress("Learning hyperparameters", evaluation_count)
  is_converged <- method(search, hyper, function(x, gradient = FALSE) {
    evaluation <- try_point(x, gradient)
    evaluations[[length(evaluations) + 1]] <<- evaluation
    advance_progress()
    evaluation
  })
  list(evaluations = evaluations, converged = is_converged)
}

#' A search's `evaluations` of `try_point()`, and whether it `converged` (`NULL` if it has no test)
#' @noRd
evaluate_points <- function(search, hyper, try_point) UseMethod("evaluate_points")

#' @returns The `values` of the hyperparameters. If any is learned, also the record of the `search`,
#'   and a `posterior` from near its end.
#' @noRd
learn_hyperparameters <- function(prepared_model, problem, search, call) {
  hyper <- prepared_model$hyper
  if (!any(hyper$free)) {
    return(list(values = hyper$value))
  }
  factor <- compute_tolerance_factor(problem$index$count)
  relaxed_model <- relax_tolerance(prepared_model, min(factor, 1e4), max(factor, 1e4))
  choice <- with_core_errors(choose_solver(
    relaxed_model, build_core_parameters(prepared_model, hyper$value), problem,
    prepared_model$control$solver, is_search = TRUE
  ), call)
  uses_gradient <- search$method == "gradient"
  coarseness <- if (uses_gradient) choose_coarseness(prepared_model, problem, choice$name) else 0
  # A gain of 0.02 is a fifth of a standard error, and less is not worth a costly evaluation.
  if (coarseness >= 0.04) search$min_gain <- 200 * coarseness * search$tolerance
  # After a long step, the error that this leaves is small beside the step's own gain.
  relaxed_model$control$site_reduction <- min(coarseness / 2, 0.1)

  log_lik <- make_marginal_likelihood(relaxed_model, problem, choice$name, choice$posterior)
  if (uses_gradient && choice$name == "sampling") log_lik <- with_integrated_value(log_lik, hyper)
  latest_posterior <- NULL
  objective <- function(values, gradient = FALSE) {
    result <- log_lik(values, gradient)
    if (uses_gradient) latest_posterior <<- result$posterior
    result
  }
  search_result <- with_core_errors(
    run_search(search, hyper, objective, prepared_model$control$priors, call), call
  )
  search_result$search$solver <- choice$name
  search_result$posterior <- latest_posterior
  search_result
}

#' How coarse a gradient search is, from 0 to 1. Sampled gradients, and a race's cubature, do not
#' support a fine one, and large data does not need it.
#' @noRd
choose_coarseness <- function(prepared_model, problem, solver) {
  uses_cubature <- prepared_model$kind == "races" && prepared_model$control$inference == "ep"
  if (solver == "sampling" || uses_cubature) 1 else min(problem$index$count / 5e5, 1)
}

#' Replace the value of `log_lik` by the integral of its gradient, from the best earlier evaluation
#'
#' The sampling solver corrects only the gradient, and a line search needs a value that agrees.
#' @noRd
with_integrated_value <- function(log_lik, hyper) {
  force(log_lik)
  best <- NULL
  function(values, gradient = TRUE) {
    result <- log_lik(values, gradient = TRUE)
    position <- map_to_search_scale(hyper, values)[hyper$free]
    derivative <- (result$gradient * ifelse(hyper$log, values, hyper$unit))[hyper$free]
    if (!is.null(best)) {
      result$value <-
        best$value + sum((best$derivative + derivative) * (position - best$position)) / 2
    }
    if (is.finite(result$value) && !isTRUE(best$value > result$value)) {
      best <<- list(value = result$value, position = position, derivative = derivative)
    }
    result
  }
}

#' Searches and backtests make hundreds of fits, and need fewer digits of each
#'
#' @param mode_factor,effect_factor Multiply the tolerances of the mode and of the effects' solves.
#' @noRd
relax_tolerance <- function(prepared_model, mode_factor, effect_factor) {
  tolerance <- prepared_model$control$tolerance
  prepared_model$control$effect_tolerance <- min(effect_factor * tolerance, 0.03)
  prepared_model$control$tolerance <- min(mode_factor * tolerance, max(tolerance, 0.03))
  prepared_model
}

relax_to_tolerance <- function(prepared_model, tolerance) {
  prepared_model$control$tolerance <- max(prepared_model$control$tolerance, tolerance)
  prepared_model$control$effect_tolerance <- NULL
  prepared_model
}

#' The tolerance bounds a norm over all skills, so with more rows each skill's error is smaller
#' @noRd
compute_tolerance_factor <- function(row_count) max(100, row_count^2 / 2000)

#' The log marginal likelihood as a function of all the hyperparameters, for a search
#'
#' Each call starts from the one before it.
#' @noRd
make_marginal_likelihood <- function(prepared_model, problem, solver, warm_start = NULL) {
  function(values, gradient = FALSE) {
    core_parameters <- build_core_parameters(prepared_model, values)
    posterior <- solve_problem(
      prepared_model, core_parameters, problem, solver, warm_start, gradient
    )
    warm_start <<- posterior
    parts <- split(values, prepared_model$part)
    derivatives <- if (gradient) {
      c(
        convert_kernel_gradient(prepared_model$kernel, parts$kernel, posterior$gradient$kernel),
        select_outcome_gradient(prepared_model$outcome, posterior$gradient),
        convert_effects_gradient(prepared_model$effects, parts$effects, posterior$gradient$effects)
      )
    }
    list(value = posterior$log_marginal_likelihood, gradient = derivatives, posterior = posterior)
  }
}

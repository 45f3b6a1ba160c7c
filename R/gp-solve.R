#' A prepared model in the core's format, at `values` of the hyperparameters
#' @noRd
build_core_parameters <- function(prepared_model, values) {
  values <- split(values, prepared_model$part)
  parameters <- fill_outcome_parameters(prepared_model$outcome, values$outcome)
  new_type_factor <- function(scales) {
    input <- length(prepared_model$kernel$inputs)
    list(kind = "process_type", inputs = input, follows_time = FALSE, sd = 1, parameters = scales)
  }
  kernel <- build_core_kernel(prepared_model$kernel, values$kernel)
  list(
    kernel = extend_kernel(prepared_model$outcome, parameters, kernel, new_type_factor),
    parameters = parameters,
    effect_sds = compute_effect_sds(prepared_model$effects, values$effects),
    log_odds = get_log_odds(prepared_model$outcome, parameters)
  )
}

#' The Gaussian approximation of the posterior, by the model's method of inference
#'
#' @param warm_start An earlier result to start from. It may cover only the first rows.
#' @param kept_processes The processes for the exact solver to keep.
#' @param accuracy `NULL`, or the core's `AccuracySettings` for a measurement of propagation.
#' @returns The core's result, with the `solver` that can read it.
#' @noRd
solve_problem <- function(prepared_model, core_parameters, problem, solver, warm_start = NULL,
                          gradient = FALSE, kept_processes = NULL, accuracy = NULL) {
  control <- prepared_model$control
  row_count <- length(problem$offset)
  effects <- problem$effects * rep(core_parameters$effect_sds, each = row_count)
  solver <- list(
    name = solver, kept_processes = as.integer(kept_processes),
    leverage_ratio = warm_start$accuracy$leverage_ratio %||% 1
  )
  is_outcome_learned <- any(prepared_model$hyper$free[prepared_model$part == "outcome"])
  posterior <- approximate_posterior(
    list(
      kernel = core_parameters$kernel, points = problem$points, design = problem$design,
      effects = effects,
      offset = problem$offset - (prepared_model$outcome[["centre"]] %||% 0),
      weights = problem$observed$weight,
      outcome = build_likelihoods(
        prepared_model$outcome, core_parameters$parameters, problem$observed
      )
    ),
    solver,
    list(
      inference = control$inference, warm_start = pad_warm_start(warm_start, effects),
      gradient = gradient, outcome_gradient = gradient && is_outcome_learned,
      tolerance = control$tolerance, site_tolerance = 100 * control$tolerance,
      effect_tolerance = control$effect_tolerance %||% control$tolerance,
      site_reduction = control$site_reduction %||% 0, max_steps = control$max_steps,
      accuracy = accuracy
    )
  )
  solver$solver_cache <- posterior$solver_cache
  posterior$solver_cache <- NULL
  posterior$solver <- solver
  if (solver$name == "sampling") posterior$accuracy <- warm_start$accuracy
  posterior$effect_mean <- core_parameters$effect_sds *
    drop(crossprod(effects, posterior$coefficients))
  posterior$effect_covariance_sqrt <- core_parameters$effect_sds * posterior$effect_covariance_sqrt
  posterior
}

#' An earlier posterior as the core's `WarmStart`, for the rows of `effects`
#' @noRd
pad_warm_start <- function(posterior, effects) {
  pad <- function(x) if (length(x) > 0) c(x, numeric(nrow(effects) - length(x)))
  effect_solves <- 0 * effects
  if (identical(ncol(posterior$effect_solves), ncol(effects))) {
    effect_solves[seq_along(posterior$coefficients), ] <- posterior$effect_solves
  }
  list(
    coefficients = pad(posterior$coefficients), tilt = pad(posterior$tilt),
    factor_shift = posterior$factor_shift, effect_solves = effect_solves,
    solver_cache = if (!identical(posterior$solver$name, "exact")) posterior$solver$solver_cache
  )
}

#' The `state` of a fit to a problem: all that ratings and forecasts are read from
#'
#' @param state Has the `prepared_model` and `core_parameters`.
#' @noRd
condition_on <- function(state, problem, solver, call, warm_start = NULL) {
  prepared_model <- state$prepared_model
  state$problem <- problem[names(problem) != "index"]
  state <- with_core_errors(add_posterior(state, problem, solver, warm_start), call)
  warn_unless_converged(state$posterior)

  training <- list(
    observed = problem$observed, factor = state$posterior$factor,
    read_predictors = \() read_predictors(state, problem, prepared_model$control$variances, call)
  )
  state$prepared_model$outcome <-
    calibrate_outcome(prepared_model$outcome, state$core_parameters$parameters, training)
  state
}

add_posterior <- function(state, problem, solver, warm_start) {
  prepared_model <- state$prepared_model
  choice <- choose_solver(prepared_model, state$core_parameters, problem, solver, warm_start)
  state$solver <- choice$name
  state$posterior <- choice$posterior
  if (is.null(choice$posterior) || choice$name != "propagation") {
    state$posterior <- solve_problem(
      prepared_model, state$core_parameters, problem, choice$name, choice$posterior %||% warm_start,
      kept_processes = if (choice$name == "exact") select_kept_processes(state, problem$index)
    )
  }
  state$posterior$gradient <- NULL
  if (prepared_model$control$variances) complete_covariance(state) else state
}

warn_unless_converged <- function(posterior) {
  if (!posterior$converged) {
    warn(
      c(
        "The fit did not converge in {posterior$steps} step{?s}, so it is not reliable.",
        i = "Check that each {.arg sd} is in the unit of skill (log-odds, or that of the scores or
             margins), or raise {.arg max_steps} in {.fn gp_control}."
      ),
      "convergence"
    )
  }
}

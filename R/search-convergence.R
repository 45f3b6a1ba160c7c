# Convergence tests for searches whose stopping rule is inconclusive.

#' How far the objective is below its maximum when an estimate is one standard error from it
#' @noRd
max_shortfall <- 0.5

#' Sampling is approximate by design, so its AIC may exceed the optimum by 2
#' @noRd
max_sampling_shortfall <- 1

#' The gain in the objective from a Newton step of at most unit length along the projected gradient
#'
#' @param evaluate A function of a position that returns its `objective` and `gradient`.
#' @returns `Inf` if an evaluation fails.
#' @noRd
estimate_remaining_gain <- function(evaluate, position, lower, upper, parameter_scale) {
  current <- evaluate(position)
  if (is.na(current$objective)) {
    return(Inf)
  }
  distance_to_bound <- ifelse(current$gradient > 0, upper - position, position - lower)
  gradient <- current$gradient * parameter_scale * (distance_to_bound > 1e-8)
  gradient_norm <- sqrt(sum(gradient^2))
  if (gradient_norm <= max_shortfall) {
    return(gradient_norm)
  }
  direction <- parameter_scale * gradient / gradient_norm
  step <- min(0.01, (distance_to_bound / abs(direction))[direction != 0])
  probe <- evaluate(position + step * direction)
  if (is.na(probe$objective)) {
    return(Inf)
  }
  probe_derivative <- sum(probe$gradient * direction)
  # The maximum is bracketed, and lies under both tangents. Unlike a quadratic, that also holds at a
  # jump, as in a cross-validated objective.
  if (probe_derivative <= 0) {
    gain <- probe$objective - current$objective
    return(min(gain - step * probe_derivative, max(gain, step * gradient_norm)))
  }
  negative_hessian <- (gradient_norm - probe_derivative) / step
  gradient_norm^2 / max(2 * negative_hessian, gradient_norm)
}

#' Whether a short gradient search fails to improve much on the best evaluation of a sampling search
#'
#' Its evaluations are not recorded, so the trace and the result are those of the sampling alone.
#' @param best An evaluation, from `try_objective()`.
#' @noRd
is_near_maximum <- function(best, hyper, try_point) {
  hyper$value <- best$values
  evaluate <- function(x, gradient) {
    evaluation <- try_point(x, gradient)
    if (isTRUE(evaluation$objective > best$objective + max_sampling_shortfall)) {
      rlang::signal("", "skillcast_search_improved")
    }
    evaluation
  }
  tryCatch(
    {
      maximise_objective(search_gradient(10, tolerance = 0.01), hyper, evaluate)
      TRUE
    },
    skillcast_search_improved = function(condition) FALSE
  )
}

warn_search_not_converged <- function(search, evaluation_count) {
  hint <- if (search$method != "gradient") {
    "Raise {.arg evaluations}, or use {.fn search_gradient}."
  } else if (evaluation_count >= search$evaluations) {
    "Raise {.arg evaluations}, or fix some hyperparameters."
  } else {
    "The line search failed where the gradient is not zero. Fix some hyperparameters, or give
     them a start or bounds with {.fn learned}."
  }
  warn(
    c(
      "The search stopped after {evaluation_count} evaluation{?s} without converging.",
      i = paste("The fit uses the best so far.", hint)
    ),
    "convergence"
  )
}

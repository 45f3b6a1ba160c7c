#' A method for `run_sequentially()`
#' @noRd
maximise_objective <- function(search, hyper, evaluate) {
  # Optimising the offset from `start` makes the iterates the same in any unit of time.
  start <- map_to_search_scale(hyper, hyper$value)
  evaluation_count <- 0
  latest <- list()
  evaluate_offset <- function(offset) {
    if (!identical(offset, latest$offset)) {
      if (evaluation_count == search$evaluations) rlang::signal("", "skillcast_search_exhausted")
      evaluation_count <<- evaluation_count + 1
      latest <<- c(list(offset = offset), evaluate(start + offset, gradient = TRUE))
    }
    latest
  }
  tryCatch(
    {
      initial <- find_finite_start(evaluate_offset, map_from_unit_box(hyper, 0.5) - start)
      !is.null(initial) && run_optimisers(initial, evaluate_offset, hyper, start, search)
    },
    skillcast_search_exhausted = function(condition) FALSE
  )
}

#' Newton steps, if the search has a `min_gain`; and L-BFGS-B, unless those converge
#'
#' With many hyperparameters, measuring the Hessian costs more evaluations than it saves.
#' @noRd
run_optimisers <- function(initial, evaluate_offset, hyper, start, search) {
  lower <- map_to_search_scale(hyper, hyper$lower) - start
  upper <- map_to_search_scale(hyper, hyper$upper) - start
  result <- list(best = initial, converged = FALSE)
  if (!is.null(search$min_gain) && length(start) <= 8) {
    result <- take_newton_steps(
      initial, evaluate_offset, lower, upper, hyper$parameter_scale, search$min_gain
    )
  }
  result$converged || run_quasi_newton(result$best, evaluate_offset, hyper, lower, upper, search)
}

#' A failed start has no gradient, so retry towards the centre of the flat prior range
#' @noRd
find_finite_start <- function(evaluate_offset, centre_offset) {
  for (fraction in c(0, 0.5, 1)) {
    evaluation <- evaluate_offset(fraction * centre_offset)
    if (!is.na(evaluation$objective)) {
      return(evaluation)
    }
  }
  NULL
}

run_quasi_newton <- function(initial, evaluate_offset, hyper, lower, upper, search) {
  # The first step is as long as the scaled gradient, and a long one would reach the bounds.
  scale <- max(2 * sqrt(sum((hyper$parameter_scale * initial$gradient)^2)), 1)
  # The optimiser's tolerance is relative to the objective, whose magnitude depends on the units.
  objective_shift <- 1000 * scale
  # If `objective` is NA, the gain is `-scale`, so that the line search backtracks.
  has_failed <- FALSE
  compute_gain <- function(objective) {
    has_failed <<- has_failed || is.na(objective)
    if (is.na(objective)) -scale else objective - initial$objective
  }
  best <- initial
  compute_value <- function(offset) {
    evaluation <- evaluate_offset(offset)
    predicted_gain <- abs(sum(best$gradient * (offset - best$offset)))
    if (isTRUE(evaluation$objective >= best$objective)) {
      best <<- evaluation
    } else if (predicted_gain < (search$min_gain %||% search$tolerance)) {
      # An iterative objective is noisy, and a line search for less than its noise stalls.
      rlang::signal("", "skillcast_search_stalled")
    }
    compute_gain(evaluation$objective) - objective_shift
  }
  result <- tryCatch(
    stats::optim(
      initial$offset, compute_value, function(offset) evaluate_offset(offset)$gradient,
      method = "L-BFGS-B", lower = lower, upper = upper,
      control = list(
        fnscale = -scale, parscale = hyper$parameter_scale, lmm = 20, maxit = search$evaluations,
        factr = search$tolerance / objective_shift / .Machine$double.eps
      )
    ),
    skillcast_search_stalled = function(condition) list(par = best$offset, convergence = NA)
  )
  # A line search can fail at the maximum through rounding error, and failed evaluations can shorten
  # the steps until optim() reports convergence. In both cases the gradient decides.
  (result$convergence %in% 0 && !has_failed) ||
    estimate_remaining_gain(evaluate_offset, result$par, lower, upper, hyper$parameter_scale) <=
      max(search$tolerance, max_shortfall)
}

#' @export
evaluate_points.skillcast_search_gradient <- function(search, hyper, try_point) {
  run_sequentially(maximise_objective, search, hyper, try_point, NA)
}

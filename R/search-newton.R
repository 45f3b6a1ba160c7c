# On large data the hyperparameters' curvatures differ by factors of thousands, and L-BFGS-B spends
# most of its evaluations on learning them. Differences of gradients give them at one each.

#' BFGS steps from a measured Hessian, until little gain remains or a step fails
#'
#' @param evaluate A function of an offset, which returns it with its `objective` and `gradient`.
#' @param scale The typical change in each offset.
#' @returns The `best` evaluation, and whether it `converged` within the bounds.
#' @noRd
take_newton_steps <- function(best, evaluate, lower, upper, scale, min_gain) {
  precision <- measure_precision(best, evaluate, upper, scale)
  max_length <- if (is.null(precision)) 0 else 1
  step_length <- 0
  while (max_length > 0.01) {
    step <- solve(precision, best$gradient)
    # After a long step, the Hessian is of another point, and may overstate the curvature.
    if (sum(step * best$gradient) / 2 < min_gain && step_length <= 0.25) {
      return(list(best = best, converged = TRUE))
    }
    step_length <- max(abs(step / scale))
    step <- step * min(max_length / step_length, 1)
    if (any(best$offset + step < lower | best$offset + step > upper)) break
    trial <- evaluate(best$offset + step)
    if (is.na(trial$objective)) break
    precision <- update_precision(precision, step, best$gradient - trial$gradient)
    if (trial$objective > best$objective) {
      best <- trial
      max_length <- min(2 * max_length, 1)
    } else {
      max_length <- min(max_length, step_length) / 2
    }
  }
  list(best = best, converged = FALSE)
}

#' The negative Hessian by forward differences, made positive definite; or `NULL` if one fails
#' @noRd
measure_precision <- function(current, evaluate, upper, scale) {
  steps <- ifelse(current$offset + 0.05 * scale > upper, -0.05, 0.05)
  shifted <- lapply(seq_along(scale), function(i) {
    evaluate(replace(current$offset, i, current$offset[i] + steps[i] * scale[i]))
  })
  if (anyNA(vapply(shifted, `[[`, 0, "objective"))) {
    return(NULL)
  }
  columns <- Map(function(x, step) scale * (current$gradient - x$gradient) / step, shifted, steps)
  precision <- matrix(unlist(columns), length(scale))
  decomposition <- eigen((precision + t(precision)) / 2, symmetric = TRUE)
  crossprod(sqrt(pmax(abs(decomposition$values), 1)) * t(decomposition$vectors / scale))
}

#' Powell's damped BFGS update, which stays positive definite
#' @noRd
update_precision <- function(precision, step, gradient_decrease) {
  predicted <- drop(precision %*% step)
  curvature <- sum(step * predicted)
  weight <- min(0.8 / max(1 - sum(step * gradient_decrease) / curvature, 0), 1)
  decrease <- weight * gradient_decrease + (1 - weight) * predicted
  precision - tcrossprod(predicted) / curvature + tcrossprod(decrease) / sum(step * decrease)
}

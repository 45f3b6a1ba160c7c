#' Intervals for hyperparameters and shared effects
#'
#' Normal intervals from [vcov()][vcov.skillcast_fit_timed]. They are computed on the log scale for
#' positive hyperparameters, and on Fisher's z scale for correlations, so they hold only possible
#' values. A fixed one has no width, and one that ended on a bound has `NA`.
#'
#' @param object A fit of [model_gp()], [model_elo()], [model_glicko()] or [model_glicko2()].
#' @param parm The names or positions of the coefficients to give. By default, all.
#' @param level The probability between the bounds.
#' @param ... Must be empty.
#' @returns A matrix with a row for each coefficient, and a column for each bound.
#' @examples
#' confint(fit(model_gp(kernel_matern32()), sim_tennis))
#' confint(fit(model_elo(), sim_tennis), "k", level = 0.8)
#' @importFrom stats confint
#' @export
confint.skillcast_fit_timed <- function(object, parm, level = 0.95, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  check_probability(level)
  estimate <- coef(object)
  rows <- if (missing(parm)) seq_along(estimate) else select_terms(parm, names(estimate))
  tails <- (1 + c(-level, level)) / 2
  half_width <- stats::qnorm(tails[2]) * sqrt(diag(vcov(object)))
  scale <- get_coefficient_scales(object, names(estimate))
  bounds <- cbind(
    shift_on_scale(estimate, -half_width, scale), shift_on_scale(estimate, half_width, scale)
  )
  colnames(bounds) <- paste(format(100 * tails, trim = TRUE, digits = 3), "%")
  bounds[rows, , drop = FALSE]
}

#' The correlations of levels are the only coefficients that are neither hyperparameters nor effects
#' @noRd
get_coefficient_scales <- function(fit, terms) {
  hyper <- fit$state$prepared_model$hyper
  is_logged <- as.logical(hyper$log)[match(terms, hyper$name)]
  is_effect <- rev(seq_along(terms)) <= length(fit$state$prepared_model$effects$linear$names)
  ifelse(is_effect | is_logged %in% FALSE, "linear", ifelse(is.na(is_logged), "correlation", "log"))
}

#' Each `value` shifted on its `scale`, by `step` times the derivative of that scale
#' @noRd
shift_on_scale <- function(value, step, scale) {
  shifted <- value + step
  i <- which(scale == "log" & step != 0)
  shifted[i] <- value[i] * exp(step[i] / value[i])
  i <- which(scale == "correlation" & step != 0 & abs(value) < 1)
  shifted[i] <- tanh(atanh(value[i]) + step[i] / (1 - value[i]^2))
  shifted
}

select_terms <- function(parm, terms, call = rlang::caller_env()) {
  rows <- match(parm, if (is.numeric(parm)) seq_along(terms) else terms)
  if (anyNA(rows)) abort("{.arg parm} must be among {.val {terms}}.", "argument", call)
  rows
}

#' @export
vcov.skillcast_fit_scores <- function(object, ...) abort_no_likelihood(object)

#' @export
logLik.skillcast_fit_scores <- vcov.skillcast_fit_scores

#' @export
confint.skillcast_fit_scores <- function(object, parm, level = 0.95, ...) {
  abort_no_likelihood(object)
}

abort_no_likelihood <- function(fit, call = rlang::caller_env()) {
  upgrade_fit(fit, call = call)
  abort(
    c(
      "This model has no likelihood, and so no standard errors.",
      i = "Compare models with {.fn backtest}, or use {.fn model_gp}."
    ),
    "unsupported", call
  )
}

#' The Jacobian of `f` by central differences, with a column for each of `indexes`
#' @noRd
compute_central_jacobian <- function(f, x, indexes, step) {
  columns <- lapply(indexes, function(i) {
    (f(replace(x, i, x[i] + step)) - f(replace(x, i, x[i] - step))) / (2 * step)
  })
  row_count <- length(if (length(indexes) > 0) columns[[1]] else f(x))
  matrix(as.double(unlist(columns)), row_count, length(indexes))
}

#' The learned hyperparameters' rows as `hyper`, their estimates on the search scale as `x`, and the
#' indexes of those that are `interior` to their bounds
#' @noRd
describe_search_optimum <- function(fit) {
  all_hyper <- fit$state$prepared_model$hyper
  hyper <- subset_hyperparameters(all_hyper, all_hyper$free)
  x <- map_to_search_scale(hyper, fit$parameters[all_hyper$free])
  bound_distance <- pmin(
    x - map_to_search_scale(hyper, hyper$lower), map_to_search_scale(hyper, hyper$upper) - x
  )
  list(hyper = hyper, x = x, interior = which(bound_distance > 1e-6))
}

#' The Hessian of `log_lik` in the interior hyperparameters, on the search scale, with their names
#' @noRd
compute_search_hessian <- function(fit, log_lik, step) {
  optimum <- describe_search_optimum(fit)
  objective <- make_search_objective(fit$state$prepared_model$hyper, log_lik, FALSE)
  compute_gradient <- function(x) objective(x, gradient = TRUE)$gradient[optimum$interior]
  hessian <- compute_central_jacobian(compute_gradient, optimum$x, optimum$interior, step)
  names <- optimum$hyper$name[optimum$interior]
  structure((hessian + t(hessian)) / 2, dimnames = list(names, names))
}

#' @param log_lik,priors As the search had them.
#' @param report Maps all the hyperparameters to those whose covariance is returned.
#' @noRd
compute_hyper_covariance <- function(fit, log_lik, priors, report) {
  optimum <- describe_search_optimum(fit)
  x <- optimum$x
  interior <- optimum$interior
  is_free <- fit$state$prepared_model$hyper$free
  report_at <- function(x) {
    report(replace(fit$parameters, is_free, map_from_search_scale(optimum$hyper, x)))
  }
  jacobian <- compute_central_jacobian(report_at, x, seq_along(x), 1e-5)
  covariance <- matrix(0, nrow(jacobian), nrow(jacobian))
  if (length(interior) > 0) {
    precision <- -(fit$search[["hessian"]] %||% compute_search_hessian(fit, log_lik, 1e-3))
    if (priors && all(is.finite(precision))) {
      precision <- regularise_precision(precision, subset_hyperparameters(optimum$hyper, interior))
    }
    cholesky_factor <- tryCatch(chol(precision), error = function(error) NULL)
    if (is.null(cholesky_factor)) {
      warn(
        "The data does not tell some hyperparameters apart, so none has a standard error.", "flat"
      )
      interior <- integer()
    } else {
      covariance <- crossprod(
        backsolve(cholesky_factor, t(jacobian[, interior, drop = FALSE]), transpose = TRUE)
      )
    }
  }
  depends_on <- function(columns) rowSums(abs(jacobian[, columns, drop = FALSE])) > 0
  is_unknown <- depends_on(seq_along(x)) & !depends_on(interior)
  covariance[is_unknown, ] <- NA
  covariance[, is_unknown] <- NA
  covariance
}

#' @param values The first of the fit's coefficients.
#' @noRd
tabulate_hyperparameters <- function(fit, values, standard_errors) {
  as_table(list(
    term = names(values), estimate = unname(values),
    se = if (standard_errors) sqrt(unname(diag(vcov(fit))))[seq_along(values)]
  ))
}

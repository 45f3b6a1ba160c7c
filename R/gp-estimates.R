#' Hyperparameters and shared effects
#'
#' `coef()` gives the hyperparameters, both learned and fixed, and then the linear
#' [shared effects][shared_effects]. A kernel's are named by kind, as in `matern32.lengthscale`; a
#' second kernel of one kind is `matern32_1`. Durations are in days for dates.
#'
#' [vcov()][vcov.skillcast_fit_timed] gives their covariance.
#'
#' @param object A fit of [model_gp()].
#' @param ... Must be empty.
#' @returns A named numeric vector.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32()), sim_tennis)
#' coef(fitted)
#' sqrt(diag(vcov(fitted)))
#' @export
coef.skillcast_fit_gp <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  effects <- shared_effects(object)
  c(
    report_values(object$state$prepared_model, object$parameters),
    stats::setNames(effects$estimate, effects$term)
  )
}

report_values <- function(prepared_model, values) {
  is_kernel <- prepared_model$part == "kernel"
  c(
    report_kernel_values(prepared_model$kernel, values[is_kernel]),
    stats::setNames(values, prepared_model$hyper$name)[!is_kernel]
  )
}

#' @export
compute_parameter_covariance.skillcast_fit_gp <- function(object) {
  names <- names(coef(object))
  covariance <- matrix(0, length(names), length(names), dimnames = list(names, names))
  prepared_model <- object$state$prepared_model
  hyper_covariance <- with_core_errors(compute_hyper_covariance(
    object, make_marginal_likelihood(prepared_model, object$state$problem, object$search$solver),
    prepared_model$control$priors,
    function(values) report_values(prepared_model, values)
  ))
  hyper_indexes <- seq_len(nrow(hyper_covariance))
  effect_indexes <- seq_len(length(names) - length(hyper_indexes))
  covariance[hyper_indexes, hyper_indexes] <- hyper_covariance
  covariance[-hyper_indexes, -hyper_indexes] <-
    tcrossprod(compute_effect_deviations(object$state$posterior)[effect_indexes, , drop = FALSE])
  is_unknown <- is.na(coef(object))
  covariance[is_unknown, ] <- covariance[, is_unknown] <- NA
  covariance
}

#' @export
describe_fit.skillcast_fit_gp <- function(fit) {
  state <- fit$state
  list(
    title = "Gaussian process", adjective = "Gaussian-process",
    lines = sprintf(
      "Log lik:  %.2f (marginal, %s%s solver)", state$posterior$log_marginal_likelihood,
      if (get_inference(state$posterior) == "ep") "by EP, " else "", state$solver
    ),
    component_count = max(fit$index$activity$component),
    learned_count = sum(state$prepared_model$hyper$free)
  )
}

#' @export
summarise_fit.skillcast_fit_gp <- function(fit, standard_errors, call) {
  values <- report_values(fit$state$prepared_model, fit$parameters)
  list(
    hyperparameters = tabulate_hyperparameters(fit, values, standard_errors),
    effects = shared_effects(fit), log_evidence = fit$state$posterior$log_marginal_likelihood,
    solver = fit$state$solver
  )
}

#' @export
list_responses.skillcast_fit_gp <- function(fit) {
  observed <- fit$state$problem$observed
  # Goals have a weight for each of a row's two counts.
  weight <- matrix(observed$weight %||% 1, ncol = nrow(fit$data))[1, ]
  c(get_response(fit$state$prepared_model$outcome, observed), list(weight = weight))
}

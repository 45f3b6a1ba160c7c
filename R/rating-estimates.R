#' Read an Elo or Glicko fit
#'
#' @param object A fit of [model_elo()], [model_glicko()] or [model_glicko2()].
#' @param ... Must be empty.
#' @returns `coef()`: the settings in use, both learned and fixed, as a named numeric vector.
#'   `logLik()`: the log-likelihood of each result given the ratings before its period.
#' @seealso [vcov()][vcov.skillcast_fit_timed] for the covariance of the settings or the ratings.
#' @examples
#' fitted <- fit(model_glicko(), sim_tennis)
#' coef(fitted)
#' summary(fitted)
#' @export
coef.skillcast_fit_rater <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  stats::setNames(object$parameters, object$state$prepared_model$hyper$name)[object$parameters != 0]
}

#' @export
compute_parameter_covariance.skillcast_fit_rater <- function(object) {
  covariance <- compute_hyper_covariance(
    object, make_rating_likelihood(object$state, object$index), TRUE,
    function(values) values[object$parameters != 0]
  )
  structure(covariance, dimnames = rep(list(names(coef(object))), 2))
}

#' @rdname coef.skillcast_fit_rater
#' @export
logLik.skillcast_fit_rater <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  structure(
    object$state$log_lik, df = sum(object$state$prepared_model$hyper$free), nobs = nobs(object),
    class = "logLik"
  )
}

#' @export
describe_fit.skillcast_fit_rater <- function(fit) {
  list(
    title = get_system_name(fit$model$system),
    lines = sprintf("Log loss: %.4f, one step ahead", -fit$state$log_lik / nrow(fit$data)),
    component_count = max(fit$index$activity$component),
    learned_count = sum(fit$state$prepared_model$hyper$free)
  )
}

#' @export
summarise_fit.skillcast_fit_rater <- function(fit, standard_errors, call) {
  list(hyperparameters = tabulate_hyperparameters(fit, coef(fit), standard_errors))
}

#' @export
list_responses.skillcast_fit_rater <- function(fit) {
  list(result = fit$state$problem$result, weight = rep(1, nrow(fit$data)))
}

#' The log marginal likelihood of a fit
#'
#' The log probability of the results, with the skills and shared effects integrated out. It has all
#' its constants, and never includes the weak priors on hyperparameters. Higher is better.
#'
#' It is an approximation, which depends on the [solver and the method of inference][gp_control].
#' Compare fits by [AIC()][AIC.skillcast_fit], which checks that they describe the same observations
#' and evaluates them all in one way.
#'
#' @param object A fit of [model_gp()].
#' @param solver `NULL` for the fit's own solver, or `"exact"` or `"propagation"`. The value of the
#'   sampling solver is that of propagation.
#' @param ... Must be empty.
#' @param inference `NULL` for the fit's own method, or `"laplace"` or `"ep"`.
#' @returns A `logLik` object. Its `df` is the number of learned hyperparameters, and its attributes
#'   `solver` and `inference` say how it was computed.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32(sd = 0.9, lengthscale = 1500)), sim_tennis)
#' logLik(fitted, solver = "exact")
#' logLik(fitted, solver = "propagation")
#' logLik(fitted, solver = "exact", inference = "ep")
#' @export
logLik.skillcast_fit_gp <- function(object, solver = NULL, ..., inference = NULL) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  state <- object$state
  solver <- solver %||% get_value_solver(state)
  check_choice(solver, c("exact", "propagation"))
  inference <- inference %||% get_inference(state$posterior)
  check_choice(inference, c("laplace", "ep"))
  posterior <- state$posterior
  if (solver != get_value_solver(state) || inference != get_inference(posterior)) {
    state$prepared_model$control$inference <- inference
    posterior <- with_core_errors(
      solve_problem(state$prepared_model, state$core_parameters, state$problem, solver, posterior)
    )
    warn_unless_converged(posterior)
  }
  structure(
    posterior$log_marginal_likelihood,
    df = sum(state$prepared_model$hyper$free), nobs = nobs(object), solver = solver,
    inference = get_inference(posterior), class = "logLik"
  )
}

get_value_solver <- function(state) if (state$solver == "exact") "exact" else "propagation"

#' The method that the core used. For a Gaussian outcome, Laplace's is exact.
#' @noRd
get_inference <- function(posterior) if (length(posterior$tilt) > 0) "ep" else "laplace"

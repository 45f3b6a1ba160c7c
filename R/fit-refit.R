#' The same model on other rows, at the same hyperparameters unless its defaults no longer hold
#' @noRd
refit_model <- function(fit, data, call) {
  model <- get_refit_model(fit, data, call)
  if (is.null(model)) {
    inform(
      c(
        "The results need a part that the fit lacked, so its hyperparameters were learned again.",
        i = "Print the fit to see its model."
      ),
      "defaults"
    )
    return(fit_model(get_specification(fit), data, search_gradient(), call))
  }
  refitted <- fit_model(model, data, search_gradient(), call, fit)
  refitted$model$specification <- get_specification(fit)
  # Hyperparameters from a search that stopped short are no better for being fixed.
  if (!fit$converged && !isFALSE(fit$state$posterior$converged)) refitted$converged <- FALSE
  refitted
}

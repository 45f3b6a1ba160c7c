#' Fitted values and residuals
#'
#' These are the columns `.fitted` and `.resid` of [augment()][tidy.skillcast_fit] on the training
#' data. Elo and Glicko forecast each row from earlier results. Every other fit uses the row's
#' own result, so its residuals are smaller than the errors of a [backtest()].
#'
#' @param object A fit.
#' @param ... Must be empty.
#' @returns A numeric vector with a value for each row of the training data, in its order.
#'
#'   `fitted()` gives the expected score, the expected place in a race, or the expected result of a
#'   match under any outcome: 1 for a win by the first side, 0.5 for a draw and 0 for a loss.
#'
#'   `residuals()` gives the actual value minus that, and `NA` for an entrant without a place.
#' @examples
#' skating <- fit(model_additive(), sim_skating[sim_skating$season == 2022, ])
#' head(fitted(skating))
#' summary(residuals(skating))
#' @importFrom stats fitted residuals
#' @export
fitted.skillcast_fit <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  augment(object)$.fitted
}

#' @rdname fitted.skillcast_fit
#' @export
residuals.skillcast_fit <- function(object, ...) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  augment(object)$.resid
}

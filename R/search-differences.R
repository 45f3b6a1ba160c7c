#' Wrap a function of a few hyperparameters in the interface that `run_search()` takes
#'
#' Its gradient is by forward differences, at one more call for each free hyperparameter.
#' @param flat A derivative on the search scale that is smaller than this is set to 0, so that a
#'   search stops where `f` is nearly constant.
#' @noRd
with_difference_gradient <- function(f, hyper, flat = 0) {
  step <- 1e-5
  function(values, gradient = FALSE) {
    value <- f(values)
    scale <- ifelse(hyper$log & hyper$free, values, hyper$unit)
    differentiate_parameter <- function(i) {
      if (hyper$free[i]) (f(replace(values, i, values[i] + step * scale[i])) - value) / step else 0
    }
    derivatives <- if (gradient) vapply(seq_along(values), differentiate_parameter, 0)
    list(
      value = value,
      gradient = if (gradient) replace(derivatives, abs(derivatives) < flat, 0) / scale
    )
  }
}

#' Agreement between two orders
#'
#' Kendall's tau-b: the number of concordant pairs minus the number of discordant pairs, as a
#' proportion of all pairs, adjusted for ties. It is 1 for the same order and -1 for its reverse.
#' Without ties, `(1 + tau) / 2` is the proportion of concordant pairs.
#'
#' @param forecast,actual Numeric vectors of one length, with no missing values, with the same
#'   direction: both scores, or both places.
#' @returns One number. It is `NA` if either vector has fewer than two distinct values.
#' @examples
#' kendall_tau(c(280, 265, 250, 240), c(291.2, 248.9, 260.4, 231.0))
#' @export
kendall_tau <- function(forecast, actual) {
  call <- rlang::current_env()
  check_finite_vector(forecast, call = call)
  check_finite_vector(actual, call = call)
  if (length(forecast) != length(actual)) {
    abort("{.arg forecast} and {.arg actual} must have the same length.", "argument")
  }
  if (all(forecast == forecast[1]) || all(actual == actual[1])) {
    return(NA_real_)
  }
  # O(n log n), where stats::cor() is quadratic.
  pcaPP::cor.fk(as.double(forecast), as.double(actual))
}

check_finite_vector <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.numeric(x) || !all(is.finite(x))) abort_argument(x, "finite numbers", arg, call)
}

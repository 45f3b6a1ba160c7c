#' Search for hyperparameters
#'
#' [fit()][fit.skillcast_model] uses a search to learn the hyperparameters that a model leaves
#' out. Each search maximises the same objective, shows progress if it is slow, and continues after
#' a failed evaluation. [search_trace()] lists its evaluations.
#'
#' * `search_gradient()` follows the exact gradient with a bounded quasi-Newton method. A gradient
#'   costs a small multiple of one fit, however many hyperparameters there are. Use this one.
#' * `search_bayes()` is Bayesian optimisation, as in Ingram (2019): it models the objective by a
#'   Gaussian process, and evaluates where the expected improvement is highest. It needs the
#'   DiceKriging package.
#' * `search_random()` evaluates at random, as that paper's baseline does. Its evaluations can
#'   run [in parallel][skillcast_parallel].
#'
#' The last two follow [set.seed()]. They search between the bounds of [learned()] where you give
#' both, and `search_random()` then draws uniformly. Otherwise they search the plausible values,
#' on a log scale.
#'
#' @section Convergence:
#' A search that does not converge warns, and the fit's `converged` is `FALSE`. `search_gradient()`
#' has converged if the optimiser reports it. After a failed line search or evaluation, the gradient
#' must instead show that the maximum is reached. The other two have converged if up to ten further
#' evaluations along the gradient gain less than 1 on their best objective. Those evaluations change
#' neither the trace nor the fit.
#'
#' @param evaluations A whole number of evaluations, up to a million, or 2,000 for `search_bayes()`.
#'   `search_gradient()` stops sooner if it converges.
#' @param tolerance A positive number: stop once a step gains less than this in the objective.
#'   A Gaussian process of 20,000 rows or more, of races, or under the sampling solver may stop at a
#'   predicted gain of up to 200 times this.
#' @param ... Must be empty.
#' @returns A search, for [fit()][fit.skillcast_model].
#' @examples
#' model <- model_gp(kernel_matern32(sd = learned(lower = 0.01, upper = 2), lengthscale = 1500))
#' coef(fit(model, sim_tennis))
#' set.seed(1)
#' coef(fit(model, sim_tennis, search = search_random(30)))
#' @export
search_gradient <- function(evaluations = 500, ..., tolerance = 1e-4) {
  check_positive(tolerance)
  new_search("gradient", evaluations, ..., settings = list(tolerance = tolerance))
}

#' @rdname search_gradient
#' @export
search_bayes <- function(evaluations = 50, ...) {
  rlang::check_installed("DiceKriging", "for a Bayesian search.")
  new_search("Bayesian", evaluations, ...)
}

#' @rdname search_gradient
#' @export
search_random <- function(evaluations = 50, ...) new_search("random", evaluations, ...)

new_search <- function(method, evaluations, ..., settings = NULL, call = rlang::caller_env()) {
  check_no_dots(..., call = call)
  check_count(evaluations, call = call)
  # The surrogate of a Bayesian search costs the cube of the number of evaluations.
  max_evaluations <- if (method == "Bayesian") 2000 else 1e6
  hint <- "Lower {.arg evaluations}. {.fn search_gradient} seldom needs more than 100."
  check_size(evaluations, max_evaluations, "evaluations", hint, call)
  class <- c(paste0("skillcast_search_", tolower(method)), "skillcast_search")
  structure(c(list(method = method, evaluations = evaluations), settings), class = class)
}

check_search <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  check_class(x, "skillcast_search", "a search, such as {.fn search_gradient}", arg, call)
}

#' @export
print.skillcast_search <- function(x, ...) {
  print_lines(
    x, paste("A", x$method, "search of at most", format_count(x$evaluations, "evaluation"))
  )
}

new_trace <- function(evaluations, names) {
  extract_column <- function(get_value) vapply(evaluations, get_value, 0)
  objective <- extract_column(function(x) x$objective)
  best <- cummax(replace(objective, is.na(objective), -Inf))
  as_table(c(
    list(
      evaluation = seq_along(objective), log_lik = extract_column(function(x) x$log_lik),
      objective = objective, best = replace(best, best == -Inf, NA)
    ),
    lapply(stats::setNames(seq_along(names), names), \(i) extract_column(\(x) x$values[i]))
  ))
}

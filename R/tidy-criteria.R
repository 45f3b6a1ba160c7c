#' Compare fits by an information criterion
#'
#' A criterion is minus twice the [logLik()], plus a penalty for each learned hyperparameter. Lower
#' is better. It compares only likelihoods of the same observations, so the fits must agree in:
#'
#' * what the outcome describes: results, margins, goals, scores or places;
#' * the rows, in any order, and their weights;
#' * the kind of likelihood: a Gaussian process's is marginal, and that of Elo or Glicko is of each
#'   result given the earlier ones.
#'
#' Anything else raises an error of class `skillcast_error_incomparable`; use [backtest()] instead.
#' Gaussian processes with different solvers or methods of inference are evaluated under one,
#' which a message names.
#'
#' @param object,... Fits of [model_gp()], or of Elo or Glicko.
#' @param k A number, 0 or more: the penalty for each learned hyperparameter. `BIC()` uses the log
#'   of the number of rows.
#' @returns For one fit, a number. For several, a data frame with each one's `df` and criterion.
#' @examples
#' elo <- fit(model_elo(), sim_tennis)
#' glicko <- fit(model_glicko(), sim_tennis)
#' AIC(elo, glicko)
#' @importFrom stats AIC BIC
#' @export
AIC.skillcast_fit <- function(object, ..., k = 2) {
  call <- rlang::current_env()
  if (!is_number(k) || k < 0) abort_argument(k, "a number, 0 or more", "k", call)
  compute_criterion(list(object, ...), substitute(list(object, ...)), "AIC", k, call)
}

#' @rdname AIC.skillcast_fit
#' @export
BIC.skillcast_fit <- function(object, ...) {
  call <- rlang::current_env()
  penalty <- log(nobs(object))
  compute_criterion(list(object, ...), substitute(list(object, ...)), "BIC", penalty, call)
}

#' @param expressions A call whose arguments label the `fits`.
#' @noRd
compute_criterion <- function(fits, expressions, name, penalty, call) {
  if (!all(vapply(fits, inherits, NA, "skillcast_fit"))) {
    abort_incomparable("Each object in {.arg ...} must be the result of {.fn fit}.", call)
  }
  fits <- lapply(fits, upgrade_fit, "object", call)
  log_liks <- lapply(fits, logLik)
  if (length(fits) > 1) check_comparable(fits, call)
  differs_in <- function(name) length(unique(lapply(log_liks, attr, name))) > 1
  solver <- if (differs_in("solver")) choose_common_solver(fits)
  inference <- if (differs_in("inference")) "ep"
  if (length(c(solver, inference)) > 0) {
    inform(
      "The fits' solvers or methods differ, so all are compared under
       {.val {c(solver, inference)}}.",
      "solver"
    )
    log_liks <- lapply(fits, logLik, solver = solver, inference = inference)
  }
  df <- vapply(log_liks, attr, 0, "df")
  criterion <- unname(penalty * df - 2 * vapply(log_liks, as.double, 0))
  if (length(fits) == 1) {
    return(criterion)
  }
  # do.call() passes the fits themselves, which are too long to be labels.
  labels <- vapply(as.list(expressions)[-1], rlang::as_label, "")
  table <- data.frame(df, criterion, row.names = make.unique(unname(labels)))
  rlang::set_names(table, c("df", name))
}

check_comparable <- function(fits, call) {
  if (length(unique(vapply(fits, inherits, NA, "skillcast_fit_gp"))) > 1) {
    abort_incomparable(
      "A Gaussian process has a marginal likelihood, and Elo or Glicko a one-step likelihood.", call
    )
  }
  observations <- lapply(fits, get_observations)
  for (other in observations[-1]) {
    if (!identical(names(other), names(observations[[1]]))) {
      abort_incomparable("The fits' outcomes describe different observations.", call)
    }
    if (!identical(other, observations[[1]])) {
      abort_incomparable("The fits differ in their rows, observed values or weights.", call)
    }
  }
}

#' The competitors, response and weight of each row of a likelihood, as columns in a canonical order
#' @noRd
get_observations <- function(fit) {
  sides <- lapply(as.list(fit$data)[get_side_names(fit$data)], apply_order, fit$index$order)
  columns <- c(sides, lapply(list_responses(fit), as.double))
  lapply(columns, `[`, do.call(order, c(unname(columns), method = "radix")))
}

abort_incomparable <- function(reason, call) {
  hint <- "Compare the models' forecasts of the same rows with {.fn backtest}."
  abort(c("These likelihoods are not comparable.", x = reason, i = hint), "incomparable", call)
}

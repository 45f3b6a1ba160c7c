#' The evaluations of a search
#'
#' @param fit A fit.
#' @param ... Must be empty.
#' @returns A data frame with a row for each `evaluation`, in order: its `log_lik`, which for a
#'   Gaussian process is the log marginal likelihood; the `objective`, which adds any weak priors;
#'   the `best` objective so far; and a column for each learned hyperparameter. An evaluation that
#'   failed has `NA`. A fit that learned nothing has no rows.
#' @examples
#' search_trace(fit(model_gp(kernel_matern32()), sim_tennis))
#' @export
search_trace <- function(fit, ...) {
  check_no_dots(...)
  fit <- upgrade_fit(fit)
  trace <- fit$search$trace %||% new_trace(list(), character())
  new_classed_table("search_trace", trace, method = fit$search$method)
}

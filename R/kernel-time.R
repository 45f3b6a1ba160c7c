#' Kernels for skill that changes with time
#'
#' A kernel is the covariance of one competitor's skills at two times, \eqn{s} and \eqn{t}. Skill is
#' in log-odds: a difference of 1 wins 73% of matches. Below, \eqn{r} is \eqn{|s - t|} over the
#' lengthscale, and each kernel is multiplied by `sd` squared.
#'
#' | Kernel | Form | Skill is |
#' |---|---|---|
#' | `kernel_matern12()` | \eqn{e^{-r}} | jagged, and returns to average |
#' | `kernel_matern32()` | \eqn{(1 + u) e^{-u}}, \eqn{u = \sqrt{3} r} | fairly smooth |
#' | `kernel_matern52()` | \eqn{(1 + u + u^2/3) e^{-u}}, \eqn{u = \sqrt{5} r} | smoother |
#' | `kernel_periodic()` | \eqn{\exp(-2 \sin^2(\pi (s - t) / p) / \ell^2)} | seasonal |
#' | `kernel_brownian()` | \eqn{\min(s, t)} | a random walk |
#' | `kernel_linear()` | \eqn{s t} | a straight line |
#' | `kernel_constant()` | 1 | fixed |
#'
#' Brownian and linear time start at each competitor's debut, where their skill is exactly 0. Add
#' `kernel_constant()` to let newcomers differ.
#'
#' @param on The column to read, as a string: `"time"` or a numeric covariate. A covariate that
#'   differs by side, as `first_age` and `second_age`, is `"age"`. `kernel_linear()` takes several,
#'   or `".established"` alone, which is 1 for a competitor with 30 results in the fit.
#' @param sd The prior standard deviation of skill. For `kernel_brownian()` it is per square root of
#'   a unit of `on`, and for `kernel_linear()` per unit. Like every hyperparameter, it is a positive
#'   number to fix it, `NULL` to learn it, or [learned()].
#' @param lengthscale How far `on` must move for skill to change much: in days for dates and
#'   date-times, and otherwise in the column's unit. For `kernel_periodic()` it has no unit, and
#'   smaller values allow more detail within a period.
#' @param period The length of one cycle, in the unit of `on`. The marginal likelihood has many
#'   local maxima in it, so fix it or give a start if you can. It starts at a year for dates.
#' @param ... Must be empty.
#' @returns A kernel, for [model_gp()].
#' @family kernels
#' @examples
#' kernel_matern32(sd = 0.88, lengthscale = 1587)
#' kernel_constant() + kernel_brownian()
#' kernel_periodic(period = 365.25)
#' @name kernel_matern
NULL

new_matern <- function(kind, on, sd, lengthscale, ..., call = rlang::caller_env()) {
  check_no_dots(..., call = call)
  check_string(on, call = call)
  check_hyperparameter(sd, call = call)
  check_hyperparameter(lengthscale, call = call)
  new_factor(kind, on, list(sd = sd, lengthscale = lengthscale))
}

#' @rdname kernel_matern
#' @export
kernel_matern12 <- function(on = "time", sd = NULL, lengthscale = NULL, ...) {
  new_matern("matern12", on, sd, lengthscale, ...)
}

#' @rdname kernel_matern
#' @export
kernel_matern32 <- function(on = "time", sd = NULL, lengthscale = NULL, ...) {
  new_matern("matern32", on, sd, lengthscale, ...)
}

#' @rdname kernel_matern
#' @export
kernel_matern52 <- function(on = "time", sd = NULL, lengthscale = NULL, ...) {
  new_matern("matern52", on, sd, lengthscale, ...)
}

#' @rdname kernel_matern
#' @export
kernel_periodic <- function(on = "time", sd = NULL, lengthscale = NULL, period = NULL, ...) {
  kernel <- new_matern("periodic", on, sd, lengthscale, ...)
  check_hyperparameter(period)
  kernel$settings["period"] <- list(period)
  kernel
}

new_scaled <- function(kind, on, sd, ..., call = rlang::caller_env()) {
  check_no_dots(..., call = call)
  if (kind == "linear") check_strings(on, call = call) else check_string(on, call = call)
  check_hyperparameter(sd, call = call)
  new_factor(kind, on, list(sd = sd))
}

#' @rdname kernel_matern
#' @export
kernel_brownian <- function(on = "time", sd = NULL, ...) new_scaled("brownian", on, sd, ...)

#' @rdname kernel_matern
#' @export
kernel_linear <- function(on = "time", sd = NULL, ...) new_scaled("linear", on, sd, ...)

#' @rdname kernel_matern
#' @export
kernel_constant <- function(on = "time", sd = NULL, ...) {
  kernel <- new_scaled("constant", on, sd, ...)
  if (on != "time") {
    abort(
      c(
        "A constant kernel reads no column, so {.arg on} cannot be {.val {on}}.",
        i = "For a fixed skill on each level of a category, use {.fn kernel_levels}."
      ),
      "argument"
    )
  }
  kernel
}

#' Matern kernels, and RBF kernels on numbers: a lengthscale for each column
#' @noRd
prepare_stationary <- function(factor, context) {
  on <- factor$on
  setting <- factor$settings$lengthscale
  if (length(on) > 1 && is.null(names(setting)) && length(setting) == length(on)) {
    names(setting) <- on
  }
  if (!all(get_labels(setting) %in% on) && factor$kind == "rbf") {
    abort("The names of {.arg lengthscale} must be among {.val {on}}.", "argument", context$call)
  }
  if (factor$kind != "rbf") setting <- drop_number_names(setting)
  settings <- expand_settings(setting, on, "lengthscale", context$call)
  labels <- if (length(on) > 1) paste0("lengthscale.", on) else "lengthscale"
  list(
    inputs = lapply(on, new_numeric_input, context),
    hyper = bind_hyperparameters(Map(new_lengthscale, labels, settings, on, list(context))),
    units = c(lengthscale = if (identical(on, "time")) context$unit)
  )
}

drop_number_names <- function(x) if (is.numeric(x)) unname(x) else x

new_lengthscale <- function(name, setting, column, context) {
  extent <- compute_column_extent(column, context)
  # The lengthscale of a constant column is not identifiable.
  if (extent$span == 0 && !is.numeric(setting)) setting <- setting$start %||% 1
  new_hyperparameter(
    name, setting,
    start = extent$typical / (if (column == "time") context$time_divisor else 1),
    flat_prior_range = c(extent$step, 10 * extent$span),
    bounds = c(extent$step / 100, 1000 * extent$span)
  )
}

#' @export
prepare_factor.skillcast_kernel_periodic <- function(factor, context) {
  extent <- compute_column_extent(factor$on, context)
  unit <- if (factor$on == "time") context$unit
  period <- if (is.null(unit)) max(extent$span / 4, extent$step) else 365.25
  list(
    inputs = list(new_numeric_input(factor$on, context)),
    hyper = bind_hyperparameters(list(
      new_hyperparameter("lengthscale", factor$settings$lengthscale, 1, c(0.5, 3), c(0.05, 100)),
      new_hyperparameter(
        "period", factor$settings$period, period, period * c(0.5, 2), period * c(0.01, 100)
      )
    )),
    units = c(period = unit)
  )
}

#' Brownian and linear kernels, whose variance grows with their input
#' @noRd
prepare_growing <- function(factor, context) {
  inputs <- lapply(factor$on, function(column) {
    if (column == "time") new_elapsed_input(context) else new_numeric_input(column, context)
  })
  size <- sqrt(sum(vapply(factor$on, function(column) {
    if (column == "time") context$time$typical^2 else mean(get_context_values(context, column)^2)
  }, numeric(1))))
  is_brownian <- factor$kind == "brownian"
  if (is_brownian && factor$on != "time") inputs[[1]]$min_value <- 0
  unit <- if (is_brownian) "per sqrt(day)" else "per day"
  list(
    inputs = inputs,
    size = if (size == 0) 1 else if (is_brownian) sqrt(size) else size,
    units = c(sd = if (identical(factor$on, "time") && !is.null(context$unit)) unit)
  )
}

#' @export
prepare_factor.default <- function(factor, context) prepare_stationary(factor, context)

#' @export
prepare_factor.skillcast_kernel_constant <- function(factor, context) list(inputs = list())

#' @export
prepare_factor.skillcast_kernel_brownian <- prepare_growing

#' @export
prepare_factor.skillcast_kernel_linear <- function(factor, context) {
  if (identical(factor$on, ".established")) {
    return(list(inputs = list(list(column = "time", type = "established"))))
  }
  prepare_growing(factor, context)
}

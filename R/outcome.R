# An outcome is one file of methods of these generics. Only `encode_observations()`,
# `build_likelihoods()`, `format()` and a `forecast_*()` have no default.
#
# `prepare_parameters()` and `get_outcome_data_kind()` dispatch on the outcome as the user wrote
# it, its `spec`. The others dispatch on the prepared outcome, which holds that spec and has its
# class. `parameters` is the vector that the core reads.

new_outcome <- function(family, fields) {
  class <- c(paste0("skillcast_outcome_", family), "skillcast_outcome")
  structure(c(list(family = family), fields), class = class)
}

check_outcome <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  check_class(x, "skillcast_outcome", "an outcome, such as {.fn outcome_win}", arg, call)
}

#' @export
print.skillcast_outcome <- function(x, ...) print_lines(x, format(x))

#' The user's outcome if it suits the data, or else the data's default
#' @noRd
choose_outcome <- function(outcome, data, call) {
  kind <- get_data_kind(data)
  outcome <- outcome %||% switch(kind,
    scores = outcome_score(),
    races = outcome_race(),
    matches = if (any(data$result == 0.5)) outcome_draw() else outcome_win()
  )
  if (kind != get_outcome_data_kind(outcome)) {
    abort("{.arg outcome} does not suit this data, which contains {kind}.", "argument", call)
  }
  outcome
}

prepare_outcome <- function(spec, data, context) {
  structure(c(list(spec = spec), prepare_parameters(spec, data, context)), class = class(spec)[1])
}

fill_outcome_parameters <- function(outcome, values) {
  replace(outcome$parameters, outcome$parameter_indexes, values)
}

#' The scale of a second process type is the last parameter of the core's kernel
#' @noRd
select_outcome_gradient <- function(outcome, gradient) {
  if (!any(outcome$hyper$free)) {
    return(numeric(length(outcome$parameter_indexes)))
  }
  c(gradient$outcome, utils::tail(gradient$kernel, 1))[outcome$parameter_indexes]
}

#' What `prepare_parameters()` gives when every parameter is a hyperparameter
#' @noRd
as_outcome_parameters <- function(rows) {
  hyper <- bind_hyperparameters(rows)
  list(hyper = hyper, parameters = hyper$value, parameter_indexes = seq_along(hyper$value))
}

#' `"matches"`, `"scores"` or `"races"`
#' @noRd
get_outcome_data_kind <- function(spec) UseMethod("get_outcome_data_kind")

#' @export
get_outcome_data_kind.default <- function(spec) "matches"

#' The `parameters`, their `hyper` rows, and the `parameter_indexes` of those among the parameters
#'
#' It may add a `skill_scale`, and any field that its other methods need.
#' @noRd
prepare_parameters <- function(spec, data, context) UseMethod("prepare_parameters")

#' @export
prepare_parameters.default <- function(spec, data, context) as_outcome_parameters(list())

#' The spec with every hyperparameter fixed
#' @noRd
fix_outcome <- function(outcome, parameters) UseMethod("fix_outcome")

#' @export
fix_outcome.default <- function(outcome, parameters) {
  replace(outcome$spec, outcome$hyper$name, parameters[outcome$parameter_indexes])
}

#' What each row observed, as a named list of vectors
#' @noRd
encode_observations <- function(outcome, data, call) UseMethod("encode_observations")

#' The vectors, out of those `observed`, that the likelihood describes
#' @noRd
get_response <- function(outcome, observed) UseMethod("get_response")

#' @export
get_response.default <- function(outcome, observed) observed[names(observed) != "weight"]

#' How rows become latent points and predictors: see `apply_layout()`
#' @noRd
build_layout <- function(outcome, rows) UseMethod("build_layout")

#' @export
build_layout.default <- function(outcome, rows) build_difference_layout(rows)

#' The core's likelihoods: a list of lists, each with the `kind` that the core has registered
#' @noRd
build_likelihoods <- function(outcome, parameters, observed) UseMethod("build_likelihoods")

#' The number of latent processes for each competitor or event: 1 or 2
#' @noRd
count_process_types <- function(outcome) UseMethod("count_process_types")

#' @export
count_process_types.default <- function(outcome) 1L

#' The core's kernel, extended to a second process type
#'
#' @param new_type_factor Gives the core's factor for a scale of each type.
#' @noRd
extend_kernel <- function(outcome, parameters, kernel, new_type_factor) UseMethod("extend_kernel")

#' @export
extend_kernel.default <- function(outcome, parameters, kernel, new_type_factor) kernel

multiply_core_kernel <- function(kernel, factor) {
  list(
    factors = c(kernel$factors, list(factor)),
    products = lapply(kernel$products, c, length(kernel$factors))
  )
}

#' The log-odds of winning for one unit of skill
#' @noRd
get_log_odds <- function(outcome, parameters) UseMethod("get_log_odds")

#' @export
get_log_odds.default <- function(outcome, parameters) 1

#' The outcome with its forecast-only parameters estimated from the fit
#'
#' @param training What was `observed`, the square root of each row's negative Hessian as `factor`,
#'   and `read_predictors()`, which gives each predictor's posterior `mean` and `variance`.
#' @noRd
calibrate_outcome <- function(outcome, parameters, training) UseMethod("calibrate_outcome")

#' @export
calibrate_outcome.default <- function(outcome, parameters, training) outcome

#' Forecasts of rows with two sides, as a list of columns
#'
#' @param query The encoded `rows`, their `data` and the `call`. Its `read_differences()` gives the
#'   posterior `mean` and `variance` of each skill difference, and `read_layout(layout, rows)` those
#'   of any layout's predictors.
#' @noRd
forecast_pairs <- function(outcome, parameters, query) UseMethod("forecast_pairs")

#' As `forecast_pairs()`, for the single entries of scores or races
#' @noRd
forecast_entries <- function(outcome, parameters, query) UseMethod("forecast_entries")

#' How the core simulates a match, with one `scale` or one for each row of `data`
#' @noRd
build_match_rule <- function(outcome, parameters, data, call) UseMethod("build_match_rule")

#' @export
build_match_rule.default <- function(outcome, parameters, data, call) {
  abort("This outcome cannot be simulated.", "unsupported", call)
}

new_result_rule <- function(link, threshold, scale) {
  list(kind = "result", link = link, threshold = threshold, scale = scale)
}

# What a model family implements. Ranking, prediction, updating, backtests, simulations and printing
# reach a family only through these.

#' Fit a model to checked data
#'
#' @param earlier A fit to the first rows of `data`, which may save work; or `NULL`.
#' @noRd
fit_model <- function(model, data, search, call, earlier = NULL) UseMethod("fit_model")

#' Send the messages that a user's own call of `fit()` should give
#' @noRd
inform_caveats <- function(fit) UseMethod("inform_caveats")

#' @export
inform_caveats.skillcast_fit_timed <- function(fit) {
  inform_components(fit$index)
  inform_misspelt_initial(fit$model$initial$competitor, fit$index$competitors)
}

#' What a fit reads besides names and times
#'
#' @returns The `kernel` inputs, those and the outcome's as `inputs`, the names of all `columns`,
#'   and the names that are `by_side`.
#' @noRd
describe_inputs <- function(fit) UseMethod("describe_inputs")

#' @export
describe_inputs.skillcast_fit <- function(fit) list()

#' The covariates that a fit needs from its user
#' @noRd
list_required_columns <- function(fit) {
  setdiff(describe_inputs(fit)$columns, c("time", ".level", ".size", history_columns))
}

#' Whether skills have variances, which forecasts can average over
#' @noRd
has_variances <- function(fit) UseMethod("has_variances")

#' @export
has_variances.skillcast_fit <- function(fit) FALSE

#' The log-odds of winning for one unit of the fit's skill
#' @noRd
get_skill_unit <- function(fit) UseMethod("get_skill_unit")

#' @export
get_skill_unit.skillcast_fit <- function(fit) 1

#' Check the arguments of a query of ratings
#'
#' @param options The `covariates`, which are the user's `...`, and the other arguments by name.
#' @returns `options`, for `read_skills()`.
#' @noRd
check_rating_options <- function(fit, options, call) UseMethod("check_rating_options")

#' The `mean` and `sd` of skills in the model's own unit, each of one competitor at one time
#'
#' It may add the `df` of a t distribution, and further columns.
#' @noRd
read_skills <- function(fit, competitors, time, options, call) UseMethod("read_skills")

#' A sampler of the skills that `read_skills()` gave as `skill`
#' @noRd
build_rating_sampler <- function(fit, competitors, time, skill, options, call) {
  UseMethod("build_rating_sampler")
}

#' @export
build_rating_sampler.skillcast_fit <- function(fit, competitors, time, skill, options, call) {
  new_independent_sampler(skill$mean, skill$sd)
}

#' A forecast for each row of checked fixtures or entries, as a list of columns
#' @noRd
forecast_rows <- function(fit, data, time, plug_in, call) UseMethod("forecast_rows")

#' The `sampler` of the sides' predictors, and the `rule` that plays two of them
#'
#' The sides are numbered fixture by fixture. A first side's predictor has all of its match's shared
#' effects and starting ratings.
#' @param sides `1:2`; or `1`, to set first sides against each other. They must then all have the
#'   same second side, which cancels.
#' @noRd
prepare_match_simulation <- function(fit, fixtures, time, sides, call) {
  if (length(time) == 0) {
    unused <- list(kind = "goals", rate = 1, draws = 1)
    return(list(sampler = new_sampler(numeric()), rule = unused))
  }
  UseMethod("prepare_match_simulation")
}

#' The model to fit to `data` in place of the fit's own rows, at the same hyperparameters
#'
#' @returns `NULL` if the model as the user wrote it would have another structure on `data`.
#' @noRd
get_refit_model <- function(fit, data, call) UseMethod("get_refit_model")

#' @export
get_refit_model.skillcast_fit <- function(fit, data, call) get_fitted_model(fit)

#' Forecast some `rows` of `data`, each from only the first `training_row_count` rows, at the fit's
#' hyperparameters
#'
#' @param data The fit's own rows and then later ones, all in time order.
#' @returns As `forecast_rows()`.
#' @noRd
walk_forward <- function(fit, data, rows, training_row_count, call) UseMethod("walk_forward")

#' The values that describe a fit in print and in tables
#'
#' @returns Its `title`, the `lines` that follow its model in print, its `component_count`, and the
#'   number of hyperparameters that it learned, `learned_count`.
#' @noRd
describe_fit <- function(fit) UseMethod("describe_fit")

#' The covariance of `coef(object)`, with its names
#' @noRd
compute_parameter_covariance <- function(object) UseMethod("compute_parameter_covariance")

#' The family's fields of a `summary()`
#' @noRd
summarise_fit <- function(fit, standard_errors, call) UseMethod("summarise_fit")

#' The observations that the fit's likelihood describes, and their `weight`, in the index's order
#' @noRd
list_responses <- function(fit) UseMethod("list_responses")

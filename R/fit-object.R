# One layout serves every model family: see docs/engine.md. Only `state` differs between them.

fit_format <- 2L

fit_fields <- c("format", "model", "data", "index", "parameters", "search", "converged", "state")

#' @param subclasses The family's classes, without `skillcast_fit_`.
#' @param model The model with nothing left to learn.
#' @param specification `NULL`, or the model as the user wrote it, if refits can need that.
#' @param index A result of `new_schedule()`.
#' @param parameters The values of the hyperparameters.
#' @param search `NULL`, or the record of the search that learned them.
#' @param converged Whether the solver did.
#' @noRd
new_fit <- function(subclasses, model, specification, data, index, parameters, search, converged,
                    state) {
  model$specification <- specification
  fields <- list(
    fit_format, model, data, index, parameters, search, converged && !isFALSE(search$converged),
    state
  )
  class <- c(paste0("skillcast_fit_", subclasses), "skillcast_fit")
  structure(fields, names = fit_fields, class = class)
}

#' The core checks the values that it reads. This checks what R relies on.
#' @noRd
validate_fit <- function(fit, call) {
  lists <- c("model", "data", "index", "state")
  is_invalid <- c(
    !vapply(unclass(fit)[lists], is.list, NA, USE.NAMES = FALSE), !rlang::is_bool(fit$converged)
  )
  if (any(is_invalid)) {
    abort(
      c(
        "This fit is damaged: its {.field {c(lists, 'converged')[is_invalid]}} {?is/are} invalid.",
        i = "Fit the data again."
      ),
      "format", call
    )
  }
  fit
}

# The fields of `state` that the help of fit() describes.
public_state_fields <- c("solver", "rmse")

#' @export
`$.skillcast_fit` <- function(x, name) {
  .subset2(x, name) %||% if (name %in% public_state_fields) .subset2(x, "state")[[name]]
}

#' @export
nobs.skillcast_fit <- function(object, ...) nrow(upgrade_fit(object)$data)

get_fitted_model <- function(fit) {
  model <- fit$model
  model$specification <- NULL
  model
}

get_specification <- function(fit) fit$model[["specification"]]

#' 1 if the highest rating is best, and -1 if the lowest is
#' @noRd
get_direction <- function(fit) if (is_scores(fit$data)) get_score_direction(fit$data) else 1

uses_time <- function(fit) inherits(fit, "skillcast_fit_timed")

#' The fit in the current format, if it has `class`
#' @noRd
as_fit_of_class <- function(fit, class, expected, call) {
  fit <- upgrade_fit(fit, "fit", call)
  check_class(fit, class, expected, "fit", call)
  fit
}

as_timed_fit <- function(fit, call) {
  as_fit_of_class(fit, "skillcast_fit_timed", "a fit of {.fn model_gp}, or of Elo or Glicko", call)
}

#' Whether rows to forecast are single entries. A Gaussian process also takes pairs.
#' @noRd
is_entries <- function(fit, newdata) {
  has_pairs <- all(match_sides %in% names(newdata)) && !"competitor" %in% names(newdata)
  get_data_kind(fit$data) != "matches" && !(has_pairs && uses_time(fit))
}

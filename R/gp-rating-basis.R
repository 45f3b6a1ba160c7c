# The rows and the basis of shared effects that make up a rating.

#' One row for each competitor's skill. A category that `covariates` lacks is averaged.
#' @noRd
build_skill_rows <- function(fit, competitor_index, time, covariates, call) {
  participants <- list(count = length(time), side = 1L, competitor_index = competitor_index)
  sides <- list(lapply(covariates, rep, length(time)))
  participants$inputs <- encode_participant_inputs(
    fit$state$prepared_model$kernel$inputs, sides, time, participants, fit$index$activity, call,
    TRUE
  )
  participants
}

#' The basis of the effects that a rating includes, or `NULL`
#'
#' @param covariates The values that the user fixed, as a named list.
#' @noRd
build_rating_basis <- function(fit, competitor_index, time, call, covariates = list()) {
  prepared_model <- fit$state$prepared_model
  if (prepared_model$kind == "scores") {
    return(build_intercept_basis(fit, time) + compute_covariate_basis(fit, time, covariates, call))
  }
  reference <- prepared_model$reference
  if (is.null(reference)) {
    return(NULL)
  }
  fixed_names <- intersect(names(covariates), names(reference$side))
  reference_side <- replace(reference$side, fixed_names, covariates[fixed_names])
  reference_side <- lapply(reference_side, rep, length(time))
  entries <- as_table(list(competitor = fit$index$competitors[competitor_index]))
  entries <- complete_covariates(prepared_model, entries, time, fit$index, sides = 1)
  competitor_values <- as.list(entries)[setdiff(reference$competitor_columns, fixed_names)]
  competitor_side <- replace(reference_side, names(competitor_values), competitor_values)
  encode_effects(prepared_model$effects, list(competitor_side, reference_side), time, call)
}

#' For scores, what fixing `covariates` adds to the basis of an average training row at each time
#' @noRd
compute_covariate_basis <- function(fit, time, covariates, call) {
  effects <- fit$state$prepared_model$effects
  covariates <- covariates[intersect(names(covariates), all.vars(effects$linear$terms))]
  if (length(covariates) == 0 || length(time) == 0) {
    return(0)
  }
  row_times <- encode_row_times(fit$index$time_encoding, fit$data, 0, call)
  side <- get_side_views(
    complete_covariates(fit$state$prepared_model, fit$data, row_times, fit$index), 1
  )[[1]]
  fixed_side <- replace(side, names(covariates), lapply(covariates, rep, length(row_times)))
  basis <- encode_effects(effects, list(fixed_side), row_times, call)
  is_changed <- colSums(basis != encode_effects(effects, list(side), row_times, call)) > 0
  basis <- matrix(colMeans(basis) * is_changed, length(time), ncol(basis), byrow = TRUE)
  for (curve in Filter(function(curve) curve$kind != "s", effects$curves)) {
    linear_basis <- basis[, match(curve$label, effects$linear$names)]
    basis[, curve$columns] <- linear_basis * build_curve_basis(curve, time)
  }
  basis
}

#' The basis of the intercept alone, which a rating includes
#' @noRd
build_intercept_basis <- function(fit, time) {
  basis <- matrix(0, length(time), ncol(fit$state$problem$effects))
  basis[, 1] <- 1
  for (curve in fit$state$prepared_model$effects$curves) {
    if (curve$column == ".level") basis[, curve$columns] <- build_curve_basis(curve, time)
  }
  basis
}

#' @export
get_refit_model.skillcast_fit_gp <- function(fit, data, call) {
  if (!has_outdated_defaults(fit, data, call)) add_new_levels(get_fitted_model(fit), data, call)
}

has_outdated_defaults <- function(fit, data, call) {
  model <- get_specification(fit)
  prepared_model <- fit$state$prepared_model
  is_number_input <- vapply(prepared_model$kernel$inputs, `[[`, "", "type") == "number"
  inputs <- fit$state$problem$points$inputs[which(is_number_input), , drop = FALSE]
  # These are cheap, and spare most updates two calls of `prepare_gp_model()`.
  is_change_possible <- c(
    has_several_times(data) != has_several_times(fit$data), rowSums(inputs != inputs[, 1]) == 0,
    !identical(choose_outcome(model$outcome, data, call)$draws, prepared_model$outcome$spec$draws),
    length(model$outcome[["margins"]]) > length(prepared_model$outcome$names),
    !setequal(
      choose_effects(model$effects, data)$linear,
      setdiff(prepared_model$effects$spec$linear, ".level")
    )
  )
  any(is_change_possible) &&
    !identical(describe_structure(model, data, call), describe_structure(model, fit$data, call))
}

#' The parts that a Gaussian process has on some data, whatever the levels of its categories
#' @noRd
describe_structure <- function(model, data, call) {
  prepared_model <- prepare_gp_model(
    model, data, new_schedule(data, new_time_encoding(data[["time"]]), call), call
  )
  factors <- Filter(function(factor) is.null(factor$table), prepared_model$kernel$factors)
  list(
    kernel = lapply(factors, function(factor) factor$hyper$name[factor$hyper$free]),
    draws = prepared_model$outcome$spec$draws, margins = prepared_model$outcome$names,
    effects = prepared_model$effects$spec$linear, curves = length(prepared_model$effects$curves)
  )
}

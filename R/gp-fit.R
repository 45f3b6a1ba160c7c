#' @export
fit_model.skillcast_model_gp <- function(model, data, search, call, earlier = NULL) {
  check_fill_is_read(model, call)
  check_model_levels(model, data, call)
  schedule <- new_schedule(data, new_time_encoding(data[["time"]]), call)
  prepared_model <- prepare_gp_model(model, data, schedule, call)
  problem <- new_problem(prepared_model, encode_training_rows(prepared_model, data, schedule, call))
  learned <- learn_hyperparameters(prepared_model, problem, search, call)

  # Earlier coefficients align with the new rows only if none of those is earlier.
  has_same_prefix <- function(name) {
    identical(problem$index[[name]][seq_along(earlier$index[[name]])], earlier$index[[name]])
  }
  is_extension <- !is.null(earlier) && has_same_prefix("time") &&
    has_same_prefix("competitor_index")
  warm_start <- if (is_extension) earlier$state$posterior else learned$posterior
  build_fit <- function(prepared_model, problem, values, warm_start) {
    state <- list(
      prepared_model = prepared_model,
      core_parameters = build_core_parameters(prepared_model, values)
    )
    state <- condition_on(state, problem, model$control$solver, call, warm_start)
    state <- apply_nodes(state, values, call)
    new_fit(
      c("gp", "timed"), fix_gp_model(state$prepared_model, values), model, data, problem$index,
      values, learned$search, state$posterior$converged, state
    )
  }
  fit <- build_fit(prepared_model, problem, learned$values, warm_start)
  if (is.null(learned$search) || !model$control$priors) {
    return(fit)
  }

  refit_wider <- function(sd, is_trial = TRUE) {
    if (sd > 0) model$kernel <- prepared_model$kernel$tree + kernel_linear(".established", sd = sd)
    wider_model <- prepare_gp_model(model, data, schedule, call)
    if (is_trial) {
      wider_model <- relax_to_tolerance(wider_model, 1e-3)
      # The test reads only the mean of all the variances, which few draws suffice for.
      wider_model$control[c("variances", "inference", "draw_count")] <- list(TRUE, "laplace", 12)
    }
    learned_indexes <- match(prepared_model$hyper$name, wider_model$hyper$name)
    values <- replace(wider_model$hyper$value, learned_indexes, learned$values)
    rows <- encode_training_rows(wider_model, data, schedule, call)
    build_fit(wider_model, new_problem(wider_model, rows), values, fit$state$posterior)
  }
  trend_sd <- if (is.null(model$kernel)) choose_trend_sd(fit, refit_wider, call)
  if (is.null(trend_sd)) {
    return(with_core_errors(learn_nodes(fit, call), call))
  }
  # The wider model does not identify the learned sds, so their Hessian is that of the search.
  search_record <- c(store_search_hessian(fit, call)$search, trend_sd = trend_sd)
  replace(refit_wider(trend_sd, is_trial = FALSE), "search", list(search_record))
}

as_gp_fit <- function(fit, call = rlang::caller_env()) {
  as_fit_of_class(fit, "skillcast_fit_gp", "a fit of {.fn model_gp}", call)
}

#' @export
describe_inputs.skillcast_fit_gp <- function(fit) {
  prepared_model <- fit$state$prepared_model
  inputs <- c(
    prepared_model$kernel$inputs,
    list(prepared_model$outcome$input, prepared_model$outcome$result$input)
  )
  inputs <- inputs[lengths(inputs) > 0]
  list(
    kernel = prepared_model$kernel$inputs, inputs = inputs, by_side = prepared_model$by_side,
    columns = c(vapply(inputs, `[[`, "", "column"), all.vars(prepared_model$effects$linear$terms))
  )
}

#' @export
has_variances.skillcast_fit_gp <- function(fit) fit$state$prepared_model$control$variances

#' @export
get_skill_unit.skillcast_fit_gp <- function(fit) fit$state$core_parameters$log_odds

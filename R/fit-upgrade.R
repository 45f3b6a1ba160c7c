#' A valid fit in the current format. This file alone knows the older formats.
#' @noRd
upgrade_fit <- function(fit, arg = rlang::caller_arg(fit), call = rlang::caller_env()) {
  check_class(fit, "skillcast_fit", "the result of {.fn fit}", arg, call)
  format <- if (is.list(fit)) fit$format
  if (!is_number(format) || format > fit_format) {
    abort(
      c(
        "This fit is damaged, or was saved by a newer version of skillcast, in format {format}.",
        i = "This version reads format {fit_format}. Update the package, or fit the data again."
      ),
      "format", call
    )
  }
  if (format == 1) fit <- upgrade_format_1(unclass(fit), class(fit), call)
  validate_fit(fit, call)
}

# Format 1 has a layout for each family, other names for many fields, no classes on its
# prepared outcomes, and no training values for the summaries in `effects`.

format_1_names <- c(
  clock = "time_encoding", reads_past = "uses_history", stride = "parameter_scale",
  slots = "parameter_indexes", spread = "skill_scale", shapes = "basis_values",
  owner = "process_index", owners = "process_count", memo = "solver_cache",
  kept = "kept_processes", log_evidence = "log_marginal_likelihood",
  effect_root = "effect_covariance_sqrt", root = "matrix_sqrt", share = "proportion",
  least = "min_value", engine = "core_parameters", boxed = "has_both_bounds"
)

# The elements of these lists are named by the user, after columns, levels and margins.
user_named_fields <- c("spec", "tree", "fill", "reference", "spans", "levels", "terms", "model")

upgrade_format_1 <- function(old, class, call) {
  subclasses <- sub("^skillcast_fit_", "", utils::head(class, -1))
  family <- intersect(c("gp", "rater", "scores"), subclasses)
  upgrade <- list(gp = upgrade_gp_1, rater = upgrade_rating_1, scores = upgrade_scores_1)[[family]]
  fields <- upgrade(old, new_schedule(old$data, new_time_encoding(old$data[["time"]]), call), call)
  new_fit(
    subclasses, fields$model, fields$specification, old$data, fields$index,
    fields$parameters %||% old$values, old$search, old$converged, fields$state
  )
}

#' Give the fields of nested lists their current names
#' @noRd
upgrade_fields_1 <- function(x) {
  if (!is.list(x) || is.data.frame(x)) {
    return(x)
  }
  is_nested <- !rlang::names2(x) %in% user_named_fields
  x[is_nested] <- lapply(x[is_nested], upgrade_fields_1)
  is_renamed <- names(x) %in% names(format_1_names)
  if (any(is_renamed)) names(x)[is_renamed] <- format_1_names[names(x)[is_renamed]]
  x
}

upgrade_gp_1 <- function(old, index, call) {
  prepared_model <- upgrade_fields_1(old$setup)
  prepared_model$control$inference <- "laplace"
  class(prepared_model$outcome) <- class(prepared_model$outcome$spec)[1]
  if (!is.null(prepared_model$outcome$result)) {
    class(prepared_model$outcome$result) <- "skillcast_outcome_ordinal"
  }
  if (!is.null(prepared_model$reference)) {
    prepared_model$reference <- rlang::set_names(old$setup$reference, "competitor_columns", "side")
  }
  index <- add_carried_values(index, prepared_model, old$data)
  index$activity[c("component", "active_set")] <- old$problem$activity[c("pool", "front")]
  prepared_model$effects$linear$terms <- freeze_terms_1(prepared_model, old$data, index, call)
  state <- upgrade_fields_1(list(
    core_parameters = old$engine,
    problem = old$problem[c("points", "design", "effects", "offset", "observed")],
    posterior = old$posterior, solver = old$solver
  ))
  state$core_parameters$kernel$factors <- lapply(state$core_parameters$kernel$factors, \(factor) {
    if (identical(factor$kind, "role")) factor$kind <- "process_type"
    factor
  })
  list(
    model = fix_gp_model(prepared_model, old$values),
    specification = restore_specification_1(prepared_model),
    index = index, state = c(list(prepared_model = prepared_model), state)
  )
}

freeze_terms_1 <- function(prepared_model, data, index, call) {
  terms <- prepared_model$effects$linear$terms
  if (all(vapply(as.list(attr(terms, "variables"))[-1], is_elementwise, NA))) {
    return(terms)
  }
  data <- complete_covariates(
    prepared_model, data, encode_row_times(prepared_model$time_encoding, data, 0, call), index
  )
  freeze_terms(terms, stack_sides(terms, get_side_views(data, max(index$side)), call))
}

#' The model of a prepared one, with `NULL` for each part that equals its default
#' @noRd
restore_specification_1 <- function(prepared_model) {
  is_default_kernel <- function(span) {
    identical(
      prepared_model$kernel$tree,
      fix_redundant_scales(choose_default_kernel(span, prepared_model$kind))
    )
  }
  outcome <- prepared_model$outcome$spec
  effects <- prepared_model$effects$spec
  if (prepared_model$kind == "scores") {
    effects$curves <- Filter(function(curve) curve$kind != "trend", effects$curves)
    effects$linear <- effects$linear[-1]
  }
  # The tree's spare scales are already 1, so a product would fix its open one too.
  factors <- lapply(list_kernel_factors(prepared_model$kernel$tree), function(factor) {
    factor$settings$sd <- factor$settings$sd %||% learned()
    factor
  })
  is_default <- is_default_kernel(0) || is_default_kernel(1)
  model <- model_gp(
    kernel = if (!is_default) replace_factors(prepared_model$kernel$tree, factors),
    outcome = if (!identical(outcome, outcome_win())) outcome,
    initial = prepared_model$initial, control = prepared_model$control, fill = prepared_model$fill
  )
  model["weights"] <- list(prepared_model$weights)
  model["effects"] <- list(if (!is.null(effects$linear)) effects)
  drop_unread_fill(model)
}

upgrade_rating_1 <- function(old, index, call) {
  prepared_model <- upgrade_fields_1(old$setup)
  model <- prepared_model$model
  prepared_model[c("system", "constants", "has_variances")] <-
    list(model$system, model$constants, prepared_model$control$variances)
  problem <- old$problem
  list(
    model = fix_rating_model(model, old$values, prepared_model$period), specification = model,
    index = index,
    state = list(
      prepared_model = prepared_model, core_parameters = old$engine, log_lik = old$log_lik,
      history = old$history,
      problem = new_rated_matches(
        index$competitor_index, problem$period, problem$result, problem[["home"]]
      )
    )
  )
}

upgrade_scores_1 <- function(old, index, call) {
  if (!is_calendar(index$time_encoding)) index$active_window <- Inf
  list(
    model = old$model, index = index, parameters = list_score_parameters(old$model),
    state = c(
      old[c("terms", "members", "trace", "competitors", "events", "rmse")],
      list(component_count = old$pools)
    )
  )
}

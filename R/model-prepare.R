# A prepared model holds all that a Gaussian process derives from its training data: levels, knots,
# frozen terms, starts and bounds. It does not depend on the hyperparameters' values.

prepare_gp_model <- function(model, data, schedule, call) {
  time_encoding <- schedule$time_encoding
  kind <- get_data_kind(data)
  prepared_model <- list(
    kind = kind, time_encoding = time_encoding, initial = model$initial, control = model$control,
    weights = model$weights, fill = model$fill, cluster = model$cluster,
    uses_history = uses_history(model)
  )
  history <- add_carried_values(schedule, prepared_model, data)
  data <- complete_covariates(
    prepared_model, data, encode_row_times(time_encoding, data, 0, call), history
  )
  span <- get_end_time(schedule) - schedule$time[1]
  context <- new_context(
    get_side_views(data, max(schedule$side)), time_encoding, span, compute_mean_interval(schedule),
    call
  )
  if (!is.null(model$weights)) {
    prepared_model$weights <- freeze_row_value(model$weights, data)
    context$weights <- compute_row_weights(prepared_model$weights, data, call)
    if (all(context$weights == 0)) abort("{.arg weights} is 0 in every row.", "weights", call)
  }

  outcome <- freeze_margins(choose_outcome(model$outcome, data, call), data)
  outcome <- prepare_outcome(outcome, data, context)
  context$skill_scale <- outcome$skill_scale %||% 1
  effects <- choose_effects(model$effects, data)
  effects <- drop_filled_constants(effects, names(prepared_model$fill), context)
  if (kind == "scores") effects <- add_intercept(effects, outcome$spec, span)
  parts <- list(
    kernel = prepare_kernel(model$kernel %||% choose_default_kernel(span, kind), context),
    outcome = outcome, effects = prepare_effects(effects, schedule$time, context)
  )
  hypers <- lapply(parts, `[[`, "hyper")
  prepared_model <- c(prepared_model, parts, list(
    hyper = bind_hyperparameters(hypers),
    part = factor(rep(names(parts), lengths(lapply(hypers, `[[`, "name"))), names(parts)),
    by_side = if (kind == "matches") {
      intersect(all.vars(parts$effects$linear$terms), list_paired_columns(data))
    },
    reference = if (kind != "scores") build_reference_side(prepared_model, parts$effects, context)
  ))
  prepared_model$control$inference <- choose_inference(model$control, prepared_model$hyper)
  # Without Laplace's bias, a few unbeaten records would make a kernel's sd very large.
  prepared_model$hyper$has_steep_tail <-
    prepared_model$control$inference == "ep" & endsWith(prepared_model$hyper$name, ".sd")
  prepared_model$nodes <- select_valid_nodes(model[["nodes"]], prepared_model$hyper)
  check_initial_is_usable(prepared_model, call)
  prepared_model
}

#' Laplace's marginal likelihood is biased, which matters only where hyperparameters are learned
#' @noRd
choose_inference <- function(control, hyper) {
  if (isTRUE(control$inference != "auto")) {
    return(control$inference)
  }
  if (any(hyper$free)) "ep" else "laplace"
}

#' A fitted model's nodes, unless its hyperparameters are no longer the estimates that they surround
#' @noRd
select_valid_nodes <- function(nodes, hyper) {
  estimate <- nodes[[1]]$estimate
  is_unchanged <- all(hyper$value[match(names(estimate), hyper$name)] == estimate)
  if (isTRUE(is_unchanged) && !any(hyper$free)) nodes
}

freeze_margins <- function(outcome, data) {
  if (!is.null(outcome[["margins"]])) {
    outcome$margins <- lapply(outcome$margins, freeze_row_value, data)
  }
  outcome
}

check_initial_is_usable <- function(prepared_model, call) {
  outcome <- prepared_model$outcome
  is_margin_only <- outcome$spec$family == "margin" && is.null(outcome$result)
  if (is_margin_only && !is.null(prepared_model$initial) && outcome$hyper$free[1]) {
    abort(
      c(
        "{.arg initial} is in Elo points, whose value as a margin depends on the {.arg noise}.",
        i = "Fix the {.arg noise}, or join the margin {.arg with} a result."
      ),
      "argument", call
    )
  }
}

#' The model with every default chosen and every hyperparameter fixed at `values`
#' @noRd
fix_gp_model <- function(prepared_model, values) {
  values <- split(values, prepared_model$part)
  model <- model_gp(
    fix_kernel(prepared_model$kernel, values$kernel),
    fix_outcome(
      prepared_model$outcome, fill_outcome_parameters(prepared_model$outcome, values$outcome)
    ),
    initial = prepared_model$initial, control = prepared_model$control, fill = prepared_model$fill,
    cluster = prepared_model$cluster
  )
  model$weights <- prepared_model$weights
  model$nodes <- prepared_model[["nodes"]]
  model$effects <- fix_effects(prepared_model$effects, values$effects)
  drop_unread_fill(if (prepared_model$kind == "scores") remove_intercept(model) else model)
}

#' Undo `add_intercept()` on a model whose hyperparameters are fixed
#' @noRd
remove_intercept <- function(model) {
  is_trend <- vapply(model$effects$curves, function(curve) curve$column == ".level", NA)
  model$outcome$trend_sd <- if (any(is_trend)) model$effects$curves[is_trend][[1]]$sd else 0
  model$effects <- list(linear = model$effects$linear[-1], curves = model$effects$curves[!is_trend])
  model
}

#' Each competitor's expected skill before any result
#' @noRd
compute_prior_mean <- function(prepared_model, competitors) {
  outcome <- prepared_model$outcome
  if (prepared_model$kind == "scores") {
    row <- match(competitors, prepared_model$initial$competitor, 0L)
    return(c(outcome$centre, prepared_model$initial$rating)[row + 1L])
  }
  get_initial_log_odds(prepared_model$initial, competitors) /
    get_log_odds(outcome, outcome$parameters)
}

compute_row_weights <- function(weights, data, call) {
  values <- evaluate_row_values(weights, data, "weights", call)
  check_rows(
    is.na(values) | values < 0, "{.arg weights} must not be missing or negative.", "weights",
    call = call
  )
  if (get_data_kind(data) == "races") {
    is_different <- values != values[match_values(data$event, data$event)]
    check_rows(
      is_different, "{.arg weights} must be the same within a race.", "weights", call = call
    )
  }
  values
}

#' Add the intercept to a model's effects, as the first linear term and the last curve
#' @noRd
add_intercept <- function(effects, outcome, span) {
  effects <- list(linear = c(".level", effects$linear), curves = effects$curves)
  if (has_trend(outcome, span)) {
    trend <- list(
      kind = "trend", column = ".level", label = ".level", name = "trend_sd", sd = outcome$trend_sd
    )
    effects$curves <- c(effects$curves, list(trend))
  }
  effects
}

has_trend <- function(outcome, span) {
  span > 0 && !(is_number(outcome$trend_sd) && outcome$trend_sd == 0)
}

#' Encode a table whose covariates are complete
#'
#' Rows are read in the user's order, so that errors give the user's row numbers.
#'
#' @param participants The participant table, with the `order` to put the rows in.
#' @param schedule Has the `competitors` that `competitor_index` refers to, and their `activity`.
#' @returns `participants`, with the kernel's `inputs` for each participant, and each row's
#'   `effects` and `offset`.
#' @noRd
encode_rows <- function(prepared_model, data, time, participants, schedule, call) {
  order <- participants$order
  sides <- get_side_views(data, max(participants$side))
  effects <- encode_effects(prepared_model$effects, sides, time, call)
  participants$effects <- if (is.null(order)) effects else effects[order, , drop = FALSE]
  participants$inputs <- encode_participant_inputs(
    prepared_model$kernel$inputs, sides, time, participants, schedule$activity, call
  )
  participants$offset <- numeric(participants$count)
  if (!is.null(prepared_model$initial) || prepared_model$kind == "scores") {
    means <- compute_prior_mean(prepared_model, schedule$competitors)
    means <- means[participants$competitor_index] * get_participant_signs(participants)
    participants$offset <- as.vector(rowsum(means, get_participant_rows(participants)))
  }
  participants
}

#' The training rows: a schedule, encoded, with what each row `observed`
#' @noRd
encode_training_rows <- function(prepared_model, data, schedule, call) {
  time <- encode_row_times(prepared_model$time_encoding, data, 0, call)
  schedule <- add_carried_values(schedule, prepared_model, data)
  data <- complete_covariates(prepared_model, data, time, schedule)
  rows <- encode_rows(prepared_model, data, time, schedule, schedule, call)
  observed <- encode_observations(prepared_model$outcome, data, call)
  if (!is.null(prepared_model$weights)) {
    observed$weight <- compute_row_weights(prepared_model$weights, data, call)
  }
  if (!is.null(prepared_model$cluster)) {
    observed$cluster <- encode_clusters(prepared_model$cluster, data, call)
  }
  rows$observed <- lapply(observed, apply_order, schedule$order)
  rows
}

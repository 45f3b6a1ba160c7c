# A walk-forward evaluation can reach levels of a category that its fit lacks. Each is added only
# when it first occurs, so that no earlier forecast depends on it.

#' The levels in `data` that a fit lacks
#'
#' @param data The fit's own rows and then later ones, all in time order.
#' @returns For each category among the `inputs` of the kernel and the outcome, and in the
#'   `effects`: the time at which each new level first occurs, named by level. Also the
#'   `fallback_levels`: the most frequent levels of the effects' categories in the fit's rows.
#' @noRd
find_later_levels <- function(fit, data, time, call) {
  prepared_model <- fit$state$prepared_model
  inputs <- Filter(function(input) input$type == "level", describe_inputs(fit)$inputs)
  linear <- prepared_model$effects$linear
  if (length(inputs) + length(linear$levels) == 0) {
    return(list())
  }
  if (!is.null(prepared_model$fill) || prepared_model$uses_history) {
    history <- add_carried_values(
      new_schedule(data, prepared_model$time_encoding, call), prepared_model, data
    )
    data <- complete_covariates(prepared_model, data, time, history)
  }
  sides <- get_side_views(data, length(get_side_names(data)))
  names(inputs) <- vapply(inputs, `[[`, "", "column")
  later <- list(inputs = lapply(inputs, function(input) {
    values <- get_context_values(list(sides = sides, call = call), input$column)
    find_first_times(values, time, input$levels)
  }))
  if (length(linear$levels) > 0) {
    frame <- build_effects_frame(linear$terms, sides, NULL, call)[names(linear$levels)]
    is_training <- rep(seq_along(time) <= nobs(fit), length(sides))
    later$effects <- Map(find_first_times, frame, list(time), linear$levels)
    later$fallback_levels <- lapply(frame, \(x) find_most_frequent(as.character(x[is_training])))
  }
  later
}

#' @param values One side's values at each `time`, and then perhaps the other's.
#' @noRd
find_first_times <- function(values, time, known_levels) {
  distinct <- list_distinct(values)
  new_levels <- distinct[!format_as_text(distinct) %in% c(known_levels, NA)]
  time <- rep_len(time, length(values))
  first_times <- vapply(seq_along(new_levels), \(k) min(time[which(values == new_levels[k])]), 0)
  labels <- format_as_text(new_levels)
  rlang::set_names(first_times, labels)[order(first_times, labels, method = "radix")]
}

#' Refit with the levels that occur by `time`. Each has the parameters of a typical known level.
#'
#' @param inputs From `find_later_levels()`.
#' @noRd
add_levels_by_time <- function(fit, inputs, time, call) {
  if (!any(unlist(inputs) <= time)) {
    return(fit)
  }
  model <- add_model_levels(build_walk_model(fit), function(column, known_levels) {
    setdiff(names(which(unlist(unname(inputs[names(inputs) == column])) <= time)), known_levels)
  })
  fit_model(model, fit$data, NULL, call, fit)
}

#' Refit to growing prefixes of the data, each time from the previous fit
#'
#' @param training_row_count For each of some items, the number of rows that it may use.
#' @param refitter A function of the previous fit and a row count, which gives the next fit.
#' @param read_refit A function of a refit and its items' indexes, which gives a list of columns.
#' @returns Those columns, with a value for each item.
#' @noRd
map_refits <- function(fit, training_row_count, refitter, read_refit) {
  update_progress <- new_progress("Refitting", length(unique(training_row_count)))
  map_groups(training_row_count, function(items) {
    fit <<- refitter(fit, training_row_count[items[1]])
    update_progress()
    read_refit(fit, items)
  })
}

#' Refits that keep the prepared model, so that the rows are encoded only once
#'
#' @param min_row_count The row count of the first refit.
#' @noRd
make_frozen_refitter <- function(fit, data, min_row_count, call) {
  schedule <- new_schedule(data, fit$index$time_encoding, call)
  schedule$active_window <- fit$index$active_window
  rows <- encode_training_rows(fit$state$prepared_model, data, schedule, call)
  prepared_model <- relax_walk_tolerance(fit, min_row_count)
  solver <- choose_walk_solver(fit)
  function(previous, row_count) {
    warm_start <- if (row_count >= previous$index$count) previous$state$posterior
    problem <- new_problem(prepared_model, take_head_rows(rows, row_count))
    state <- list(prepared_model = prepared_model, core_parameters = fit$state$core_parameters)
    state <- condition_on(state, problem, solver, call, warm_start)
    previous$state <- apply_nodes(state, fit$parameters, call)
    previous$index <- problem$index
    previous
  }
}

#' Refits that prepare their model again
#' @noRd
make_full_refitter <- function(fit, data, min_row_count, call) {
  model <- build_walk_model(fit, relax_walk_tolerance(fit, min_row_count)$control)
  function(previous, row_count) {
    fit_model(model, take_rows(data, seq_len(row_count)), NULL, call, previous)
  }
}

build_walk_model <- function(fit, control = fit$model$control) {
  model <- get_fitted_model(fit)
  model$control <- replace(control, "solver", choose_walk_solver(fit))
  model
}

#' Forecasts depend little on the variances, so hundreds of refits use a cheap solver
#' @noRd
choose_walk_solver <- function(fit) {
  is_kept <- fit$model$control$solver != "auto" ||
    (fit$state$solver == "exact" && has_cheap_exact_solver(fit))
  if (is_kept) fit$state$solver else "propagation"
}

#' Here the effects' solves give only their variance, which shrinks as the rows grow
#' @noRd
relax_walk_tolerance <- function(fit, row_count) {
  factor <- compute_tolerance_factor(row_count)
  prepared_model <- relax_tolerance(fit$state$prepared_model, factor, 10 * factor)
  # On large data one pass of EP suffices, since the next refit improves the new rows' sites.
  if (row_count >= 5000) prepared_model$control$site_reduction <- 0.2
  prepared_model
}

#' @export
walk_forward.skillcast_fit_gp <- function(fit, data, rows, training_row_count, call) {
  time <- encode_row_times(fit$index$time_encoding, data, 0, call)
  later <- find_later_levels(fit, data, time, call)
  fixtures <- add_fixture_rest(fit, data, time, call)
  # The knots of a curve in time must advance with the data, as they do in update().
  has_time_curve <- any(vapply(fit$state$prepared_model$effects$curves, `[[`, "", "kind") != "s")

  # Who is established must not depend on later results either.
  is_frozen <- !has_time_curve && !has_established_input(fit$state$prepared_model$kernel)

  level_times <- sort(as.double(unlist(later[c("inputs", "effects")])))
  map_groups(findInterval(time[rows], level_times), function(items) {
    rows <- rows[items]
    row_counts <- training_row_count[items]
    end <- max(time[rows])
    start <- add_levels_by_time(fit, later$inputs, end, call)
    has_new_effects <- any(unlist(later$effects) <= end)
    make_refitter <-
      if (is_frozen && !has_new_effects) make_frozen_refitter else make_full_refitter
    refitter <- make_refitter(start, take_rows(data, seq_len(max(rows))), min(row_counts), call)
    map_refits(start, row_counts, refitter, function(refit, items) {
      if (has_new_effects) {
        refit$state$prepared_model$effects$linear$fallback_levels <- later$fallback_levels
      }
      refit$state$is_walking <- TRUE
      forecast_rows(refit, take_rows(fixtures, rows[items]), time[rows[items]], NULL, call)
    })
  })
}

take_triplets <- function(triplets, rows) {
  for (column in c("competitor", "event", "score")) triplets[[column]] <- triplets[[column]][rows]
  triplets
}

#' @export
fit_model.skillcast_model_scores <- function(model, data, search, call, earlier = NULL) {
  index <- new_schedule(data, new_time_encoding(data[["time"]]), call)
  if (!is_calendar(index$time_encoding)) index$active_window <- Inf
  triplets <- build_score_triplets(data, index)
  if (is.null(earlier) && !is.null(model[["start"]])) {
    check_start_covers(model$start, triplets$names, call)
  }
  trained <- fit_scores(model, data, search, call, triplets)
  state <- c(trained[c("terms", "members", "trace")], triplets$names, list(
    rmse = utils::tail(unlist(trained$trace), 1), component_count = count_score_components(triplets)
  ))
  model <- trained$model
  new_fit(
    c(model$kind, "scores"), model, NULL, data, index, list_score_parameters(model),
    trained$search, trained$converged, state
  )
}

#' @export
inform_caveats.skillcast_fit_scores <- function(fit) {
  if (has_several_seasons(fit$data)) {
    inform(
      c(
        "The scores span several seasons, and this model ignores time: it rates whole careers.",
        i = "To rate one season, fit only its rows. To follow skill in time, use {.fn model_gp}."
      ),
      "seasons"
    )
  }
  if (fit$state$component_count > 1 && fit$model$kind != "mean") {
    inform(
      c(
        "The events form {fit$state$component_count} groups that share no competitor.",
        i = "A stronger group is indistinguishable from easier events, so compare groups with care."
      ),
      "pools"
    )
  }
}

#' The scores in the order of `data`
#' @param index `NULL`, or the data's schedule, whose indexes are reused if it has that order.
#' @noRd
build_score_triplets <- function(data, index = NULL) {
  if (is.null(index) || !is.null(index$order)) {
    return(new_score_triplets(index_names(data$competitor), index_names(data$event), data$score))
  }
  new_score_triplets(
    list(names = index$competitors, index = index$competitor_index),
    list(names = index$events, index = index$event), data$score
  )
}

#' A trained model: its `model` with all hyperparameters fixed, its `terms` or `members`, the
#' `trace` of the RMSE in each stage, any `search`, and whether it `converged`
#' @noRd
fit_scores <- function(model, data, search, call, triplets) {
  model <- with_core_errors(adjust_for_event_effects(model, triplets), call, score_hints)
  trained <- with_core_errors(
    fit_score_terms(model, data, triplets, search, call), call, score_hints
  )
  # A `tolerance` of 0 requests every iteration, and an ensemble's members warn for themselves.
  if (!trained$converged && model$kind != "ensemble" && !isTRUE(model[["tolerance"]] == 0)) {
    hint <- if (!is.null(model[["factors"]])) "Raise {.arg iterations} or {.arg tolerance}."
    warn(c("The fit did not converge.", i = hint), "convergence")
  }
  list(
    model = trained$model, terms = trained[["terms"]], members = trained[["members"]],
    trace = trained$rmse, search = trained[["search"]],
    converged = trained$converged && !isFALSE(trained[["search"]]$converged)
  )
}

#' The trained model of a fit, with its `data` and the names of its `competitors` and `events`
#' @noRd
get_trained_model <- function(fit) c(list(model = fit$model, data = fit$data), fit$state)

#' As `fit_scores()`, but with `rmse` for the trace
#' @noRd
fit_score_terms <- function(model, data, triplets, search, call) UseMethod("fit_score_terms")

#' @export
fit_score_terms.skillcast_model_mean <- function(model, data, triplets, search, call) {
  new_trained_model(model, solve_means(triplets))
}

new_trained_model <- function(model, solution, search = NULL) {
  list(
    model = model, terms = solution$terms, rmse = list(solution$rmse), search = search,
    converged = solution$converged ||
      (isTRUE(model[["tolerance"]] == 0) && is_stationary(solution$rmse))
  )
}

#' Whether the last iteration changed the squared error negligibly, relative to its previous or
#' initial value
#' @noRd
is_stationary <- function(rmse) {
  squares <- utils::tail(rmse, 2)^2
  length(squares) == 2 && abs(diff(squares)) <= 1e-5 * squares[1] + 1e-20 * rmse[1]^2
}

#' Call `train` on scores whose mean is 0, so that their offset changes nothing else
#' @noRd
fit_centred_scores <- function(triplets, train) {
  centre <- mean(triplets$score)
  triplets$score <- triplets$score - centre
  trained <- train(triplets)
  trained$terms$baseline <- trained$terms$baseline + centre
  trained
}

#' @export
fit_score_terms.skillcast_model_additive <- function(model, data, triplets, search, call) {
  find_anchor <- function(names) order(names, method = "radix")[1]
  anchors <- if (model$anchor == "first") vapply(triplets$names, find_anchor, 0L) else integer()
  solve_terms <- function(model, triplets) solve_additive(triplets, model$penalty, anchors)
  fit_centred_scores(triplets, function(triplets) {
    tuned <- learn_penalty(model, "penalty", triplets, solve_terms, search, call)
    new_trained_model(tuned$model, solve_terms(tuned$model, triplets), tuned$search)
  })
}

#' @export
fit_score_terms.skillcast_model_multiplicative <- function(model, data, triplets, search, call) {
  check_rows(triplets$score <= 0, "A multiplicative model needs scores above 0.", "score",
    hint = "Use {.fn model_additive}, or drop those rows.", call = call
  )
  log_triplets <- triplets
  log_triplets$score <- log(triplets$score)
  trained <- fit_score_terms.skillcast_model_additive(model, data, log_triplets, search, call)
  trained$rmse <- list(compute_training_rmse(trained, triplets))
  trained
}

compute_training_rmse <- function(trained, triplets) {
  indexes <- lapply(c("competitor", "event"), get_triplet_indexes, triplets = triplets)
  sqrt(mean((compute_expected_scores(trained, indexes[[1]], indexes[[2]]) - triplets$score)^2))
}

#' @export
fit_score_terms.skillcast_model_ensemble <- function(model, data, triplets, search, call) {
  if (model$method == "stack" && is.null(model[["weights"]])) {
    rows <- build_pairwise_rows(model, data, get_row_seasons(data, NULL, call), NULL, search, call)
    model$weights <- solve_weights(rows)
  }
  members <- lapply(model$models, fit_scores, data, search, call, triplets)
  model$models <- lapply(members, `[[`, "model")
  # The ensemble stores `data` once, for all members.
  members <- lapply(members, function(member) member[c("model", "terms", "members", "converged")])
  trained <- list(
    model = model, members = members, converged = all(vapply(members, `[[`, TRUE, "converged"))
  )
  trained$rmse <- list(compute_training_rmse(trained, triplets))
  trained
}

# The hybrid and the default ensemble assume that events differ less than competitors do. Their
# `adapts_to_events` field marks that assumption, which each fit tests until some data rejects it.

#' Whether the variance of the event effects is significant, and over half that of the competitors
#'
#' The variance components are moment estimates from a two-way analysis of variance.
#' @noRd
has_large_event_effects <- function(triplets) {
  row_count <- length(triplets$score)
  level_counts <- c(competitors = triplets$competitors, events = triplets$events)
  component_count <- count_score_components(triplets)
  residual_df <- row_count - sum(level_counts) + component_count
  effect_df <- level_counts - component_count
  if (residual_df < 1 || any(effect_df < 1)) {
    return(FALSE)
  }
  triplets$score <- triplets$score - mean(triplets$score)
  residual_squares <- row_count * solve_additive(triplets, 0)$rmse^2
  sum_within_squares <- function(group) {
    sum((triplets$score - compute_group_mean(triplets$score, group + 1L))^2)
  }
  effect_squares <- c(
    competitors = sum_within_squares(triplets$event),
    events = sum_within_squares(triplets$competitor)
  ) - residual_squares
  noise_variance <- residual_squares / residual_df
  variances <- (effect_squares - effect_df * noise_variance) / (row_count - rev(level_counts))
  f_statistic <- effect_squares[["events"]] / effect_df[["events"]] / noise_variance
  isTRUE(f_statistic > stats::qf(0.99, effect_df[["events"]], residual_df)) &&
    variances[["events"]] > variances[["competitors"]] / 2
}

#' The model, restructured if it `adapts_to_events` and the event effects are large
#'
#' The hybrid's one factor would describe the events, so it gains biases, and its `penalty` is again
#' as specified. A mean score would reflect the events entered, so the ensemble omits that member.
#' @noRd
adjust_for_event_effects <- function(model, triplets) {
  changes <- model[["adapts_to_events"]]
  # An ensemble's `weights` refer to all of its members.
  if (is.null(changes) || !is.null(model[["weights"]]) || !has_large_event_effects(triplets)) {
    return(model)
  }
  model$adapts_to_events <- NULL
  model$models[changes$omitted_members] <- NULL
  replace(model, names(changes$settings), changes$settings)
}

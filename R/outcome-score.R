#' The outcome for scores
#'
#' A score is the sum of an intercept, the competitor's skill, the event's effect,
#' any [shared effects][shared_effects], and normal noise. [model_gp()] chooses this outcome for
#' data from [as_scores()]. All its settings, and the kernel's `sd`, are in the unit of the scores.
#'
#' The intercept follows a trend: a straight line, which is extrapolated for at most the span of
#' the data. `effect_curve(fit, ".level")` gives it. A rating is the expected score at an average
#' event.
#'
#' @param noise The sd of one performance around its expectation. Like the others, it is a positive
#'   number to fix it, `NULL` to learn it, or [learned()].
#' @param event_sd The sd of events' effects.
#' @param trend_sd The sd of the intercept's change over the span of the data. 0 keeps it constant.
#' @param ... Must be empty.
#' @returns An outcome, for [model_gp()].
#' @seealso [simulate_event()] for the probabilities of winning and of each place.
#' @examples
#' fitted <- fit(model_gp(outcome = outcome_score(trend_sd = 0)), sim_skating)
#' coef(fitted)
#' @export
outcome_score <- function(noise = NULL, event_sd = NULL, trend_sd = NULL, ...) {
  check_no_dots(...)
  check_hyperparameter(noise)
  check_hyperparameter(event_sd)
  check_setting_or_zero(trend_sd)
  new_outcome("score", list(noise = noise, event_sd = event_sd, trend_sd = trend_sd))
}

#' @export
get_outcome_data_kind.skillcast_outcome_score <- function(spec) "scores"

# The parameters are a margin's noise and slope, then the events' sd. The trend is an effect.
#' @export
prepare_parameters.skillcast_outcome_score <- function(spec, data, context) {
  skill_scale <- if (length(unique(data$score)) > 1) stats::sd(data$score) else abs(data$score[1])
  if (skill_scale == 0) skill_scale <- 1
  new_sd_row <- function(name, start) {
    new_hyperparameter(name, spec[[name]], start, start * c(0.25, 2.5), start * c(1e-3, 25))
  }
  list(
    hyper = bind_hyperparameters(
      list(new_sd_row("noise", 0.4 * skill_scale), new_sd_row("event_sd", 0.2 * skill_scale))
    ),
    parameters = c(1, 1, 1), parameter_indexes = c(1L, 3L), skill_scale = skill_scale,
    centre = mean(data$score),
    direction = get_score_direction(data, context$call)
  )
}

#' @export
encode_observations.skillcast_outcome_score <- function(outcome, data, call) {
  list(score = data$score)
}

#' @export
build_layout.skillcast_outcome_score <- function(outcome, rows) build_score_layout(rows)

#' A row has two points, its competitor's and its event's, which add up
#' @noRd
build_score_layout <- function(rows) {
  list(
    participant_index = rep(seq_len(rows$count), each = 2), process_type = 0:1,
    competitor_index = as.vector(rbind(rows$competitor_index, rows$event)),
    design = list(count = rows$count, rows = 1L, columns = 2L, values = c(1, 1))
  )
}

#' @export
count_process_types.skillcast_outcome_score <- function(outcome) 2L

#' @export
extend_kernel.skillcast_outcome_score <- function(outcome, parameters, kernel, new_type_factor) {
  kernel <- multiply_core_kernel(kernel, new_type_factor(c(1, 0)))
  list(
    factors = c(kernel$factors, list(new_type_factor(c(0, parameters[3])))),
    products = c(kernel$products, length(kernel$factors))
  )
}

#' @export
build_likelihoods.skillcast_outcome_score <- function(outcome, parameters, observed) {
  # `solve_problem()` centres the predictors too, so that a large offset costs no precision.
  list(new_margin_likelihood("probit", parameters[1:2], observed$score - outcome$centre))
}

#' @export
get_log_odds.skillcast_outcome_score <- function(outcome, parameters) NA_real_

# The probability that each first side outscores the second at one event.
#' @export
forecast_pairs.skillcast_outcome_score <- function(outcome, parameters, query) {
  difference <- query$read_differences()
  difference$mean <- outcome$direction * difference$mean
  forecast_ordinal("probit", c(0, sqrt(0.5) / parameters[1]), difference)
}

#' @export
forecast_entries.skillcast_outcome_score <- function(outcome, parameters, query) {
  expected <- query$read_layout(build_score_layout)
  sd <- sqrt(expected$variance + parameters[1]^2)
  half_width <- stats::qnorm(0.975) * sd
  score <- expected$mean
  list(score = score, sd = sd, lower = score - half_width, upper = score + half_width)
}

#' @export
build_match_rule.skillcast_outcome_score <- function(outcome, parameters, data, call) {
  new_result_rule("probit", 0, outcome$direction * sqrt(0.5) / parameters[1])
}

#' @export
format.skillcast_outcome_score <- function(x, ...) paste0("score (", format_settings(x[-1]), ")")

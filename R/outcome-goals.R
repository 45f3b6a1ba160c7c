#' The outcome for goals
#'
#' Each side's goals are a Poisson count, whose log mean is the log of `rate`, plus its attack,
#' minus the other side's defence. The data must have `first_score` and `second_score`, as whole
#' numbers up to 300.
#'
#' Good teams tend to be good in both attack and defence, so each team has a skill \eqn{f} and a
#' separate openness \eqn{g}: its attack is \eqn{f/2 + g} and its defence \eqn{f/2 - g}. Ratings are
#' of skill. Shared effects, such as playing at home, add to skill.
#'
#' Forecasts gain `goals_first` and `goals_second`, the expected goals. `predict_scorelines()` gives
#' the probability of each score, and `attack_defence()` each team's attack and defence.
#'
#' @param rate The goals that an average side scores against another. Like `openness`, it is a
#'   positive number to fix it, `NULL` to learn it, or [learned()].
#' @param openness The sd of \eqn{g}, relative to that of \eqn{f}; both follow the kernel. At 0.5,
#'   attack and defence are independent.
#' @param draw_odds A number from 0.1 to 10 that multiplies the odds of a draw in forecasts, or
#'   `NULL` to learn it from the draws that the ratings leave unexplained. It affects neither the
#'   ratings nor the marginal likelihood. If it is left out it is 1, as for independent counts,
#'   unless the training data's number of draws is over four sds from what those imply, as where
#'   overtime settles ties. It then takes the value that gives that number.
#' @param fit A fit of [model_gp()] with this outcome.
#' @param newdata Fixtures, as for [predict()][predict.skillcast_fit].
#' @param max_goals A whole number, up to 300: the most goals for either side to list. That score
#'   then stands for `max_goals` or more, so a fixture's probabilities still sum to 1. `NULL` lists
#'   every score that is not negligible, so that they also agree with
#'   [predict()][predict.skillcast_fit].
#' @param at One time. By default, the end of the data.
#' @param ... For `attack_defence()`, values of the kernel's covariates. Otherwise it must be empty.
#' @returns `outcome_goals()`: an outcome, for [model_gp()].
#'
#'   `predict_scorelines()`: a data frame with the `row` of `newdata`, `first`, `second`,
#'   `first_score`, `second_score` and `prob`.
#'
#'   `attack_defence()`: a data frame, best first, with each active `competitor`'s `attack` and
#'   `defence` on the log scale, where higher is better.
#' @examples
#' fitted <- fit(model_gp(outcome = outcome_goals()), sim_league)
#' predict(fitted, sim_league[1:2, ])
#' predict_scorelines(fitted, sim_league[1, ], max_goals = 2)
#' head(attack_defence(fitted))
#' @export
outcome_goals <- function(rate = NULL, openness = NULL, ..., draw_odds = 1) {
  check_no_dots(...)
  check_hyperparameter(rate)
  check_hyperparameter(openness)
  if (!is.null(draw_odds) && !(is_number(draw_odds) && draw_odds >= 0.1 && draw_odds <= 10)) {
    expected <- "`NULL` or a number from 0.1 to 10"
    abort_argument(draw_odds, expected, "draw_odds", rlang::current_env())
  }
  outcome <- new_outcome("goals", list(rate = rate, openness = openness, draw_odds = draw_odds))
  if (missing(draw_odds)) outcome$tests_draw_odds <- TRUE
  outcome
}

max_goal_count <- 300

#' @export
prepare_parameters.skillcast_outcome_goals <- function(spec, data, context) {
  rate <- max(mean(unlist(read_goals(data, context$call), use.names = FALSE)), 0.1)
  forecast_win <- function(skill_difference) {
    moments <- cbind(log(rate) + skill_difference / 2, log(rate) - skill_difference / 2, 0, 0, 0)
    forecast_goals(moments, 1)$probabilities[1]
  }
  log_odds <- (stats::qlogis(forecast_win(1e-4)) - stats::qlogis(forecast_win(-1e-4))) / 2e-4
  c(list(log_odds = log_odds, skill_scale = 1 / log_odds), as_outcome_parameters(list(
    new_hyperparameter(
      "rate", spec$rate, rate, rate * c(0.5, 1.5), rate * c(0.01, 100), parameter_scale = 0.3
    ),
    new_hyperparameter("openness", spec$openness, 0.25, c(0.1, 0.6), c(1e-3, 10))
  )))
}

read_goals <- function(data, call) {
  check_columns(data, score_columns, "data", call)
  goals <- as.list(data)[score_columns]
  check_rows(
    !(goals[[1]] %in% 0:max_goal_count & goals[[2]] %in% 0:max_goal_count),
    "Goals must be whole numbers from 0 to {max_goal_count}.", "score",
    hint = "For other scores, use {.fn outcome_margin}.", call = call
  )
  goals
}

#' @export
encode_observations.skillcast_outcome_goals <- function(outcome, data, call) read_goals(data, call)

#' @export
get_response.skillcast_outcome_goals <- function(outcome, observed) {
  split(observed$goals, c("first_goals", "second_goals"))
}

#' @export
build_layout.skillcast_outcome_goals <- function(outcome, rows) build_goals_layout(rows)

#' A match is two predictors. Each has everyone's skill, at plus or minus a half, and openness.
#' @noRd
build_goals_layout <- function(rows) {
  sizes <- count_row_participants(rows)
  # Each row's participants occur four times: skill and openness, for each of the two predictors.
  run_lengths <- rep(rep_len(sizes, rows$count), each = 4)
  participant_index <- sequence(
    run_lengths, rep(count_participants(rows, seq_len(rows$count) - 1L) + 1L, each = 4)
  )
  process_type <- rep(rep_len(0:1, length(run_lengths)), run_lengths)
  skill_coefficient <- get_participant_signs(rows)[participant_index] *
    rep(rep_len(c(0.5, 0, -0.5, 0), length(run_lengths)), run_lengths)
  list(
    participant_index = participant_index, process_type = process_type,
    competitor_index = rows$competitor_index[participant_index],
    design = list(
      count = 2L * rows$count, rows = 1L, values = skill_coefficient + process_type,
      columns = 2L * if (length(sizes) > 1) rep(sizes, each = 2) else sizes
    ),
    row = rep(seq_len(rows$count), each = 2), effect_weight = c(0.5, -0.5),
    observed = list(goals = as.vector(rbind(rows$observed$first_score, rows$observed$second_score)))
  )
}

#' @export
count_process_types.skillcast_outcome_goals <- function(outcome) 2L

#' @export
extend_kernel.skillcast_outcome_goals <- function(outcome, parameters, kernel, new_type_factor) {
  multiply_core_kernel(kernel, new_type_factor(c(1, parameters[2])))
}

#' @export
build_likelihoods.skillcast_outcome_goals <- function(outcome, parameters, observed) {
  list(list(kind = "goals", parameters = parameters[1], result = observed$goals))
}

# The outcome, with `draw_odds` learned if that was requested or if the draws reject the default
#' @export
calibrate_outcome.skillcast_outcome_goals <- function(outcome, parameters, training) {
  is_requested <- is.null(outcome$spec$draw_odds)
  if (!is_requested && is.null(outcome$spec[["tests_draw_odds"]])) {
    return(outcome)
  }
  goals <- matrix(training$observed$goals, 2)
  weight <- matrix(training$observed$weight %||% 1, 2, ncol(goals))
  # A count's negative Hessian is its weight times its mean.
  sqrt_mean <- training$factor / sqrt(pmax(weight, 1e-300))
  has_weight <- weight[1, ] > 0
  sqrt_mean <- sqrt_mean[, has_weight, drop = FALSE]
  draw_probability <- besselI(2 * sqrt_mean[1, ] * sqrt_mean[2, ], 0, TRUE) * exp(
    -(sqrt_mean[1, ] - sqrt_mean[2, ])^2
  )
  weight <- weight[1, has_weight]
  draw_count <- sum(weight[(goals[1, ] == goals[2, ])[has_weight]])
  excess <- draw_count - sum(weight * draw_probability)
  variance <- sum(weight * draw_probability * (1 - draw_probability))
  # Adding 1 keeps a single draw from rejecting a small expected count.
  if (abs(excess) > 4 * sqrt(variance) + 1) {
    outcome$spec$draw_odds <- solve_draw_odds(draw_probability, weight, draw_count)
    outcome$spec$tests_draw_odds <- NULL
  } else if (is_requested) {
    # One Newton step from no excess of draws, under a prior sd of 0.1 for its log.
    outcome$spec$draw_odds <- exp(excess / (variance + 100))
  }
  outcome
}

#' The multiplier of the odds at which `draw_count` draws are expected, within half a draw
#' @noRd
solve_draw_odds <- function(probability, weight, draw_count) {
  target <- min(max(draw_count, 0.5), sum(weight) - 0.5)
  log_odds <- pmin(pmax(stats::qlogis(probability), -30), 30)
  compute_excess <- function(shift) sum(weight * stats::plogis(log_odds + shift)) - target
  exp(stats::uniroot(compute_excess, c(-1, 1), extendInt = "upX", tol = 1e-9)$root)
}

#' @export
get_log_odds.skillcast_outcome_goals <- function(outcome, parameters) outcome$log_odds

#' @export
forecast_pairs.skillcast_outcome_goals <- function(outcome, parameters, query) {
  forecast <- forecast_goals(compute_goal_moments(parameters, query), outcome$spec$draw_odds)
  goals <- split_matrix_columns(forecast$goals, c("goals_first", "goals_second"))
  c(as_probability_columns(forecast$probabilities), goals)
}

#' (matches, 5) The means and variances of the two log means, and their covariance
#' @noRd
compute_goal_moments <- function(parameters, query) {
  log_means <- query$read_layout(build_goals_layout)
  mean <- matrix(log_means$mean + log(parameters[1]), ncol = 2, byrow = TRUE)
  variance <- matrix(log_means$variance, ncol = 2, byrow = TRUE)
  difference_variance <-
    if (any(variance > 0)) query$read_layout(build_difference_layout)$variance else 0
  cbind(mean, variance, (rowSums(variance) - difference_variance) / 2)
}

#' @export
build_match_rule.skillcast_outcome_goals <- function(outcome, parameters, data, call) {
  list(kind = "goals", rate = parameters[1], draws = outcome$spec$draw_odds)
}

#' @export
format.skillcast_outcome_goals <- function(x, ...) {
  paste0("goals (", format_settings(x[c("rate", "openness", "draw_odds")]), ")")
}

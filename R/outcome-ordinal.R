#' Outcomes for wins, draws and losses
#'
#' An outcome says how a match's result follows from \eqn{d}, the first side's skill minus the
#' second's, plus any shared effects.
#'
#' * `outcome_win()` is Bradley-Terry: the first side wins with probability \eqn{F(d)}, where
#'   \eqn{F} is the logistic function. With `link = "probit"` it is the normal distribution
#'   function. Data with a draw is an error.
#' * `outcome_draw()` is the ordered logit: the first side wins with probability
#'   \eqn{F(d - \theta)}, loses with \eqn{F(-d - \theta)}, and otherwise draws.
#'
#' [model_gp()] chooses `outcome_draw()` if the training data has a draw, and otherwise
#' `outcome_win()`.
#'
#' @param link `"logit"` or `"probit"`.
#' @param threshold \eqn{\theta}: a positive number to fix it, `NULL` to learn it, or [learned()].
#'   Even sides draw with probability \eqn{\tanh(\theta / 2)}.
#' @param scale_on `NULL`, or the name of a category whose levels multiply \eqn{d}. With
#'   `"best_of"`, a skill difference can count for more over five sets than over three.
#' @param scale The multipliers: one setting for all, or a vector or list that is named by level.
#'   Those that it leaves out are learned, except that the first level's is 1.
#' @param ... Must be empty.
#' @returns An outcome, for [model_gp()].
#' @examples
#' outcome_win(scale_on = "best_of")
#' outcome_draw(threshold = 0.6)
#' @export
outcome_win <- function(link = "logit", ..., scale_on = NULL, scale = NULL) {
  check_no_dots(...)
  check_choice(link, c("logit", "probit"))
  new_ordinal(list(draws = FALSE, link = link), scale_on, scale)
}

#' @rdname outcome_win
#' @export
outcome_draw <- function(threshold = NULL, ..., scale_on = NULL, scale = NULL) {
  check_no_dots(...)
  check_hyperparameter(threshold)
  new_ordinal(list(draws = TRUE, link = "logit", threshold = threshold), scale_on, scale)
}

new_ordinal <- function(fields, scale_on, scale, call = rlang::caller_env()) {
  if (!is.null(scale_on)) check_string(scale_on, call = call)
  check_hyperparameters(scale, call = call)
  if (is.null(scale_on) && !is.null(scale)) {
    abort("{.arg scale} needs {.arg scale_on}, the column that it depends on.", "argument", call)
  }
  new_outcome("ordinal", c(fields, list(scale_on = scale_on, scale = scale)))
}

# The parameters are the threshold, then a scale for each level of the `input`, if there is one
#' @export
prepare_parameters.skillcast_outcome_ordinal <- function(spec, data, context) {
  rows <- if (spec$draws) list(new_threshold(spec$threshold, data$result, context$weights))
  prepared <- list(parameters = c(0, 1), parameter_indexes = seq_along(rows))
  if (!is.null(spec$scale_on)) {
    setting <- spec[["scale"]]
    input <- new_level_input(spec$scale_on, context, get_labels(setting))
    settings <- expand_settings(setting, input$levels, "scale", context$call)
    reference <- which(input$proportion > 0)[1]
    is_hyperparameter <- seq_along(settings) != reference | input$levels %in% get_labels(setting)
    new_scale_row <- function(level, setting) {
      new_hyperparameter(paste0("scale.", level), setting, 1, c(0.7, 1.5), c(0.02, 50))
    }
    rows <- c(
      rows, Map(new_scale_row, input$levels[is_hyperparameter], settings[is_hyperparameter])
    )
    prepared$input <- input
    prepared$parameters <- c(0, rep(1, length(settings)))
    prepared$parameter_indexes <- c(prepared$parameter_indexes, 1L + which(is_hyperparameter))
  }
  prepared$hyper <- bind_hyperparameters(rows)
  prepared
}

#' As under Jeffreys's prior, after n matches a draw and a decision each have a probability of at
#' least 0.5 / (n + 1). Otherwise a few matches of one kind would give the other almost none.
#'
#' @param weights `NULL`, or the weight of each result.
#' @noRd
new_threshold <- function(setting, result, weights = NULL) {
  min_probability <- 0.5 / (max(length(result), sum(weights)) + 1)
  is_draw <- result == 0.5
  draw_rate <- if (is.null(weights)) mean(is_draw) else sum(weights[is_draw]) / sum(weights)
  probability <- min(max(draw_rate, 0.01, min_probability, na.rm = TRUE), 0.9, 1 - min_probability)
  start <- 2 * atanh(probability)
  # The weak prior must not raise the probability of draws that are rarer than the start.
  min_threshold <- if (isTRUE(draw_rate > 0)) min(start, 2 * atanh(draw_rate)) else start
  new_hyperparameter(
    "threshold", setting, start, c(min_threshold / 2, 3 * start),
    2 * atanh(c(min_probability, 1 - min_probability))
  )
}

#' @export
encode_observations.skillcast_outcome_ordinal <- function(outcome, data, call) {
  if (!outcome$spec$draws) {
    check_rows(
      data$result == 0.5, "{.fn outcome_win} does not model draws.", "draw",
      hint = "Fit a model that has {.code outcome = outcome_draw()}.", call = call
    )
  }
  list(result = data$result, group = encode_scale_groups(outcome, data, call))
}

encode_scale_groups <- function(outcome, data, call) {
  if (!is.null(outcome$input)) encode_inputs(list(outcome$input), data, NULL, call)[[1]]
}

#' @export
get_response.skillcast_outcome_ordinal <- function(outcome, observed) observed["result"]

#' @export
build_likelihoods.skillcast_outcome_ordinal <- function(outcome, parameters, observed) {
  list(list(
    kind = "ordinal", link = outcome$spec$link, parameters = parameters, result = observed$result,
    group = observed$group
  ))
}

#' @export
fix_outcome.skillcast_outcome_ordinal <- function(outcome, parameters) {
  spec <- outcome$spec
  if (spec$draws) spec$threshold <- parameters[1]
  if (!is.null(spec$scale_on)) spec$scale <- stats::setNames(parameters[-1], outcome$input$levels)
  spec
}

#' @export
get_log_odds.skillcast_outcome_ordinal <- function(outcome, parameters) {
  get_link_log_odds(outcome$spec$link)
}

#' The log-odds of winning that one unit of a link's argument gives, near an even match
#' @noRd
get_link_log_odds <- function(link) if (link == "probit") 4 * stats::dnorm(0) else 1

#' @export
forecast_pairs.skillcast_outcome_ordinal <- function(outcome, parameters, query) {
  forecast_results(outcome, parameters, query$read_differences(), query$data, query$call)
}

forecast_results <- function(outcome, parameters, skill_difference, data, call) {
  group <- encode_scale_groups(outcome, data, call)
  forecast_ordinal(outcome$spec$link, parameters, skill_difference, group)
}

#' @export
build_match_rule.skillcast_outcome_ordinal <- function(outcome, parameters, data, call) {
  group <- encode_scale_groups(outcome, data, call) %||% 0L
  new_result_rule(outcome$spec$link, parameters[1], parameters[group + 2L])
}

#' @export
format.skillcast_outcome_ordinal <- function(x, ...) {
  details <- c(
    if (x$draws) paste("threshold", format_setting(x$threshold)) else x$link,
    if (!is.null(x$scale_on)) paste("scale on", x$scale_on, format_setting(x[["scale"]]))
  )
  paste0(if (x$draws) "win, draw or loss" else "win or loss", " (", toString(details), ")")
}

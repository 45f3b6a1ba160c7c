#' Simple models of scores
#'
#' Each says how a score depends on the competitor and on the event.
#'
#' * `model_mean()`: a score is the competitor's average. Events make no difference.
#' * `model_additive()`: a score is a baseline, plus the competitor's effect, plus the event's. It
#'   is fitted by least squares, as `lm(score ~ competitor + event)` is.
#' * `model_multiplicative()`: the same on the log of the scores, which must be positive.
#'
#' Groups of events that share no competitor cannot be compared. Without a penalty, each group's
#' events are taken to be equally hard on average, and [fit()][fit.skillcast_model] says so.
#'
#' @section One season at a time:
#' These models ignore time: every row counts the same, however old. To rate one season, fit only
#' its rows, as in `scores[scores$season == 2022, ]`. On longer data,
#' [fit()][fit.skillcast_model] points out that the ratings are career averages. [backtest()]
#' keeps these models within each season.
#'
#' @param penalty A number, 0 or more, that multiplies the sum of the squared effects in the loss.
#'   It shrinks each effect as that many average scores would. [learned()] or `NULL` chooses it by
#'   cross-validation.
#' @param anchor A string. `"none"` shrinks every effect towards the average. `"first"` fixes the
#'   competitor and the event that are first in code-point order at zero, as dummy coding does. With
#'   a penalty, the ranking then depends on the names.
#' @param ... Must be empty.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @seealso [model_factors()] and [model_ensemble()].
#' @examples
#' season <- sim_skating[sim_skating$season == 2022 & sim_skating$code != "WR", ]
#' head(rank_competitors(fit(model_mean(), season)))
#' fit(model_additive(), season)
#' coef(fit(model_multiplicative(penalty = learned()), season))
#' @export
model_mean <- function(...) {
  check_no_dots(...)
  new_score_model("mean", list())
}

#' @rdname model_mean
#' @export
model_additive <- function(penalty = 0, ..., anchor = "none") {
  check_no_dots(...)
  new_ridge_model("additive", penalty, anchor)
}

#' @rdname model_mean
#' @export
model_multiplicative <- function(penalty = 0, ..., anchor = "none") {
  check_no_dots(...)
  new_ridge_model("multiplicative", penalty, anchor)
}

new_ridge_model <- function(kind, penalty, anchor, call = rlang::caller_env()) {
  check_setting_or_zero(penalty, call = call)
  check_choice(anchor, c("none", "first"), call = call)
  new_score_model(kind, list(penalty = penalty %||% learned(), anchor = anchor))
}

new_score_model <- function(kind, settings) {
  model <- c(list(kind = kind), settings)
  class(model) <- paste0("skillcast_model", c(paste0("_", kind), "_scores", ""))
  model
}

check_score_model <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  expected <- "a model of scores that ignores time, such as {.fn model_additive}"
  check_class(x, "skillcast_model_scores", expected, arg, call)
}

score_model_titles <- c(
  mean = "Mean-score", additive = "Additive", multiplicative = "Multiplicative", hybrid = "Hybrid",
  factors = "Multi-factor", ensemble = "Ensemble"
)

#' @export
format.skillcast_model_scores <- function(x, ...) {
  is_descent <- identical(x[["optimiser"]], "descent")
  fields <- c(
    Members = if (!is.null(x[["models"]])) toString(names(x$models)),
    Factors = if (!is.null(x[["factors"]])) {
      paste0(x$factors, if (x$biases) ", with biases", if (x$sequential) ", trained one by one")
    },
    Penalty = if (!is.null(x[["penalty"]])) {
      bias_text <- if (isTRUE(x[["biases"]])) paste("; on biases,", format_setting(x$bias_penalty))
      paste0(format_setting(x$penalty), bias_text)
    },
    Anchor = if (identical(x[["anchor"]], "first")) "the first competitor and event by name",
    Descent = if (is_descent) {
      paste0(
        "rate ", format_number(x$rate), ", ", toString(x$iterations), " iterations",
        if (x$early_stopping) " at most"
      )
    },
    Order = format_score_order(x)
  )
  paste0(format(sprintf("%s:", names(fields)), width = 10), fields)
}

format_score_order <- function(model) {
  if (!is.null(model[["weights"]])) {
    paste("by weights", toString(format_number(model$weights)))
  } else if (!is.null(model[["method"]])) {
    c(borda = "by Borda count", stack = "by learned weights")[[model$method]]
  } else if (!is.null(model[["rank_by"]])) {
    paste("by factor", model$rank_by)
  }
}

#' @export
print.skillcast_model_scores <- function(x, ...) {
  print_lines(x, c(
    paste(score_model_titles[[x$kind]], "model of scores"), format(x),
    "It ignores time: to rate one season, fit only that season's rows."
  ))
}

list_score_parameters <- function(model) {
  c(
    numeric(),
    penalty = model[["penalty"]], bias_penalty = if (isTRUE(model[["biases"]])) model$bias_penalty,
    weight = model[["weights"]]
  )
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

#' A fit as tidy tables
#'
#' Every model gives the same columns from `tidy()` and from `glance()`, so the tables of several
#' fits can be bound together. For a table of ratings, see [rank_competitors()].
#'
#' @param x A fit.
#' @param ... For `augment()`, options of [predict()][predict.skillcast_fit]. Otherwise it
#'   must be empty.
#' @param standard_errors `TRUE` or `FALSE`: whether to compute the standard errors of
#'   hyperparameters, as [vcov()][vcov.skillcast_fit_timed] does. That takes about as long as
#'   the search did. Those of shared effects are always given.
#' @param conf.int `TRUE` or `FALSE`: whether to add intervals. They are Wald intervals: on a log
#'   scale for a positive hyperparameter, and on Fisher's z scale for a correlation.
#' @param conf.level The probability between `conf.low` and `conf.high`.
#' @param newdata `NULL` for the training data, or rows to forecast. See
#'   [residuals()][fitted.skillcast_fit] for which results the forecast of a training row uses.
#' @returns A data frame.
#'
#'   `tidy()` has a row for each `term` of [coef()], with its `estimate` and `std.error`. That is 0
#'   for a fixed term, and `NA` for a model of scores that ignores time.
#'
#'   `glance()` has one row: the `model`; the number of results, `nobs`, and of `competitors`; the
#'   [logLik()] and its `df`; the `rmse` on training scores; the `solver`; and whether the fit
#'   `converged`. A value that does not apply to the model is `NA`.
#'
#'   `augment()` has the rows of the data, with the columns of [predict()] named with a leading dot.
#'   `.fitted` is the expected result, score or place, and `.resid`, where the actual one is known,
#'   is that minus `.fitted`.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32()), sim_tennis)
#' tidy(fitted, conf.int = TRUE)
#' rbind(glance(fitted), glance(fit(model_elo(), sim_tennis)))
#' head(augment(fitted)[c("first", "second", "result", ".fitted", ".resid")])
#' @export
tidy.skillcast_fit <- function(x, ..., standard_errors = TRUE,
                               conf.int = FALSE, conf.level = 0.95) { # nolint: object_name_linter.
  x <- upgrade_fit(x)
  check_no_dots(...)
  check_flag(standard_errors)
  check_flag(conf.int)
  check_probability(conf.level)
  values <- coef(x)
  table <- list(
    term = as.character(names(values)), estimate = unname(values),
    std.error = rep(NA_real_, length(values))
  )
  if (standard_errors && uses_time(x)) {
    table$std.error <- sqrt(unname(diag(vcov(x))))
  } else if (inherits(x, "skillcast_fit_gp")) {
    effect_errors <- shared_effects(x)$se
    effect_rows <- length(values) - length(effect_errors) + seq_along(effect_errors)
    table$std.error[effect_rows] <- effect_errors
  }
  if (conf.int) {
    half_width <- stats::qnorm((1 + conf.level) / 2) * table$std.error
    scale <- get_coefficient_scales(x, table$term)
    table$conf.low <- shift_on_scale(table$estimate, -half_width, scale)
    table$conf.high <- shift_on_scale(table$estimate, half_width, scale)
  }
  as_table(table)
}

#' @rdname tidy.skillcast_fit
#' @export
glance.skillcast_fit <- function(x, ...) {
  x <- upgrade_fit(x)
  check_no_dots(...)
  is_timed <- uses_time(x)
  log_lik <- if (is_timed) logLik(x) else structure(NA_real_, df = NA)
  rmse <- x$rmse
  if (is_timed && is_scores(x$data)) {
    rmse <- sqrt(mean((x$data$score - predict(x, x$data, plug_in = TRUE)$score)^2))
  }
  as_table(list(
    model = describe_fit(x)$title, nobs = nobs(x),
    competitors = length(x$index$competitors),
    logLik = as.double(log_lik), df = as.integer(attr(log_lik, "df")), rmse = rmse %||% NA_real_,
    solver = x$solver %||% NA_character_, converged = x$converged
  ))
}

#' @rdname tidy.skillcast_fit
#' @export
augment.skillcast_fit <- function(x, newdata = NULL, ...) {
  x <- upgrade_fit(x)
  data <- newdata %||% x$data
  forecast <- predict(x, data, ...)
  name_columns <- list_competitor_columns(forecast, c("first", "second", "competitor"))
  is_input <- names(forecast) %in% c("time", "event", name_columns)
  add_forecast_columns(data, as.list(forecast)[!is_input])
}

#' `data`, followed by the columns of `forecast`, named with leading dots
#' @noRd
add_forecast_columns <- function(data, forecast) {
  if (!is.null(forecast[["prob_first"]])) {
    forecast$fitted <- forecast$prob_first + forecast$prob_draw / 2
    actual <- data[["result"]]
  } else {
    has_score <- !is.null(forecast[["score"]])
    names(forecast)[names(forecast) == if (has_score) "score" else "mean_place"] <- "fitted"
    actual <- data[[if (has_score) "score" else "place"]]
  }
  if (is.numeric(actual)) forecast$resid <- actual - forecast$fitted
  columns <- as.list(data)[names(data)]
  columns[paste0(".", names(forecast))] <- forecast
  new_table(columns, nrow(data))
}

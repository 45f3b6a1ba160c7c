#' Forecast matches, scores or races
#'
#' A Gaussian process averages each probability over the posterior of the two skills and of the
#' shared effects. Its exact solver includes the covariance between the two competitors. Glicko and
#' Glicko-2 allow for uncertainty by Glickman's formula, with each sd inflated to the match's time.
#'
#' A Gaussian process fitted to scores takes rows with `competitor`, and optionally `event`. It
#' forecasts each `score`, with its `sd` and a 95% interval from `lower` to `upper`, at that event
#' if it is in the training data and otherwise at a new one. With `first` and `second` instead, it
#' gives the probability that each beats the other at one event.
#'
#' One fitted to races takes entries or pairs in the same way. [outcome_race()], [outcome_margin()]
#' and [outcome_goals()] list the columns that they add. A side's partners go in the columns that
#' [as_matches()] or [as_races()] gives them.
#'
#' A model of scores that ignores time gives only the `score`. Ensembles, and factor models with
#' `rank_by` or `weights`, order each new event's entrants among themselves; without `event`, all
#' the rows are one event.
#'
#' A competitor that the fit has not seen gets the prior, or for those models the mean of all that
#' it has seen, and is flagged. A message names them, and suggests similar known names.
#'
#' A row's forecast does not depend on the other rows, except that `.rest` counts earlier fixtures
#' and an entry in a race or an ensemble has opponents. At a `time` within the training data, Elo
#' and Glicko use only earlier results. A Gaussian process gives its fitted value there, from all
#' the results; use [backtest()] for what it would have forecast.
#'
#' @param object A fit.
#' @param newdata A data frame with `first`, `second`, the covariates that the model reads, and
#'   optionally `time`. Without `time`, forecasts are for the end of the training data.
#' @param plug_in `TRUE` or `FALSE`: whether to treat the ratings as certain, as Ingram (2019) does.
#'   `NULL` means only if the fit has no variances.
#' @param ... Must be empty.
#' @returns A data frame with one row for each row of `newdata`, in order: `time`, `first`,
#'   `second`, `prob_first`, `prob_draw`, `prob_second`, `unseen_first` and `unseen_second`; or for
#'   scores, the columns above and `unseen`. Each covariate for which the model's `fill` supplied a
#'   value follows, as it was used.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface"), effects = ~0), sim_tennis)
#' predict(fitted, data.frame(first = "Player 01", second = "Player 02", surface = "clay"))
#' @export
predict.skillcast_fit <- function(object, newdata, ..., plug_in = NULL) {
  call <- rlang::current_env()
  object <- upgrade_fit(object)
  check_no_dots(...)
  if (missing(newdata)) abort("{.arg newdata} must give the rows to forecast.", "argument")
  if (!is.null(plug_in)) check_flag(plug_in)
  if (!is.null(plug_in) && !uses_time(object)) check_no_dots(plug_in = plug_in)
  if (isFALSE(plug_in) && !has_variances(object)) {
    abort("The fit has no variances, so {.arg plug_in} cannot be `FALSE`.", "argument")
  }
  query <- read_newdata(object, newdata, call)
  forecast <- forecast_rows(object, query$data, query$time, plug_in, call)
  time <- query$data[["time"]]
  if (uses_time(object)) time <- time %||% decode_time(object$index$time_encoding, query$time)
  event <- if (is_entries(object, newdata)) query$data[["event"]]
  as_table(c(list(time = time), query$names, list(event = event), forecast, query$filled))
}

#' Validate `newdata`, and report its unseen competitors
#'
#' @returns The validated `data`, the columns of `names` in it, each row's `time`, and the
#'   covariates that are `filled`.
#' @noRd
read_newdata <- function(fit, newdata, call) {
  has_entries <- is_entries(fit, newdata)
  sides <- select_side_names(has_entries)
  if (is.data.frame(newdata)) newdata <- split_team_names(newdata, fit, sides, call)
  data <- if (has_entries) {
    check_entries(newdata, call, teams = !is_scores(fit$data))
  } else {
    check_fixtures(newdata, call, shared = get_data_kind(fit$data) == "races")
  }
  data <- link_competitor_ids(data, fit$data, sides, renames = FALSE)
  check_by_side(data, fit, call)
  check_partners_present(fit, newdata, sides, "newdata", call)
  time_encoding <- if (uses_time(fit)) fit$index$time_encoding else new_time_encoding(NULL)
  if (time_encoding$kind != "none") check_time_not_misnamed(data, call)
  has_time <- nrow(data) == 0 || any(c("time", "first_.rest") %in% names(data))
  check_rest_has_time(fit, has_time, "Give each row a {.field time}.", call)
  names <- as.list(data)[list_competitor_columns(data, sides)]
  if (length(names) > length(sides)) check_supports_teams(fit, call)
  competitors <- unlist(names, use.names = FALSE)
  is_unseen <- is.na(match_values(competitors, fit$index$competitors)) & !is.na(competitors)
  inform_unrated(fit, competitors[is_unseen])
  time <- encode_row_times(time_encoding, data, get_end_time(fit$index), call)
  list(data = data, names = names, time = time, filled = report_filled_columns(fit, data, time))
}

#' A covariate that was per side in training must be so in `data`: one shared column would cancel
#' @noRd
check_by_side <- function(data, fit, call) {
  available_columns <- c(list_paired_columns(data), history_columns)
  for (name in setdiff(describe_inputs(fit)$by_side, available_columns)) {
    hint <- "Give {.field {paste0(get_side_prefixes(2), name)}}."
    if (name %in% names(data)) {
      abort(c("{.field {name}} does not say which side it belongs to.", i = hint), "column", call)
    }
    if (nrow(data) > 0 && !name %in% names(fit$model$fill)) {
      abort(c("The model needs each side's {.field {name}}.", i = hint), "column", call)
    }
  }
}

check_supports_teams <- function(fit, call) {
  if (inherits(fit, "skillcast_fit_rater") || is_scores(fit$data)) abort_no_teams(call)
}

#' A competitor with an `initial` rating is not reported as unseen
#' @noRd
inform_unrated <- function(fit, unseen) {
  fallback <- if (uses_time(fit)) "the prior" else "the mean of all competitors"
  inform_unseen(setdiff(unseen, fit$model$initial$competitor), fit$index$competitors, fallback)
}

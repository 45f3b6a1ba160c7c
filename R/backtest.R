#' Compare models by walk-forward evaluation
#'
#' Each model learns its hyperparameters, and derives every default, from the data before `from`.
#' It then forecasts each later date from strictly earlier dates, so no forecast sees its own result
#' or any other of that day. Date-times are grouped by their calendar day. A Gaussian process uses
#' one solver throughout. The models, and batches of each one's dates, can run
#' [in parallel][skillcast_parallel].
#'
#' @section New levels of a category:
#' A level that first occurs after `from` changes no earlier forecast. In a kernel, or in an
#' outcome's `scale_on`, it is taken to be like the other levels until hyperparameters are learned
#' again. In `effects` it counts as the most frequent level until it has results of its own.
#'
#' @section Rows without a forecast:
#' A message says which rows between `from` and `to` were left out, and why. The attribute
#' `excluded` lists them, with the `model`, the `row` of `data` and the `reason`:
#'
#' * `"newcomer"`: someone in it has no earlier result that season. See `newcomers`.
#' * `"no_training_rows"`: the model has no earlier training row. See `within` and `start`.
#' * `"missing_value"`: an outside forecast is missing.
#'
#' @param models A model, or a named list of models. [model_odds()] and [model_probabilities()]
#'   bring in outside forecasts.
#' @param data Results with times, from [as_matches()], [as_scores()] or [as_races()].
#' @param from,to The first and last time to forecast, of the same kind as the data's. By default
#'   `to` is the end of the data.
#' @param evaluate `NULL`, or a logical vector with a value for each row of `data`: the rows to
#'   forecast. The others still train the models.
#' @param ... Must be empty.
#' @param start When training data begins: `NULL` for all of it, one time, or a list or vector of
#'   times that is named by model.
#' @param within `NULL`, `FALSE` or the name of a column; or a list or vector of these, named by
#'   model. The model is fitted separately for each value of that column, and learns from the rows
#'   before the first that it forecasts there. `FALSE` pools all the rows. So does `NULL`, except
#'   for a model of scores that ignores time, such as [model_additive()]. That keeps within each
#'   season, and raises an error if the data spans more than a year and has no column of seasons.
#' @param refit_every,relearn_every Positive lengths of time, in days for dates, counted from
#'   `from`: how often ratings are updated with new results, and how often hyperparameters are
#'   learned again. The defaults are before every date, and never.
#' @param newcomers `TRUE` or `FALSE`: whether to forecast rows in which someone has no result yet
#'   that season. Seasons are the values of a column `season`, or else `year`; without one, all the
#'   data is one season. `NULL` means `FALSE` for scores, and otherwise `TRUE`.
#' @param search How to learn hyperparameters, such as [search_gradient()].
#' @returns A data frame of every forecast, for [summary()][summary.skillcast_backtest]. It has the
#'   `model`, the `row` of `data`, that row's `time`, sides and `result`, and the columns that
#'   [predict()][predict.skillcast_fit] gives. For scores it has the actual `score`, and the
#'   `forecast`. Its attribute `fits` holds each model's fit to the data before `from`.
#' @examples
#' models <- list(gp = model_gp(), elo = model_elo(), glicko = model_glicko())
#' tested <- backtest(models, sim_tennis, from = "2022-10-01")
#' summary(tested)
#' summary(tested, by = "surface")
#' @export
backtest <- function(models, data, from, to = NULL, evaluate = NULL, ..., start = NULL,
                     within = NULL, refit_every = NULL, relearn_every = NULL, newcomers = NULL,
                     search = search_gradient()) {
  call <- rlang::current_env()
  check_no_dots(...)
  source_data <- check_results(data, call)
  data <- resolve_duplicates(source_data, call)
  source_rows <- attr(data, "source_rows") %||% seq_len(nrow(data))
  if (length(evaluate) == nrow(source_data)) evaluate <- evaluate[source_rows]
  models <- as_model_list(models, get_data_kind(data), call)
  for (model in models) check_model_levels(model, data, call)
  if (!is.null(refit_every)) check_positive(refit_every)
  if (!is.null(relearn_every)) check_positive(relearn_every)
  check_search(search)
  if (!is.null(newcomers)) check_flag(newcomers)
  plan <- new_backtest_plan(data, if (!missing(from)) from, to, evaluate, call)
  requested_rows <- plan$rows
  if (!(newcomers %||% !is_scores(data))) {
    plan$rows <- drop_newcomer_rows(plan, data, call)
  }
  plan$cutoff <- find_last_step(plan, refit_every)
  plan$learned <- find_last_step(plan, relearn_every %||% Inf)
  forecast_count <- length(plan$rows)

  starts <- expand_per_model(start, models)
  withins <- expand_per_model(within, models)
  is_outside <- vapply(models, inherits, NA, "skillcast_model_outside")
  model_results <- lapply(models[is_outside], function(model) {
    list(forecast = read_outside_forecast(model, data, plan$rows, call))
  })
  windows <- Map(function(model, start, within) {
    first_day <- if (is.null(start)) -Inf else read_day(plan$time_encoding, start, "start", call)
    is_usable <- plan$day >= first_day
    within <- within %||% choose_default_within(model, data, plan, is_usable, call)
    group <- compute_training_groups(data, within, call)
    plan_training_windows(model, data, plan, is_usable, group, call)
  }, models[!is_outside], starts[!is_outside], withins[!is_outside])
  if (!all(is_outside)) {
    model_results <- c(
      model_results, walk_training_windows(windows, data, forecast_count, search, call)
    )
  }
  model_results <- model_results[names(models)]

  rows <- rep(plan$rows, length(models))
  columns <- c("time", list_competitor_columns(data), list_result_columns(data))
  forecasts <- c(
    list(model = rep(names(models), each = forecast_count), row = source_rows[rows]),
    lapply(as.list(data)[columns], `[`, rows),
    data.table::rbindlist(lapply(model_results, `[[`, "forecast"), fill = TRUE)
  )
  newcomer_rows <- source_rows[setdiff(requested_rows, plan$rows)]
  excluded <- list_excluded_rows(forecasts, newcomer_rows, is_outside)
  inform_excluded_rows(excluded, length(models))
  structure(
    new_table(forecasts, length(rows), "skillcast_backtest"),
    data = source_data, excluded = excluded,
    fits = Filter(Negate(is.null), lapply(model_results, `[[`, "fit"))
  )
}

as_model_list <- function(models, kind, call) {
  if (inherits(models, "skillcast_model")) models <- list(model = models)
  has_only_models <- is.list(models) && all(vapply(models, inherits, NA, "skillcast_model"))
  if (!has_only_models || !rlang::is_named(models) || anyDuplicated(names(models))) {
    abort_argument(models, "a model, or a list of models with different names", "models", call)
  }
  other_kind <- c(if (kind != "matches") c("rater", "outside"), if (kind != "scores") "scores")
  other_kind <- paste0("skillcast_model_", other_kind)
  unsupported_names <- names(Filter(function(model) inherits(model, other_kind), models))
  if (length(unsupported_names) > 0) {
    abort("{.val {unsupported_names}} cannot forecast this kind of {.arg data}.", "argument", call)
  }
  models
}

#' An argument's value for each model, from one value for all or values that are named by model
#' @noRd
expand_per_model <- function(x, models, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!all(names(x) %in% names(models))) {
    abort("The names of {.arg {arg}} must be among {.val {names(models)}}.", "argument", call)
  }
  lapply(names(models), function(name) {
    if (is.null(names(x))) x else if (name %in% names(x)) x[[name]]
  })
}

#' The column of seasons for a model that ignores time, and otherwise `FALSE`
#'
#' @param is_usable Which rows of `data` the model may train on.
#' @noRd
choose_default_within <- function(model, data, backtest_plan, is_usable, call) {
  if (!inherits(model, "skillcast_model_scores")) {
    return(FALSE)
  }
  season_column <- find_season_column(data)
  if (!is.null(season_column)) {
    return(season_column)
  }
  used_rows <- which(is_usable & backtest_plan$day <= max(backtest_plan$day[backtest_plan$rows]))
  if (length(used_rows) > 0 && has_several_seasons(take_rows(data["time"], used_rows))) {
    abort(
      c(
        "{.arg data} spans more than a year, and a model that ignores time would pool its seasons.",
        i = "Name the column of seasons in {.arg within}, or pool them with {.code within = FALSE}."
      ),
      "seasons", call
    )
  }
  FALSE
}

compute_training_groups <- function(data, within, call) {
  # In `c(a = "season", b = FALSE)`, R turns `FALSE` into text.
  if (!isFALSE(within) && !identical(within, "FALSE")) {
    check_string(within, call = call)
    check_columns(data, within, "data", call)
    index_distinct(data[[within]])
  }
}

#' @export
`[.skillcast_backtest` <- function(x, ...) {
  selection <- NextMethod()
  if (!is.data.frame(selection)) {
    return(selection)
  }
  structure(
    selection, data = attr(x, "data"), excluded = attr(x, "excluded"), fits = attr(x, "fits")
  )
}

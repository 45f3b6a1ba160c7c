#' Score the forecasts of a backtest
#'
#' Models are scored on the same rows: those that all of them forecast. Since the models face the
#' same matches, the difference between two is far more precise than either's score. Judge it by its
#' paired standard error.
#'
#' A message says which rows were left out and why. If a model gave a probability of 0 to an actual
#' result, its log loss is infinite and has no standard error; a message names the model and rows.
#'
#' @param object A result of [backtest()], or some of its rows.
#' @param by `NULL`, or the name of a column of the data, to score each of its values separately.
#' @param baseline The name of the model from which differences are taken. By default, the first.
#' @param ... Must be empty.
#' @returns A data frame with a row for each `model`, within each value of `by`. It has the number
#'   of matches, `n`, and the [metrics][metric_log_loss] `log_loss`, `accuracy`, `brier` and
#'   `calibration`. For each of the first three it has the model's score minus the baseline's, as
#'   `log_loss_diff`, and the standard error of that, as `log_loss_diff_se`.
#'
#'   For scores it has `tau`, which is [kendall_tau()] within each event, averaged over the events;
#'   and `rmse`. Their standard errors count each event as one observation, and each difference has
#'   a 95% interval, as from `tau_diff_lower` to `tau_diff_upper`.
#'
#'   For races, `log_loss`, `accuracy` and `brier` are over the `pairs` of finishers who did not
#'   tie, and `winner_log_loss` is over the races. Standard errors count each race as one
#'   observation.
#' @examples
#' models <- list(elo = model_elo(), glicko = model_glicko())
#' summary(backtest(models, sim_tennis, from = "2022-01-01"), by = "surface")
#' @export
summary.skillcast_backtest <- function(object, by = NULL, baseline = NULL, ...) {
  call <- rlang::current_env()
  check_no_dots(...)
  compare_models <- switch(get_backtest_kind(object),
    matches = compare_matches,
    scores = compare_scores,
    races = compare_races
  )
  forecasts <- pair_forecasts(object, call)
  models <- names(forecasts)
  baseline <- baseline %||% models[1]
  check_choice(baseline, models)
  rows <- forecasts[[1]]$row
  if (is.null(by)) {
    return(compare_models(forecasts, baseline))
  }

  check_string(by)
  is_result_column <- by %in% names(object) && by != "model"
  if (!is_result_column) check_columns(attr(object, "data"), by, "data")
  group <- if (is_result_column) forecasts[[baseline]][[by]] else attr(object, "data")[[by]][rows]
  values <- sort(unique(group), na.last = TRUE, method = "radix")
  tables <- lapply(split(seq_along(rows), match(group, values)), function(group_rows) {
    compare_models(lapply(forecasts, take_rows, group_rows), baseline)
  })
  by_column <- rlang::set_names(list(rep(values, each = length(models))), by)
  as_table(c(by_column, bind_columns(unname(tables))))
}

#' A mean difference and its standard error, as the columns `<name>_diff` and `<name>_diff_se`
#'
#' @param group Differences within a group are correlated, so each group counts as one observation.
#' @param interval Whether to add `<name>_diff_lower` and `<name>_diff_upper`.
#' @noRd
compute_paired_difference <- function(name, differences, group = seq_along(differences),
                                      interval = FALSE) {
  totals <- as.vector(rowsum(differences - mean(differences), group))
  standard_error <- stats::sd(totals) * sqrt(length(totals)) / length(differences)
  columns <- list(
    diff = mean(differences), diff_se = if (is.nan(standard_error)) NA_real_ else standard_error
  )
  if (interval) {
    half_width <- standard_error * stats::qt(0.975, max(length(totals) - 1, 1))
    columns[c("diff_lower", "diff_upper")] <- mean(differences) + c(-half_width, half_width)
  }
  rlang::set_names(columns, paste0(name, "_", names(columns)))
}

compare_races <- function(forecasts, baseline) {
  place <- forecasts[[1]]$place
  is_winner <- is_race_winner(forecasts[[1]])
  pairs <- build_race_pairs(forecasts)
  table <- compare_matches(pairs, baseline, pairs[[1]]$event)
  winner_losses <- vapply(forecasts, function(x) -mean(log(x$prob_win[is_winner])), 0)
  as_table(c(
    list(model = table$model, n = rep(length(place), nrow(table)), pairs = table$n),
    table[-(1:2)], list(winner_log_loss = unname(winner_losses))
  ))
}

compare_matches <- function(forecasts, baseline, group = seq_along(result)) {
  probabilities <- lapply(forecasts, bind_probabilities)
  result <- forecasts[[1]]$result
  losses <- lapply(probabilities, compute_match_losses, result)
  rows <- Map(function(model, model_losses, probabilities) {
    # Two infinite losses do not differ.
    differences <- Map(function(x, y) ifelse(x == y, 0, x - y), model_losses, losses[[baseline]])
    paired <- Map(compute_paired_difference, names(model_losses), differences, list(group))
    c(
      list(model = model, n = length(result)), lapply(model_losses, mean),
      list(calibration = compute_calibration_error(probabilities, result)),
      do.call(c, unname(paired))
    )
  }, names(forecasts), losses, probabilities)
  as_table(bind_columns(unname(rows)))
}

compare_scores <- function(forecasts, baseline) {
  actual <- forecasts[[1]]$score
  events <- unname(split(seq_along(actual), forecasts[[1]]$event))
  untied_events <- Filter(function(rows) length(unique(actual[rows])) > 1, events)
  losses <- lapply(forecasts, function(x) {
    taus <- vapply(untied_events, function(rows) kendall_tau(x$forecast[rows], actual[rows]), 0)
    squares <- (x$forecast - actual)^2
    # A forecast that ties all entrants has no concordant or discordant pair.
    list(taus = replace(taus, is.na(taus), 0), squares = squares, rmse = sqrt(mean(squares)))
  })
  baseline_losses <- losses[[baseline]]
  rows <- Map(function(model, model_losses) {
    # The difference in RMSE is the mean of these.
    differences <- (model_losses$squares - baseline_losses$squares) /
      max(model_losses$rmse + baseline_losses$rmse, .Machine$double.xmin)
    c(
      list(
        model = model, n = length(actual), tau = mean(model_losses$taus), rmse = model_losses$rmse
      ),
      compute_paired_difference("tau", model_losses$taus - baseline_losses$taus, interval = TRUE),
      compute_paired_difference("rmse", differences, forecasts[[1]]$event, interval = TRUE)
    )
  }, names(forecasts), losses)
  as_table(bind_columns(unname(rows)))
}

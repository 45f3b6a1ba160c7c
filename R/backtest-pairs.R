# A backtest's forecasts, aligned so that models can be compared row by row.

get_backtest_kind <- function(x) {
  if ("prob_win" %in% names(x)) "races" else if ("forecast" %in% names(x)) "scores" else "matches"
}

# The first of each is missing where a model gave no forecast.
required_forecast_columns <- list(
  matches = c("prob_first", "prob_draw", "prob_second", "result"),
  scores = c("forecast", "score", "event"), races = c("prob_win", "skill", "sd", "place", "event")
)

#' A table for each model, of the same rows in the same order
#' @noRd
pair_forecasts <- function(object, call) {
  required_columns <- required_forecast_columns[[get_backtest_kind(object)]]
  check_columns(object, c("model", "row", required_columns), call = call)
  models <- unique(object$model)
  rows <- find_shared_rows(object, !is.na(object[[required_columns[1]]]), models, call)
  forecasts <- lapply(rlang::set_names(models), function(model) {
    model_rows <- which(object$model == model)
    take_rows(object, model_rows[match(rows, object$row[model_rows])])
  })
  check_same_rows(object, forecasts, call)
  inform_infinite_losses(forecasts, get_backtest_kind(object))
  forecasts
}

#' The rows of the data that every model forecast
#' @noRd
find_shared_rows <- function(object, has_forecast, models, call) {
  rows <- which(tabulate(object$row[has_forecast]) == max(length(models), 1))
  if (length(rows) == 0) abort("No row has a forecast from every model.", "empty", call)
  dropped_rows <- setdiff(object$row, rows)
  if (length(dropped_rows) > 0) {
    excluded <- attr(object, "excluded")
    inform_reasons(
      paste(
        "Left out", format_count(length(dropped_rows), "row"), "that some model did not forecast."
      ),
      excluded[excluded$row %in% dropped_rows & excluded$model %in% models, ], length(models)
    )
  }
  rows
}

#' Backtests of different tables can be bound together, but then equal `row` values are different
#' rows
#' @noRd
check_same_rows <- function(object, forecasts, call) {
  key_columns <- intersect(c("time", "first", "second", "competitor"), names(object))
  rows <- lapply(forecasts, function(x) as.list(x)[key_columns])
  if (any(data.table::rowidv(object[c("model", "row")]) > 1) || length(unique(rows)) > 1) {
    abort(
      c(
        "These forecasts do not pair up: a row is repeated, or differs between the models.",
        i = "Give all the models to one call of {.fn backtest}."
      ),
      "argument", call
    )
  }
}

#' Each model's forecasts of races, as matches between each two finishers who did not tie
#' @noRd
build_race_pairs <- function(forecasts) {
  place <- forecasts[[1]]$place
  pairs <- do.call(rbind, lapply(split(seq_along(place), forecasts[[1]]$event), function(rows) {
    matrix(rows[which(outer(place[rows], place[rows], "<"), arr.ind = TRUE)], ncol = 2)
  }))
  lapply(forecasts, function(x) {
    skill_difference <- list(
      mean = x$skill[pairs[, 1]] - x$skill[pairs[, 2]],
      variance = x$sd[pairs[, 1]]^2 + x$sd[pairs[, 2]]^2
    )
    race <- list(time = x[["time"]][pairs[, 1]], event = x$event[pairs[, 1]])
    probabilities <- forecast_ordinal("logit", c(0, 1), skill_difference)
    as_table(c(probabilities, list(result = rep(1, nrow(pairs))), race))
  })
}

is_race_winner <- function(forecast) {
  place <- forecast$place
  !is.na(place) & place == stats::ave(replace(place, is.na(place), Inf), forecast$event, FUN = min)
}

#' Each forecast's losses, the main one first. Races must be in pairs.
#' @noRd
compute_row_losses <- function(x, kind) {
  if (kind == "scores") {
    return(list(squared_error = (x$forecast - x$score)^2))
  }
  compute_match_losses(bind_probabilities(x), x$result)
}

# Why a backtest has no forecast for a row, or an infinite loss.

exclusion_reasons <- c(
  newcomer = "someone has no earlier result that season (see {.arg newcomers})",
  no_training_rows = "no earlier row in the group or season (see {.arg within} and {.arg start})",
  missing_value = "the odds or probabilities are missing"
)

#' The `model`, `row` and `reason` of each requested forecast that a backtest lacks
#'
#' @param is_outside Whether each model is an outside forecast, named by model.
#' @noRd
list_excluded_rows <- function(forecasts, newcomer_rows, is_outside) {
  missing_indexes <- which(
    is.na(forecasts[[required_forecast_columns[[get_backtest_kind(forecasts)]][1]]])
  )
  model <- forecasts$model[missing_indexes]
  as_table(list(
    model = c(rep(names(is_outside), each = length(newcomer_rows)), model),
    row = c(rep(newcomer_rows, length(is_outside)), forecasts$row[missing_indexes]),
    reason = c(
      rep("newcomer", length(newcomer_rows) * length(is_outside)),
      c("no_training_rows", "missing_value")[is_outside[model] + 1]
    )
  ))
}

inform_excluded_rows <- function(excluded, model_count) {
  if (nrow(excluded) > 0) {
    row_count <- format_count(length(unique(excluded$row)), "row")
    headline <- paste0("Left out ", row_count, ". The attribute {.field excluded} lists each.")
    inform_reasons(headline, excluded, model_count)
  }
}

#' @param headline A cli template.
#' @param excluded Rows from `list_excluded_rows()`, or `NULL`.
#' @noRd
inform_reasons <- function(headline, excluded, model_count) {
  groups <- if (!is.null(excluded)) split(excluded, excluded$reason)
  bullets <- vapply(names(groups), function(reason) {
    rows <- sort(unique(groups[[reason]]$row))
    models <- paste0(" for {.val {unique(groups$", reason, "$model)}}")
    affects_all_models <- nrow(groups[[reason]]) >= model_count * length(rows)
    paste0(
      format_count(length(rows), "row"), if (!affects_all_models) models, ": ",
      exclusion_reasons[[reason]], ". ", format_row_list(rows)
    )
  }, "")
  inform(c(headline, rlang::set_names(bullets, rep("*", length(bullets)))), "incomplete")
}

#' Report each model that gave a probability of 0 to an actual result, with the rows
#'
#' @param forecasts From `pair_forecasts()`.
#' @noRd
inform_infinite_losses <- function(forecasts, kind) {
  if (kind == "scores") {
    return(invisible())
  }
  for (model in names(forecasts)) {
    forecast <- forecasts[[model]]
    is_infinite <- if (kind == "races") {
      is_race_winner(forecast) & forecast$prob_win == 0
    } else {
      is.infinite(compute_row_losses(forecast, kind)$log_loss)
    }
    if (any(is_infinite)) inform_infinite_loss(model, take_rows(forecast, which(is_infinite)))
  }
}

inform_infinite_loss <- function(model, forecast) {
  draw_count <- sum(forecast[["result"]] == 0.5)
  inform(
    c(
      "The log loss of {.val {model}} is infinite: it gave a probability of 0 to the actual result
       of {nrow(forecast)} row{?s}.",
      x = format_row_list(forecast$row),
      i = if (draw_count > 0) {
        "{draw_count} of them {?is a draw/are draws}. An outside forecast needs a {.arg draw}
         column, and {.fn outcome_margin} a {.arg draw_width} or a draw in its training data."
      },
      i = if (draw_count < nrow(forecast)) {
        "Check those rows for errors, or compare the models by {.field brier}, which is finite."
      }
    ),
    "infinite_loss"
  )
}

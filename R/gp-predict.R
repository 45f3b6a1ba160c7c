#' @export
forecast_rows.skillcast_fit_gp <- function(fit, data, time, plug_in, call) {
  is_single <- is_entries(fit, data)
  if (length(time) == 0) {
    example <- take_rows(fit$data, 1L)
    if (is_entries(fit, example) && !is_single) {
      example <- c(example[names(example) != "competitor"], first = "a", second = "b")
    }
    return(lapply(forecast_rows(fit, as_table(example), 0, TRUE, call), `[`, 0))
  }
  query <- new_query(fit, data, time, !(plug_in %||% !has_variances(fit)), call)
  forecast <- if (is_single) forecast_entries else forecast_pairs
  columns <- forecast(fit$state$prepared_model$outcome, fit$state$core_parameters$parameters, query)
  if (!is.null(query$rows$order)) columns <- lapply(columns, `[`, order(query$rows$order))
  c(columns, flag_unseen(fit$index, data, is_single))
}

#' The `query` of `forecast_pairs()`
#' @noRd
new_query <- function(fit, data, time, variances, call) {
  query <- encode_query_rows(fit, data, time, call)
  c(query, list(
    call = call,
    read_differences = function() read_skill_differences(fit, query$rows, variances, call),
    read_layout = function(layout, rows = query$rows) {
      read_layout(fit, rows, layout, variances, call)
    }
  ))
}

#' Encode rows to forecast. Newcomers, and new events, take the indexes after those of the fit.
#'
#' @returns The `rows`, and the `data` with its covariates completed.
#' @noRd
encode_query_rows <- function(fit, data, time, call) {
  index <- fit$index
  is_single <- is_entries(fit, data)
  event <- data[["event"]] %||% rep(NA_character_, length(time))
  is_race <- is_single && fit$state$prepared_model$kind == "races"
  if (is_race) event <- data.table::frankv(list(event, time), ties.method = "dense", na.last = TRUE)
  row_order <- if (is_race) order(event)
  participants <- new_participant_table(data, select_side_names(is_single), row_order)
  participants$competitor_index <- index_competitors(index, participants$names)
  is_newcomer <- participants$competitor_index > length(index$competitors)
  newcomers <- list_distinct(participants$names[is_newcomer])
  query_index <- list(competitors = c(index$competitors, newcomers), activity = index$activity)
  if (is_race) {
    participants$event <- sort(event)
  } else if (is_single) {
    participants$event <- match(event, index$events, length(index$events) + 1L)
  }
  data <- add_fixture_rest(fit, data, time, call)
  data <- complete_covariates(fit$state$prepared_model, data, time, index, max(participants$side))
  rows <- encode_rows(fit$state$prepared_model, data, time, participants, query_index, call)
  # A backtest must forecast the first row in which an effect varies.
  if (!isTRUE(fit$state$is_walking)) {
    with_source_rows(
      participants$order %||% seq_along(time),
      check_effects_are_estimable(fit$state$prepared_model$effects$linear, rows$effects, call)
    )
  }
  list(rows = rows, data = data)
}

read_skill_differences <- function(fit, rows, variances, call) {
  components <- if (variances) describe_components(fit, rows$competitor_index)
  read_layout(fit, rows, build_difference_layout, variances, call, components)
}

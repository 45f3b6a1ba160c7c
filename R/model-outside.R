#' External forecasts, for comparison in a backtest
#'
#' These read a forecast from the data's own columns, so that [backtest()] can compare models with
#' bookmakers or with someone else's system. They cannot be fitted. A row with a missing value has
#' no forecast. Odds of 0 count as missing, as do probabilities that are all 0.
#'
#' `model_odds()` removes the bookmaker's margin by scaling the inverse odds to add up to 1.
#'
#' Files list home, draw and away, but the arguments are `first`, `second` and `draw`. Giving the
#' draw's column as `second` is an error, detected from the columns' names or from their values and
#' the results. If values in the right order raise it, name the argument `draw`.
#'
#' @param first,second,draw Strings: the columns of each result's probability, or of its decimal
#'   odds. Without `draw`, a draw has probability 0. Without `second`, `model_probabilities()` gives
#'   it the remainder. If the data came from `winner` and `loser`, `first` is the winner.
#' @param ... Must be empty.
#' @returns A model, for [backtest()].
#' @examples
#' tour <- sim_tennis
#' tour$oracle <- plogis(tour$first_skill - tour$second_skill)
#' models <- list(elo = model_elo(), oracle = model_probabilities("oracle"))
#' summary(backtest(models, tour, from = "2022-01-01"))
#' @export
model_probabilities <- function(first, second = NULL, draw = NULL, ...) {
  check_no_dots(...)
  draw_is_named <- is_draw_named(sys.call(), parent.frame())
  new_outside(FALSE, if (!missing(first)) first, second, draw, draw_is_named)
}

#' @rdname model_probabilities
#' @export
model_odds <- function(first, second, draw = NULL, ...) {
  check_no_dots(...)
  draw_is_named <- is_draw_named(sys.call(), parent.frame())
  new_outside(TRUE, if (!missing(first)) first, if (!missing(second)) second, draw, draw_is_named)
}

new_outside <- function(is_odds, first, second, draw, draw_is_named, call = rlang::caller_env()) {
  check_string(first, call = call)
  if (is_odds || !is.null(second)) check_string(second, call = call)
  if (!is.null(draw)) check_string(draw, call = call)
  columns <- c(first = unname(first), draw = unname(draw), second = unname(second))
  check_draw_column_name(columns, call)
  class <- c("skillcast_model_outside", "skillcast_model")
  structure(list(odds = is_odds, columns = columns, draw_is_named = draw_is_named), class = class)
}

#' @export
print.skillcast_model_outside <- function(x, ...) {
  print_lines(x, paste(if (x$odds) "Odds" else "Probabilities", "from", toString(x$columns)))
}

#' @export
fit.skillcast_model_outside <- function(object, ...) {
  abort("An outside forecast has nothing to fit. Pass it to {.fn backtest}.", "argument")
}

read_outside_forecast <- function(model, data, rows, call) {
  check_columns(data, model$columns, "data", call)
  is_requested <- seq_len(nrow(data)) %in% rows
  columns <- lapply(model$columns, function(column) {
    values <- as_numbers(data[[column]], column, "forecast", call)
    if (model$odds) values[values %in% 0] <- NA
    is_invalid <- if (model$odds) values < 1 else values < 0 | values > 1
    expected <- if (model$odds) "decimal odds, from 1 up." else "probabilities."
    problem <- paste("{.field {column}} must contain", expected)
    check_rows(is_requested & is_invalid %in% TRUE, problem, "forecast", call = call)
    if (model$odds) 1 / values else values
  })
  draw <- columns[["draw"]] %||% 0
  second <- columns[["second"]] %||% pmax(1 - columns$first - draw, 0)
  probabilities <- cbind(columns$first, draw, second)
  total <- rowSums(probabilities)
  total[total %in% 0] <- NA
  check_rows(
    is_requested & !model$odds & (abs(total - 1) > 0.02) %in% TRUE,
    "The probabilities in {.field {model$columns}} must add up to 1.", "forecast",
    call = call
  )
  probabilities <- unname(probabilities / total)
  if (length(model$columns) == 3) check_draw_column_values(model, probabilities, data$result, call)
  is_unseen <- rep(NA, length(rows))
  c(
    as_probability_columns(probabilities[rows, , drop = FALSE]),
    list(unseen_first = is_unseen, unseen_second = is_unseen)
  )
}

#' Score forecasts of matches
#'
#' None of these depends on which side is listed first.
#'
#' * `metric_log_loss()` is the mean of minus the log of the probability of the actual result.
#' * `metric_accuracy()` is the proportion of matches whose most probable result happened. Results
#'   that tie for most probable count equally, so a forecast of 0.5 scores 0.5.
#' * `metric_brier()` is half the squared error, summed over the three results. Without draws that
#'   is the usual mean of `(forecast - result)^2`.
#' * `calibration_table()` sorts the probabilities of every possible result into equal bins, and
#'   says how often those results happened. `metric_calibration()` is the mean absolute difference
#'   between the two, weighted by the size of the bins. Sampling noise alone keeps it above 0.
#'
#' @param forecast The first side's probabilities of winning, as a numeric vector; or a data frame
#'   with `prob_first`, `prob_draw` and `prob_second`, as from [predict()][predict.skillcast_fit].
#' @param result A numeric vector: 1 where the first side won, 0.5 for a draw and 0 for a loss.
#'   `TRUE` and `FALSE` stand for 1 and 0.
#' @param bins A whole number of bins, up to 10,000.
#' @returns One number. Lower is better, except for accuracy. `calibration_table()` gives a data
#'   frame with each occupied bin's mean `forecast`, the `observed` rate and their number, `n`.
#' @examples
#' metric_log_loss(c(0.8, 0.5, 0.3), c(1, 1, 0))
#' metric_accuracy(c(0.8, 0.5, 0.3), c(1, 1, 0))
#' calibration_table(plogis(sim_tennis$first_skill - sim_tennis$second_skill), sim_tennis$result)
#' @export
metric_log_loss <- function(forecast, result) {
  mean(compute_match_losses(as_probabilities(forecast, result), result)$log_loss)
}

#' @rdname metric_log_loss
#' @export
metric_accuracy <- function(forecast, result) {
  mean(compute_match_losses(as_probabilities(forecast, result), result)$accuracy)
}

#' @rdname metric_log_loss
#' @export
metric_brier <- function(forecast, result) {
  mean(compute_match_losses(as_probabilities(forecast, result), result)$brier)
}

#' @rdname metric_log_loss
#' @export
metric_calibration <- function(forecast, result, bins = 10) {
  check_bins(bins)
  compute_calibration_error(as_probabilities(forecast, result), result, bins)
}

#' @rdname metric_log_loss
#' @export
calibration_table <- function(forecast, result, bins = 10) {
  check_bins(bins)
  tabulate_calibration(as_probabilities(forecast, result), result, bins)
}

check_bins <- function(bins, call = rlang::caller_env()) {
  check_count(bins, call = call)
  check_size(bins, 10000, "bins", "Lower {.arg bins}.", call)
}

probability_columns <- c("prob_first", "prob_draw", "prob_second")

bind_probabilities <- function(forecast) do.call(cbind, as.list(forecast)[probability_columns])

#' A (rows, 3) matrix of the probabilities of a win, a draw and a loss, checked against their
#' results
#' @noRd
as_probabilities <- function(forecast, result, call = rlang::caller_env()) {
  if (is.data.frame(forecast)) {
    check_columns(forecast, probability_columns, call = call)
    probabilities <- bind_probabilities(forecast)
  } else {
    if (!is.numeric(forecast) || !is.null(dim(forecast))) {
      abort_argument(forecast, "a numeric vector or a data frame", "forecast", call)
    }
    probabilities <- cbind(forecast, 0 * forecast, 1 - forecast)
  }
  if (is.logical(result)) result <- as.double(result)
  if (!is.numeric(result) || length(result) != nrow(probabilities) || length(result) == 0) {
    abort_argument(result, "a number for each of one or more forecasts", "result", call)
  }
  if (!is.numeric(probabilities)) abort("{.arg forecast} must be numeric.", "forecast", call)
  is_valid <- rowSums(probabilities < 0) == 0 & abs(rowSums(probabilities) - 1) < 1e-6
  check_rows(
    !is_valid %in% TRUE, "{.arg forecast} must contain probabilities.", "forecast",
    call = call
  )
  check_rows(!result %in% c(1, 0.5, 0), "{.arg result} must be 1, 0.5 or 0.", "result", call = call)
  probabilities
}

encode_results <- function(result) outer(result, c(1, 0.5, 0), "==")

compute_match_losses <- function(probabilities, result) {
  observed <- encode_results(result)
  max_probability <- pmax(probabilities[, 1], probabilities[, 2], probabilities[, 3])
  is_most_probable <- probabilities > max_probability - 1e-12
  list(
    log_loss = -log(rowSums(probabilities * observed)),
    accuracy = rowSums(is_most_probable & observed) / rowSums(is_most_probable),
    brier = rowSums((probabilities - observed)^2) / 2
  )
}

tabulate_calibration <- function(probabilities, result, bins) {
  is_possible <- c(TRUE, any(probabilities[, 2] > 0 | result == 0.5), TRUE)
  probability <- as.vector(probabilities[, is_possible])
  observed <- as.vector(encode_results(result)[, is_possible])
  # Rounding puts p and 1 - (1 - p) in one bin, so that sides can be swapped.
  bin <- pmin(floor(round(probability * bins, 9)), bins - 1)
  totals <- unname(rowsum(cbind(probability, observed, 1), bin))
  n <- totals[, 3]
  as_table(list(forecast = totals[, 1] / n, observed = totals[, 2] / n, n = as.integer(n)))
}

compute_calibration_error <- function(probabilities, result, bins = 10) {
  table <- tabulate_calibration(probabilities, result, bins)
  stats::weighted.mean(abs(table$forecast - table$observed), table$n)
}

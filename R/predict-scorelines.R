# Forecasts that need a fit with `outcome_goals()`.

as_goals_fit <- function(fit, call = rlang::caller_env()) {
  fit <- as_gp_fit(fit, call)
  if (!inherits(fit$model$outcome, "skillcast_outcome_goals")) {
    abort("{.arg fit} must have {.fn outcome_goals}.", "argument", call)
  }
  fit
}

#' @rdname outcome_goals
#' @export
predict_scorelines <- function(fit, newdata, max_goals = NULL, ...) {
  call <- rlang::current_env()
  check_no_dots(...)
  fit <- as_goals_fit(fit)
  if (!is.null(max_goals)) {
    check_count(max_goals, min = 0)
    check_size(max_goals, max_goal_count, "goals", "Lower {.arg max_goals}.", call)
  }
  fixtures <- read_newdata(fit, newdata, call)
  row_count <- nrow(fixtures$data)
  if (row_count == 0) abort("{.arg newdata} has no rows.", "empty")
  query <- new_query(fit, fixtures$data, fixtures$time, has_variances(fit), call)
  moments <- compute_goal_moments(fit$state$core_parameters$parameters, query)
  full_sizes <- compute_goal_bound(moments) + 1L
  sizes <- if (is.null(max_goals)) full_sizes else rep(as.integer(max_goals) + 1L, row_count)
  check_size(sum(sizes^2), 1e8, "scorelines", "Give a lower {.arg max_goals}.", call)
  draw_odds <- fit$model$outcome$draw_odds
  probabilities <- lapply(seq_len(row_count), function(index) {
    compute_scorelines(moments[index, , drop = FALSE], draw_odds, full_sizes[index], sizes[index])
  })
  row <- rep(seq_len(row_count), sizes^2)
  cell_index <- sequence(sizes^2) - 1L
  as_table(list(
    row = row, first = fixtures$data$first[row], second = fixtures$data$second[row],
    first_score = cell_index %% sizes[row], second_score = cell_index %/% sizes[row],
    prob = unlist(probabilities)
  ))
}

#' For each fixture, a number of goals that either side exceeds with a probability of about 1e-10
#'
#' For a log mean `z` sds above its expectation, the Poisson tail probability is 1e-10 / pnorm(-z).
#' @param moments From `compute_goal_moments()`.
#' @noRd
compute_goal_bound <- function(moments) {
  bounds <- lapply(0:6, function(z) {
    # The core caps the mean at 600 too.
    means <- pmin(exp(moments[, 1:2, drop = FALSE] + z * sqrt(moments[, 3:4, drop = FALSE])), 600)
    stats::qpois(1e-10 / stats::pnorm(-z), pmax(means[, 1], means[, 2]), lower.tail = FALSE)
  })
  as.integer(do.call(pmax, bounds))
}

#' One fixture's (size, size) probabilities, whose last row and column include all higher scores
#'
#' @param full_size A size beyond which the probability is negligible.
#' @noRd
compute_scorelines <- function(moments, draw_odds, full_size, size) {
  full_size <- max(full_size, size)
  probabilities <- matrix(forecast_goals(moments, draw_odds, full_size)$scorelines, full_size)
  if (size < full_size) {
    group <- pmin(seq_len(full_size), size)
    probabilities <- t(rowsum(t(rowsum(probabilities, group)), group))
  }
  as.vector(probabilities) / sum(probabilities)
}

# Draws of each kind of result. A `draw_*_columns()` function returns a list with a column for each
# run.

#' A function of a run count, which draws the results of checked rows
#' @noRd
prepare_result_draws <- function(fit, data, time, call) {
  if (length(time) == 0) {
    return(function(run_count) rep(list(numeric()), run_count))
  }
  data <- add_fixture_rest(fit, data, time, call)
  prepare <- if (is_entries(fit, data)) prepare_entry_draws else prepare_pair_draws
  draws <- prepare(fit, data, time, call)
  # Batches bound the memory of the intermediate matrices.
  batch_size <- ceiling(1e6 / max(length(draws$sampler$weight), length(draws$sampler$mean)))
  function(run_count) {
    batches <- lapply(split_count(run_count, batch_size), draws$draw, sampler = draws$sampler)
    unlist(batches, recursive = FALSE)
  }
}

#' @returns A `sampler`, and a function `draw(sampler, run_count)` that returns columns.
#' @noRd
prepare_pair_draws <- function(fit, data, time, call) {
  match_model <- prepare_match_simulation(fit, data, time, 1:2, call)
  rule <- match_model$rule
  ratio <- compute_sd_ratios(fit, time, function(time) {
    new_query(fit, data, time, TRUE, call)$read_differences()$variance
  })
  predictors_per_row <- length(match_model$sampler$mean) / length(time)
  draw <- if (rule$kind == "goals") draw_goal_columns else draw_result_columns
  list(
    sampler = scale_sampler(match_model$sampler, rep(ratio, each = predictors_per_row)),
    draw = function(sampler, run_count) draw(sampler, rule, run_count)
  )
}

prepare_entry_draws <- function(fit, data, time, call) {
  prepare <- if (is_scores(fit$data)) prepare_score_draws else prepare_race_draws
  data$event <- data[["event"]] %||% rep(NA_character_, length(time))
  prepare(fit, data, time, call)
}

prepare_score_draws <- function(fit, data, time, call) {
  # A forecast gives all new events one index, but here each needs an effect of its own.
  event <- match(data$event, fit$index$events)
  new_event <- compute_group_ids(list(data$event, ifelse(is.na(data$event), time, 0)))
  event[is.na(event)] <- length(fit$index$events) + new_event[is.na(event)]
  encode_rows_at <- function(time) {
    replace(encode_query_rows(fit, data, time, call)$rows, "event", list(event))
  }
  ratio <- compute_sd_ratios(fit, time, function(time) {
    read_layout(fit, encode_rows_at(time), build_score_layout, TRUE, call)$variance
  })
  sampler <- build_posterior_sampler(
    fit, encode_rows_at(time), build_score_layout, call, encode_rows_at(repeat_mean(time))
  )
  noise_sd <- fit$state$core_parameters$parameters[1]
  draw <- function(sampler, run_count) {
    expected <- sample_predictors(sampler, run_count)
    split_runs(expected + stats::rnorm(length(expected), 0, noise_sd))
  }
  list(sampler = scale_sampler(sampler, ratio), draw = draw)
}

prepare_race_draws <- function(fit, data, time, call) {
  rows <- encode_query_rows(fit, data, time, call)$rows
  # Races are told apart by name and time. Naming them by index keeps them apart at one time too.
  data$event <- sprintf("%06d", rows$event)[order(rows$order)]
  ratio <- compute_sd_ratios(fit, time, \(time) forecast_rows(fit, data, time, FALSE, call)$sd^2)
  simultaneous_rows <- encode_query_rows(fit, data, repeat_mean(time), call)$rows
  sampler <- build_posterior_sampler(fit, rows, build_difference_layout, call, simultaneous_rows)
  noise <- list(direction = 1, gumbel = get_race_sign(fit$state$prepared_model$outcome), sd = 0)
  # The order of all the entries, restricted to one race, is an order of that race.
  draw <- function(sampler, run_count) {
    places <- sample_places(sampler, noise, run_count)
    places[order(col(places), rep(rows$event, run_count), places)] <- sequence(tabulate(rows$event))
    split_runs(places[order(rows$order), , drop = FALSE])
  }
  list(sampler = scale_sampler(sampler, ratio[rows$order]), draw = draw)
}

repeat_mean <- function(x) rep(mean(x), length(x))

split_runs <- function(x) split_matrix_columns(x, seq_len(ncol(x)))

#' Each row's sd at its own time, over its sd at the mean time, which is what a GP's sampler has
#'
#' @param read_variances A function that gives each row's variance at a vector of times.
#' @noRd
compute_sd_ratios <- function(fit, time, read_variances) {
  if (!inherits(fit, "skillcast_fit_gp") || !has_variances(fit) || all(time == time[1])) {
    return(rep(1, length(time)))
  }
  ratio <- sqrt(read_variances(time) / read_variances(repeat_mean(time)))
  replace(ratio, !is.finite(ratio), 1)
}

#' In a league in which every side is a team of its own, a team's points are its result
#' @noRd
draw_result_columns <- function(sampler, rule, run_count) {
  side_count <- length(sampler$mean)
  league <- list(
    start = matrix(0, side_count, length(table_columns)), team = seq_len(side_count),
    played = matrix(0, 3, 0), points = c(0, 0.5, 1), criteria = integer()
  )
  points <- sample_seasons(list(sampler = sampler, rule = rule), league, run_count)$points
  split_runs(points[c(TRUE, FALSE), , drop = FALSE])
}

#' The rule of `make_goals_rule()` in the core, whose simulations do not return scores
#' @noRd
draw_goal_columns <- function(sampler, rule, run_count) {
  predictors <- matrix(sample_predictors(sampler, run_count), 4)
  coefficients <- rbind(c(0.5, 1, -0.5, 1), c(-0.5, 1, 0.5, 1))
  goals <- draw_goals(rule$rate * exp(coefficients %*% predictors), rule$draws)
  values <- cbind(
    result = sign(goals[1, ] - goals[2, ]) / 2 + 0.5, first_score = goals[1, ],
    second_score = goals[2, ]
  )
  run_rows <- split_runs(matrix(seq_len(nrow(values)), ncol = run_count))
  lapply(run_rows, function(rows) values[rows, , drop = FALSE])
}

#' Poisson counts with the (2, matches) `means`. Rejection sampling multiplies the odds of a draw.
#' @noRd
draw_goals <- function(means, draw_odds) {
  goals <- means
  pending <- seq_len(ncol(means))
  for (attempt in seq_len(1e6)) {
    goals[, pending] <- stats::rpois(2 * length(pending), means[, pending])
    acceptance <- ifelse(goals[1, pending] == goals[2, pending], draw_odds, 1 / draw_odds)
    pending <- pending[which(stats::runif(length(pending)) > acceptance)]
    if (length(pending) == 0) {
      return(goals)
    }
  }
  abort("No simulated score has a positive probability at these draw odds.", "numerical", NULL)
}

#' @export
fit_model.skillcast_model_rater <- function(model, data, search, call, earlier = NULL) {
  if (get_data_kind(data) != "matches") {
    abort(
      "{get_system_name(model$system)} rates matches. Otherwise, use {.fn model_gp}.", "argument",
      call
    )
  }
  if (length(list_competitor_columns(data)) > 2) abort_no_teams(call)
  index <- new_schedule(data, new_time_encoding(data[["time"]]), call)
  prepared_model <- prepare_rating_model(model, data, index)
  is_by_row <- is.null(prepared_model$period) || index$time_encoding$kind == "none"
  period <- if (is_by_row) seq_along(index$time) else compute_period(prepared_model, index$time)
  home <- if (prepared_model$reads_home) {
    apply_order(compute_home_difference(data, call), index$order)
  }
  matches <- new_rated_matches(
    index$competitor_index,
    period = as.double(period), result = apply_order(data$result, index$order), home = home
  )
  state <- list(prepared_model = prepared_model, problem = matches)

  search_result <- list(values = prepared_model$hyper$value)
  if (any(prepared_model$hyper$free)) {
    search_result <- run_search(
      search, prepared_model$hyper, make_rating_likelihood(state, index), priors = TRUE, call
    )
  }
  values <- search_result$values
  state$core_parameters <- build_core_system(prepared_model, values)
  state[c("log_lik", "history")] <- run_rating_pass(state, index, values, keep_history = TRUE)
  new_fit(
    c("rater", "timed"), fix_rating_model(model, values, prepared_model$period), model, data, index,
    values, search_result$search, TRUE, state
  )
}

#' @export
get_refit_model.skillcast_fit_rater <- function(fit, data, call) {
  model <- get_specification(fit)
  has_home_term <- fit$state$prepared_model$reads_home
  is_outdated <- (is.null(model$settings$home) && has_home(data) != has_home_term) ||
    (model$system != "elo" && has_several_times(data) != has_several_times(fit$data))
  if (!is_outdated) get_fitted_model(fit)
}

run_rating_pass <- function(state, index, values, keep_history = FALSE) {
  prepared_model <- state$prepared_model
  system <- build_core_system(prepared_model, values)
  ratings <- get_starting_ratings(prepared_model, system, index$competitors)
  if (!is.null(prepared_model$initial[["sd"]])) {
    first_rows <- get_participant_rows(
      index, match(seq_along(index$competitors), index$competitor_index)
    )
    periods <- count_initial_periods(
      prepared_model, index$competitors, state$problem$period[first_rows]
    )
    ratings[2, ] <- inflate_variances(system, ratings, periods)
  }
  run_rating_system(system, state$problem, ratings, keep_history)
}

#' The number of periods of inflation of an `initial` sd up to `period`. That sd applies at the
#' first match of the data, whereas the default sd applies at the competitor's first match.
#' @noRd
count_initial_periods <- function(prepared_model, competitors, period) {
  initial <- prepared_model$initial
  has_sd <- competitors %in% initial$competitor[!is.na(initial[["sd"]])]
  has_sd * pmax(period - (prepared_model$time_encoding$kind == "none"), 0)
}

make_rating_likelihood <- function(state, index) {
  with_difference_gradient(
    \(values) run_rating_pass(state, index, values)$log_lik, state$prepared_model$hyper
  )
}

prepare_rating_model <- function(model, data, schedule) {
  time_encoding <- schedule$time_encoding
  is_elo <- model$system == "elo"
  period <- model$period %||% if (!is_elo) choose_default_period(schedule, time_encoding)
  settings <- model$settings
  if (is.null(settings$home) && !has_home(data)) settings$home <- 0
  if (is.null(settings$threshold) && !any(data$result == 0.5)) settings$threshold <- 0

  # The drift at which a competitor's skill moves by 10 points from one match to the next.
  match_interval <- compute_mean_interval(schedule) / (period %||% 1)
  if (time_encoding$kind == "none") match_interval <- length(schedule$competitors) / 2
  drift <- 10 / sqrt(match_interval)
  starts <- c(
    k = 32, decay = 0.3, sd = 120, drift = drift, volatility = drift / elo_per_log_odds, tau = 0.5
  )
  # With many matches in a period, a larger drift makes both sides overshoot, and ratings diverge.
  # The likelihood is then chaotic, so a search that starts there does not converge.
  max_starts <- c(drift = 10, volatility = 10 / elo_per_log_odds)
  build_hyperparameter <- function(name, setting) {
    typical <- starts[name]
    start <- pmin(typical, max_starts[name], na.rm = TRUE)
    switch(name,
      threshold = new_threshold(setting, data$result),
      home = new_hyperparameter(
        name, setting, 40, c(-50, 150), c(-1000, 1000), log = FALSE, unit = 100
      ),
      new_hyperparameter(name, setting, start, typical * c(0.3, 4), typical * c(1e-3, 30))
    )
  }
  has_home_term <- !(is_number(settings$home) && settings$home == 0)
  origin <- schedule$time[1]
  if (is_calendar(time_encoding)) origin <- get_day_start(time_encoding, origin)
  list(
    system = model$system, constants = model$constants, time_encoding = time_encoding,
    initial = model$initial, period = period, origin = origin, reads_home = has_home_term,
    hyper = bind_hyperparameters(Map(build_hyperparameter, names(settings), settings)),
    has_variances = !is_elo
  )
}

choose_default_period <- function(schedule, time_encoding) {
  steps <- if (!is_calendar(time_encoding)) diff(unique(schedule$time))
  if (length(steps) == 0) 1 else stats::median(steps)
}

# Adding 1e-6 keeps rounding error from moving a time on a boundary into the previous period.
compute_period <- function(prepared_model, time) {
  floor((time - prepared_model$origin) / prepared_model$period + 1e-6)
}

compute_home_difference <- function(data, call) {
  sides <- lapply(get_side_views(data), function(side) {
    encode_number(get_side_column(side, "home", call), list(column = "home"), call)
  })
  sides[[1]] - sides[[2]]
}

#' A rating system's parameters in the core's format, in log-odds
#' @noRd
build_core_system <- function(prepared_model, values) {
  system <- list(
    k = 0, decay = 0, offset = 1, sd = 0, drift = 0, volatility = 0, tau = 0, max_sd = 0
  )
  system[prepared_model$hyper$name] <- as.list(values)
  system[names(prepared_model$constants)] <- prepared_model$constants
  system$max_sd <- max(system$max_sd, system$sd, prepared_model$initial[["sd"]], na.rm = TRUE)
  elo_scaled <- c("k", "sd", "drift", "max_sd", "home")
  system[elo_scaled] <- lapply(system[elo_scaled], `/`, elo_per_log_odds)
  c(system, system = prepared_model$system, log_odds = 1)
}

#' A (3, competitors) matrix of each competitor's mean, variance and volatility before any match
#' @noRd
get_starting_ratings <- function(prepared_model, system, competitors) {
  row <- match(competitors, prepared_model$initial$competitor)
  get_initial_values <- function(column, unit, default) {
    values <- as.double(prepared_model$initial[[column]])[row] / unit
    replace(values, is.na(values), default)
  }
  rbind(
    get_initial_log_odds(prepared_model$initial, competitors),
    get_initial_values("sd", elo_per_log_odds, system$sd)^2,
    get_initial_values("volatility", 1, system$volatility)
  )
}

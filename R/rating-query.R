#' Ratings at given times, each from only the first `row_count` matches
#'
#' @returns The `ratings`, as a (3, rows) matrix of means, variances and volatilities; and whether
#'   each competitor was `unseen`.
#' @noRd
read_rating_state <- function(fit, competitors, time, row_count) {
  index <- fit$index
  state <- fit$state
  latest <- find_latest_participants(
    index$competitor_index, length(index$competitors), index_competitors(index, competitors),
    2 * row_count
  )
  is_unseen <- is.na(latest)
  ratings <- matrix(0, 3, length(latest))
  ratings[seq_len(nrow(state$history)), ] <- state$history[, latest]
  ratings[, is_unseen] <- get_starting_ratings(
    state$prepared_model, state$core_parameters, competitors[is_unseen]
  )
  if (has_variances(fit)) {
    is_untimed <- index$time_encoding$kind == "none"
    current_period <- if (is_untimed) row_count else compute_period(state$prepared_model, time)
    periods <- current_period - state$problem$period[get_participant_rows(index, latest)]
    periods[is_unseen] <- count_initial_periods(
      state$prepared_model, competitors[is_unseen], current_period[is_unseen]
    )
    ratings[2, ] <- inflate_variances(state$core_parameters, ratings, periods)
  }
  list(ratings = ratings, unseen = is_unseen)
}

#' @export
read_skills.skillcast_fit_rater <- function(fit, competitors, time, options, call) {
  for (option in c("relative", "smoothed")) {
    if (isTRUE(options[[option]])) {
      abort("Only a Gaussian process can give {.code {option} = TRUE}.", "argument", call)
    }
  }
  ratings <- read_rating_state(fit, competitors, time, findInterval(time, fit$index$time))$ratings
  list(
    mean = ratings[1, ],
    sd = if (has_variances(fit)) sqrt(ratings[2, ]) else rep(NA_real_, length(time)),
    volatility = if (fit$state$core_parameters$system == "glicko2") ratings[3, ]
  )
}

forecast_from_ratings <- function(fit, data, time, row_count, plug_in, call) {
  sides <- lapply(list(data$first, data$second), function(competitors) {
    state <- read_rating_state(fit, competitors, time, row_count)
    if (isTRUE(plug_in)) state$ratings[2, ] <- 0
    state
  })
  has_home_term <- fit$state$prepared_model$reads_home
  home <- if (has_home_term) compute_home_difference(data, call) else numeric(length(time))
  predictor <- compute_rating_predictors(
    fit$state$core_parameters, sides[[1]]$ratings, sides[[2]]$ratings, home
  )
  skill_difference <- list(mean = predictor, variance = 0 * predictor)
  c(
    forecast_ordinal("logit", c(fit$state$core_parameters$threshold, 1), skill_difference),
    list(unseen_first = sides[[1]]$unseen, unseen_second = sides[[2]]$unseen)
  )
}

#' @export
prepare_match_simulation.skillcast_fit_rater <- function(fit, fixtures, time, sides, call) {
  interleave_sides <- function(first, second) as.vector(rbind(first, second)[sides, ])
  names <- interleave_sides(fixtures$first, fixtures$second)
  skill <- read_skills(fit, names, interleave_sides(time, time), list(), call)
  has_home_term <- fit$state$prepared_model$reads_home
  home <- if (has_home_term) interleave_sides(compute_home_difference(fixtures, call), 0) else 0
  mean <- skill$mean + fit$state$core_parameters$home * home
  list(
    sampler = new_independent_sampler(mean, skill$sd, names),
    rule = list(
      kind = "rating_system", mean = mean, variance = replace(skill$sd^2, is.na(skill$sd), 0),
      threshold = fit$state$core_parameters$threshold
    )
  )
}

#' @export
forecast_rows.skillcast_fit_rater <- function(fit, data, time, plug_in, call) {
  is_dated <- fit$index$time_encoding$kind != "none" && !is.null(data[["time"]])
  row_count <- findInterval(time, fit$index$time, left.open = is_dated)
  forecast_from_ratings(fit, data, time, row_count, plug_in, call)
}

#' @export
walk_forward.skillcast_fit_rater <- function(fit, data, rows, known, call) {
  if (is.null(fit$model$settings$threshold)) {
    check_rows(
      data$result == 0.5, "The training data has no draw from which to learn their probability.",
      "draw",
      hint = "Give the model a {.arg threshold}, or a later {.arg from}.", call = call
    )
  }
  full_fit <- fit_model(get_fitted_model(fit), data, NULL, call)
  forecast_from_ratings(
    full_fit, take_rows(data, rows), full_fit$index$time[rows], known, NULL, call
  )
}

#' @export
describe_inputs.skillcast_fit_rater <- function(fit) {
  if (fit$state$prepared_model$reads_home) list(columns = "home", by_side = "home")
}

#' @export
has_variances.skillcast_fit_rater <- function(fit) fit$state$prepared_model$has_variances

#' Elo, Glicko and Glicko-2
#'
#' The classic rating systems, as baselines. Each works through the matches once, in time order, and
#' never revises the past. Settings that are left out are learned, by the likelihood of each result
#' given the ratings before it. All are in Elo points unless said.
#'
#' * Elo moves each rating by k times the result minus the expected score. After n matches k is
#'   `k * (1 + n / offset)^-decay`. By default it updates after every match, so it follows the given
#'   order of the rows within a date.
#' * Glicko (Glickman 1999) also keeps an sd for each rating, which falls with play and grows with
#'   time.
#' * Glicko-2 gives each competitor a volatility of their own, which rises after surprising results.
#'
#' All the matches of a period use the ratings at its start. Periods are counted from the
#' first match, and empty ones count too. Without times, each row is a period.
#'
#' A draw is half a win. If the training data has draws, forecasts give them a probability by the
#' ordered logit of [outcome_draw()], shifted so that the expected score is still the system's.
#'
#' @param k A newcomer's step. Like every setting that can be learned, it is a number to fix it,
#'   `NULL` to learn it, or [learned()].
#' @param decay How fast k falls with matches played; 0 keeps it constant. FiveThirtyEight's tennis
#'   Elo is `k = 131.3, decay = 0.4`.
#' @param offset A positive number of matches, over which k starts to fall.
#' @param sd A newcomer's sd.
#' @param drift The sd of one period's change in skill: Glickman's c. It may be 0.
#' @param volatility A newcomer's drift for one period, in log-odds as Glickman gives it, such as
#'   0.06.
#' @param tau How freely the volatility changes; 0 keeps it constant.
#' @param max_sd A positive number past which an sd does not grow, unless it starts higher.
#' @param period A positive length of time, in days for dates. For Glicko and Glicko-2, `NULL` means
#'   one day, or for numeric times the median step between them.
#' @param home The advantage of playing at home, which needs data from `as_matches(home = )`. `NULL`
#'   learns it where the data has that; 0 ignores it.
#' @param threshold The threshold of [outcome_draw()]. `NULL` learns it where the data has draws.
#' @param initial Starting ratings: a data frame with `competitor` and `rating`, or a named numeric
#'   vector. Glicko also reads a column `sd`, and Glicko-2 `volatility` too. An sd applies at the
#'   first match of the data, and grows from then. Everyone else starts at 1500.
#' @param ... Must be empty.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @references Glickman, M. E. (1999). Parameter estimation in large dynamic paired comparison
#'   experiments. *Applied Statistics*, 48, 377-394.
#' @examples
#' elo <- fit(model_elo(), sim_tennis)
#' coef(elo)
#' head(rank_competitors(fit(model_glicko(period = 7), sim_tennis)))
#' @export
model_elo <- function(k = NULL, ..., decay = 0, offset = 5, period = NULL, home = NULL,
                      threshold = NULL, initial = NULL) {
  check_no_dots(...)
  check_hyperparameter(k)
  check_setting_or_zero(decay)
  check_positive(offset)
  new_rating_model(
    "elo", list(k = k, decay = decay), list(offset = offset), period, home, threshold, initial
  )
}

#' @rdname model_elo
#' @export
model_glicko <- function(sd = NULL, drift = NULL, ..., max_sd = 350, period = NULL, home = NULL,
                         threshold = NULL, initial = NULL) {
  check_no_dots(...)
  check_hyperparameter(sd)
  check_setting_or_zero(drift)
  check_positive(max_sd)
  settings <- list(sd = sd, drift = drift)
  new_rating_model("glicko", settings, list(max_sd = max_sd), period, home, threshold, initial)
}

#' @rdname model_elo
#' @export
model_glicko2 <- function(sd = NULL, volatility = NULL, tau = 0.5, ..., max_sd = 350, period = NULL,
                          home = NULL, threshold = NULL, initial = NULL) {
  check_no_dots(...)
  check_hyperparameter(sd)
  check_hyperparameter(volatility)
  check_setting_or_zero(tau)
  check_positive(max_sd)
  settings <- list(sd = sd, volatility = volatility, tau = tau)
  new_rating_model("glicko2", settings, list(max_sd = max_sd), period, home, threshold, initial)
}

#' @param settings Those that can be learned.
#' @param constants Those that cannot.
#' @noRd
new_rating_model <- function(system, settings, constants, period, home, threshold, initial,
                             call = rlang::caller_env()) {
  if (!is.null(period)) check_positive(period, call = call)
  if (!is_number(home)) check_hyperparameter(home, call = call)
  check_hyperparameter(threshold, call = call)
  structure(
    list(
      system = system, settings = c(settings, list(home = home, threshold = threshold)),
      constants = constants, period = period,
      initial = as_initial(initial, call, intersect(c("sd", "volatility"), names(settings)))
    ),
    class = c("skillcast_model_rater", "skillcast_model_timed", "skillcast_model")
  )
}

get_system_name <- function(system) {
  c(elo = "Elo", glicko = "Glicko", glicko2 = "Glicko-2")[[system]]
}

#' @export
format.skillcast_model_rater <- function(x, ...) {
  is_unused <- function(name) {
    value <- x$settings[[name]]
    (is.null(value) && name %in% c("home", "threshold")) || (is_number(value) && value == 0)
  }
  settings <- c(x$settings[!vapply(names(x$settings), is_unused, NA)], period = x$period)
  c(
    paste("Settings:", toString(paste(names(settings), vapply(settings, format_setting, "")))),
    if (!is.null(x$initial)) paste("Initial: ", format_count(nrow(x$initial), "rating"))
  )
}

#' @export
print.skillcast_model_rater <- function(x, ...) {
  print_lines(x, c(paste(get_system_name(x$system), "rating model"), format(x)))
}

#' The model with its settings fixed at `values`
#' @noRd
fix_rating_model <- function(model, values, period) {
  model$settings[] <- as.list(values)
  # With no draws so far, the threshold is left for the first data that has one.
  if (model$settings$threshold == 0) model$settings["threshold"] <- list(NULL)
  model$period <- period
  model
}

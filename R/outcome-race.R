#' The outcome for races
#'
#' Plackett-Luce: first place goes to each entrant in proportion to the exponential of their skill,
#' second place likewise among the rest, and so on. So one entrant beats another with the
#' probability that [outcome_win()] gives. Entrants who tie are treated alike, by Efron's rule. An
#' entrant with partners, such as a driver and a car, has the sum of their skills. [model_gp()]
#' chooses this outcome for data from [as_races()].
#'
#' That model makes surprises at the front likelier than at the back. In motor sport it is the other
#' way round: a fast car can have a bad day, but a slow one cannot win. `reverse = TRUE` fills the
#' places from the back, each in proportion to the exponential of minus the skill. The probability
#' that one entrant beats another is the same. Compare the two by
#' [logLik()][logLik.skillcast_fit_gp].
#'
#' Forecasts of entries give each one's probability of winning, `prob_win`, and `mean_place` among
#' the rows of its event, from its `skill` and `sd` relative to those entrants. They treat the
#' skills as independent; [simulate_event()] does not, and gives the probability of every place.
#'
#' @param non_finishers What a missing place means. `"last"` puts that entrant behind every
#'   finisher. `"drop"` leaves them out of that race, which suits sports where stopping is mostly
#'   unrelated to skill.
#' @param reverse `TRUE` or `FALSE`: whether places are filled from last to first.
#' @param ... Must be empty.
#' @returns An outcome, for [model_gp()].
#' @examples
#' heats <- data.frame(
#'   event = rep(c("a", "b"), each = 3), competitor = c("Ana", "Bo", "Cy"),
#'   place = c(1, 2, NA, 1, 3, 2)
#' )
#' fitted <- fit(model_gp(outcome = outcome_race("drop")), as_races(heats))
#' predict(fitted, data.frame(competitor = c("Ana", "Bo", "Cy")))
#' @export
outcome_race <- function(non_finishers = "last", ..., reverse = FALSE) {
  check_no_dots(...)
  check_flag(reverse)
  check_choice(non_finishers, c("last", "drop"))
  new_outcome("race", list(non_finishers = non_finishers, reverse = reverse))
}

#' @export
get_outcome_data_kind.skillcast_outcome_race <- function(spec) "races"

get_race_sign <- function(outcome) if (outcome$spec$reverse) -1 else 1

#' @export
encode_observations.skillcast_outcome_race <- function(outcome, data, call) {
  # In reverse, non-finishers are not censored: they tie for the first choice.
  last_place <- if (outcome$spec$reverse) .Machine$double.xmax else Inf
  missing_place <- if (outcome$spec$non_finishers == "last") last_place else NaN
  list(place = get_race_sign(outcome) * replace(data$place, is.na(data$place), missing_place))
}

#' @export
get_response.skillcast_outcome_race <- function(outcome, observed) {
  list(place = pmin(abs(observed$place), .Machine$double.xmax))
}

#' @export
build_layout.skillcast_outcome_race <- function(outcome, rows) build_race_layout(rows)

#' A race is a block with a row for each entrant. Its rows must be contiguous.
#'
#' @param is_centred Whether each predictor is relative to the mean of its race.
#' @noRd
build_race_layout <- function(rows, is_centred = FALSE) {
  entrant_counts <- rle(rows$event)$lengths
  check_race_sizes(entrant_counts)
  race <- rep(seq_along(entrant_counts), entrant_counts)[get_participant_rows(rows)]
  block_rows <- entrant_counts[race]
  values <- rep(if (is_centred) -1 / block_rows else numeric(length(block_rows)), block_rows)
  entrant_cells <- cumsum(as.double(block_rows)) - block_rows +
    sequence(entrant_counts)[get_participant_rows(rows)]
  values[entrant_cells] <- values[entrant_cells] + 1
  list(
    competitor_index = rows$competitor_index,
    design = list(
      count = length(entrant_counts), rows = entrant_counts, columns = tabulate(race),
      values = values
    )
  )
}

check_race_sizes <- function(entrant_counts) {
  hint <- "Rate large races by their times or places, with {.fn as_scores}."
  check_size(max(entrant_counts), 2000, "entrants in a race", hint, NULL)
  check_size(sum(as.double(entrant_counts)^2), 1e8, "entrants squared, over all races", hint, NULL)
}

#' @export
build_likelihoods.skillcast_outcome_race <- function(outcome, parameters, observed) {
  list(list(kind = "race", result = observed$place, sign = get_race_sign(outcome)))
}

#' @export
forecast_pairs.skillcast_outcome_race <- function(outcome, parameters, query) {
  forecast_ordinal("logit", c(0, 1), query$read_differences())
}

#' @export
forecast_entries.skillcast_outcome_race <- function(outcome, parameters, query) {
  rows <- query$rows
  sizes <- tabulate(rows$event)
  centre_by_event <- function(x) {
    x - rowsum(x, rows$event)[rows$event, , drop = FALSE] / sizes[rows$event]
  }
  rows$effects <- unname(centre_by_event(rows$effects))
  rows$offset <- as.vector(centre_by_event(cbind(rows$offset)))
  skill <- query$read_layout(function(rows) build_race_layout(rows, is_centred = TRUE), rows)
  # Independent skills with these variances have about the right variance for each difference.
  variance <- skill$variance * (sizes / pmax(sizes - 1, 1))[rows$event]
  c(
    list(skill = skill$mean, sd = sqrt(variance)),
    forecast_races(sizes, skill$mean, variance, get_race_sign(outcome))
  )
}

#' @export
build_match_rule.skillcast_outcome_race <- function(outcome, parameters, data, call) {
  new_result_rule("logit", 0, 1)
}

#' @export
format.skillcast_outcome_race <- function(x, ...) {
  paste0("race (non-finishers: ", x$non_finishers, if (x$reverse) ", reversed", ")")
}

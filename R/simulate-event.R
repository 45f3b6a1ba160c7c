#' The probability of winning an event, of the podium and of each place
#'
#' Each run draws the entrants' skills from the posterior, adds performance noise to each, and
#' orders them. The event's own effect is the same for all, so it does not change the order.
#'
#' @section How skills are drawn:
#' Skills are drawn once for each run, so that their uncertainty carries from one match to the next.
#' A Gaussian process's skills and shared effects are drawn from their joint posterior, with any
#' uncertainty from clusters or hyperparameters. Only under the [propagation solver][gp_control] are
#' competitors independent given those. Glicko draws each rating with its sd. Elo, and a fit without
#' variances, take the ratings as certain.
#'
#' A simulation uses only results from before its time. If the fit contains later ones, the model is
#' refitted to the earlier ones, with a message.
#'
#' A competitor that the fit has not seen gets the prior, and is named in a message and flagged.
#' [skillcast_limits] has the limits on size.
#'
#' @param fit A fit of [model_gp()] to scores or to races.
#' @param entrants The entrants' names; or a data frame with `competitor`, any partners, and the
#'   covariates that the model reads. If every fitted entry had a partner, so must these, even if it
#'   is `NA`.
#' @param ... Values of covariates that are the same for all the entrants.
#' @param at One time, of the same kind as the data's. By default, the `time` in `entrants`, or
#'   else the end of the data.
#' @param n A whole number of runs. Use [set.seed()] to repeat them, on any number of
#'   [cores][skillcast_parallel].
#' @param keep_draws `TRUE` or `FALSE`: whether to keep every run.
#' @returns A data frame, most probable winner first, with each `competitor`; the probabilities of a
#'   `win` and of a `podium` place; the `mean_place`; whether they are `unseen`; and the probability
#'   of each place, from `place_1` on. If kept, its attribute `draws` is a (runs, entrants) matrix
#'   of places.
#' @seealso [simulate_bracket()] and [simulate_season()], for matches.
#' @examples
#' fitted <- fit(model_gp(), sim_skating[sim_skating$event != "2022 WR", ])
#' worlds <- sim_skating[sim_skating$event == "2022 WR", ]
#' set.seed(1)
#' simulate_event(fitted, worlds$competitor, at = worlds$time[1])[1:5, 1:4]
#' @export
simulate_event <- function(fit, entrants, ..., at = NULL, n = 10000, keep_draws = FALSE) {
  call <- rlang::current_env()
  fit <- upgrade_fit(fit)
  if (!inherits(fit, "skillcast_fit_gp") || get_data_kind(fit$data) == "matches") {
    abort(
      c(
        "{.arg fit} must be a {.fn model_gp}, fitted to scores or races.",
        i = "For matches, use {.fn simulate_bracket} or {.fn simulate_season}."
      ),
      "argument"
    )
  }
  if (missing(entrants)) {
    abort("{.arg entrants} must give the competitors in the event.", "argument")
  }
  settings <- check_settings(list(...), fit, call)
  check_runs(NROW(entrants), n, keep_draws, call)
  entrant_set <- read_entrants(fit, entrants, at, "entrants", call)
  fit <- entrant_set$fit
  check_rest_has_time(fit, entrant_set$has_time, "Give a time as {.arg at}.", call)
  entries <- entrant_set$entries
  entries[names(settings)] <- settings
  entries$event <- NULL

  time <- rep(entrant_set$time, nrow(entries))
  report_filled_columns(fit, entries, time)
  rows <- encode_query_rows(fit, entries, time, call)$rows
  is_race <- get_data_kind(fit$data) == "races"
  runs <- count_places(
    build_posterior_sampler(fit, rows, build_difference_layout, call),
    entrant_set$names, n, keep_draws,
    direction = get_direction(fit),
    gumbel = if (is_race) get_race_sign(fit$state$prepared_model$outcome) else 0,
    sd = if (is_race) 0 else fit$state$core_parameters$parameters[1]
  )
  new_places(entrant_set$names, runs, entrant_set$unseen)
}

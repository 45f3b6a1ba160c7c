#' The probability of each place in a league
#'
#' Simulates the rest of a season `n` times, and adds each run to the table so far. Each fixture has
#' the expected skills of its own date, and the uncertainty that they have at the fixtures' mean
#' date. `played` changes no rating: to learn from those results too, fit them or
#' [update()][update.skillcast_fit] the fit.
#'
#' @section Tie-breaks:
#' Teams that are level on points are split by each of `tie_breaks` in turn, and then at random.
#'
#' | Name | Meaning |
#' |---|---|
#' | `"difference"` | Scores for, minus scores against |
#' | `"scored"` | Scores for |
#' | `"wins"` | Matches won |
#' | `"head_to_head"` | Points from the matches among those still level |
#'
#' Played matches count with their scores, if they have any. Simulated ones have scores under
#' [outcome_goals()], and a difference under an [outcome_margin()] of the score.
#'
#' @inheritSection simulate_event How skills are drawn
#' @inheritParams simulate_bracket
#' @param fixtures The matches still to play, as [predict()][predict.skillcast_fit] takes
#'   them, such as [unplayed_fixtures()]. If `first` was at home in every fitted match, it is here
#'   too, unless `first_home` and `second_home` say otherwise.
#'
#'   Or the teams of a round robin, from which the matches in `played` are taken out: their names,
#'   or a data frame with `competitor` and each team's own covariates, such as `promoted`. A column
#'   `home` there identifies the hosts of every meeting. Fixtures without dates have the median
#'   `.rest`.
#' @param ... Values of covariates that are the same for every fixture. `home = 0` makes all of them
#'   neutral.
#' @param played `NULL`; or this season's matches so far, as from [as_matches()]; or its table so
#'   far, with `competitor`, `points` and any of `difference`, `scored`, `conceded` and `wins`. The
#'   usual column names are accepted too, in any case: `Team`, `Pts`, `GD`, `GF`, `GA` and `W`. A
#'   message names any of the `tie_breaks` that the table lacks.
#'
#'   If it is left out, and the fit contains the rest of the season that `fixtures` continue, those
#'   matches are taken. They are identified by a column `season`, or by completing a round robin.
#'   Where that is unclear it is an error, and `NULL` starts everyone from 0 points.
#' @param points Three numbers: the points for a win, a draw and a loss.
#' @param tie_breaks A character vector. See below.
#' @param meetings For a round robin, a whole number: how often each pair meets. They take turns at
#'   home, and an odd meeting is neutral. The default is 2. A table does not say who has met, so
#'   with one, all these meetings are still to come.
#' @param at One time for all the fixtures. By default, each one's `time`, or else the end of the
#'   data.
#' @returns A data frame, most probable winner first, with each `competitor`; the probabilities of a
#'   `win` and of a `podium` place; the `mean_place`; the `points` so far and the `mean_points` at
#'   the end; whether they are `unseen`; and the probability of each place, from `place_1` on. If
#'   kept, its attributes `draws` and `points` are (runs, teams) matrices of places and of final
#'   points.
#' @seealso [mark_promoted()], since a team that is new to the league is otherwise taken as average.
#' @examples
#' last <- sim_league[sim_league$season == 2023, ]
#' fitted <- fit(model_gp(outcome = outcome_goals()), head(sim_league, -36))
#' set.seed(1)
#' simulate_season(fitted, tail(last, 36), played = head(last, -36))[, 1:6]
#'
#' # A whole new season, at two points for a win.
#' simulate_season(fitted, unique(last$first), points = c(2, 1, 0), n = 2000)[, 1:6]
#' @export
simulate_season <- function(fit, fixtures, ..., at = NULL, played = NULL,
                            points = c(win = 3, draw = 1, loss = 0),
                            tie_breaks = c("difference", "scored"), meetings = NULL, n = 10000,
                            keep_draws = FALSE) {
  call <- rlang::current_env()
  fit <- as_timed_fit(fit, call)
  if (missing(fixtures)) abort("{.arg fixtures} must give the matches left, or teams.", "argument")
  settings <- check_settings(list(...), fit, call)
  rules <- list(points = as_points_rule(points, call), criteria = as_criteria(tie_breaks, call))
  table <- if (is_league_table(played)) read_league_table(played, call)
  has_fixture_list <- is.data.frame(fixtures) && !"competitor" %in% names(fixtures)
  if (!is.null(table)) {
    check_table_suffices(table, tie_breaks, has_fixture_list || !is.null(meetings), call)
  }
  is_played_inferred <- missing(played) && has_fixture_list
  played <- if (is.null(table)) read_season_played(fit, played, at, call)
  season <- if (has_fixture_list) {
    if (!is.null(meetings)) abort("{.arg meetings} is only for a round robin.", "argument")
    build_listed_season(fit, fixtures, settings, played, at, call)
  } else {
    build_round_robin(fit, fixtures, settings, played, meetings %||% 2, at, call)
  }
  fit <- season$fit
  unseen <- if (!is.null(played)) setdiff(list_unseen_sides(fit, played), season$unseen)
  if (is.null(table)) check_league_names(season, played, c(season$unseen, unseen), call)
  if (is_played_inferred) played <- infer_played(fit, season$fixtures, season$time, call)

  league <- c(new_league(season, played, table, call), rules)
  check_runs(length(league$names), n, keep_draws, call)
  inform_unrated(fit, unseen)
  match_model <- prepare_match_simulation(fit, season$fixtures, season$time, 1:2, call)
  simulate_runs <- function(runs) sample_seasons(match_model, league, runs)
  runs <- count_outcomes(
    league$names, seq_along(league$names), match_model$sampler, n, keep_draws, simulate_runs
  )
  new_places(
    league$names, runs, league$names %in% c(season$unseen, unseen),
    list(points = simulate_runs(0)$current_points, mean_points = runs$mean_points)
  )
}

#' The points for a loss, a draw and a win
#' @noRd
as_points_rule <- function(points, call) {
  results <- c("win", "draw", "loss")
  if (!is_finite_numbers(points) || length(points) != 3 ||
    !setequal(names(points) %||% results, results)) {
    abort_argument(points, "three numbers, for a `win`, a `draw` and a `loss`", "points", call)
  }
  rev(as.double(if (is.null(names(points))) points else points[results]))
}

# In the order of `Criterion`, in core/simulation/tournament.h.
table_columns <- c("points", "difference", "scored", "wins")

as_criteria <- function(tie_breaks, call) {
  criteria <- c(table_columns, "head_to_head")
  for (name in tie_breaks) check_choice(name, criteria[-1], "tie_breaks", call)
  match(c("points", unlist(tie_breaks)), criteria)
}

#' The teams' `names`, and the `start`, `team` and `played` of a `League`
#' @noRd
new_league <- function(season, played, table, call) {
  interleave_sides <- function(data) {
    if (NROW(data) > 0) as.vector(rbind(label_sides(data, "first"), label_sides(data, "second")))
  }
  teams <- c(interleave_sides(played), interleave_sides(season$fixtures))
  names <- list_distinct(c(season$names, teams, table$competitor))
  if (length(names) == 0) abort("{.arg fixtures} is empty, and so is {.arg played}.", "empty", call)
  check_entrant_count(length(names), "Simulate each division by itself.", call)

  start <- matrix(0, length(names), length(table_columns), dimnames = list(NULL, table_columns))
  if (!is.null(table)) check_table_covers(table, names, call)
  for (name in intersect(table_columns, names(table))) {
    start[match(table$competitor, names), name] <- table[[name]]
  }
  scores <- if (all(score_columns %in% names(played))) played[score_columns] else list(0, 0)
  results <- matrix(0, 3, 0)
  if (!is.null(played)) results <- rbind(2 * played$result - 1, scores[[1]], scores[[2]])
  list(names = names, start = start, team = match(teams, names), played = results)
}

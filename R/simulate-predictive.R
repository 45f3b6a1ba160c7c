#' Simulate results from a fit
#'
#' Draws results from the joint posterior predictive distribution. Each simulation draws the skills
#' and shared effects once, and uses them in all its rows, so rows that share a competitor are
#' correlated. Over many simulations, each row's frequencies approach its
#' [forecast][predict.skillcast_fit].
#'
#' For a Gaussian process, each row has the mean and variance of its own time. The correlations
#' between rows are those at the rows' mean time, so they are too high for rows that are far apart
#' relative to the kernel's lengthscale. Glicko likewise has one error for each competitor in each
#' simulation. Elo, and a fit without variances, take the ratings as certain.
#'
#' The fit is never refitted. At a `time` within the training data, a Gaussian process uses all the
#' results, as a posterior predictive check requires, and Elo and Glicko use the results up to and
#' including that time. [skillcast_limits] has the limits on size.
#'
#' @param object A fit of [model_gp()], [model_elo()], [model_glicko()] or [model_glicko2()].
#' @param nsim A whole number of simulations.
#' @param seed `NULL` to continue the current stream of random numbers; or a whole number for
#'   [set.seed()], after which the generator's state is restored.
#' @param newdata A data frame of rows, as for [predict()][predict.skillcast_fit]. `NULL` means the
#'   training data, which only a Gaussian process can simulate.
#' @param ... Must be empty.
#' @returns A data frame with a row for each row of `newdata`, in order, and the columns `sim_1`,
#'   `sim_2` and so on. Its attribute `seed` is as [stats::simulate()] describes.
#'
#'   | Rows | Each column holds |
#'   |---|---|
#'   | Matches, or any pairs | 1 if the first side wins, 0.5 for a draw and 0 if it loses |
#'   | Matches under [outcome_goals()] | A matrix with `result`, `first_score` and `second_score` |
#'   | Entries in races | The place within the `event`; every entrant finishes |
#'   | Entries with scores | The score; the rows of one `event` share its effect |
#' @seealso [simulate_season()], [simulate_bracket()] and [simulate_event()], which summarise their
#'   runs, and describe how skills are drawn.
#' @examples
#' fitted <- fit(model_gp(), head(sim_league, -6))
#' simulate(fitted, nsim = 4, seed = 1, newdata = tail(sim_league, 6))
#'
#' # Does the model reproduce the number of goalless draws?
#' goals <- fit(model_gp(outcome = outcome_goals()), sim_league)
#' count_goalless <- function(x) sum(x[, "first_score"] + x[, "second_score"] == 0)
#' quantile(sapply(simulate(goals, nsim = 100, seed = 1), count_goalless))
#' count_goalless(sim_league)
#' @importFrom stats simulate
#' @export
simulate.skillcast_fit <- function(object, nsim = 1, seed = NULL, newdata = NULL, ...) {
  call <- rlang::current_env()
  fit <- upgrade_fit(object)
  check_no_dots(...)
  check_count(nsim)
  if (!is.null(seed) && !(rlang::is_scalar_integerish(seed, TRUE) && abs(seed) < 2^31)) {
    abort_argument(seed, "`NULL` or a whole number", "seed", call)
  }
  check_can_simulate(fit, !is.null(newdata), call)
  newdata <- newdata %||% fit$data
  check_simulation_size(NROW(newdata), nsim, call)
  query <- read_newdata(fit, newdata, call)

  draw_columns <- prepare_result_draws(fit, query$data, query$time, call)
  with_simulation_seed(seed, {
    columns <- rlang::set_names(draw_columns(nsim), paste0("sim_", seq_len(nsim)))
    new_table(columns, nrow(query$data))
  })
}

check_can_simulate <- function(fit, has_newdata, call) {
  if (!uses_time(fit)) {
    abort(
      c("This model has no distribution of results to simulate.", i = "Use {.fn model_gp}."),
      "unsupported", call
    )
  }
  if (!has_newdata && !inherits(fit, "skillcast_fit_gp")) {
    abort(
      c(
        "{.arg newdata} must give the rows to simulate.",
        i = "Elo and Glicko have no joint distribution of the ratings in their training data."
      ),
      "argument", call
    )
  }
}

check_simulation_size <- function(row_count, nsim, call) {
  check_size(row_count, 1e5, "rows to simulate", "Give fewer rows as {.arg newdata}.", call)
  hint <- "Lower {.arg nsim}, and call {.fn simulate} several times."
  check_size(nsim, 1e6, "simulations", hint, call)
  check_size(as.double(nsim) * row_count, 1e8, "results (`nsim` times rows)", hint, call)
}

#' The value of `code`, with the attribute `seed` of `stats::simulate()`
#' @noRd
with_simulation_seed <- function(seed, code) {
  if (is.null(seed)) {
    if (is.null(globalenv()$.Random.seed)) stats::runif(1)
    seed <- globalenv()$.Random.seed
  } else {
    rng_state <- globalenv()$.Random.seed
    on.exit(restore_rng_state(rng_state))
    set.seed(seed)
    attr(seed, "kind") <- as.list(RNGkind())
  }
  structure(code, seed = seed)
}

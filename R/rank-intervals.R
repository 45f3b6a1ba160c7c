check_rank_options <- function(rank_intervals, runs, has_runs, call) {
  check_flag(rank_intervals, call = call)
  check_count(runs, call = call)
  if (has_runs) check_required_argument("runs", "rank_intervals", rank_intervals, call)
}

#' The columns `rank_lower`, `rank_upper` and `prob_best`, from `runs` draws of the ratings
#'
#' @param sampler Evaluated lazily, after the other arguments are validated.
#' @noRd
build_rank_columns <- function(sampler, sd, direction, coverage, runs, call) {
  competitor_count <- length(sd)
  if (anyNA(sd)) abort_no_rating_sd("their ranks have no intervals", call)
  hint <- "Rank fewer competitors, with {.arg min_matches} or {.arg competitors}."
  check_entrant_count(competitor_count, hint, call)
  check_run_count(runs, competitor_count, "runs", call, max_place_draws)
  if (competitor_count == 0) {
    return(list(rank_lower = integer(), rank_upper = integer(), prob_best = numeric()))
  }
  probabilities <- count_places(sampler, seq_along(sd), runs, FALSE, direction)$probabilities
  cumulative <- matrix(apply(probabilities, 1, cumsum), competitor_count)
  find_quantile <- function(p) as.integer(colSums(cumulative < p - 1e-9)) + 1L
  list(
    rank_lower = find_quantile((1 - coverage) / 2 + 2e-9),
    rank_upper = find_quantile((1 + coverage) / 2), prob_best = probabilities[, 1]
  )
}

abort_no_rating_sd <- function(consequence, call) {
  abort(
    c(
      paste0("These ratings have no {.field sd}, so ", consequence, "."),
      i = "Use {.fn model_gp} with variances, or for matches {.fn model_glicko}."
    ),
    "unsupported", call
  )
}

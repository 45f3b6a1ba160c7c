# A sampler draws normal predictors, one set for each run.

#' @param terms A list of tables with `predictor`, `source` and `weight`, counted from 1. Each table
#'   has sources of its own.
#' @param covariance_sqrt A square root of the covariance of the first table's sources.
#' @noRd
new_sampler <- function(mean, terms = list(), covariance_sqrt = matrix(0, 0, 0)) {
  get_column <- function(name) unlist(lapply(terms, `[[`, name), use.names = FALSE)
  source_counts <- vapply(terms, function(table) max(table$source, 0), 0)
  offset <- rep(cumsum(source_counts) - source_counts, lengths(lapply(terms, `[[`, "source")))
  list(
    mean = mean, covariance_sqrt = covariance_sqrt, sources = sum(source_counts),
    weight = as.double(get_column("weight")), predictor = as.integer(get_column("predictor") - 1),
    source = as.integer(get_column("source") + offset - 1)
  )
}

#' Predictors that are independent unless they have one `group`. An `sd` of `NA` means certainty.
#' @noRd
new_independent_sampler <- function(mean, sd, group = seq_along(mean)) {
  if (anyNA(sd)) {
    return(new_sampler(mean))
  }
  terms <- list(predictor = seq_along(mean), source = compute_group_ids(list(group)), weight = sd)
  new_sampler(mean, list(terms))
}

#' An (entrants, runs) matrix of places
#' @param noise Its `direction`, its multiple of a `gumbel`, and its normal `sd`.
#' @noRd
sample_places <- function(sampler, noise, run_count) cpp_simulate_event(sampler, noise, run_count)

#' An (entrants, runs) matrix of rounds survived
#'
#' @param play A `sampler` and a `rule`.
#' @param bracket Its `draw` and its known `winners` hold entrants' indexes, with 0 for none.
#' @noRd
sample_brackets <- function(play, bracket, run_count) {
  bracket[c("draw", "winners")] <- lapply(bracket[c("draw", "winners")], `-`, 1L)
  cpp_simulate_bracket(play$sampler, play$rule, bracket, run_count)
}

#' @param league Its `team` and its `criteria` hold indexes.
#' @noRd
sample_seasons <- function(play, league, run_count) {
  league[c("team", "criteria")] <- lapply(league[c("team", "criteria")], `-`, 1L)
  cpp_simulate_season(play$sampler, play$rule, league, run_count)
}

# Cross-validation within a table of scores.

fold_count <- 5

#' Above this many rows, only one fold is evaluated
#' @noRd
max_rows_for_all_folds <- 20000

#' A list of folds, each with the triplets to `train` on and those `held_out`
#'
#' Rows are assigned cyclically in order of score, so folds are stratified, deterministic and
#' independent of names. Equal scores are ordered by their competitors' and events' totals, and
#' share a fold if those agree too.
#' @noRd
split_score_folds <- function(triplets) {
  row_count <- length(triplets$score)
  # Totals of ranks, unlike those of scores, are exact in any order of the rows.
  rank <- as.double(rank_densely(triplets$score))
  sum_ranks <- function(side) rowsum(rank, side)[side + 1L]
  keys <- list(rank, sum_ranks(triplets$competitor), sum_ranks(triplets$event))
  fold <- rank_densely(keys) %% fold_count + 1L
  used_fold_count <- if (row_count > max_rows_for_all_folds) 1 else fold_count
  folds <- lapply(seq_len(used_fold_count), function(k) {
    train <- take_triplets(triplets, fold != k)
    # The score of a competitor or event with no training rows is uninformative about a penalty.
    is_in_training <- function(side, count) {
      (tabulate(train[[side]] + 1L, count) > 0)[triplets[[side]] + 1L]
    }
    is_testable <- fold == k & is_in_training("competitor", triplets$competitors) &
      is_in_training("event", triplets$events)
    list(train = train, held_out = take_triplets(triplets, is_testable))
  })
  Filter(function(fold) length(fold$held_out$score) > 0, folds)
}

#' Replace a model's penalty by a number, if it is `learned()`
#'
#' @param name The penalty's name.
#' @param scale Its default `start` and `upper` bound. Like `folds`, it is evaluated only if needed.
#' @param solve_terms A function of a model and triplets that returns `terms`.
#' @returns The `model`, and the record of any `search`.
#' @noRd
learn_penalty <- function(model, name, triplets, solve_terms, search, call,
                          folds = split_score_folds(triplets),
                          scale = list(start = 1, upper = 1e4)) {
  if (!is_learned(model[[name]])) {
    return(list(model = model))
  }
  start <- scale$start
  hyperparameter <- new_hyperparameter(
    name, model[[name]], start, start * c(0.03, 30), c(1e-4 * start, scale$upper)
  )
  set_penalty <- function(value) replace(model, name, value)
  score_variance <- stats::var(triplets$score)
  if (length(folds) == 0 || score_variance == 0) {
    return(list(model = set_penalty(hyperparameter$value)))
  }
  compute_log_likelihood <- function(value) {
    errors <- unlist(lapply(folds, function(fold) {
      terms <- solve_terms(set_penalty(value), fold$train)$terms
      compute_fitted_scores(terms, fold$held_out) - fold$held_out$score
    }))
    -50 * (log(2 * pi * (mean(errors^2) + 1e-12 * score_variance)) + 1)
  }
  objective <- with_difference_gradient(compute_log_likelihood, hyperparameter, flat = 1e-4)
  search_result <- run_search(search, hyperparameter, objective, priors = TRUE, call)
  list(model = set_penalty(search_result$values), search = search_result$search)
}

# Orders that depend on the entrants. A competitor's features, which are its factors or its ratings
# from an ensemble's members, are combined within each group of entrants.

uses_entrant_order <- function(model) {
  model$kind == "ensemble" || !is.null(model[["weights"]]) || !is.null(model[["rank_by"]])
}

#' An (entrants, features) matrix
#'
#' @param trained From `get_trained_model()`. The range of its `data` sets the tie tolerance.
#' @param entrants Indexes into `trained$competitors`, distinct within each group.
#' @param group Each entrant's group, as consecutive integers from 1.
#' @noRd
compute_entrant_features <- function(trained, entrants, group = make_single_group(entrants)) {
  features <- if (trained$model$kind == "ensemble") {
    tolerance <- compute_tie_tolerance(trained)
    do.call(cbind, lapply(trained$members, function(member) {
      member$data <- trained$data
      merge_ties(compute_entrant_ratings(member, entrants, group), tolerance)
    }))
  } else {
    competitor_terms <- trained$terms$competitors
    terms <- cbind(if (trained$model$biases) competitor_terms$bias, t(competitor_terms$factors))
    terms <- terms[entrants, , drop = FALSE]
    terms[] <- apply(terms, 2, function(x) merge_ties(x, 1e-10 * max(abs(x), 0)))
    terms
  }
  colnames(features) <- list_feature_names(trained$model)
  features
}

make_single_group <- function(x) rep(1L, length(x))

compute_group_mean <- function(x, group) (rowsum(x, group) / tabulate(group))[group]

#' 0 for a group of size 1
#' @noRd
compute_group_sd <- function(x, group) {
  sqrt(rowsum((x - compute_group_mean(x, group))^2, group) / pmax(tabulate(group) - 1, 1))[group]
}

#' Z-scores; zeros in a group where `x` varies by no more than rounding error
#' @noRd
standardise_in_groups <- function(x, group = make_single_group(x)) {
  magnitude <- abs(compute_group_mean(x, group))
  # Subtracting one of the group's values removes a large offset without rounding error.
  x <- x - x[match(group, group)]
  group_sd <- compute_group_sd(x, group)
  replace((x - compute_group_mean(x, group)) / group_sd, group_sd <= 1e-14 * magnitude, 0)
}

#' Each entrant's rating, in points
#' @noRd
compute_entrant_ratings <- function(trained, entrants, group = make_single_group(entrants)) {
  points <- compute_expected_scores(trained, entrants)
  model <- trained$model
  if (!uses_entrant_order(model) || length(entrants) < 2) {
    return(points)
  }
  features <- compute_entrant_features(trained, entrants, group)
  criterion <- if (!is.null(model[["weights"]])) {
    drop(apply(features, 2, standardise_in_groups, group) %*% model$weights)
  } else if (model$kind == "ensemble") {
    compute_borda_counts(features, group)
  } else {
    features[, model$biases + model$rank_by]
  }
  z_scores <- standardise_in_groups(criterion, group)
  compute_group_mean(points, group) + compute_group_sd(points, group) * z_scores
}

compute_borda_counts <- function(ratings, group) {
  group_sizes <- tabulate(group)
  offsets <- (cumsum(group_sizes) - group_sizes)[group]
  ranks <- apply(ratings, 2, function(x) data.table::frankv(list(group, x)) - offsets)
  # Tied ranks make the counts multiples of 0.5, and the tie-break term is at most that.
  rowSums(ranks) + ranks[, 1] / (2 * group_sizes[group])
}

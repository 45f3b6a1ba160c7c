# Training of the factor models.

#' A trial fit stops after this many sweeps, when its held-out error has nearly converged
#' @noRd
max_trial_sweeps <- 20

#' @export
fit_score_terms.skillcast_model_scores <- function(model, data, triplets, search, call) {
  check_factor_count(model, call)
  train <- function(triplets) learn_factors(model, triplets, search, call)
  # Descent starts from a baseline near 0, so centring would change its path.
  is_centred <- isTRUE(model[["standardises"]]) && model$optimiser == "als"
  if (is_centred) fit_centred_scores(triplets, train) else train(triplets)
}

learn_factors <- function(model, triplets, search, call, folds = split_score_folds(triplets)) {
  # Learned together, the two penalties can converge where factors absorb the biases, and overfit.
  bias_tuned <- learn_penalty(model, "bias_penalty", triplets, fit_biases, search, call, folds)
  tuned <- learn_penalty(
    bias_tuned$model, "penalty", triplets, fit_trial, search, call, folds,
    scale = compute_penalty_scale(bias_tuned$model, triplets)
  )
  trained <- optimise_factors(tuned$model, triplets)
  trained$search <- tuned$search %||% bias_tuned$search
  if (isFALSE(bias_tuned$search$converged)) trained$search$converged <- FALSE
  trained
}

fit_biases <- function(model, triplets) solve_additive(triplets, model$bias_penalty)

fit_trial <- function(model, triplets) {
  if (model$optimiser == "als") model$iterations <- min(model$iterations, max_trial_sweeps)
  model$early_stopping <- FALSE
  optimise_factors(model, triplets)
}

#' The `start` value and `upper` bound of the search for the factors' penalty
#'
#' The penalty is in points. A factor vanishes once the penalty exceeds that factor's singular
#' value.
#' @noRd
compute_penalty_scale <- function(model, triplets) {
  if (!model$biases) {
    noise <- ensure_positive_noise(solve_means(triplets)$rmse, triplets)
    return(list(start = noise, upper = max(noise, compute_safe_penalty(triplets))))
  }
  # From far below the top singular value of the noise, a search can overshoot it into a region
  # where the gradient is zero.
  noise <- ensure_positive_noise(fit_biases(model, triplets)$rmse, triplets)
  level_counts <- c(triplets$competitors, triplets$events)
  top_singular_value <- noise * sum(sqrt(length(triplets$score) / level_counts))
  list(start = top_singular_value / 3, upper = 1e4 * top_singular_value)
}

#' A penalty at which the first factor does not vanish. Without biases, all ratings would then tie.
#'
#' Each side's totals give a lower bound on the top singular value of the centred scores.
#' @noRd
compute_safe_penalty <- function(triplets) {
  centred <- triplets$score - mean(triplets$score)
  compute_bound <- function(side, other_count) sqrt(sum(rowsum(centred, side)^2) / other_count)
  max(
    compute_bound(triplets$competitor, triplets$events),
    compute_bound(triplets$event, triplets$competitors)
  ) / 2
}

#' Scores that are fitted exactly still need a scale
#' @noRd
ensure_positive_noise <- function(noise, triplets) {
  if (noise < 1e-8 * max(abs(triplets$score))) noise <- diff(range(triplets$score))
  if (noise > 0) noise else 1
}

optimise_factors <- function(model, triplets) {
  if (model$optimiser == "als") {
    return(new_trained_model(model, solve_by_als(triplets, model)))
  }
  unit <- choose_descent_unit(model, triplets)
  penalty <- model$penalty
  model$penalty <- penalty / unit
  triplets$score <- triplets$score / unit
  trained <- if (model$sequential) {
    run_staged_descent(model, triplets)
  } else {
    run_descent(model, triplets, build_descent_start(model, triplets$names))
  }
  trained$model$penalty <- penalty
  trained$rmse <- lapply(trained$rmse, `*`, unit)
  trained$terms <- scale_terms(trained$terms, unit)
  trained
}

#' The default rate and start diverge on much larger scores, and do not converge on much smaller
#' ones
#' @noRd
choose_descent_unit <- function(model, triplets) {
  rms_score <- sqrt(mean(triplets$score^2))
  is_out_of_range <- rms_score > 0 && (rms_score < 1 || rms_score > 1000)
  if (isTRUE(model[["standardises"]]) && is_out_of_range) 10^floor(log10(rms_score / 30)) else 1
}

#' The terms whose fitted scores are `unit` times as large
#' @noRd
scale_terms <- function(terms, unit) {
  scale_side <- function(side) list(bias = unit * side$bias, factors = sqrt(unit) * side$factors)
  list(
    baseline = unit * terms$baseline, competitors = scale_side(terms$competitors),
    events = scale_side(terms$events)
  )
}

run_descent <- function(model, triplets, start) {
  if (model$early_stopping) {
    model$iterations <- find_best_iteration(model, triplets, start)
    model$early_stopping <- FALSE
    model$tolerance <- 0
  }
  new_trained_model(model, solve_by_descent(triplets, take_triplets(triplets, 0), start, model))
}

find_best_iteration <- function(model, triplets, start) {
  model$tolerance <- 0
  squares <- lapply(split_score_folds(triplets), function(fold) {
    rmse <- solve_by_descent(fold$train, fold$held_out, start, model)$held_out_rmse
    length(fold$held_out$score) * rmse^2
  })
  if (length(squares) == 0) model$iterations else which.min(Reduce(`+`, squares)) - 1
}

run_staged_descent <- function(model, triplets) {
  iterations <- rep_len(model$iterations, model$factors)
  stages <- vector("list", model$factors)
  for (k in seq_along(stages)) {
    stage <- replace(model, c("iterations", "biases"), list(iterations[k], model$biases && k == 1))
    stages[[k]] <- run_descent(stage, triplets, build_descent_start(model, triplets$names, k))
    triplets$score <- triplets$score - compute_fitted_scores(stages[[k]]$terms, triplets)
  }
  pluck_stages <- function(...) lapply(stages, `[[`, c(...))
  combine_side <- function(name) {
    factors <- do.call(rbind, pluck_stages("terms", name, "factors"))
    list(bias = stages[[1]]$terms[[name]]$bias, factors = factors)
  }
  model <- stages[[1]]$model
  model$iterations <- unlist(pluck_stages("model", "iterations"))
  list(
    model = model,
    terms = list(
      baseline = sum(unlist(pluck_stages("terms", "baseline"))),
      competitors = combine_side("competitors"), events = combine_side("events")
    ),
    rmse = lapply(pluck_stages("rmse"), unlist), converged = all(unlist(pluck_stages("converged")))
  )
}

#' The terms that descent starts from: the user's, and seeded draws for names that those omit
#' @param stage In sequential training, the index of the factor.
#' @noRd
build_descent_start <- function(model, names, stage = NULL) {
  terms <- sample_score_terms(
    names, if (is.null(stage)) model$factors else 1,
    seed = model$seed + (stage %||% 1) - 1, baseline_first = is.null(stage)
  )
  start <- model[["start"]]
  if (is.null(start)) {
    return(terms)
  }
  terms$baseline <- c(start$baseline, numeric(model$factors))[stage %||% 1]
  columns <- model$biases + (stage %||% seq_len(model$factors))
  for (side in c("competitors", "events")) {
    row <- match(names[[side]], rownames(start[[side]]))
    matched <- which(!is.na(row))
    terms[[side]]$factors[, matched] <- t(start[[side]][row[matched], columns, drop = FALSE])
    if (model$biases) terms[[side]]$bias[matched] <- start[[side]][row[matched], 1]
  }
  terms
}

check_start_covers <- function(start, names, call) {
  for (side in names(names)) {
    missing_names <- setdiff(names[[side]], rownames(start[[side]]))
    if (length(missing_names) > 0) {
      abort("{.arg start${side}} has no row for {.val {missing_names}}.", "argument", call)
    }
  }
}

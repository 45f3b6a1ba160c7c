#' Learn how to weigh factors, or models
#'
#' Finds the weights that best put pairs of competitors in order. For each target event, the model
#' is fitted to the earlier rows of its season, and its factors (or an ensemble's ratings) are
#' standardised among the entrants that it has seen. A logistic regression with no intercept then
#' predicts which of each pair scored higher, from their differences. Tied pairs are left out.
#'
#' Learn the weights on earlier seasons than the one that you forecast.
#'
#' @param model A model from [model_factors()] or [model_ensemble()].
#' @param data Scores from [as_scores()], usually of several seasons.
#' @param target A logical vector that selects the rows of the events to forecast. `NULL` takes each
#'   season's last event. Without times, that is the event of its last row, and a target is forecast
#'   from all the season's rows that are not targets.
#' @param ... Must be empty.
#' @param season A string: the column of seasons. `NULL` takes `season` if there is one, and
#'   otherwise treats the table as one season.
#' @param iterations `NULL` solves the regression, with a slight penalty that keeps it finite. A
#'   whole number takes that many steps of gradient ascent from weights of 0.5, with no penalty.
#' @param rate A positive number: the learning rate of those steps.
#' @inheritParams fit.skillcast_model
#' @returns A named numeric vector, for the `weights` of [model_factors()] or [model_ensemble()].
#' @examples
#' earlier <- sim_skating[sim_skating$season < 2022, ]
#' model <- model_factors(2, optimiser = "descent", sequential = TRUE, iterations = 40)
#' weights <- pairwise_weights(model, earlier, target = earlier$code == "WR")
#' weights
#'
#' season <- sim_skating[sim_skating$season == 2022 & sim_skating$code != "WR", ]
#' head(rank_competitors(fit(model, season), weights = weights))
#' @export
pairwise_weights <- function(model, data, target = NULL, ..., season = NULL, iterations = NULL,
                             rate = 0.0005, search = search_gradient()) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_score_model(model)
  if (is.null(list_feature_names(model))) {
    abort("{.arg model} must have factors or members to weigh.", "argument")
  }
  if (!is.null(iterations)) check_count(iterations, min = 0)
  check_iteration_count(iterations %||% 0, call)
  if (!missing(rate)) check_required_argument("rate", "iterations", !is.null(iterations), call)
  check_positive(rate)
  check_search(search)
  data <- check_scores(data, call)
  if (!is.null(target) && (!rlang::is_logical(target, nrow(data)) || anyNA(target))) {
    abort_argument(target, "`TRUE` or `FALSE` for each row of {.arg data}", "target", call)
  }
  seasons <- get_row_seasons(data, season, call)
  differences <- build_pairwise_rows(model, data, seasons, target, search, call)
  if (is.null(iterations)) {
    return(solve_weights(differences))
  }
  fit_weights_by_ascent(differences, iterations, rate)
}

get_row_seasons <- function(data, season, call) {
  if (is.null(season) && !"season" %in% names(data)) {
    return(rep("all", nrow(data)))
  }
  season <- season %||% "season"
  check_string(season, call = call)
  check_columns(data, season, "data", call)
  join_event_columns(as_columns(data)[season], call)
}

#' (pairs, features): the higher scorer's standardised features, minus the lower scorer's
#' @noRd
build_pairwise_rows <- function(model, data, season, target, search, call) {
  # An ensemble's features do not depend on how it combines them.
  if (model$kind == "ensemble") model$method <- "borda"
  # Every target must have the same features.
  model$adapts_to_events <- NULL
  time <- if (!is.null(data[["time"]])) as.double(data$time)
  target <- target %||% (data$event %in% find_last_events(data$event, season, time))
  differences <- lapply(split(which(target), data$event[target]), function(rows) {
    is_training <- if (is.null(time)) !target else time < min(time[rows])
    is_training <- is_training & season == season[rows[1]] & data$event != data$event[rows[1]]
    if (any(is_training)) {
      training <- take_rows(data, which(is_training))
      triplets <- build_score_triplets(training)
      trained <- c(fit_scores(model, training, search, call, triplets), triplets$names)
      trained$data <- training
      build_event_pairs(trained, data$competitor[rows], data$score[rows])
    }
  })
  differences <- do.call(rbind, differences)
  if (NROW(differences) == 0) {
    abort(
      c(
        "There are no pairs to learn weights from.",
        i = "A target event needs two entrants with different scores and earlier ones that season."
      ),
      "empty", call
    )
  }
  differences
}

find_last_events <- function(event, season, time) {
  order <- order(time %||% seq_along(event))
  event[order][!duplicated(season[order], fromLast = TRUE)]
}

#' A larger event uses only the pairs among this many entrants, evenly spaced in order of score
#' @noRd
max_paired_entrants <- 500

build_event_pairs <- function(trained, competitor, score) {
  competitor_index <- match_values(competitor, trained$competitors)
  score <- tapply(score, competitor_index, mean)
  if (length(score) < 2) {
    return(NULL)
  }
  features <- apply(
    compute_entrant_features(trained, as.integer(names(score))), 2, standardise_in_groups
  )
  kept_count <- min(length(score), max_paired_entrants)
  kept_indexes <- order(score)[seq(1, length(score), length.out = kept_count)]
  pairs <- which(outer(score[kept_indexes], score[kept_indexes], ">"), arr.ind = TRUE)
  features[kept_indexes[pairs[, 1]], , drop = FALSE] -
    features[kept_indexes[pairs[, 2]], , drop = FALSE]
}

#' The gradient of the pairs' log-likelihood
#' @noRd
compute_pairwise_gradient <- function(differences, weights) {
  drop(crossprod(differences, stats::plogis(-differences %*% weights)))
}

fit_weights_by_ascent <- function(differences, iterations, rate) {
  weights <- rlang::set_names(rep(0.5, ncol(differences)), colnames(differences))
  for (step in seq_len(iterations)) {
    weights <- weights + rate * compute_pairwise_gradient(differences, weights)
  }
  weights
}

#' Pairs with a common competitor are correlated, so the penalty on the weights is proportional to
#' the pair count
#' @noRd
penalty_per_pair <- 0.01

solve_weights <- function(differences) {
  penalty <- penalty_per_pair * nrow(differences)
  stats::optim(
    rlang::set_names(numeric(ncol(differences)), colnames(differences)),
    fn = function(w) sum(stats::plogis(differences %*% w, log.p = TRUE)) - penalty * sum(w^2) / 2,
    gr = function(w) compute_pairwise_gradient(differences, w) - penalty * w,
    method = "BFGS", control = list(fnscale = -nrow(differences), reltol = 1e-14, maxit = 1000)
  )$par
}

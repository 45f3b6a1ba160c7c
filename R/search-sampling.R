# Searches that need no gradient.

#' @export
evaluate_points.skillcast_search_random <- function(search, hyper, try_point) {
  points <- lapply(seq_len(search$evaluations), function(i) {
    unit_point <- stats::runif(length(hyper$name))
    uniform <- map_to_search_scale(hyper, hyper$low + unit_point * (hyper$high - hyper$low))
    ifelse(hyper$has_both_bounds, uniform, map_from_unit_box(hyper, unit_point))
  })
  # Within a task, each evaluation starts from the one before.
  tasks <- unname(split(points, (seq_along(points) - 1) %/% 5))
  evaluations <- map_tasks(
    tasks, function(points) lapply(points, try_point), "Learning hyperparameters"
  )
  list(evaluations = do.call(c, evaluations), converged = NULL)
}

map_from_unit_box <- function(hyper, unit_point) {
  (1 - unit_point) * map_to_search_scale(hyper, hyper$low) +
    unit_point * map_to_search_scale(hyper, hyper$high)
}

#' A method for `run_sequentially()`
#' @noRd
optimise_bayes <- function(search, hyper, evaluate) {
  dimension <- length(hyper$name)
  # A Latin hypercube initialises the surrogate, which needs more points than dimensions.
  initial_count <- min(search$evaluations, max(5, dimension + 2))
  design <- matrix(
    replicate(dimension, (sample(initial_count) - stats::runif(initial_count)) / initial_count),
    initial_count
  )
  evaluate_unit_point <- function(unit_point) {
    evaluate(map_from_unit_box(hyper, unit_point))$objective
  }
  objective <- apply(design, 1, evaluate_unit_point)
  surrogate <- NULL
  while (nrow(design) < search$evaluations) {
    surrogate <- fit_surrogate(design, objective, surrogate)
    unit_point <- if (is.null(surrogate)) stats::runif(dimension) else select_next_point(surrogate)
    design <- rbind(design, unit_point, deparse.level = 0)
    objective <- c(objective, evaluate_unit_point(unit_point))
  }
  NULL
}

#' A Gaussian process for the shortfall from the best objective; `NULL` if none can be fitted
#' @noRd
fit_surrogate <- function(design, objective, previous) {
  if (length(unique(objective[!is.na(objective)])) < 2) {
    return(NULL)
  }
  # The objective varies by hundreds near the bounds and by tenths near the maximum, hence the log.
  shortfall <- log1p(max(objective, na.rm = TRUE) - objective)
  shortfall[is.na(shortfall)] <- max(shortfall, na.rm = TRUE)
  # The surrogate's hyperparameters are slow to estimate, and stable once there are many points.
  is_reused <- !is.null(previous) && nrow(design) > 20 && nrow(design) %% 10 != 0
  tryCatch(
    DiceKriging::km(
      design = as.data.frame(design), response = shortfall, nugget = 1e-7 * stats::var(shortfall),
      coef.cov = if (is_reused) previous@covariance@range.val,
      coef.var = if (is_reused) previous@covariance@sd2,
      control = list(trace = FALSE)
    ),
    error = function(error) NULL
  )
}

#' The candidate of highest expected improvement, among uniform points and points near the best
#' @noRd
select_next_point <- function(surrogate) {
  count <- 500
  dimension <- ncol(surrogate@X)
  best <- surrogate@X[which.min(surrogate@y), ]
  local_points <- rep(best, each = count) +
    stats::rnorm(count * dimension) * 10^stats::runif(count, -2.5, -0.5)
  candidates <- rbind(matrix(stats::runif(count * dimension), count), matrix(local_points, count))
  candidates <- pmin(pmax(candidates, 0), 1)
  forecast <- DiceKriging::predict.km(
    surrogate, candidates,
    type = "UK", checkNames = FALSE, light.return = TRUE
  )
  sd <- pmax(forecast$sd, 1e-12)
  z <- (min(surrogate@y) - forecast$mean) / sd
  candidates[which.max(sd * (z * stats::pnorm(z) + stats::dnorm(z))), ]
}

#' @export
evaluate_points.skillcast_search_bayesian <- function(search, hyper, try_point) {
  run_sequentially(optimise_bayes, search, hyper, try_point, search$evaluations)
}

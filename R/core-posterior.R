# Queries of a Gaussian process's posterior: see core/inference/posterior.h.

#' @param component Each observed competitor's connected component.
#' @param competitor_index The competitor of each latent point of a query.
#' @noRd
new_query_components <- function(component, competitor_index, is_relative) {
  index <- component[competitor_index] - 1L
  list(
    index = replace(index, is.na(index), -1L), sizes = tabulate(component),
    is_relative = is_relative
  )
}

#' The `mean` and `variance` of each row of a query. Without `variances`, those are 0.
#'
#' @param query Its `points` and `design`, and optionally the `effects` of its rows and the
#'   `components` of its points.
#' @noRd
compute_query_moments <- function(state, query, variances) {
  if (variances) {
    return(cpp_query_moments(get_core_problem(state), get_core_posterior(state), query))
  }
  mean <- cpp_query_means(get_core_problem(state), state$posterior$coefficients, query)[, 1]
  if (!is.null(query$effects)) mean <- mean + drop(query$effects %*% state$posterior$effect_mean)
  list(mean = mean, variance = numeric(length(mean)))
}

#' @param query Has a row for each member of `contrasts`, which are the core's `Contrasts`.
#' @noRd
compute_query_contrasts <- function(state, query, contrasts) {
  cpp_query_contrasts(get_core_problem(state), get_core_posterior(state), query, contrasts)
}

#' A matrix whose outer product is the part of the rows' covariance that the solver does not give
#' @noRd
compute_query_deviations <- function(state, query) {
  cpp_query_deviations(get_core_problem(state), get_core_posterior(state), query)
}

#' The solver's covariance of latent points at one time, as the fields of `PointCovariance`
#' @noRd
compute_query_covariance <- function(state, points, components, type_count) {
  design <- build_identity_design(length(points$process_index))
  cpp_query_covariance(
    get_core_problem(state), get_core_posterior(state),
    list(points = points, design = design, components = components), type_count
  )
}

get_core_problem <- function(state) {
  list(
    kernel = state$core_parameters$kernel, points = state$problem$points,
    design = state$problem$design
  )
}

get_core_posterior <- function(state) {
  posterior <- state$posterior
  posterior$deviations <- list_deviation_sets(posterior)
  posterior
}

#' The core's `DeviationSet`s. In the first, the skills compensate as the shared effects vary.
#' @noRd
list_deviation_sets <- function(posterior) {
  effect_count <- length(posterior$effect_mean)
  effect_set <- list(
    coefficients = posterior$effect_response, effects = -posterior$effect_covariance_sqrt,
    mean_weights = numeric(effect_count)
  )
  c(if (effect_count > 0) list(effect_set), posterior$deviations, list())
}

#' A matrix whose outer product is the covariance of the shared effects
#' @noRd
compute_effect_deviations <- function(posterior) {
  columns <- lapply(list_deviation_sets(posterior), function(set) {
    set$effects - outer(posterior$effect_mean, set$mean_weights)
  })
  do.call(cbind, c(list(matrix(0, length(posterior$effect_mean), 0)), columns))
}

#' A `set` of deviations that completes the covariance of independent processes with these `sites`
#' @noRd
sample_covariance <- function(state, count) {
  result <- cpp_sample_covariance(get_core_problem(state), state$posterior, count)
  effects <- matrix(0, length(state$posterior$effect_mean), count)
  c(result["sites"], convert_deviations(state, result, effects))
}

#' A `set` of deviations for the dependence among the rows of a cluster
#'
#' @param cluster_index The cluster of each block of the design, from 1.
#' @noRd
estimate_cluster_covariance <- function(state, cluster_index, max_count) {
  result <-
    cpp_estimate_clusters(get_core_problem(state), state$posterior, cluster_index - 1L, max_count)
  convert_deviations(state, result, state$posterior$effect_covariance_sqrt %*% result$effects)
}

convert_deviations <- function(state, result, effects) {
  problem <- list(
    kernel = state$core_parameters$kernel,
    points = take_points(state$problem$points, result$kept_points + 1L),
    design = build_identity_design(length(result$kept_points))
  )
  set <- list(
    problem = problem, coefficients = result$coefficients, effects = effects,
    mean_weights = numeric(ncol(effects))
  )
  list(set = set, converged = result$converged)
}

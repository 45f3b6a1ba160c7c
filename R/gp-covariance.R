# Parts of the posterior covariance that are held as deviations: see core/inference/deviations.h.

complete_covariance <- function(state) {
  if (state$solver == "sampling") state <- add_sampled_covariance(state)
  clusters <- state$problem$observed$cluster
  if (any(clusters != clusters[1])) add_cluster_covariance(state) else state
}

#' The state with the variances of the sampling solver, in place of its own solver's
#' @noRd
add_sampled_covariance <- function(state, count = count_deviations(state)) {
  sampled <- sample_covariance(state, count)
  state$solver <- "sampling"
  state$posterior$solver <-
    list(name = "sampling", kept_processes = integer(), solver_cache = sampled$sites)
  add_deviations(state, sampled)
}

add_cluster_covariance <- function(state) {
  problem <- state$problem
  last_rows <- cumsum(rep_len(problem$design$rows, problem$design$count))
  cluster_index <- compute_group_ids(list(problem$observed$cluster[last_rows]))
  add_deviations(state, estimate_cluster_covariance(state, cluster_index, count_deviations(state)))
}

add_deviations <- function(state, result) {
  state$posterior$deviations <- c(state$posterior$deviations, list(result$set))
  state$posterior$converged <- state$posterior$converged && result$converged
  state
}

#' Each costs a solve. With n of them, an sd has a relative error of at most 1 / sqrt(2 n).
#' @noRd
count_deviations <- function(state) {
  state$prepared_model$control$draw_count %||%
    min(max(4e6 %/% length(state$problem$points$process_index), 64), 512)
}

# The Gaussian-process engine: see docs/engine.md.

#' Latent points for the core
#'
#' @param competitor_index,process_type Each point's competitor or event, and its type from 0.
#' @param type_count The number of processes for each competitor. They are interleaved, so that each
#'   type can grow by itself.
#' @param inputs An (inputs, points) matrix.
#' @noRd
new_latent_points <- function(competitor_index, inputs, process_type = 0L, type_count = 1L,
                              min_process_count = 0L) {
  process_index <- compute_process_index(competitor_index, process_type, type_count)
  if (type_count > 1) inputs <- rbind(inputs, process_type, deparse.level = 0)
  list(
    process_index = process_index, inputs = inputs,
    process_count = max(process_index + 1L, min_process_count)
  )
}

compute_process_index <- function(competitor_index, process_type, type_count) {
  type_count * (competitor_index - 1L) + process_type
}

compute_competitor_index <- function(process_index, type_count) process_index %/% type_count + 1L

take_points <- function(points, indexes) {
  list(
    process_index = points$process_index[indexes], inputs = points$inputs[, indexes, drop = FALSE],
    process_count = points$process_count
  )
}

#' `summarise_activity()` for processes, which are linked through the blocks of a design
#' @noRd
summarise_processes <- function(points, design) {
  summarise_activity(points$process_index + 1L, design$columns, design$count)
}

#' The length of one process's Markov state; 0 for a kernel that needs dense matrices
#' @noRd
get_state_size <- function(kernel) cpp_get_state_size(kernel)

evaluate_kernel_pairs <- function(kernel, left, right) cpp_evaluate_kernel(kernel, left, right)

sample_prior <- function(kernel, points) {
  cpp_sample_prior(kernel, points, stats::rnorm(length(points$process_index)))
}

approximate_posterior <- function(problem, solver, settings) {
  cpp_approximate_posterior(problem, solver, settings)
}

build_identity_design <- function(count) list(count = count, rows = 1L, columns = 1L, values = 1)

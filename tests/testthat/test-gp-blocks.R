# Matches are blocks of one row. The solvers also take blocks of several, as goals and races need.

sample_blocks <- function(count, process_count) {
  rows <- sample(1:3, count, replace = TRUE)
  columns <- sample(1:4, count, replace = TRUE)
  # Processes are drawn with replacement, so some appear twice in a block.
  process_index <- sample(process_count, sum(columns), replace = TRUE)
  time <- rep(sort(runif(count, 0, 60)), columns)
  blocks <- Map(function(m, c) matrix(rnorm(m * c), m), rows, columns)
  list(
    points = list(
      process_index = process_index - 1L, inputs = matrix(time, 1), process_count = process_count
    ),
    design = list(count = count, rows = rows, columns = columns, values = unlist(blocks)),
    frame = data.frame(who = process_index, time = time), dense = build_block_diagonal(blocks)
  )
}

build_block_diagonal <- function(blocks) {
  Reduce(function(a, b) {
    rbind(cbind(a, matrix(0, nrow(a), ncol(b))), cbind(matrix(0, nrow(b), ncol(a)), b))
  }, blocks)
}

test_that("the exact solvers take blocks with repeated processes and singular curvature", {
  withr::local_seed(1)
  for (shape in expression(matern32 + matern12, rbf)) {
    kernel <- sample_test_kernel(shape)
    context <- new_context(list(), new_time_encoding(1), 60, 1, NULL)
    observed <- sample_blocks(50L, 6L)
    observed$kernel <- build_core_kernel(prepare_kernel(kernel$kernel, context))
    queries <- sample_blocks(10L, 7L)
    factors <- lapply(observed$design$rows, function(m) {
      lower <- matrix(runif(m^2), m) * lower.tri(diag(m), diag = TRUE)
      replace(lower, m^2, (m == 1) * lower[m^2])
    })

    compute_covariance <- function(a, b) {
      a$dense %*% compute_oracle_covariance(kernel$covariance, a$frame, b$frame) %*% t(b$dense)
    }
    hessian_factor <- build_block_diagonal(factors)
    cross <- compute_covariance(queries, observed) %*% hessian_factor
    system <- diag(nrow(hessian_factor)) +
      t(hessian_factor) %*% compute_covariance(observed, observed) %*% hessian_factor
    solver <- list(name = "exact", kept_processes = NULL, solver_cache = NULL)
    coefficients <- rnorm(nrow(hessian_factor))
    posterior <- list(
      coefficients = coefficients, factor = unlist(factors), solver = solver, deviations = list()
    )
    expect_within(
      cpp_query_moments(observed, posterior, queries)$variance,
      diag(compute_covariance(queries, queries) - cross %*% solve(system, t(cross))), 1e-9
    )
    expect_within(
      cpp_query_means(observed, coefficients, queries),
      compute_covariance(queries, observed) %*% coefficients,
      1e-9
    )
  }
})

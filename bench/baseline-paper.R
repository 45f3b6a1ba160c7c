# The method of Ingram (2019), section 2.4: one skill for each side of each match, a dense inverse
# of each player's kernel matrix, and Newton steps with a sparse supernodal Cholesky factor.

# The inverse of the block-diagonal Matern 3/2 kernel matrix, and the log determinant of the matrix.
# The jitter is the author's: two matches on one day would make a block singular.
paper_prior <- function(days_by_player, kernel, jitter = 1e-5) {
  roots <- lapply(days_by_player, function(days) {
    distance <- sqrt(3) * abs(outer(days, days, "-")) / kernel$lengthscale
    chol(kernel$sd^2 * (1 + distance) * exp(-distance) + diag(jitter, length(days)))
  })
  list(
    precision = Matrix::forceSymmetric(Matrix::bdiag(lapply(roots, chol2inv))),
    log_det = 2 * sum(log(unlist(lapply(roots, diag))))
  )
}

# The log marginal likelihood of matches that have the winner first (the paper's equation 28).
paper_evidence <- function(matches, kernel, tolerance = 1e-6, max_steps = 50) {
  count <- nrow(matches)
  player <- factor(c(matches$first, matches$second))
  prior <- paper_prior(split(rep(as.double(matches$time), 2), player), kernel)
  design <- Matrix::sparseMatrix(
    i = rep(seq_len(count), 2), j = order(order(player)), x = rep(c(1, -1), each = count)
  )

  skill <- numeric(2 * count)
  root <- NULL
  for (i in seq_len(max_steps)) {
    chance <- stats::plogis(as.vector(design %*% skill))
    pull <- as.vector(prior$precision %*% skill)
    gradient <- pull - as.vector(Matrix::crossprod(design, 1 - chance))
    hessian <- prior$precision + Matrix::crossprod(sqrt(chance * (1 - chance)) * design)
    # The pattern never changes, so its ordering and analysis are done once.
    root <- if (i == 1) Matrix::Cholesky(hessian, super = TRUE) else Matrix::update(root, hessian)
    step <- as.vector(Matrix::solve(root, gradient))
    if (sum(step * gradient) < tolerance) {
      half_log_det <- as.double(Matrix::determinant(root, sqrt = TRUE)$modulus)
      return(sum(log(chance)) - (sum(skill * pull) + prior$log_det) / 2 - half_log_det)
    }
    skill <- skill - step
  }
  stop("The paper's method did not converge.", call. = FALSE)
}

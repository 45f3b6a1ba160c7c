# Linear algebra on a sampler, whose predictors are `mean` + T M x for standard normal sources x. T
# is the sparse matrix of its terms. M is the identity, except for a leading `covariance_sqrt`.

#' The entries of T, with indexes counted from 1
#' @noRd
get_sampler_terms <- function(sampler) {
  list(row = sampler$predictor + 1L, column = sampler$source + 1L, weight = sampler$weight)
}

subset_terms <- function(terms, is_kept) lapply(terms, `[`, is_kept)

#' The product of a sparse matrix of `row_count` rows and the dense matrix `x`
#' @noRd
multiply_terms <- function(terms, x, row_count) {
  product <- matrix(0, row_count, ncol(x))
  product[unique(terms$row), ] <-
    rowsum(terms$weight * x[terms$column, , drop = FALSE], terms$row, reorder = FALSE)
  product
}

#' M x, or M' x with `multiply = crossprod`
#' @noRd
multiply_sources <- function(sampler, x, multiply = `%*%`) {
  joint_rows <- seq_len(nrow(sampler$covariance_sqrt))
  x[joint_rows, ] <- multiply(sampler$covariance_sqrt, x[joint_rows, , drop = FALSE])
  x
}

#' A (predictors, runs) matrix of draws
#' @noRd
sample_predictors <- function(sampler, run_count) {
  sources <- matrix(stats::rnorm(sampler$sources * run_count), sampler$sources, run_count)
  sources <- multiply_sources(sampler, sources)
  sampler$mean + multiply_terms(get_sampler_terms(sampler), sources, length(sampler$mean))
}

#' The sampler with each predictor's deviation from its mean multiplied by its `ratio`
#' @noRd
scale_sampler <- function(sampler, ratio) {
  replace(sampler, "weight", list(sampler$weight * ratio[sampler$predictor + 1L]))
}

#' The covariance of the first `count` predictors, each less one weighted sum of all the predictors
#'
#' Memory grows with the square of `count`, and only linearly with the other predictors.
#' @param reference_weights The weight of each predictor in that sum.
#' @noRd
compute_contrast_covariance <- function(sampler, count, reference_weights) {
  terms <- get_sampler_terms(sampler)
  transposed <- list(row = terms$column, column = terms$row, weight = terms$weight)
  reference <- multiply_terms(transposed, cbind(reference_weights), sampler$sources)
  reference <- multiply_sources(sampler, reference, crossprod)
  terms <- subset_terms(terms, terms$row <= count)
  cross_covariance <- multiply_terms(terms, multiply_sources(sampler, reference), count)
  shift <- drop(cross_covariance) - sum(reference^2) / 2
  compute_term_covariance(terms, sampler$covariance_sqrt, count) - outer(shift, shift, "+")
}

#' T M M' T'. An independent source with one term adds only to the diagonal, and needs no column.
#' @noRd
compute_term_covariance <- function(terms, covariance_sqrt, row_count) {
  is_joint <- terms$column <= nrow(covariance_sqrt)
  is_diagonal <- !is_joint & tabulate(terms$column)[terms$column] == 1
  covariance <- tcrossprod(cbind(
    multiply_terms(subset_terms(terms, is_joint), covariance_sqrt, row_count),
    build_dense_columns(subset_terms(terms, !is_joint & !is_diagonal), row_count)
  ))
  diagonal <- subset_terms(terms, is_diagonal)
  cells <- cbind(unique(diagonal$row), unique(diagonal$row))
  covariance[cells] <- covariance[cells] + rowsum(diagonal$weight^2, diagonal$row, reorder = FALSE)
  covariance
}

#' The non-empty columns of a sparse matrix, as a dense one. Terms in one cell are summed.
#' @noRd
build_dense_columns <- function(terms, row_count) {
  column <- match(terms$column, unique(terms$column))
  cell <- terms$row + row_count * (column - 1L)
  dense <- matrix(0, row_count, max(column, 0))
  if (anyDuplicated(cell) > 0) {
    terms$weight <- rowsum(terms$weight, cell, reorder = FALSE)
    cell <- unique(cell)
  }
  dense[cell] <- terms$weight
  dense
}

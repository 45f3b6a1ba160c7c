#' The RBF kernel, on time, on numbers or on a category
#'
#' The kernel is \eqn{\exp(-\sum_k (x_k - x'_k)^2 / (2 \ell_k^2))}, times `sd` squared. On time it
#' gives very smooth skills. On several numeric columns it has a lengthscale for each. On a category
#' it is the kernel of Ingram (2019) for surfaces: each level is a column of zeros and ones, so two
#' different levels have the correlation \eqn{\exp(-(\ell_a^{-2} + \ell_b^{-2}) / 2)}.
#'
#' On a category it is as fast as a Matern kernel. On time or on numbers it needs
#' [dense matrices][kernel-arithmetic].
#'
#' @inheritParams kernel_matern
#' @param on The columns to read, as strings: `"time"` and numeric covariates, or one category.
#' @param sd The prior standard deviation of skill: a positive number to fix it, `NULL` to learn it,
#'   or [learned()].
#' @param lengthscale One setting for all, or a vector or list that is named by level or by column.
#'   Those that it leaves out are learned.
#' @returns A kernel, for [model_gp()].
#' @family kernels
#' @examples
#' kernel_matern32(sd = 0.897, lengthscale = 1575) *
#'   kernel_rbf("surface", lengthscale = c(clay = 2.57, grass = 2.31, hard = 7.47))
#' @export
kernel_rbf <- function(on = "time", sd = NULL, lengthscale = NULL, ...) {
  check_no_dots(...)
  check_strings(on)
  check_hyperparameter(sd)
  check_hyperparameters(lengthscale)
  new_factor("rbf", on, list(sd = sd, lengthscale = lengthscale))
}

#' A learned correlation between the levels of a category
#'
#' Gives each competitor a skill for each level, such as each surface or time control, and learns
#' how those skills are correlated. Multiply it by a kernel on time to let them change.
#'
#' @inheritParams kernel_rbf
#' @param on The category, as a string. Numbers are read as labels.
#' @param correlation `NULL` to learn it; a number from 0 to 1 for every pair of levels; or a
#'   correlation matrix with the levels as row and column names.
#' @param rank `NULL`, or a whole number of common factors that explain a learned correlation. By
#'   default up to six levels get a full matrix, and more get two factors.
#' @returns A kernel, for [model_gp()].
#' @seealso [level_correlation()] reports what a fit learned.
#' @family kernels
#' @examples
#' kernel_matern32() * kernel_levels("surface")
#' kernel_constant(sd = 0.3) * kernel_levels("surface", correlation = 0)
#' @export
kernel_levels <- function(on, sd = NULL, correlation = NULL, rank = NULL, ...) {
  check_no_dots(...)
  if (missing(on)) abort("{.arg on} must name a category, such as {.val surface}.", "argument")
  check_string(on)
  check_hyperparameter(sd)
  if (!is.null(rank)) check_count(rank)
  if (!is.null(correlation) && !is_correlation(correlation)) {
    expected <- "a number from 0 to 1, or a correlation matrix with the levels as its names"
    abort_argument(correlation, expected, "correlation", rlang::current_env())
  }
  if (!is.null(correlation) && !is.null(rank)) {
    abort("{.arg rank} is only for a {.arg correlation} that is learned.", "argument")
  }
  new_factor("levels", on, list(sd = sd, correlation = correlation, rank = rank))
}

is_correlation <- function(x) {
  if (!is.matrix(x)) {
    return(is_number(x) && x >= 0 && x <= 1)
  }
  is_well_formed <- all(is.numeric(x), is.finite(x), !is.null(rownames(x)), isSymmetric(x))
  is_well_formed && all(abs(diag(x) - 1) < 1e-8, eigen(x, only.values = TRUE)$values > -1e-8)
}

#' @export
prepare_factor.skillcast_kernel_rbf <- function(factor, context) {
  is_numeric <- vapply(factor$on, function(on) is.numeric(get_context_values(context, on)), NA)
  if (all(is_numeric)) {
    return(prepare_stationary(factor, context))
  }
  if (length(factor$on) > 1) {
    abort(
      c(
        "{.fn kernel_rbf} reads numeric columns, or one category.",
        i = "Use a separate kernel for {.val {factor$on[!is_numeric]}}, and multiply the kernels."
      ),
      "argument", context$call
    )
  }
  setting <- factor$settings$lengthscale
  input <- new_level_input(factor$on, context, get_labels(setting))
  settings <- expand_settings(setting, input$levels, "lengthscale", context$call)
  unused <- setdiff(get_labels(setting), input$levels[input$proportion > 0])
  unnamed <- setdiff(input$levels[input$proportion > 0], get_labels(setting))
  if (length(unused) > 0 && length(unnamed) > 0) {
    abort(
      "{.arg lengthscale} names {.val {unused}}, but {.field {factor$on}} has {.val {unnamed}}.",
      "argument", context$call
    )
  }
  new_level_row <- function(level, setting) {
    new_hyperparameter(paste0("lengthscale.", level), setting, 2, c(1, 10), c(0.1, 100))
  }
  list(
    inputs = list(input), table = "rbf",
    hyper = bind_hyperparameters(Map(new_level_row, input$levels, settings))
  )
}

# The prior correlation between two levels of a category.
typical_correlation <- 0.7

# The correlation is that of M M', where the `free` entries of M are learned. For a full matrix M
# is unit lower triangular. For a low rank it is the common factors, then an identity matrix.
#' @export
prepare_factor.skillcast_kernel_levels <- function(factor, context) {
  correlation <- factor$settings$correlation
  input <- new_level_input(factor$on, context, rownames(correlation))
  level_count <- length(input$levels)
  if (!is.null(correlation)) {
    if (is.matrix(correlation)) correlation <- select_named_correlation(correlation, input, context)
    fixed <- matrix(as.double(correlation), level_count, level_count)
    diag(fixed) <- 1
    return(list(inputs = list(input), table = "fixed", fixed = fixed))
  }
  typical <- typical_correlation
  rank <- factor$settings$rank %||% if (level_count > 6) 2 else level_count
  if (rank >= level_count - 1) {
    matrix_sqrt <- t(chol(typical + diag(1 - typical, level_count)))
    matrix_sqrt <- matrix_sqrt / diag(matrix_sqrt)
    free_indexes <- which(lower.tri(matrix_sqrt))
  } else {
    # Zero loadings would be a saddle point, so later factors start as small cosines.
    loadings <- 0.2 * cos(outer(seq_len(level_count) - 0.5, seq_len(rank) - 1) * pi / level_count)
    loadings[, 1] <- sqrt(typical / (1 - typical))
    loadings[upper.tri(loadings)] <- 0
    matrix_sqrt <- cbind(loadings, diag(level_count))
    free_indexes <- which(lower.tri(loadings, diag = TRUE))
  }
  new_loading_row <- function(i, start) {
    new_hyperparameter(
      paste0("loading.", i), NULL, start, start + c(-1.5, 1.5), c(-30, 30), log = FALSE
    )
  }
  list(
    inputs = list(input), table = "loadings", matrix_sqrt = matrix_sqrt, free = free_indexes,
    hyper = bind_hyperparameters(
      Map(new_loading_row, seq_along(free_indexes), matrix_sqrt[free_indexes])
    )
  )
}

select_named_correlation <- function(correlation, input, context) {
  missing_levels <- setdiff(input$levels, rownames(correlation))
  if (length(missing_levels) > 0) {
    abort(
      c(
        "The {.arg correlation} of {.field {input$column}} has no row for {.val {missing_levels}}.",
        i = "To learn it for a new level, refit the model to all the results."
      ),
      "argument", context$call
    )
  }
  rows <- match(input$levels, rownames(correlation))
  correlation[rows, rows]
}

#' A prepared factor's correlation between levels, at given hyperparameters
#'
#' @returns The `matrix`, and `pullback()`, which converts a gradient in the matrix to one in
#'   the hyperparameters.
#' @noRd
compute_level_table <- function(factor, values) {
  switch(factor$table,
    fixed = list(matrix = factor$fixed, pullback = function(gradient) numeric()),
    rbf = {
      off_diagonal <- tcrossprod(exp(-values^-2 / 2))
      diag(off_diagonal) <- 0
      list(
        matrix = off_diagonal + diag(length(values)),
        pullback = function(gradient) rowSums((gradient + t(gradient)) * off_diagonal) / values^3
      )
    },
    loadings = {
      matrix_sqrt <- replace(factor$matrix_sqrt, factor$free, values)
      norm <- sqrt(rowSums(matrix_sqrt^2))
      normalised <- matrix_sqrt / norm
      list(matrix = tcrossprod(normalised), pullback = function(gradient) {
        row_gradient <- (gradient + t(gradient)) %*% normalised
        ((row_gradient - normalised * rowSums(row_gradient * normalised)) / norm)[factor$free]
      })
    }
  )
}

#' The correlation between a competitor's skills on the levels of a category
#'
#' This is the prior correlation at one time under the whole fitted kernel, so it counts every term
#' of a sum. Other numeric inputs are held at their means, and other categories are averaged.
#'
#' @param fit A fit of [model_gp()].
#' @param on The category, as a string. It can be left out if the kernel reads only one.
#' @param ... Must be empty.
#' @returns A correlation matrix with the levels as its names.
#' @family kernels
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), sim_tennis)
#' round(level_correlation(fitted), 2)
#' @export
level_correlation <- function(fit, on = NULL, ...) {
  check_no_dots(...)
  fit <- as_gp_fit(fit)
  inputs <- fit$state$prepared_model$kernel$inputs
  columns <- vapply(inputs, function(x) if (x$type == "level") x$column else NA_character_, "")
  categories <- unique(columns[!is.na(columns)])
  if (length(categories) == 0) abort("The kernel of {.arg fit} reads no category.", "argument")
  if (is.null(on) && length(categories) == 1) on <- categories
  check_choice(on, categories)

  input_indexes <- which(columns == on)
  levels <- Reduce(intersect, lapply(inputs[input_indexes], `[[`, "levels"))
  input_means <- rowMeans(fit$state$problem$points$inputs)[seq_along(inputs)]
  input_values <- matrix(input_means, length(inputs), length(levels))
  for (i in which(!is.na(columns))) {
    input_levels <- inputs[[i]]$levels
    input_values[i, ] <-
      if (i %in% input_indexes) match(levels, input_levels) - 1 else length(input_levels)
  }
  index <- seq_along(levels)
  covariance <- evaluate_kernel_pairs(
    build_core_kernel(fit$state$prepared_model$kernel, fit$parameters),
    input_values[, rep(index, length(levels)), drop = FALSE],
    input_values[, rep(index, each = length(levels)), drop = FALSE]
  )
  covariance <- matrix(covariance, length(levels), dimnames = list(levels, levels))
  new_classed_matrix("correlation", stats::cov2cor(covariance))
}

# A kernel is a tree. Its leaves are factors, each with a `kind`, the columns that it is `on`, and
# its `settings`. Its other nodes have an `operator` and `terms`.

new_factor <- function(kind, on, settings) {
  structure(list(kind = kind, on = on, settings = settings), class = "skillcast_kernel")
}

is_factor <- function(kernel) is.null(kernel$operator)

check_kernel <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  check_class(x, "skillcast_kernel", "a kernel, such as {.fn kernel_matern32}", arg, call)
}

#' Add and multiply kernels
#'
#' A sum of kernels makes skill a sum of independent parts, such as a trend and short-term form.
#' A product makes two skills correlated only where every factor does: close in time, *and* on
#' similar surfaces.
#'
#' A product has one overall scale. Once one factor has an `sd`, the others' default to 1. If none
#' has, one is learned. Where such a factor is itself a sum, its first term has an `sd` of 1 and the
#' rest are learned relative to it.
#'
#' # Cost
#'
#' Fitting takes time and memory in proportion to the number of matches if each product holds at
#' most one Matern kernel, on time, and otherwise only constant, linear and Brownian kernels and
#' kernels on a category. Each competitor then has a state of at most 64 numbers: 1, 2 or 3 for a
#' Matern kernel, times the number of levels, summed over the products.
#'
#' Any other kernel needs a dense matrix for each competitor, with a row for each of their matches.
#' A fit whose matrices would exceed 4 GB raises an error.
#'
#' @param e1,e2 Kernels.
#' @returns A kernel.
#' @family kernels
#' @examples
#' kernel_matern32() + kernel_matern12(lengthscale = 60)
#' kernel_matern32(sd = 0.9, lengthscale = 1500) * kernel_levels("surface")
#' @name kernel-arithmetic
#' @export
Ops.skillcast_kernel <- function(e1, e2) {
  operator <- .Generic # nolint: object_usage_linter. R defines it when it dispatches.
  if (!operator %in% c("+", "*") || missing(e2) ||
    !inherits(e1, "skillcast_kernel") || !inherits(e2, "skillcast_kernel")) {
    abort(
      c(
        "Kernels combine only with other kernels, by {.code +} or {.code *}.",
        i = "To scale a kernel, set its {.arg sd}."
      ),
      "argument",
      call = NULL
    )
  }
  list_terms <- function(x) if (identical(x$operator, operator)) x$terms else list(x)
  kernel <- list(operator = operator, terms = c(list_terms(e1), list_terms(e2)))
  hint <- "Put fewer sums inside products."
  check_size(count_products(kernel), 1000, "terms in a kernel, multiplied out", hint, NULL)
  structure(kernel, class = "skillcast_kernel")
}

count_products <- function(kernel) {
  if (is_factor(kernel)) 1 else Reduce(kernel$operator, lapply(kernel$terms, count_products))
}

list_kernel_factors <- function(kernel) {
  if (is_factor(kernel)) list(kernel) else do.call(c, lapply(kernel$terms, list_kernel_factors))
}

#' The same tree with other leaves
#' @noRd
replace_factors <- function(kernel, factors) {
  if (is_factor(kernel)) {
    return(factors[[1]])
  }
  counts <- lengths(lapply(kernel$terms, list_kernel_factors))
  kernel$terms <- Map(replace_factors, kernel$terms, split(factors, rep(seq_along(counts), counts)))
  kernel
}

#' The kernel multiplied out: a list of products, each the indexes of its factors
#' @noRd
expand_kernel_products <- function(kernel, offset = 0L) {
  if (is_factor(kernel)) {
    return(list(offset + 1L))
  }
  counts <- lengths(lapply(kernel$terms, list_kernel_factors))
  parts <- Map(expand_kernel_products, kernel$terms, offset + cumsum(counts) - counts)
  if (kernel$operator == "+") {
    return(do.call(c, parts))
  }
  cross_products <- function(left, right) {
    Map(c, rep(left, each = length(right)), rep(right, length(left)))
  }
  Reduce(cross_products, parts)
}

#' Set to 1 each `sd` that is redundant with the scale of its product
#'
#' @param is_scaled Whether another factor already sets the scale of this one.
#' @noRd
fix_redundant_scales <- function(kernel, is_scaled = FALSE) {
  has_sd <- function(x) !all(vapply(list_kernel_factors(x), function(f) is.null(f$settings$sd), NA))
  is_scaled <- is_scaled && !has_sd(kernel)
  if (is_factor(kernel)) {
    if (is_scaled) kernel$settings$sd <- 1
    return(kernel)
  }
  position <- seq_along(kernel$terms)
  is_term_scaled <- if (kernel$operator == "+") {
    is_scaled & position == 1
  } else if (is_scaled || has_sd(kernel)) {
    TRUE
  } else {
    position != which.max(lengths(lapply(kernel$terms, list_kernel_factors)))
  }
  kernel$terms <- Map(fix_redundant_scales, kernel$terms, is_term_scaled)
  kernel
}

format_factor <- function(factor) {
  settings <- Filter(function(x) !is.matrix(x), factor$settings)
  if (is.null(settings$rank)) settings$rank <- NULL
  text <- paste(names(settings), vapply(settings, format_setting, ""))
  units <- factor$units[names(settings)]
  text <- trimws(paste(text, replace(units, is.na(units), "")))
  if (is.matrix(factor$settings$correlation)) {
    correlations <- factor$settings$correlation[lower.tri(factor$settings$correlation)]
    limits <- format_number(if (length(correlations) > 0) range(correlations) else 1)
    text <- c(text, paste("correlation", paste(unique(limits), collapse = " to ")))
  }
  on <- if (factor$kind != "constant") paste0(toString(factor$on), ": ")
  paste0(factor$kind, "(", on, toString(text), ")")
}

format_tree <- function(kernel, is_root = TRUE) {
  if (is_factor(kernel)) {
    return(format_factor(kernel))
  }
  terms <- vapply(kernel$terms, format_tree, "", is_root = FALSE)
  if (is_root) {
    return(paste0(terms, c(rep(paste("", kernel$operator), length(terms) - 1), "")))
  }
  text <- paste(terms, collapse = paste("", kernel$operator, ""))
  if (kernel$operator == "+") paste0("(", text, ")") else text
}

#' @export
format.skillcast_kernel <- function(x, ...) format_tree(fix_redundant_scales(x))

#' @export
print.skillcast_kernel <- function(x, ...) print_lines(x, format(x))

#' Prepare a kernel for its training data
#'
#' Each prepared factor has its `inputs`; its `hyper` rows, with the `sd` first; its typical `size`
#' at an `sd` of 1; the `units` of its settings; and a kind of `table` if it is on a category.
#'
#' @returns The `tree`, its `factors` and `products`, the distinct `inputs` with time first, and all
#'   the `hyper` rows. A factor's `parameter_indexes` are its rows there.
#' @noRd
prepare_kernel <- function(kernel, context) {
  tree <- fix_redundant_scales(kernel)
  leaves <- list_kernel_factors(tree)
  products <- expand_kernel_products(tree)
  # Identical starts would stay identical, so each later kernel on time has a shorter lengthscale.
  has_time_decay <- vapply(
    leaves, function(x) "time" %in% x$on && "lengthscale" %in% names(x$settings), NA
  )
  factors <- Map(function(leaf, earlier_count) {
    context$time_divisor <- 5^earlier_count
    prepare_factor(leaf, context)
  }, leaves, cumsum(has_time_decay) - has_time_decay)

  starts <- compute_start_scales(
    leaves, vapply(factors, function(x) x$size %||% 1, 0), products, context$skill_scale
  )
  labels <- make.unique(vapply(leaves, `[[`, "", "kind"), sep = "_")
  inputs <- unique(c(list(new_numeric_input("time")), do.call(c, lapply(factors, `[[`, "inputs"))))
  find_input_index <- function(input) Position(function(x) identical(x, input), inputs)
  offset <- 0L
  for (i in seq_along(factors)) {
    # The first product must explain some variance, but a further term of a sum may add little.
    flat_prior_range <- starts[i] * c(if (i %in% products[[1]]) 0.5 else 0.1, 3)
    sd <- new_hyperparameter(
      "sd", leaves[[i]]$settings$sd, starts[i], flat_prior_range, starts[i] * c(1e-3, 25)
    )
    hyper <- bind_hyperparameters(list(sd, factors[[i]]$hyper))
    hyper$name <- paste(labels[i], hyper$name, sep = ".")
    factors[[i]]$hyper <- hyper
    factors[[i]]$label <- labels[i]
    factors[[i]]$parameter_indexes <- offset + seq_along(hyper$name)
    factors[[i]]$core_parameters <- list(
      kind = if (is.null(factors[[i]]$table)) leaves[[i]]$kind else "table",
      inputs = vapply(factors[[i]]$inputs, find_input_index, 0L) - 1L,
      follows_time = identical(leaves[[i]]$on, "time")
    )
    offset <- offset + length(hyper$name)
  }
  list(
    tree = tree, factors = factors, products = lapply(products, `-`, 1L), inputs = inputs,
    hyper = bind_hyperparameters(lapply(factors, `[[`, "hyper"))
  )
}

#' One factor's `inputs`, `hyper` rows and more, as `prepare_kernel()` describes them
#' @noRd
prepare_factor <- function(factor, context) {
  UseMethod("prepare_factor", structure(list(), class = paste0("skillcast_kernel_", factor$kind)))
}

#' Starts for the sds, at which the products contribute equally to a skill sd typical of sport
#' @noRd
compute_start_scales <- function(leaves, sizes, products, skill_scale) {
  target <- 0.8 * skill_scale / sqrt(length(products))
  fixed_sds <- vapply(leaves, function(x) if (is.numeric(x$settings$sd)) x$settings$sd else NA, 0)
  is_unassigned <- is.na(fixed_sds)
  starts <- ifelse(is_unassigned, 1 / sizes, fixed_sds)
  for (product in products) {
    scaled_index <- utils::head(product[is_unassigned[product]], 1)
    starts[scaled_index] <- starts[scaled_index] * target / prod(starts[product] * sizes[product])
    is_unassigned[product] <- FALSE
  }
  starts
}

#' The core's form of a prepared kernel, at given values of its hyperparameters
#' @noRd
build_core_kernel <- function(kernel, values = kernel$hyper$value) {
  factors <- lapply(kernel$factors, function(factor) {
    parameters <- values[factor$parameter_indexes[-1]]
    if (!is.null(factor$table)) {
      parameters <- c(compute_level_table(factor, parameters)$matrix, factor$inputs[[1]]$proportion)
    }
    c(
      factor$core_parameters,
      list(sd = values[factor$parameter_indexes[1]], parameters = parameters)
    )
  })
  list(factors = factors, products = kernel$products)
}

#' Convert the core's gradient to one in the kernel's hyperparameters
#' @noRd
convert_kernel_gradient <- function(kernel, values, gradient) {
  counts <- vapply(
    build_core_kernel(kernel, values)$factors, function(x) 1 + length(x$parameters), 0
  )
  unlist(Map(function(factor, factor_gradient) {
    if (is.null(factor$table)) {
      return(factor_gradient)
    }
    table <- compute_level_table(factor, values[factor$parameter_indexes[-1]])
    c(factor_gradient[1], table$pullback(array(factor_gradient[-1], dim(table$matrix))))
  }, kernel$factors, split(gradient[seq_len(sum(counts))], rep(seq_along(counts), counts))))
}

#' The user's form of a prepared kernel, with every hyperparameter fixed
#' @noRd
fix_kernel <- function(kernel, values) {
  leaves <- Map(function(leaf, factor) {
    parameters <- values[factor$parameter_indexes[-1]]
    levels <- if (!is.null(factor$table)) factor$inputs[[1]]$levels
    other_settings <- if (leaf$kind == "levels") {
      table <- compute_level_table(factor, parameters)$matrix
      list(correlation = structure(table, dimnames = list(levels, levels)))
    } else if (leaf$kind == "rbf") {
      labels <- levels %||% if (length(parameters) > 1) leaf$on
      list(lengthscale = stats::setNames(parameters, labels))
    } else {
      stats::setNames(as.list(parameters), setdiff(names(leaf$settings), "sd"))
    }
    leaf$settings <- c(list(sd = values[factor$parameter_indexes[1]]), other_settings)
    leaf$units <- factor$units
    leaf
  }, list_kernel_factors(kernel$tree), kernel$factors)
  replace_factors(kernel$tree, leaves)
}

#' The hyperparameters as reported to users: loadings are replaced by their correlations
#'
#' The sds that a product fixed at 1 are uninformative, and are omitted.
#' @noRd
report_kernel_values <- function(kernel, values) {
  multiplied_indexes <- unlist(kernel$products[lengths(kernel$products) > 1]) + 1
  is_multiplied <- seq_along(kernel$factors) %in% multiplied_indexes
  unlist(Map(function(factor, is_multiplied) {
    parameters <- stats::setNames(values[factor$parameter_indexes], factor$hyper$name)
    sd <- if (!is_multiplied || parameters[1] != 1 || factor$hyper$free[1]) parameters[1]
    if (!isTRUE(factor$table %in% c("loadings", "fixed"))) {
      return(c(sd, parameters[-1]))
    }
    levels <- factor$inputs[[1]]$levels
    pairs <- which(lower.tri(diag(length(levels))), arr.ind = TRUE)
    labels <- paste(
      factor$label, levels[pairs[, 2]], levels[pairs[, 1]], sep = ".", recycle0 = TRUE
    )
    c(sd, stats::setNames(compute_level_table(factor, parameters[-1])$matrix[pairs], labels))
  }, kernel$factors, is_multiplied))
}

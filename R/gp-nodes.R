# The uncertainty of learned hyperparameters, by quadrature. Each principal axis of their posterior
# has a node on either side of the estimate, and the variances gain the weighted squares of the
# changes in the posterior mean at those nodes. The fitted model stores the nodes, and every fit of
# it weights them by its own marginal likelihood.

#' With more rows, the nodes add only a few percent to the variances
#' @noRd
max_node_row_count <- 1000

#' Each axis costs two solves in every refit, so only those that add most to the variances are kept
#' @noRd
max_axis_count <- 2
min_axis_variance_ratio <- 0.03

uses_nodes <- function(state) {
  control <- state$prepared_model$control
  control$priors && control$variances && length(state$problem$offset) <= max_node_row_count
}

#' A learned fit, with nodes in its model and their deviations in its posterior
#' @noRd
learn_nodes <- function(fit, call) {
  if (!uses_nodes(fit$state)) {
    return(fit)
  }
  fit <- store_search_hessian(fit, call)
  axes <- build_axes(fit$state$prepared_model, fit$parameters, fit$search$hessian)
  solved_axes <- lapply(axes, solve_axis, fit$state, fit$parameters)
  ratios <- compute_axis_variance_ratios(fit, solved_axes, call)
  kept <- utils::head(order(-ratios), min(max_axis_count, sum(ratios > min_axis_variance_ratio)))
  if (length(kept) > 0) {
    fit$model$nodes <- fit$state$prepared_model$nodes <- axes[kept]
    fit$state <- append_node_deviations(fit$state, solved_axes[kept])
  }
  fit
}

#' The fit with the `hessian` of the log marginal likelihood in its `search`, for `vcov()` to reuse
#' @noRd
store_search_hessian <- function(fit, call) {
  prepared_model <- relax_to_tolerance(fit$state$prepared_model, 1e-6)
  log_lik <- make_marginal_likelihood(prepared_model, fit$state$problem, fit$search$solver)
  fit$search$hessian <- with_core_errors(
    tryCatch(
      compute_search_hessian(fit, log_lik, 0.01),
      `skillcast::NumericalFailure` = function(error) NULL
    ),
    call
  )
  fit
}

#' The three-point Gauss-Hermite rule along each eigenvector of the hyperparameters' covariance
#'
#' @param hessian A result of `compute_search_hessian()`.
#' @returns For each axis, the named `estimate`, its two nodes' `values`, and their `log_weights`
#'   relative to the estimate's, without the marginal likelihood.
#' @noRd
build_axes <- function(prepared_model, values, hessian) {
  is_varied <- prepared_model$hyper$name %in%
    setdiff(rownames(hessian), list_table_hyperparameters(prepared_model$kernel))
  if (!any(is_varied) || !all(is.finite(hessian))) {
    return(list())
  }
  hyper <- subset_hyperparameters(prepared_model$hyper, is_varied)
  estimate <- stats::setNames(values[is_varied], hyper$name)
  precision <- regularise_precision(-hessian[hyper$name, hyper$name, drop = FALSE], hyper)
  decomposition <- eigen(precision, symmetric = TRUE)
  # A prior that is flat in the log of the first sd would favour values near 0, where every interval
  # is narrow. So it is flat in that sd itself, up to the end of the flat prior range.
  is_first_sd <- hyper$name == prepared_model$hyper$name[1]
  compute_log_prior <- function(values) {
    compute_weak_prior(hyper, values)$value + sum(log(pmin(values, hyper$high)[is_first_sd]))
  }
  # With only a few rows, an extreme sd would dominate the variance despite its small weight.
  upper <- ifelse(hyper$log, pmin(pmax(hyper$high, 2 * estimate), hyper$upper), hyper$upper)
  lapply(seq_along(estimate), function(k) {
    step <- decomposition$vectors[, k] * sqrt(3 / decomposition$values[k])
    # An eigenvector's sign is arbitrary, and would decide which draws a seed gives.
    step <- step * sign(step[which.max(abs(step))])
    nodes <- lapply(c(-1, 1), function(side) {
      node <- map_from_search_scale(hyper, map_to_search_scale(hyper, estimate) + side * step)
      pmin(pmax(node, hyper$lower), upper)
    })
    # The rule's weights are in the ratio 1 to 4, and include a normal density.
    log_weights <- log(1 / 4) + 3 / 2 +
      vapply(nodes, compute_log_prior, 0) - compute_log_prior(estimate)
    list(estimate = estimate, values = nodes, log_weights = log_weights)
  })
}

#' A fitted model has the table of a category, but not the hyperparameters that it came from
#' @noRd
list_table_hyperparameters <- function(kernel) {
  unlist(lapply(kernel$factors, function(factor) if (!is.null(factor$table)) factor$hyper$name[-1]))
}

#' The `core_parameters`, `posterior` and `weight` of each node of an axis, except any that fails
#' @noRd
solve_axis <- function(axis, state, values) {
  prepared_model <- relax_to_tolerance(state$prepared_model, 1e-5)
  indexes <- match(names(axis$estimate), prepared_model$hyper$name)
  nodes <- Map(function(node_values, log_weight) {
    core_parameters <- build_core_parameters(prepared_model, replace(values, indexes, node_values))
    posterior <- tryCatch(
      solve_problem(prepared_model, core_parameters, state$problem, state$solver, state$posterior),
      `skillcast::NumericalFailure` = function(error) NULL
    )
    log_ratio <- posterior$log_marginal_likelihood - state$posterior$log_marginal_likelihood
    if (isTRUE(is.finite(log_ratio))) {
      list(
        core_parameters = core_parameters, posterior = posterior,
        log_weight = log_weight + log_ratio
      )
    }
  }, axis$values, axis$log_weights)
  nodes <- nodes[lengths(nodes) > 0]
  log_weights <- c(0, vapply(nodes, `[[`, 0, "log_weight"))
  weights <- exp(log_weights - max(log_weights))
  Map(function(node, weight) c(node, weight = weight), nodes, weights[-1] / sum(weights))
}

move_to_node <- function(state, node) {
  replace(state, c("core_parameters", "posterior"), node[c("core_parameters", "posterior")])
}

#' What each axis adds to the mean variance of the ratings, as a proportion of it
#' @noRd
compute_axis_variance_ratios <- function(fit, solved_axes, call) {
  skills <- read_final_skills(fit, TRUE, call)
  compute_added_variance <- function(node) {
    fit$state <- move_to_node(fit$state, node)
    node$weight * mean((read_final_skills(fit, FALSE, call)$mean - skills$mean)^2)
  }
  added <- vapply(solved_axes, function(nodes) sum(vapply(nodes, compute_added_variance, 0)), 0)
  added / max(mean(skills$sd^2), .Machine$double.xmin)
}

#' Every competitor's skill at the end of the data, relative to the mean of all
#'
#' Each numeric input of the kernel is at its mean absolute value.
#' @noRd
read_final_skills <- function(fit, variances, call) {
  fit$state$prepared_model$control$variances <- variances
  fit$index$active_window <- Inf
  competitors <- fit$index$competitors
  inputs <- fit$state$prepared_model$kernel$inputs
  number_indexes <- which(vapply(inputs, `[[`, "", "type") == "number")
  covariates <- lapply(number_indexes, function(k) mean(abs(fit$state$problem$points$inputs[k, ])))
  names(covariates) <- vapply(inputs[number_indexes], `[[`, "", "column")
  time <- rep(get_end_time(fit$index), length(competitors))
  read_skills(fit, competitors, time, list(covariates = covariates), call)
}

append_node_deviations <- function(state, solved_axes) {
  deviations <- lapply(unlist(solved_axes, recursive = FALSE), function(node) {
    scale <- sqrt(node$weight)
    list(
      problem = get_core_problem(move_to_node(state, node)),
      coefficients = as.matrix(scale * node$posterior$coefficients),
      effects = as.matrix(scale * node$posterior$effect_mean), mean_weights = scale
    )
  })
  state$posterior$deviations <- c(state$posterior$deviations, deviations)
  state
}

#' A state of a fitted model, with the deviations of that model's nodes
#' @noRd
apply_nodes <- function(state, values, call) {
  axes <- state$prepared_model[["nodes"]]
  if (is.null(axes) || !uses_nodes(state)) {
    return(state)
  }
  append_node_deviations(state, with_core_errors(lapply(axes, solve_axis, state, values), call))
}

#' Choose a solver by its cost, and by the measured accuracy of propagation
#'
#' @param requested The `solver` of `gp_control()`.
#' @param is_search Whether the solver is for the gradient, and not for the variances.
#' @returns The solver's `name`, and any `posterior` by propagation that was computed on the way.
#' @noRd
choose_solver <- function(prepared_model, core_parameters, problem, requested, warm_start = NULL,
                          is_search = FALSE) {
  if (requested %in% c("exact", "propagation")) {
    return(list(name = requested))
  }
  costs <- estimate_solver_costs(prepared_model, core_parameters, problem, is_search)
  if (requested == "auto" && is_exact_cheap(costs)) {
    return(list(name = "exact"))
  }
  posterior <- solve_problem(
    prepared_model, core_parameters, problem, "propagation", warm_start,
    accuracy = list(
      type_count = count_process_types(prepared_model$outcome),
      window_count = if (is_static(prepared_model$kernel)) 1L else 8L,
      leverage_error = if (is_search) max_leverage_error / 4 else 1
    )
  )
  # An exact fit has no sampling error, which is worth some time.
  name <- if (requested == "auto" && is_propagation_accurate(posterior$accuracy, is_search)) {
    "propagation"
  } else if (requested == "auto" && costs$exact <= max(3 * costs$sampling, 3)) {
    "exact"
  } else {
    "sampling"
  }
  list(name = name, posterior = posterior)
}

is_exact_cheap <- function(costs) costs$exact <= max(3 * costs$propagation, costs$negligible)

max_leverage_error <- 0.025

#' Whether sds are within 4%; or for a search, whether its bias is within 0.6 standard errors
#'
#' The total leverage is a term of the gradient in the log variance, whose own variance is about
#' twice that total.
#' @noRd
is_propagation_accurate <- function(accuracy, is_search) {
  if (!is_search) {
    return(accuracy$variance_ratio <= 1.08)
  }
  standard_error <- sqrt(2 / accuracy$total_leverage)
  abs(accuracy$leverage_ratio - 1) <= max(max_leverage_error, 0.6 * standard_error)
}

#' Each solver's time in seconds, on a nominal core of 15 GFLOPS; `Inf` if it needs over 1 GB
#' @noRd
estimate_solver_costs <- function(prepared_model, core_parameters, problem, is_search = FALSE) {
  state_size <- get_state_size(core_parameters$kernel)
  work <- if (state_size == 0) {
    count_dense_work(problem)
  } else {
    count_markov_work(problem, state_size, is_static(prepared_model$kernel), is_search)
  }
  uses_ep <- prepared_model$control$inference == "ep" && prepared_model$kind != "scores"
  # A leverage or a gradient costs about three factorisations.
  factorisation_count <- if (uses_ep) 15 else if (is_search) 3 else 1
  exact <- factorisation_count * work$factorisation + if (is_search) 0 else work$ranking
  seconds <- (if (is_search) 10 else 1) / 15e9
  list(
    exact = if (8 * work$value_count > 1e9) Inf else seconds * exact,
    # A backtest repeats a fit hundreds of times, so one factorisation must take under 0.02 s.
    negligible = if (uses_ep || is_search) 0.25 else 0.02,
    propagation = seconds * work$sweep * (if (uses_ep) 60 else 40),
    sampling = seconds * work$sweep * (if (is_search) 250 else 1500)
  )
}

#' The operations of an exact `factorisation`, of its `ranking` and of a `sweep` of propagation; and
#' the `value_count` that the first holds
#' @noRd
count_markov_work <- function(problem, state_size, is_static, is_search) {
  row_count <- as.double(length(problem$offset))
  point_count <- length(problem$points$process_index)
  active_count <- state_size * problem$index$activity$active_set
  total_count <- as.double(state_size) * problem$points$process_count
  work <- list(
    factorisation = row_count * (active_count^2 + 15000),
    # A ranking of the inactive too, which is seldom requested, keeps everyone in the active set.
    ranking = (row_count + total_count) * (state_size * length(problem$index$competitors))^2 / 30,
    value_count = row_count * (active_count + 24 + if (is_search) active_count^1.5 / 6 else 0),
    sweep = point_count * (state_size + 2) * 50
  )
  if (is_static && total_count <= max_kept_states && total_count^3 < work$factorisation) {
    work[c("factorisation", "ranking", "value_count")] <-
      list(total_count^3 + 2 * work$sweep, total_count^3, 5 * total_count^2)
  }
  work
}

count_dense_work <- function(problem) {
  row_count <- as.double(length(problem$offset))
  block_work <- sum(as.double(problem$index$activity$matches)^3) / 3
  list(
    factorisation = row_count^3 / 3, ranking = 0, value_count = 3 * row_count^2,
    sweep = length(problem$points$process_index) * 200 + block_work / 20
  )
}

#' Whether a process has one skill for each combination of some categories, and no more
#' @noRd
is_static <- function(kernel) {
  inputs <- do.call(c, lapply(kernel$factors, `[[`, "inputs"))
  all(vapply(inputs, `[[`, "", "type") %in% c("level", "established"))
}

#' Their joint covariance takes 32 MB of a fit
#' @noRd
max_kept_states <- 2048

#' The processes whose final joint state an exact fit keeps, so that most forecasts are a look-up
#' @noRd
select_kept_processes <- function(state, index) {
  prepared_model <- state$prepared_model
  state_size <- get_state_size(state$core_parameters$kernel)
  if (state_size == 0 || !prepared_model$control$variances) {
    return(NULL)
  }
  type_count <- count_process_types(prepared_model$outcome)
  # The second type of process for scores belongs to events, which do not recur.
  types <- if (prepared_model$kind == "scores") 0L else seq_len(type_count) - 1L
  list_processes <- function(competitor_index) {
    unlist(lapply(types, \(type) compute_process_index(competitor_index, type, type_count)))
  }
  all_processes <- list_processes(seq_along(index$competitors))
  active_processes <- list_processes(find_active_competitors(index, Inf, index$active_window)[[1]])
  max_state_count <- if (is_static(prepared_model$kernel)) max_kept_states else 128
  if (state_size * length(all_processes) <= max_state_count) {
    all_processes
  } else if (state_size * length(active_processes) <= max_kept_states) {
    active_processes
  }
}

#' The solver under which to compare fits: exact, if that is what each has or could cheaply have
#' @noRd
choose_common_solver <- function(fits) {
  is_exact <- vapply(fits, \(fit) fit$state$solver == "exact" || has_cheap_exact_solver(fit), NA)
  if (all(is_exact)) "exact" else "propagation"
}

has_cheap_exact_solver <- function(fit) {
  problem <- c(fit$state$problem, list(index = fit$index))
  is_exact_cheap(
    estimate_solver_costs(fit$state$prepared_model, fit$state$core_parameters, problem)
  )
}

# Samplers of the posterior: see core/simulation/sampler.h.

#' The posterior of a layout's predictors, each of which must be a plain sum of its latent points
#'
#' @param simultaneous_rows The same rows, all at one time. Their covariance is used for `rows`.
#' @noRd
build_posterior_sampler <- function(fit, rows, layout, call, simultaneous_rows = rows) {
  mean <- read_layout(fit, rows, layout, FALSE, call)$mean
  if (!has_variances(fit)) {
    return(new_sampler(mean))
  }
  query <- apply_query_layout(fit, simultaneous_rows, layout)
  predictor <- rep(seq_along(mean), rep_len(query$design$columns, length(mean)))
  keys <- rbind(query$points$process_index, query$points$inputs)
  skill_index <- data.table::frankv(unname(split(keys, row(keys))), ties.method = "dense")
  skills <- take_points(query$points, match(seq_len(max(skill_index)), skill_index))
  type_count <- count_process_types(fit$state$prepared_model$outcome)
  competitor_index <- compute_competitor_index(skills$process_index, type_count)
  state <- fit$state
  if (state$solver == "exact" && !is_joint_affordable(fit, skills)) {
    state <- with_core_errors(add_sampled_covariance(state), call)
  }
  components <- describe_components(fit, competitor_index)
  covariance <-
    with_core_errors(compute_query_covariance(state, skills, components, type_count), call)
  deviations <- with_core_errors(compute_query_deviations(state, query), call)
  shared_terms <- list(predictor = row(deviations), source = col(deviations), weight = deviations)
  new_terms <- function(source, weight) {
    list(predictor = predictor, source = source[skill_index], weight = weight[skill_index])
  }
  if (length(covariance$joint) > 0) {
    skill_terms <- new_terms(seq_along(competitor_index), rep(1, length(competitor_index)))
    covariance_sqrt <- compute_matrix_sqrt(covariance$joint)
    return(new_sampler(mean, list(skill_terms, shared_terms), covariance_sqrt))
  }
  terms <- list(
    new_terms(index_distinct(skills$process_index), sqrt(covariance$independent_variance))
  )
  if (length(covariance$component_variance) > 0) {
    component <- fit$index$activity$component[competitor_index]
    terms[[2]] <- new_terms(index_distinct(component), sqrt(covariance$component_variance))
  }
  new_sampler(mean, c(terms, list(shared_terms)))
}

#' The symmetric square root is unique, so a seed gives the same runs under any LAPACK
#' @noRd
compute_matrix_sqrt <- function(covariance) {
  decomposition <- eigen(covariance, symmetric = TRUE)
  decomposition$vectors %*% (sqrt(pmax(decomposition$values, 0)) * t(decomposition$vectors))
}

#' Each pair of skills costs a variance: a look-up in the final state, or else a row of a solve
#' @noRd
is_joint_affordable <- function(fit, skills) {
  skill_count <- length(skills$process_index)
  if (skill_count > 1024) {
    return(FALSE)
  }
  problem <- fit$state$problem
  observed_processes <- skills$process_index[skills$process_index < problem$points$process_count]
  is_cached <- all(observed_processes %in% fit$state$posterior$solver$kept_processes) &&
    skills$inputs[1, 1] >= get_end_time(fit$index)
  state_size <- get_state_size(fit$state$core_parameters$kernel)
  process_count <- max(fit$index$activity$active_set, skill_count)
  system_size <- if (state_size > 0) state_size * process_count else length(problem$offset)
  is_cached || skill_count^2 / 2 * as.double(system_size)^2 <= 3e10
}

#' A predictor for each process type of each side of each row: the sum over that side's members
#' @noRd
build_sides_layout <- function(rows, side_count, type_count) {
  side <- ifelse(get_participant_signs(rows) > 0, 1L, 2L)
  participant_index <- rep(which(side <= side_count), each = type_count)
  process_type <- rep_len(seq_len(type_count) - 1L, length(participant_index))
  side_index <- (get_participant_rows(rows) - 1L) * side_count + side - 1L
  predictor <- side_index[participant_index] * type_count + process_type + 1L
  order <- order(predictor)
  participant_index <- participant_index[order]
  predictors_per_row <- side_count * type_count
  list(
    participant_index = participant_index, process_type = process_type[order],
    competitor_index = rows$competitor_index[participant_index],
    design = list(
      count = predictors_per_row * rows$count, rows = 1L, columns = tabulate(predictor),
      values = rep(1, length(participant_index))
    ),
    row = rep(seq_len(rows$count), each = predictors_per_row),
    effect_weight = c(1, numeric(predictors_per_row - 1))
  )
}

#' @export
prepare_match_simulation.skillcast_fit_gp <- function(fit, fixtures, time, sides, call) {
  query <- encode_query_rows(fit, fixtures, time, call)
  simultaneous_rows <- encode_query_rows(fit, fixtures, rep(mean(time), length(time)), call)$rows
  rule <- build_match_rule(
    fit$state$prepared_model$outcome, fit$state$core_parameters$parameters, query$data, call
  )
  if (rule$kind != "goals") rule$scale <- rep(rep_len(rule$scale, length(time)), each = max(sides))
  layout <- function(rows) build_sides_layout(rows, max(sides), 1L + (rule$kind == "goals"))
  sampler <- build_posterior_sampler(fit, query$rows, layout, call, simultaneous_rows)
  list(sampler = sampler, rule = rule)
}

#' @export
build_rating_sampler.skillcast_fit_gp <- function(fit, competitors, time, skill, options, call) {
  competitor_index <- index_competitors(fit$index, competitors)
  rows <- build_skill_rows(fit, competitor_index, time, options$covariates, call)
  rows$effects <- build_rating_basis(fit, competitor_index, time, call, options$covariates)
  replace(build_posterior_sampler(fit, rows, build_skill_layout, call), "mean", list(skill$mean))
}

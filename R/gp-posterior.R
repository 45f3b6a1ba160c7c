# Queries of a fit's posterior. A query is some latent points, and a design whose rows combine them.

#' The posterior `mean` and `variance` of each predictor of some rows
#'
#' @param variances Whether to compute variances. If not, they are 0.
#' @param components `NULL`, or a result of `describe_components()`.
#' @noRd
read_layout <- function(fit, rows, layout, variances, call, components = NULL) {
  query <- apply_query_layout(fit, rows, layout)
  read_predictors(fit$state, c(query, list(components = components)), variances, call)
}

apply_query_layout <- function(fit, rows, layout) {
  apply_layout(fit$state$prepared_model, rows, layout, fit$state$problem$points$process_count)
}

#' @param query A result of `apply_layout()`.
#' @noRd
read_predictors <- function(state, query, variances, call) {
  moments <- with_core_errors(compute_query_moments(state, query, variances), call)
  moments$mean <- moments$mean + (query$offset %||% 0)
  moments
}

#' The connected components of some competitors, for the solver; or `NULL` if it needs none
#'
#' @param is_relative Whether skills are measured from the mean skill of all competitors.
#' @noRd
describe_components <- function(fit, competitor_index, is_relative = FALSE) {
  if (uses_components(fit)) {
    new_query_components(fit$index$activity$component, competitor_index, is_relative)
  }
}

#' For scores, the mean of a component is a shared effect
#' @noRd
uses_components <- function(fit) {
  fit$state$solver == "propagation" && fit$state$prepared_model$kind != "scores"
}

#' @export
read_skills.skillcast_fit_gp <- function(fit, competitors, time, options, call) {
  if (length(competitors) == 0) {
    return(list(mean = numeric(), sd = numeric()))
  }
  build_rows <- function(competitor_index, time) {
    rows <- build_skill_rows(fit, competitor_index, time, options$covariates, call)
    rows$effects <- build_rating_basis(fit, competitor_index, time, call, options$covariates)
    rows
  }
  competitor_index <- index_competitors(fit$index, competitors)
  is_relative <- options$relative %||% (fit$state$prepared_model$kind != "scores")
  uses_contrasts <- has_variances(fit) && is_relative && !uses_components(fit)
  skill <- read_layout(
    fit, build_rows(competitor_index, time), build_skill_layout,
    has_variances(fit) && !uses_contrasts, call,
    describe_components(fit, competitor_index, is_relative)
  )
  if (uses_contrasts) {
    skill$variance <- read_contrast_variances(fit, competitor_index, time, build_rows, call)
  }
  if (is_relative) skill$mean <- skill$mean - read_established_mean(fit, build_rows, call)
  list(
    mean = skill$mean + compute_prior_mean(fit$state$prepared_model, competitors),
    sd = if (has_variances(fit)) sqrt(skill$variance) else rep(NA_real_, length(time))
  )
}

#' The origin of relative ratings: 0, unless established competitors have a wide constant. Their
#' common mean then follows the few results of newcomers, and would move every rating.
#' @noRd
read_established_mean <- function(fit, build_rows, call) {
  established <- if (has_established_input(fit$state$prepared_model$kernel)) {
    which(fit$index$activity$matches >= min_established_count)
  }
  if (length(established) == 0) {
    return(0)
  }
  rows <- build_rows(established, rep(get_end_time(fit$index), length(established)))
  rows$effects <- NULL
  mean(read_layout(fit, rows, build_skill_layout, FALSE, call)$mean)
}

#' The variance of each skill less the mean of the active competitors, in a block for each time
#' @noRd
read_contrast_variances <- function(fit, competitor_index, time, build_rows, call) {
  times <- unique(time)
  query_indexes <- unname(split(seq_along(time), match(time, times)))
  queried <- lapply(query_indexes, function(indexes) competitor_index[indexes])
  active <- find_active_competitors(fit$index, times, fit$index$active_window)
  members <- Map(function(queried, active) c(queried, setdiff(active, queried)), queried, active)
  weights <- Map(function(members, active) {
    (members %in% active & !duplicated(members)) / length(active)
  }, members, active)
  contrasts <- list(
    count = length(times), queried = lengths(queried), members = lengths(members),
    weights = unlist(weights)
  )
  rows <- build_rows(unlist(members), rep(times, lengths(members)))
  query <- apply_query_layout(fit, rows, build_skill_layout)
  variances <- with_core_errors(compute_query_contrasts(fit$state, query, contrasts), call)
  variances[order(unlist(query_indexes))]
}

#' @rdname outcome_goals
#' @export
attack_defence <- function(fit, at = NULL, ...) {
  call <- rlang::current_env()
  fit <- as_goals_fit(fit)
  covariates <- check_fixed_covariates(fit, list(...), call)
  ranking <- rank_competitors(fit, at, ..., scale = "latent")
  time <- rep(resolve_query_time(fit, at, call), nrow(ranking))
  rows <- build_skill_rows(
    fit, index_competitors(fit$index, ranking$competitor), time, covariates, call
  )
  openness <- read_layout(fit, rows, function(rows) {
    c(build_skill_layout(rows), list(process_type = 1L))
  }, FALSE, call)$mean
  as_table(list(
    competitor = ranking$competitor,
    attack = ranking$rating / 2 + openness, defence = ranking$rating / 2 - openness
  ))
}

# A problem is some encoded rows as the core reads them.

#' The first `count` training rows
#' @noRd
take_head_rows <- function(rows, count) {
  schedule <- take_schedule_head(rows, count)
  row_indexes <- seq_len(count)
  c(schedule, list(
    inputs = rows$inputs[, seq_along(schedule$competitor_index), drop = FALSE],
    offset = rows$offset[row_indexes], effects = rows$effects[row_indexes, , drop = FALSE],
    observed = lapply(rows$observed, `[`, row_indexes),
    carried = lapply(rows$carried, function(x) lapply(x, `[`, x$time <= get_end_time(schedule)))
  ))
}

#' Rows as the core's `points`, `design`, `effects`, `offset` and `observed`
#'
#' @param layout A function of the rows. It gives the `design`, and each latent point's
#'   `competitor_index`. It may give each point's `participant_index` and `process_type`; and each
#'   predictor's `row`, the `effect_weight` of the row's effects and offset, and what it `observed`.
#' @noRd
apply_layout <- function(prepared_model, rows, layout, min_process_count = 0L) {
  plan <- layout(rows)
  inputs <- rows$inputs
  if (!is.null(plan$participant_index)) inputs <- inputs[, plan$participant_index, drop = FALSE]
  problem <- list(
    points = new_latent_points(
      plan$competitor_index, inputs, plan$process_type %||% 0L,
      count_process_types(prepared_model$outcome), min_process_count
    ),
    design = plan$design, effects = rows$effects, offset = rows$offset, observed = rows$observed
  )
  if (!is.null(plan[["row"]])) {
    problem$effects <- rows$effects[plan$row, , drop = FALSE] * plan$effect_weight
    problem$offset <- rows$offset[plan$row] * plan$effect_weight
    common <- list(weight = rows$observed$weight[plan$row])
    common$cluster <- rows$observed$cluster[plan$row]
    problem$observed <- c(plan$observed, common)
  }
  problem
}

#' The training rows as `apply_layout()` gives them, with their schedule as `index`
#' @noRd
new_problem <- function(prepared_model, rows) {
  problem <- apply_layout(
    prepared_model, rows, function(rows) build_layout(prepared_model$outcome, rows)
  )
  index <- rows[setdiff(names(rows), c("inputs", names(problem)))]
  type_count <- count_process_types(prepared_model$outcome)
  if (type_count > 1 || prepared_model$kind == "races") {
    # Competitors are linked, and stay in the active set, through the design's blocks.
    activity <- summarise_processes(problem$points, problem$design)
    skill_processes <- seq(1, by = type_count, length.out = length(rows$competitors))
    index$activity$component <- compute_group_ids(list(activity$component[skill_processes]))
    index$activity$active_set <- activity$active_set
  }
  c(problem, list(index = index))
}

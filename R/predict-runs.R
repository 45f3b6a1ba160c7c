check_runs <- function(entrant_count, n, keep_draws, call) {
  check_count(n, call = call)
  check_flag(keep_draws, call = call)
  check_size(
    keep_draws * as.double(n) * entrant_count, 1e8, "kept draws (runs times entrants)",
    "Lower {.arg n}, or use {.code keep_draws = FALSE}.", call
  )
  check_run_count(n, entrant_count, "n", call)
}

#' @param entrant_count The number of entrants, or of fixture sides, that each run samples.
#' @noRd
check_run_count <- function(run_count, entrant_count, arg, call, max_draws = 1e11) {
  check_size(
    as.double(run_count) * entrant_count, max_draws, "draws (runs times entrants)",
    paste0("Lower {.arg ", arg, "}: a million runs give each probability to within 0.001."), call
  )
}

#' The draw limit for ordering entrants, which takes correlated draws and a sort in each run
#' @noRd
max_place_draws <- 1e9

#' Simulate `n` runs, and count each entrant's outcomes
#'
#' @param values The outcomes that an entrant can have: consecutive whole numbers.
#' @param sampler The length of its `mean` measures the cost of a run.
#' @param simulate_runs A function of a run count. It returns a list with the (entrants, runs)
#'   matrix of `outcomes`, and optionally one of `points`.
#' @returns The (entrants, values) matrix of `probabilities`, and the `mean_points`. If they are
#'   kept, the (runs, entrants) matrices `draws` and `points`.
#' @noRd
count_outcomes <- function(names, values, sampler, n, keep_draws, simulate_runs) {
  entrant_count <- length(names)
  cell_count <- entrant_count * length(values)
  draw_count <- as.double(n) * max(length(sampler$mean), entrant_count)
  check_run_count(n, max(length(sampler$mean), entrant_count), "n", NULL)
  # Each task returns `cell_count` counts, so more entrants mean fewer tasks.
  task_count <- min(ceiling(draw_count / 1e6), 64, ceiling(2.5e7 / cell_count))
  run_task <- function(run_count) {
    count_batch_outcomes(run_count, simulate_runs, entrant_count, values, keep_draws)
  }
  run_counts <- split_count(n, ceiling(n / task_count))
  total <- add_counts(map_tasks(run_counts, run_task, "Simulating", TRUE))
  bind_draws <- function(name) {
    kept <- unlist(lapply(total$kept, `[[`, name))
    if (is.null(kept)) {
      return(NULL)
    }
    matrix(kept, ncol = entrant_count, byrow = TRUE, dimnames = list(NULL, names))
  }
  list(
    probabilities = matrix(total$counts / n, entrant_count), mean_points = total$points / n,
    draws = bind_draws("outcomes"), points = bind_draws("points")
  )
}

#' Runs are simulated in batches, so that memory does not grow with `run_count`
#' @noRd
count_batch_outcomes <- function(run_count, simulate_runs, entrant_count, values, keep_draws) {
  cell_count <- entrant_count * length(values)
  total <- list(counts = 0L, points = 0)
  for (size in split_count(run_count, ceiling(max(cell_count, 1e6) / entrant_count))) {
    batch <- simulate_runs(size)
    cell_indexes <- entrant_count * (batch$outcomes - values[1]) + seq_len(entrant_count)
    total <- add_counts(list(total, list(
      counts = tabulate(cell_indexes, cell_count),
      points = if (is.null(batch$points)) 0 else rowSums(batch$points),
      kept = if (keep_draws) list(batch)
    )))
  }
  total
}

add_counts <- function(totals) {
  get_field <- function(name) lapply(totals, `[[`, name)
  list(
    counts = Reduce(`+`, get_field("counts")), points = Reduce(`+`, get_field("points")),
    kept = do.call(c, get_field("kept"))
  )
}

split_count <- function(total, size) diff(unique(c(seq(0, total, by = size), total)))

#' Count finishing places over `n` draws from `sampler`
#'
#' @param direction 1 if the highest is best, and -1 if the lowest is.
#' @param gumbel,sd The noise to add: Gumbel with scale `gumbel`, or normal with `sd`.
#' @noRd
count_places <- function(sampler, names, n, keep_draws, direction, gumbel = 0, sd = 0) {
  check_run_count(n, length(names), "n", NULL, max_place_draws)
  noise <- list(direction = direction, gumbel = gumbel, sd = sd)
  count_outcomes(names, seq_along(names), sampler, n, keep_draws, function(run_count) {
    list(outcomes = sample_places(sampler, noise, run_count))
  })
}

check_entrant_count <- function(entrant_count, hint, call) {
  check_size(entrant_count, 5000, "competitors", hint, call)
}

#' Draw skill curves from a kernel's prior
#'
#' Shows the skill curves that a kernel implies before any result is observed.
#'
#' @param kernel A kernel whose hyperparameters are all numbers.
#' @param at The times to draw at, as dates or numbers; or a data frame with `time` and the
#'   covariates that the kernel reads. The earliest time is the competitor's debut.
#' @param n A whole number of curves.
#' @param ... Must be empty.
#' @returns A data frame with the rows of `at` for each curve, and the columns `draw` and `skill`,
#'   in log-odds. Use [set.seed()] to repeat it.
#' @family kernels
#' @examples
#' curves <- sample_kernel(kernel_matern32(sd = 1, lengthscale = 1), seq(0, 5, by = 0.05), n = 3)
#' autoplot(curves)
#' @export
sample_kernel <- function(kernel, at, n = 1, ...) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_kernel(kernel)
  check_count(n)
  at <- if (is.data.frame(at)) as.data.frame(at) else as_table(list(time = at))
  if (nrow(at) == 0) abort("{.arg at} must not be empty.", "argument")
  check_size(
    as.double(n) * nrow(at), max_sample_size, "sampled skills (curves times rows)",
    "Lower {.arg n}, or shorten {.arg at}.", call
  )
  if (!is.null(at[["time"]])) at$time <- as_time(at[["time"]], "at", call)
  draw <- rep(seq_len(n), each = nrow(at))
  rows <- as_table(lapply(at, rep, n))
  skill <- draw_skills(kernel, rows, list(as.list(rows)), list(draw), call)
  new_classed_table("kernel_draws", c(list(draw = draw), rows, list(skill = skill[1, ])))
}

#' A (sides, rows) matrix of skills from the prior
#' @noRd
draw_skills <- function(kernel, data, sides, competitor_index, call) {
  time_encoding <- new_time_encoding(data[["time"]])
  time <- encode_row_times(time_encoding, data, 0, call)
  prepared <- prepare_kernel(kernel, new_context(sides, time_encoding, diff(range(time)), 1, call))
  check_all_fixed(prepared$hyper, call)

  order <- order(time)
  competitor_index <- as.vector(do.call(rbind, lapply(competitor_index, `[`, order)))
  first_indexes <- match(seq_len(max(competitor_index)), competitor_index)
  activity <- list(
    first = rep(time[order], each = length(sides))[first_indexes],
    matches = tabulate(competitor_index)
  )
  participants <- list(order = order, side = seq_along(sides), competitor_index = competitor_index)
  inputs <- encode_participant_inputs(prepared$inputs, sides, time, participants, activity, call)
  points <- new_latent_points(competitor_index, inputs)
  skills <- matrix(0, length(sides), length(time))
  skills[, order] <- with_core_errors(sample_prior(build_core_kernel(prepared), points), call)
  skills
}

check_all_fixed <- function(hyper, call) {
  free_names <- hyper$name[hyper$free]
  if (length(free_names) > 0) {
    abort(
      "There is no data to learn from, so give {.field {free_names}} a value.", "argument", call
    )
  }
}

#' Limits on size
#'
#' Work that would exhaust memory, or never finish, raises an error before it starts. The error
#' names an alternative. There is no limit on the number of matches or of competitors: under the
#' default model, cost is linear in the number of results.
#'
#' @section Reading:
#' [read_results()] takes text files of up to 600 MB each. Split a larger one, and give the parts.
#'
#' @section Fitting:
#' | What | Limit | Instead |
#' |---|---|---|
#' | Memory for a dense kernel | 4 GB | A Matern, Brownian or constant kernel on time |
#' | Memory for the exact solver | 4 GB | `gp_control(solver = "sampling")` |
#' | Memory for sampled or clustered variances | 4 GB | `gp_control(solver = "propagation")` |
#' | Memory for a factor model | 4 GB | Fewer `factors` |
#' | `factors` | 200, or 10,000 for descent | Fewer |
#' | `iterations`, over all sequential stages | 10 million | A `tolerance`, or a higher `rate` |
#' | `evaluations` of a search | 1 million, or 2,000 for [search_bayes()] | [search_gradient()] |
#' | `knots` of `s()` or `drift()` | 200 | Fewer |
#' | Terms of a kernel, multiplied out | 1,000 | Fewer sums inside products |
#' | Levels of a kernel's category | 1,000 | Group the rare ones |
#' | Columns of `effects` | 2,000, and 4 GB | Group rare levels |
#' | Entrants in a race | 500, or 2,000 in a forecast | [as_scores()], on times or places |
#' | Entrants squared, summed over races | 100 million | The same |
#' | One side's goals | 300 | [outcome_margin()] |
#'
#' A kernel is dense if it has [kernel_rbf()] or [kernel_periodic()] on time, if it multiplies two
#' Matern kernels, or if a competitor's state exceeds 64 values. It then needs 8 bytes times the
#' square of each competitor's number of results.
#'
#' @section Forecasts and simulations:
#' | What | Limit | Instead |
#' |---|---|---|
#' | Entrants in a simulation, or ranks with intervals | 5,000 | Omit the weakest |
#' | Fixtures in [simulate_season()] | 100,000 | One division at a time |
#' | `n` or `runs` times entrants, in an event or a ranking | 1 billion | Fewer runs |
#' | `n` times entrants in a bracket, or times sides in a season | 100 billion | Fewer runs |
#' | Runs times entrants, if draws are kept | 100 million | `keep_draws = FALSE` |
#' | Rows in [simulate()][simulate.skillcast_fit] | 100,000 | Fewer rows in `newdata` |
#' | Its `nsim`, and `nsim` times rows | 1 million, and 100 million | Several calls |
#' | Competitors in [head_to_head()] | 1,000 | [predict()][predict.skillcast_fit] |
#' | Ratings in [vcov()][vcov.skillcast_fit_timed] | 10,000 | `competitors` or `min_matches` |
#' | Rows from [predict_scorelines()] | 100 million | A lower `max_goals` |
#' | Competitors times `at` in [skill_history()] | 10 million | Fewer `competitors` or times |
#' | `at` in [effect_curve()] | 10 million | Fewer values |
#' | `matches` or `competitors` in [sample_matches()] | 10 million | Several smaller samples |
#' | `n` times the rows of `at` in [sample_kernel()] | 10 million | The same |
#' | `bins` of a calibration | 10,000 | Fewer |
#'
#' @section Saved fits:
#' A fit is plain data, so [saveRDS()] stores all of it. It records the version of its layout, as
#' `format`. Every function opens a fit in an earlier format, and raises an error for a later one.
#'
#' @examples
#' long <- data.frame(time = 1:30000, first = "Ana", second = "Bo", result = c(1, 0))
#' try(fit(model_gp(kernel_rbf()), as_matches(long)))
#' @name skillcast_limits
NULL

max_sample_size <- 1e7

#' @param unit What is counted, in the plural.
#' @param hint A cli template that names the alternative.
#' @noRd
check_size <- function(count, max_count, unit, hint, call) {
  if (count > max_count) {
    sizes <- format(c(max_count, count), big.mark = ",", scientific = FALSE, trim = TRUE)
    problem <- paste0("The limit is ", sizes[1], " {unit}, and this has ", sizes[2], ".")
    abort(c(problem, i = hint), "too_large", call)
  }
}

check_iteration_count <- function(iteration_count, call) {
  check_size(iteration_count, 1e7, "iterations", "Lower {.arg iterations}.", call)
}

#' A sweep of alternating least squares costs the cube of the number of factors
#' @noRd
check_factor_count <- function(model, call) {
  max_factors <- if (model$optimiser == "als") 200 else 10000
  check_size(model$factors, max_factors, "factors", "Use fewer {.arg factors}.", call)
  if (model$sequential) check_iteration_count(sum(rep_len(model$iterations, model$factors)), call)
}

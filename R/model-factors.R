#' Factor models of scores
#'
#' In `model_factors()`, a score is a baseline plus the sum, over several factors, of the
#' competitor's value times the event's. With `biases`, each competitor and each event also adds an
#' effect of its own. The loss is the sum of squared errors over the scores that exist, plus
#' `penalty` times the sum of squared factors, plus `bias_penalty` times that of the biases.
#'
#' `model_hybrid()` is the case of one factor and no biases. One factor cannot describe both the
#' competitors and events that differ as much as they do. So under `"als"` it adds biases if the
#' variance of the events' effects is significant at 1% and over half that of the competitors'.
#'
#' @section Optimisers:
#' `"als"`, alternating least squares, needs no learning rate, and learns the penalties that you
#' leave out by cross-validation. It gives factors in canonical form: orthogonal, of equal size for
#' competitors and events, the strongest first, and signed so that a higher value means a higher
#' score at an average event. Factors that the data do not support shrink to zero. Without
#' biases, a learned penalty stays low enough to keep the first, or everyone would tie.
#'
#' `"descent"` is batch gradient descent, as in the series of articles that [skating_scores()]
#' credits, and its defaults are theirs. It starts from uniform draws between 0 and 1, made in
#' code-point order of the names. Too high a `rate` is an error. More rows need a lower one.
#' Its default `rate` and start suit scores of about 1 to 1,000. Where both are left out and the
#' scores' root mean square is outside that range, descent runs on the scores divided by the power
#' of ten that brings it between 30 and 300.
#'
#' @section Ranking:
#' By default competitors are ranked by their predicted score at an average event. With `rank_by` or
#' `weights`, they are ranked by one factor, or by a weighted sum of the factors after each is
#' standardised over the entrants: the competitors who are ranked together, or entered in one new
#' event. The result is put in points by giving it the mean and sd of their default ratings.
#'
#' @inheritSection model_mean One season at a time
#' @param factors A whole number of factors.
#' @param ... Must be empty.
#' @param penalty,bias_penalty Each a number, [learned()] or `NULL`. `NULL` is learned for `"als"`,
#'   and 0 for `"descent"`. Only `"descent"` allows 0.
#' @param biases `TRUE` or `FALSE`; by default, `TRUE` for `"als"` alone.
#' @param optimiser A string: `"als"` or `"descent"`.
#' @param iterations A whole number: the maximum number of sweeps or updates. In sequential
#'   training, for each factor.
#' @param tolerance A number, 0 or more: stop once an iteration changes the loss by less than this
#'   proportion. `NULL` is 1e-5 for `"als"`, and 0, which never stops, for `"descent"`. At 0 a fit
#'   never warns, and has `converged` if its last iteration changed the squared error by under 1e-5.
#' @param rate For `"descent"`, a positive number: the learning rate. `NULL` is 0.0005.
#' @param early_stopping For `"descent"`, `TRUE` or `FALSE`: whether to stop at the iteration whose
#'   cross-validated error is lowest.
#' @param sequential For `"descent"`, `TRUE` or `FALSE`: whether to train one factor at a time, each
#'   with its own baseline, on what the earlier ones left unexplained.
#' @param start For `"descent"`, `NULL` or the start: a list of a `baseline`, and the matrices
#'   `competitors` and `events`, as [score_effects()] gives. Each matrix has a named row for each,
#'   and a column for each factor, after one for the biases if there are any. Sequential training
#'   may have a baseline for each factor.
#' @param seed A whole number that fixes the start. R's own random numbers are not used.
#' @param rank_by `NULL`, or the index of the factor to rank by.
#' @param weights `NULL`, or a numeric vector with a weight for each factor, after one for the
#'   competitor's bias if there are biases. [pairwise_weights()] learns them.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @seealso [score_effects()] and [rmse_trace()] read a fit.
#' @examples
#' season <- sim_skating[sim_skating$season == 2022 & sim_skating$code != "WR", ]
#' fit(model_factors(), season)
#' head(rank_competitors(fit(model_hybrid(), season)))
#'
#' descended <- fit(model_factors(5, optimiser = "descent", iterations = 150), season)
#' autoplot(rmse_trace(descended))
#' head(rank_competitors(descended, rank_by = 1))
#' @export
model_factors <- function(factors = 2, ..., penalty = NULL, biases = optimiser == "als",
                          bias_penalty = NULL, optimiser = "als", iterations = 1000,
                          tolerance = NULL, rate = NULL, early_stopping = FALSE, sequential = FALSE,
                          start = NULL, seed = 42, rank_by = NULL, weights = NULL) {
  check_no_dots(...)
  check_count(factors)
  check_choice(optimiser, c("als", "descent"))
  check_flag(biases)
  model <- new_factor_model(
    "factors", penalty, optimiser, iterations, tolerance, rate, early_stopping, start, seed,
    factors, biases, bias_penalty, sequential
  )
  set_factor_order(model, rank_by, weights, rlang::current_env())
}

#' @rdname model_factors
#' @export
model_hybrid <- function(..., penalty = NULL, optimiser = "als", iterations = 1000,
                         tolerance = NULL, rate = NULL, early_stopping = FALSE, start = NULL,
                         seed = 42) {
  check_no_dots(...)
  check_choice(optimiser, c("als", "descent"))
  model <- new_factor_model(
    "hybrid", penalty, optimiser, iterations, tolerance, rate, early_stopping, start, seed
  )
  if (optimiser == "als") {
    settings <- list(biases = TRUE, bias_penalty = learned(), penalty = model$penalty)
    model$adapts_to_events <- list(settings = settings)
  }
  model
}

new_factor_model <- function(kind, penalty, optimiser, iterations, tolerance, rate, early_stopping,
                             start, seed, factors = 1, biases = FALSE, bias_penalty = NULL,
                             sequential = FALSE, call = rlang::caller_env()) {
  check_count(iterations, min = as.integer(optimiser == "als"), call = call)
  check_iteration_count(iterations, call)
  if (!is.null(tolerance) && !(is_number(tolerance) && tolerance >= 0)) {
    abort_argument(tolerance, "a number, 0 or more", "tolerance", call)
  }
  check_count(seed, min = 0, call = call)
  if (!is.null(bias_penalty)) check_required_argument("bias_penalty", "biases = TRUE", biases, call)
  check_descent_options(optimiser, rate, early_stopping, sequential, start, call)
  model <- new_score_model(kind, list(
    factors = factors, biases = biases, optimiser = optimiser,
    penalty = resolve_factor_penalty(penalty, optimiser, "penalty", call),
    bias_penalty = if (biases) {
      resolve_factor_penalty(bias_penalty, optimiser, "bias_penalty", call)
    } else {
      0
    },
    iterations = iterations, tolerance = tolerance %||% c(als = 1e-5, descent = 0)[[optimiser]],
    rate = rate %||% 0.0005, early_stopping = early_stopping, sequential = sequential,
    start = start, seed = seed
  ))
  # A given `rate` or `start` is in the unit of the scores, which must then not be rescaled.
  model$standardises <- is.null(c(rate, start))
  if (!is.null(start)) check_descent_start(model, call)
  model
}

resolve_factor_penalty <- function(x, optimiser, arg, call) {
  check_setting_or_zero(x, arg, call)
  if (optimiser == "als" && is.numeric(x) && x == 0) {
    abort(
      c(
        "{.arg {arg}} must be above 0 for alternating least squares to have a unique solution.",
        i = "Leave it out to have it learned, or use {.code optimiser = \"descent\"}."
      ),
      "argument", call
    )
  }
  x %||% if (optimiser == "als") learned() else 0
}

check_descent_options <- function(optimiser, rate, early_stopping, sequential, start, call) {
  if (!is.null(rate)) check_positive(rate, call = call)
  check_flag(early_stopping, call = call)
  check_flag(sequential, call = call)
  is_set <- c(
    rate = !is.null(rate), early_stopping = early_stopping, sequential = sequential,
    start = !is.null(start)
  )
  check_required_argument(
    names(which(is_set)), "optimiser = \"descent\"", optimiser == "descent" || !any(is_set), call
  )
}

check_descent_start <- function(model, call) {
  start <- model$start
  matrix_names <- c("competitors", "events")
  if (!is.list(start) || !setequal(names(start), c("baseline", matrix_names))) {
    abort_argument(start, "a list of `baseline`, `competitors` and `events`", "start", call)
  }
  valid_lengths <- c(1, if (model$sequential) model$factors)
  if (!is_finite_numbers(start$baseline) || !length(start$baseline) %in% valid_lengths) {
    abort_argument(start$baseline, "one number, or one for each stage", "start$baseline", call)
  }
  column_count <- model$factors + model$biases
  for (name in matrix_names) {
    if (!is_start_matrix(start[[name]], column_count)) {
      expected <- paste(
        "a finite matrix with unique row names and", format_count(column_count, "column")
      )
      abort_argument(start[[name]], expected, paste0("start$", name), call)
    }
  }
}

is_start_matrix <- function(x, column_count) {
  is.matrix(x) && is_finite_numbers(x) && ncol(x) == column_count &&
    length(unique(rownames(x))) == nrow(x)
}

#' The model, ranking by one factor, by weights, or by neither
#' @noRd
set_factor_order <- function(model, rank_by, weights, call) {
  if (!is.null(rank_by)) {
    if (!is.null(weights)) {
      abort("Give {.arg rank_by} or {.arg weights}, not both.", "argument", call)
    }
    if (!is_number(rank_by) || rank_by %% 1 != 0 || rank_by < 1 || rank_by > model$factors) {
      abort_argument(rank_by, paste("a factor's index, up to", model$factors), "rank_by", call)
    }
  }
  model$rank_by <- rank_by
  model$weights <- as_feature_weights(weights, list_feature_names(model), call)
  model
}

#' `NULL` for a model that has no features
#' @noRd
list_feature_names <- function(model) {
  if (model$kind == "ensemble") {
    names(model$models)
  } else if (!is.null(model[["factors"]])) {
    check_factor_count(model, NULL)
    c(if (model$biases) "bias", paste0("factor_", seq_len(model$factors)))
  }
}

as_feature_weights <- function(weights, features, call) {
  if (is.null(weights)) {
    return(NULL)
  }
  is_valid <- is_finite_numbers(weights) && length(weights) == length(features)
  if (!is_valid || !(is.null(names(weights)) || setequal(names(weights), features))) {
    abort(
      "{.arg weights} must have one finite number for each of {.val {features}}.", "argument", call
    )
  }
  rlang::set_names(as.double(if (is.null(names(weights))) weights else weights[features]), features)
}

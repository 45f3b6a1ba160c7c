#' Ratings through time
#'
#' @inheritParams rank_competitors
#' @param competitors The names of the competitors to report, or `NULL` for all.
#' @param at The times to report, of the same kind as the data's. By default, each time at which the
#'   competitor played.
#' @param smoothed `TRUE` estimates each rating from all the results, even later ones. `FALSE` gives
#'   the rating as it was known then: the model is refitted, hyperparameters included, to the
#'   results up to and including that time. Unless `at` has at most 25 times, hyperparameters are
#'   learned only when the results have grown by a quarter. A rating is `NA` while they are too few
#'   for the model's effects.
#'
#'   `NULL` means `TRUE` for a Gaussian process. For Elo and Glicko it gives the ratings computed
#'   during fitting, at the fit's settings.
#' @returns A data frame with `competitor`, `time`, `rating`, `sd`, `lower` and `upper`, in order of
#'   competitor and then time. See [rank_competitors()] for their meaning.
#' @examples
#' fitted <- fit(model_gp(), sim_tennis)
#' autoplot(skill_history(fitted, "Player 01"))
#' skill_history(fitted, "Player 01", at = c("2021-01-01", "2022-01-01"), smoothed = FALSE)
#' @export
skill_history <- function(fit, competitors = NULL, ..., at = NULL, smoothed = NULL, relative = NULL,
                          scale = "elo", coverage = 0.95) {
  call <- rlang::current_env()
  fit <- upgrade_fit(fit)
  if (!uses_time(fit)) abort_timeless("its ratings have no history", "unsupported", call)
  options <- build_rating_options(fit, list(...), relative, scale, coverage, call)
  if (!is.null(smoothed)) check_flag(smoothed)
  competitors <- if (is.null(competitors)) {
    sort(fit$index$competitors, method = "radix")
  } else {
    as_rated_competitors(fit, competitors, call)
  }
  rows <- if (is.null(at)) {
    list_appearances(fit$index, competitors)
  } else {
    check_size(length(at), 1e7, "times", "Give fewer times {.arg at}.", call)
    times <- sort(unique(resolve_query_times(fit, at, call)))
    hint <- "Give fewer {.arg competitors}, or fewer times {.arg at}."
    check_size(length(competitors) * as.double(length(times)), 1e7, "rows", hint, call)
    list(
      competitor = rep(competitors, each = length(times)), time = rep(times, length(competitors))
    )
  }

  read_ratings <- function(fit, indexes) {
    skill <- read_skills(
      fit, rows$competitor[indexes], rows$time[indexes], c(options, smoothed = smoothed), call
    )
    build_rating_columns(fit, skill, options)
  }
  ratings <- if (isFALSE(smoothed) && fit$index$time_encoding$kind != "none") {
    is_always_relearned <- !is.null(at) && length(times) <= max_relearned_times
    read_unsmoothed(fit, rows$time, is_always_relearned, read_ratings, call)
  } else {
    read_ratings(fit, seq_along(rows$time))
  }
  columns <- c(
    list(competitor = rows$competitor, time = decode_time(fit$index$time_encoding, rows$time)),
    ratings
  )
  new_classed_table("history", columns,
    unit = get_rating_unit(fit, scale), coverage = coverage,
    direction = if (is_scores(fit$data)) get_direction(fit)
  )
}

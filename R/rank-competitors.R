#' Rank competitors
#'
#' Ratings are on the Elo scale, 1500 + 400 f / ln 10, where f is skill in log-odds. A difference of
#' 100 points gives a 64% win probability. For scores, a rating is the expected score at an average
#' event, and `matches` counts scores.
#'
#' Matches do not identify the mean skill, and its uncertainty can dominate. So a Gaussian process's
#' `sd` is that of a competitor's skill minus the mean skill of the active competitors; the
#' propagation solver approximates it. Glicko's `sd` is its rating deviation, and Elo has none.
#'
#' Models of scores that ignore time have no rating `at` an earlier time. Only [model_mean()] has an
#' `sd`: the standard error of the mean. The best is first, whether its rating is highest or lowest.
#'
#' @param fit A fit.
#' @param at One time, of the same kind as the data's. By default, the end of the data. A Gaussian
#'   process also uses the results after `at`; Elo and Glicko give the rating then, at the
#'   fit's settings. [skill_history()] with `smoothed = FALSE` uses nothing later.
#' @param ... Values for the covariates that the kernel reads, such as `surface = "clay"`. A
#'   category that is omitted is averaged over its levels, weighted by their training proportions.
#'   `home` is 0 by default, for neutral ground. For scores, the covariates of `effects` too.
#'
#'   For a fit of [model_factors()], `rank_by` or `weights` overrides the model's order.
#' @param competitors `NULL`, or the names of the competitors to rank, whether active or not.
#' @param min_matches A whole number: the minimum number of matches by `at` to be ranked.
#' @param active_within A positive number: omit competitors with no match within this interval of
#'   the last match by `at`. `Inf` omits nobody. The default is 365 days; for numeric times it
#'   is 20 times the mean interval between one competitor's matches, or `Inf` if the model ignores
#'   time.
#' @param relative `TRUE` or `FALSE`, for a Gaussian process. `FALSE` gives the marginal sd of
#'   Ingram (2019). `NULL` means `TRUE` for one fitted to matches.
#' @param scale `"elo"`, or `"latent"` for skill itself.
#' @param coverage The probability between `lower` and `upper`.
#' @param rank_intervals `TRUE` or `FALSE`: whether to add the range of each rank, among those
#'   shown, and the probability of being the best. They come from draws of the ratings, as in
#'   [simulate_event()], so use [set.seed()] to repeat them. Elo has none.
#' @param runs A whole number of such draws.
#' @returns A data frame, best first, with `rank`, `competitor`, `rating`, `sd`, `lower`, `upper`,
#'   and each competitor's `matches` and `last_played` by `at`. With `rank_intervals`, it also has
#'   `rank_lower` (the better end), `rank_upper` and `prob_best`.
#' @seealso [head_to_head()] for the win probabilities of matches between them, and
#'   [vcov()][vcov.skillcast_fit_timed] for the covariance of their ratings.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), sim_tennis)
#' head(rank_competitors(fitted))
#' head(rank_competitors(fitted, at = "2022-06-01", surface = "clay"))
#' head(rank_competitors(fitted, rank_intervals = TRUE))
#' @export
rank_competitors <- function(fit, at = NULL, ..., competitors = NULL, min_matches = 0,
                             active_within = NULL, relative = NULL, scale = "elo", coverage = 0.95,
                             rank_intervals = FALSE, runs = 10000) {
  call <- rlang::current_env()
  fit <- upgrade_fit(fit)
  check_ranking_filters(min_matches, active_within, call)
  check_rank_options(rank_intervals, runs, !missing(runs), call)
  options <- build_rating_options(
    fit, list(...), relative, scale, coverage, call, at, active_within
  )
  time <- resolve_query_time(fit, at, call)
  ranked <- select_ranked(fit, time, competitors, min_matches, active_within, call)

  time <- rep(time, length(ranked$competitor))
  skill <- read_skills(fit, ranked$competitor, time, options, call)
  rank_columns <- if (rank_intervals) {
    build_rank_columns(
      build_rating_sampler(fit, ranked$competitor, time, skill, options, call), skill$sd,
      get_direction(fit), coverage, runs, call
    )
  }
  new_ranking(
    c(ranked[1], build_rating_columns(fit, skill, options), ranked[-1], rank_columns),
    get_direction(fit), get_rating_unit(fit, scale), coverage, compute_tie_tolerance(fit, scale)
  )
}

check_ranking_filters <- function(min_matches, active_within, call) {
  check_count(min_matches, min = 0, call = call)
  if (!is.null(active_within) && !identical(active_within, Inf)) {
    check_positive(active_within, call = call)
  }
}

#' The `competitor`, `matches` and `last_played` of the competitors to rank at `time`
#' @noRd
select_ranked <- function(fit, time, competitors, min_matches, active_within, call) {
  index <- fit$index
  if (is.null(competitors)) {
    if (time < index$time[1]) abort("{.arg at} is before the first result.", "argument", call)
    active <- find_active_competitors(index, time, active_within %||% index$active_window)[[1]]
    competitors <- index$competitors[active]
  } else {
    competitors <- as_rated_competitors(fit, competitors, call)
  }
  record <- summarise_activity_at(index, time)
  competitor_index <- match(competitors, index$competitors)
  matches <- replace(record$matches[competitor_index], is.na(competitor_index), 0L)
  last_time <- record$last[competitor_index]
  is_inactive <- last_time < max(record$last, -Inf, na.rm = TRUE) - (active_within %||% Inf)
  rows <- which(matches >= min_matches & !is_inactive %in% TRUE)
  list(
    competitor = competitors[rows], matches = matches[rows],
    last_played = decode_time(index$time_encoding, last_time[rows])
  )
}

#' @param direction 1 if the highest rating is best, and -1 if the lowest is.
#' @param tolerance Ratings that differ by no more than this have the same rank.
#' @noRd
new_ranking <- function(columns, direction, unit, coverage, tolerance) {
  sort_key <- merge_ties(-direction * columns$rating, tolerance)
  order <- order(sort_key, columns$competitor, method = "radix")
  columns <- c(list(rank = match(sort_key[order], sort_key[order])), lapply(columns, `[`, order))
  new_classed_table("ranking", columns, unit = unit, coverage = coverage)
}

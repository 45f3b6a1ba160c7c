#' Simulate matches from a kernel
#'
#' Draws each competitor's skill from `kernel`, pairs competitors at random on random days, and
#' draws each result from `outcome`. Use it to check that a model recovers known parameters, or to
#' see how much data a question needs.
#'
#' @param kernel A kernel whose hyperparameters are all numbers.
#' @param competitors A whole number of competitors, at least 2; or their names.
#' @param matches A whole number of matches, up to 10 million.
#' @param ... Must be empty.
#' @param from The first day, as a date; or a number, for numeric times.
#' @param days A whole number: how many days the matches span.
#' @param covariates `NULL`, or a data frame of covariates for the kernel and the outcome. Its rows
#'   are recycled over the matches, which are in time order.
#' @param outcome An outcome whose hyperparameters are all numbers.
#' @returns Matches, as from [as_matches()], with the true `first_skill` and `second_skill` on
#'   the scale of the outcome's link. Use [set.seed()] to repeat them.
#' @examples
#' set.seed(1)
#' tour <- sample_matches(kernel_matern32(sd = 1, lengthscale = 500), competitors = 30)
#' head(tour)
#' coef(fit(model_gp(kernel_matern32()), tour))
#' @export
sample_matches <- function(kernel = kernel_matern32(sd = 0.9, lengthscale = 1500),
                           competitors = 50, matches = 2000, ..., from = "2020-01-01", days = 730,
                           covariates = NULL, outcome = outcome_win()) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_kernel(kernel)
  check_count(matches)
  check_size(matches, max_sample_size, "sampled matches", "Lower {.arg matches}.", call)
  check_count(days)
  check_class(outcome, "skillcast_outcome_ordinal", "{.fn outcome_win} or {.fn outcome_draw}")
  if (length(from) != 1) abort_argument(from, "one time", "from", call)
  from <- as_time(from, "from", call)
  names <- generate_names(competitors, call)

  first <- sample.int(length(names), matches, replace = TRUE)
  second <- (first + sample.int(length(names) - 1L, matches, replace = TRUE) - 1L) %%
    length(names) + 1L
  time_encoding <- new_time_encoding(from)
  day <- sort(sample.int(days, matches, replace = TRUE)) - 1
  data <- as_table(c(
    list(
      time = decode_time(time_encoding, encode_time(time_encoding, from, "from", call) + day),
      first = names[first], second = names[second], result = numeric(matches)
    ),
    recycle_covariates(covariates, matches, call)
  ))

  skills <- draw_skills(kernel, data, get_side_views(data), list(first, second), call)
  data$result <- draw_results(outcome, data, skills[1, ] - skills[2, ], call)
  data$first_skill <- skills[1, ]
  data$second_skill <- skills[2, ]
  check_matches(data, call)
}

generate_names <- function(competitors, call) {
  if (is.character(competitors)) {
    names <- unique(as_competitor(competitors, "competitors", call))
    if (length(names) < 2) abort("{.arg competitors} needs two or more names.", "argument", call)
    return(names)
  }
  check_count(competitors, min = 2, call = call)
  check_size(competitors, max_sample_size, "competitors", "Lower {.arg competitors}.", call)
  sprintf("Player %0*d", nchar(as.integer(competitors)), seq_len(competitors))
}

recycle_covariates <- function(covariates, matches, call) {
  if (is.null(covariates)) {
    return(NULL)
  }
  check_class(covariates, "data.frame", "a data frame", call = call)
  reserved <- c("time", "first", "second", "result", "first_skill", "second_skill")
  if (nrow(covariates) == 0 || any(names(covariates) %in% reserved)) {
    abort("{.arg covariates} needs a row, and no column named {.or {reserved}}.", "argument", call)
  }
  lapply(covariates, rep, length.out = matches)
}

draw_results <- function(outcome, data, skill_difference, call) {
  context <- new_context(list(data), new_time_encoding(NULL), 0, 1, call)
  prepared <- prepare_outcome(outcome, data, context)
  check_all_fixed(prepared$hyper, call)
  parameters <- fill_outcome_parameters(prepared, prepared$hyper$value)
  moments <- list(mean = skill_difference, variance = 0 * skill_difference)
  probabilities <- forecast_results(prepared, parameters, moments, data, call)
  noise <- stats::runif(length(skill_difference))
  win_probability <- probabilities$prob_first
  ((noise < win_probability) + (noise < win_probability + probabilities$prob_draw)) / 2
}

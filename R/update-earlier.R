# Fits as they would have been at an earlier time. They learn everything, hyperparameters included,
# from the rows known by then.

# With more times, a history learns hyperparameters only when its rows grow by `relearning_growth`.
max_relearned_times <- 25
relearning_growth <- 1.25

take_earliest_rows <- function(fit, row_count) {
  take_rows(fit$data, sort(get_positions(fit$index$order, seq_len(row_count))))
}

#' The fit's specification, fitted to its earliest rows
#' @noRd
fit_earliest_rows <- function(fit, row_count, call) {
  if (row_count == nobs(fit)) {
    return(fit)
  }
  fit_model(get_specification(fit), take_earliest_rows(fit, row_count), search_gradient(), call)
}

#' `earlier`, extended with the factor levels that only `fit` has
#' @noRd
add_later_levels <- function(earlier, fit, call) {
  list_levels <- function(fit) {
    inputs <- Filter(function(input) input$type == "level", describe_inputs(fit)$inputs)
    rlang::set_names(lapply(inputs, `[[`, "levels"), vapply(inputs, `[[`, "", "column"))
  }
  later_levels <- Map(setdiff, list_levels(fit), list_levels(earlier))
  first_times <- lapply(
    later_levels, function(levels) rlang::set_names(numeric(length(levels)), levels)
  )
  add_levels_by_time(earlier, first_times, 0, call)
}

#' The fit to simulate from: one trained on no result at or after `time`
#'
#' @param time `NULL`, or a time in the fit's time encoding.
#' @noRd
fit_before_time <- function(fit, time, call) {
  if (is.null(time) || time > get_end_time(fit$index)) {
    return(fit)
  }
  row_count <- findInterval(time, fit$index$time, left.open = TRUE)
  date <- format(decode_time(fit$index$time_encoding, time)) # nolint: object_usage_linter.
  if (row_count == 0) {
    problem <- "The fit has no result before {date} to estimate skills from."
    abort(c(problem, i = "Give a later {.arg at}."), "time", call)
  }
  inform(
    c(
      "Using only the {row_count} result{?s} before {date}.",
      i = "To use all {nobs(fit)}, give a time after the last."
    ),
    "earlier"
  )
  add_later_levels(fit_earliest_rows(fit, row_count, call), fit, call)
}

#' Call `read_ratings(earlier, indexes)` for each distinct `time`, on a fit to the rows up to it
#'
#' @param is_always_relearned Whether to learn hyperparameters at every time.
#' @param read_ratings Returns a list of numeric columns. They are `NA` while the rows are too few
#'   for the model, as for a curve with one distinct value.
#' @noRd
read_unsmoothed <- function(fit, time, is_always_relearned, read_ratings, call) {
  row_counts <- findInterval(time, fit$index$time)
  if (any(row_counts == 0)) {
    abort("{.arg at} must not be before the first match of the training data.", "argument", call)
  }
  empty_columns <- read_ratings(fit, integer())
  if (length(time) == 0) {
    return(empty_columns)
  }
  update_progress <- new_progress("Refitting", length(unique(row_counts)))
  earlier <- NULL
  learned_count <- 0
  map_groups(row_counts, function(indexes) {
    update_progress()
    row_count <- row_counts[indexes[1]]
    checkpoint <- if (is_always_relearned) row_count else find_checkpoint(fit$index$time, row_count)
    tryCatch(
      suppressMessages(classes = "skillcast_message", {
        if (checkpoint != learned_count) earlier <<- fit_earliest_rows(fit, checkpoint, call)
        learned_count <<- checkpoint
        if (nobs(earlier) < row_count) {
          earlier <<- refit_model(earlier, take_earliest_rows(fit, row_count), call)
        }
        read_ratings(add_later_levels(earlier, fit, call), indexes)
      }),
      skillcast_error_effect = function(error) lapply(empty_columns, `[`, indexes),
      skillcast_error_weights = function(error) lapply(empty_columns, `[`, indexes)
    )
  })
}

#' The number of rows to learn from: whole times, up to the last power of the growth factor
#' @noRd
find_checkpoint <- function(time, row_count) {
  power <- floor(relearning_growth^floor(log(row_count, relearning_growth)))
  findInterval(time[power], time)
}

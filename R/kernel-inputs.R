# What kernels, outcomes and effects read from the data. An input names a `column` and its `type`:
# "time", "elapsed" since the competitor's debut, whether the competitor is "established", a
# "number", or the "level" of a category.

#' The training data's properties from which a model chooses its starts, bounds and levels
#'
#' @param span,step The time from first to last match, and between one competitor's matches.
#' @noRd
new_context <- function(sides, time_encoding, span, step, call) {
  list(
    sides = sides, time_encoding = time_encoding, unit = if (is_calendar(time_encoding)) "days",
    call = call,
    # The unit of skill: log-odds, unless the data is scores.
    skill_scale = 1,
    # 100 matches estimate a competitor's skill to about 0.2, so change is detectable on that scale.
    time = list(span = span, step = step, typical = min(max(span, step), 100 * step))
  )
}

get_side_column <- function(side, column, call) {
  values <- side[[column]]
  if (is.null(values)) {
    abort(
      c(
        "The model needs {.field {column}}, which is missing.",
        i = "Give a column {.field {column}}, or one for each side:
             {.field {paste0(get_side_prefixes(2), column)}}."
      ),
      "column", call
    )
  }
  if (!is.atomic(values) || !is.null(dim(values))) {
    abort("{.field {column}} must have one number or label in each row.", "column", call)
  }
  is_invalid <- if (is.numeric(values)) !is.finite(values) else is.na(values)
  check_rows(
    is_invalid, "{.field {column}} must not be missing or infinite.", "covariate", call = call
  )
  values
}

#' A column's values on every side
#' @noRd
get_context_values <- function(context, column) {
  if (column == "time") {
    return(c(0, context$time$span))
  }
  join_sides(unique(lapply(context$sides, get_side_column, column, context$call)))
}

#' The sides' values, concatenated: a factor only if they all are
#' @noRd
join_sides <- function(sides) {
  if (!all(vapply(sides, is.factor, NA))) sides <- lapply(sides, as.vector)
  do.call(c, sides)
}

compute_column_extent <- function(column, context) {
  if (column == "time") {
    return(context$time)
  }
  values <- get_context_values(context, column)
  check_numeric_column(values, column, context$call)
  span <- diff(range(values))
  sd <- if (span > 0) stats::sd(values) else 1
  list(span = span, step = sd / 2, typical = 2 * sd)
}

check_numeric_column <- function(values, column, call) {
  if (!is.numeric(values) && !is.logical(values)) {
    abort(
      c(
        "{.field {column}} must be numeric, not {.obj_type_friendly {values}}.",
        i = "For a category, use {.fn kernel_levels} or {.fn kernel_rbf}."
      ),
      "covariate", call
    )
  }
}

new_numeric_input <- function(column, context) {
  if (column == "time") {
    return(list(column = column, type = "time"))
  }
  check_numeric_column(get_context_values(context, column), column, context$call)
  list(column = column, type = "number")
}

new_elapsed_input <- function(context) {
  if (context$time_encoding$kind == "none") {
    abort("A Brownian or linear kernel on time needs data with times.", "column", context$call)
  }
  list(column = "time", type = "elapsed")
}

#' A competitor with this many results in a fit is `.established` in all of them
#' @noRd
min_established_count <- 30

has_established_input <- function(kernel) {
  "established" %in% vapply(kernel$inputs, `[[`, "", "type")
}

#' @param named_levels Levels that the user has named, which the data need not contain.
#' @returns An input with its `levels`, and the proportion of the data on each as `share`.
#' @noRd
new_level_input <- function(column, context, named_levels = NULL) {
  if (column == "time") abort("{.field time} is not a category.", "argument", context$call)
  values <- get_context_values(context, column)
  observed_levels <- format_as_text(sort(list_distinct(values), method = "radix"))
  # A factor's unused levels can be forecast for, unless the user has listed the levels.
  levels <- unique(c(if (is.null(named_levels)) levels(values), observed_levels, named_levels))
  check_size(length(levels), 1000, paste("levels of", column), "Group rare ones.", context$call)
  input <- list(column = column, type = "level", levels = levels)
  input$proportion <- tabulate(
    encode_levels(values, input, context$call), length(levels)
  ) / length(values)
  input
}

encode_levels <- function(values, input, call) {
  distinct_values <- list_distinct(values)
  codes <- match(format_as_text(distinct_values), input$levels)
  check_values(
    values, distinct_values, is.na(codes),
    "The model has no {.field {input$column}} level
     {.val {format_as_text(distinct_values[is.na(codes)])}}.", "level",
    hint = "Its levels are {.val {input$levels}}. To allow more, fit to a factor that has them.",
    call = call
  )
  codes[match_values(values, distinct_values)]
}

#' The numbers that the core reads, as a list with a vector for each input
#'
#' @param side A side's view of the rows.
#' @param is_averaged Whether a category that `side` lacks is averaged over its levels.
#' @noRd
encode_inputs <- function(inputs, side, time, call, is_averaged = FALSE) {
  lapply(inputs, function(input) {
    if (input$type == "level" && is_averaged && is.null(side[[input$column]])) {
      return(rep(length(input$levels), length(time)))
    }
    switch(input$type,
      time = ,
      established = ,
      elapsed = time,
      level = encode_levels(get_side_column(side, input$column, call), input, call) - 1L,
      number = encode_number(get_side_column(side, input$column, call), input, call)
    )
  })
}

encode_number <- function(values, input, call) {
  check_numeric_column(values, input$column, call)
  check_rows(
    values < (input$min_value %||% -Inf),
    "A Brownian kernel needs {.field {input$column}} to be at least 0.", "covariate",
    call = call
  )
  as.double(values)
}

#' The core's (inputs, participants) matrix for a participant table
#'
#' @param activity Each known competitor's `first` time and count of `matches`.
#' @noRd
encode_participant_inputs <- function(inputs, sides, time, participants, activity, call,
                                      is_averaged = FALSE) {
  encoded <- lapply(sides, function(side) {
    lapply(encode_inputs(inputs, side, time, call, is_averaged), apply_order, participants$order)
  })
  values <- do.call(rbind, do.call(c, encoded[participants$side]))
  dim(values) <- c(length(inputs), length(participants$side) * length(time))
  if (!is.null(participants$participant_index)) {
    values <- values[, participants$participant_index, drop = FALSE]
  }
  types <- vapply(inputs, `[[`, "", "type")
  competitor_index <- participants$competitor_index
  for (k in which(types == "elapsed")) {
    values[k, ] <- pmax(values[k, ] - activity$first[competitor_index], 0, na.rm = TRUE)
  }
  for (k in which(types == "established")) {
    values[k, ] <- competitor_index %in% which(activity$matches >= min_established_count)
  }
  values
}

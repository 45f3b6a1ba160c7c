# The covariates that a query of ratings fixes, through `...`.

#' @export
check_rating_options.skillcast_fit_timed <- function(fit, options, call) {
  options$covariates <- check_fixed_covariates(fit, options$covariates, call)
  options
}

check_fixed_covariates <- function(fit, covariates, call) {
  inputs <- Filter(function(input) input$column != "time", describe_inputs(fit)$kernel)
  columns <- vapply(inputs, `[[`, "", "column")
  effect_columns <- if (is_scores(fit$data)) setdiff(list_required_columns(fit), columns)
  for (name in intersect(names(covariates), effect_columns)) {
    check_fixed_covariate(covariates[[name]], list(column = name, type = "number"), call)
  }
  columns <- c(columns, effect_columns)
  if (!all(rlang::names2(covariates) %in% columns)) {
    column_list <- if (length(columns) == 0) "no covariate." else "{.field {unique(columns)}}."
    problem <- "Unknown argument{?s} {.arg {setdiff(names(covariates), columns)}}."
    if (!rlang::is_named(covariates)) problem <- "Name each option."
    abort(c(problem, i = paste("The model reads", column_list)), "argument", call)
  }
  for (input in inputs) {
    is_home <- input$column == "home" && input$type != "level"
    if (is_home) covariates$home <- covariates[["home"]] %||% 0
  }
  for (input in inputs) check_fixed_covariate(covariates[[input$column]], input, call)
  Filter(Negate(is.null), covariates)
}

check_fixed_covariate <- function(value, input, call) {
  is_category <- input$type == "level"
  if (is.null(value) && is_category) {
    return(invisible())
  }
  if (!rlang::is_scalar_atomic(value) || is.na(value)) {
    abort_argument(value, "one value, because the model reads it", input$column, call)
  }
  if (is_category) check_choice(format_as_text(value), input$levels, input$column, call)
}

abort_timeless <- function(consequence, kind, call) {
  abort(
    c(
      paste0("This model ignores time, so ", consequence, "."),
      i = "Fit it to the rows of each period that you want, or use {.fn model_gp}."
    ),
    kind, call
  )
}

resolve_query_time <- function(fit, at, call) {
  if (is.null(at)) {
    return(get_end_time(fit$index))
  }
  if (length(at) != 1) abort_argument(at, "one time", "at", call)
  resolve_query_times(fit, at, call)
}

#' Where the data has times of day, a date takes in all of that day's results
#' @noRd
resolve_query_times <- function(fit, at, call) {
  time_encoding <- fit$index$time_encoding
  time <- encode_query_time(time_encoding, at, call)
  dates <- as_time(at, "at", call)
  if (time_encoding$kind != "datetime" || !inherits(dates, "Date")) {
    return(time)
  }
  result_times <- fit$index$time
  result_count <- findInterval(
    encode_time(time_encoding, dates + 1, "at", call), result_times, left.open = TRUE
  )
  pmax(time, c(-Inf, result_times)[result_count + 1L])
}

# `.rest` is the one covariate of a forecast that reads other rows: the dates of earlier fixtures.

uses_rest <- function(fit) ".rest" %in% describe_inputs(fit)$columns

#' Rows to forecast, with each side's `.rest` since its last result or its last earlier fixture
#'
#' A side that already has the column keeps it.
#' @noRd
add_fixture_rest <- function(fit, data, time, call) {
  sides <- select_side_names(is_entries(fit, data))
  columns <- paste0(get_side_prefixes(length(sides)), ".rest")
  if (!uses_rest(fit) || all(columns %in% names(data)) || length(time) == 0) {
    return(data)
  }
  fixtures <- new_participant_table(data, sides, order(time))
  fixtures[c("competitors", "competitor_index")] <- index_names(fixtures$names)
  fixtures$time <- sort(time)
  for (index in seq_along(sides)) {
    rest <- lapply(list(fit$index, fixtures), function(schedule) {
      competitor_index <- index_competitors(schedule, data[[sides[index]]])
      rest <- compute_experience(schedule, competitor_index, time)[[2]]
      replace(rest, rest == 0, Inf)
    })
    rest <- do.call(pmin, rest)
    data[[columns[index]]] <- replace(rest, rest == Inf, 0)
  }
  data
}

#' Give both sides the median `.rest` of the training data, in `rows` whose dates are unknown
#' @noRd
add_typical_rest <- function(fit, fixtures, rows = seq_len(nrow(fixtures))) {
  if (!uses_rest(fit)) {
    return(fixtures)
  }
  index <- fit$index
  rest <- compute_experience(
    index, index$competitor_index, index$time[get_participant_rows(index)]
  )[[2]]
  rest <- if (any(rest > 0)) rest[rest > 0] else 0
  median_rest <- stats::quantile(rest, 0.5, names = FALSE, type = 1)
  for (column in paste0(get_side_prefixes(2), ".rest")) {
    values <- fixtures[[column]] %||% numeric(nrow(fixtures))
    fixtures[[column]] <- replace(values, rows, median_rest)
  }
  fixtures
}

#' Without a date, whoever played on the last day of the data would count as having had no rest
#' @param remedy A cli template that says how to give a time.
#' @noRd
check_rest_has_time <- function(fit, has_time, remedy, call) {
  if (!has_time && uses_rest(fit) && fit$index$time_encoding$kind != "none") {
    abort(c("The model reads {.field .rest}, which depends on the date.", i = remedy), "time", call)
  }
}

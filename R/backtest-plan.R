# A backtest plan lists the rows to forecast, and the training cutoff of each.

#' @returns The `time_encoding`; each row's `day`, which is its date or its number; the first day to
#'   forecast, `from`; and the `rows` to forecast.
#' @noRd
new_backtest_plan <- function(data, from, to, evaluate, call) {
  time_encoding <- new_time_encoding(data[["time"]])
  if (time_encoding$kind == "none") abort("A backtest needs data with times.", "time", call)
  if (!is.null(evaluate) && !(is.logical(evaluate) && length(evaluate) == nrow(data))) {
    abort_argument(evaluate, "`TRUE` or `FALSE` for each row of {.arg data}", "evaluate", call)
  }
  backtest_plan <- list(
    time_encoding = time_encoding, day = get_calendar_day(time_encoding, data$time),
    from = read_day(time_encoding, from, "from", call)
  )
  last_day <- if (is.null(to)) Inf else read_day(time_encoding, to, "to", call)
  is_evaluated <- backtest_plan$day >= backtest_plan$from & backtest_plan$day <= last_day &
    (evaluate %||% TRUE)
  check_rows(is.na(is_evaluated), "{.arg evaluate} must not be missing.", "argument", call = call)
  if (!any(is_evaluated)) {
    abort("There is nothing to forecast between {.arg from} and {.arg to}.", "empty", call)
  }
  backtest_plan$rows <- which(is_evaluated)
  backtest_plan
}

#' The plan's rows in which every competitor has a result on an earlier day of that season
#' @noRd
drop_newcomer_rows <- function(backtest_plan, data, call) {
  day <- backtest_plan$day
  participants <- new_participant_table(data, get_side_names(data), order(day))
  row <- participants$order[get_participant_rows(participants, seq_along(participants$names))]
  seasons <- lapply(as.list(data)[find_season_column(data)], `[`, row)
  key <- data.table::frankv(
    c(list(participants$names), seasons), ties.method = "dense", na.last = TRUE
  )
  rows <- setdiff(backtest_plan$rows, row[day[row] == day[row[match(key, key)]]])
  if (length(rows) == 0) {
    hint <- "Use {.code newcomers = TRUE}."
    abort(c("Every row to forecast has a newcomer to its season.", i = hint), "empty", call)
  }
  rows
}

#' `NULL` if there is none. A season can span two years, so `season` takes precedence over `year`.
#' @noRd
find_season_column <- function(data) {
  columns <- list_period_columns(data)
  if (length(columns) > 0) columns[which.max(tolower(columns) == "season")]
}

read_day <- function(time_encoding, x, arg, call) {
  if (length(x) != 1 && !inherits(x, "POSIXlt")) abort_argument(x, "one time", arg, call)
  time <- as_time(x, arg, call)
  encode_time(time_encoding, time, arg, call)
  get_calendar_day(time_encoding, time)
}

#' For each row to forecast, the latest of `from`, `from + interval`, ... that is not after it
#' @noRd
find_last_step <- function(backtest_plan, interval) {
  day <- backtest_plan$day[backtest_plan$rows]
  if (is.null(interval)) {
    return(day)
  }
  steps <- floor((day - backtest_plan$from) / interval)
  pmin(backtest_plan$from + ifelse(steps == 0, 0, steps * interval), day)
}

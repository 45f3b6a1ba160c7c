# A mistyped year moves the end of the data. Everyone else then looks retired, and their ratings
# revert to the prior. A real gap is followed by many results, or is usual for the table.

# A mistyped date affects one event at most.
max_outlier_rows <- 500

#' @param like `NULL`, or the table that the rows will join.
#' @noRd
check_no_time_outliers <- function(table, like, call) {
  time <- table[["time"]]
  if (is.null(time)) {
    return(invisible())
  }
  is_dated <- is_calendar(new_time_encoding(time))
  if (is.null(like[["time"]]) || is_calendar(new_time_encoding(like$time)) != is_dated) like <- NULL
  days <- convert_to_days(time)
  if (!is.null(like)) days <- c(convert_to_days(like$time), days)
  count_competitors <- function(is_included) {
    is_new <- seq_along(days) > NROW(like)
    length(unique(c(
      if (!is.null(like)) list_competitors(take_rows(like, which(is_included[!is_new]))),
      list_competitors(take_rows(table, which(is_included[is_new])))
    )))
  }
  outliers <- c(
    find_late_outliers(days, is_dated, count_competitors), if (is_dated) find_early_outliers(days)
  )
  rows <- outliers[outliers > NROW(like)] - NROW(like)
  check_rows(
    tabulate(as.integer(rows)) > 0,
    "{length(rows)} row{?s} {?has/have} a {.field time} far from all others, such as
     {format(time[rows[1]])}.",
    "time_outlier",
    hint = paste(
      "Correct any mistyped year.",
      format_allow_hint("the times are right", "time_outlier", get_data_kind(table))
    ),
    call = call
  )
}

convert_to_days <- function(time) {
  if (inherits(time, "POSIXct")) as.double(time) / seconds_per_day else as.double(time)
}

limit_outlier_rows <- function(time) min(max(1, length(time) %/% 5), max_outlier_rows)

#' The indexes of a few dates that are over a century before the rest
#' @noRd
find_early_outliers <- function(days) {
  century <- 36525
  if (max(days) - min(days) <= century) {
    return(integer())
  }
  rows <- which(days <= min(days) + century)
  if (length(rows) <= limit_outlier_rows(days) && min(days[-rows]) - max(days[rows]) > century) rows
}

#' The indexes of the few rows after an unusual gap, if they look mistyped
#' @param count_competitors A function of a logical vector over the rows.
#' @noRd
find_late_outliers <- function(time, is_dated, count_competitors) {
  row_limit <- limit_outlier_rows(time)
  min_gap <- if (is_dated) min_outlier_days else 0
  # Most tables end with more rows than a typo explains, and skip the sort.
  window <- if (is_dated) min_gap else (max(time) - min(time)) / 2
  if (length(time) < 5 || sum(time >= max(time) - window) > row_limit) {
    return(integer())
  }
  times <- sort(list_distinct(time))
  intervals <- diff(times)
  # The outliers are up to three times, or the days of one tournament.
  is_brief <- length(intervals) - seq_along(intervals) < 3 |
    (is_dated & max(times) - times[-1] <= 16)
  for (index in which(is_brief & intervals > min_gap & seq_along(intervals) > 2 - is_dated)) {
    rows <- which(time > times[index])
    if (length(rows) > row_limit) next
    is_outlier <- if (is_dated) {
      is_mistyped_date(time, rows, times[seq_len(index)], count_competitors)
    } else {
      intervals[index] > max(times[index] - times[1], 5 * intervals[seq_len(index - 1)]) &&
        count_competitors(time <= times[index]) > 2
    }
    if (is_outlier) {
      return(rows)
    }
  }
}

#' @param rows The indexes of the rows after the gap.
#' @param earlier_days The distinct days before it, in order.
#' @noRd
is_mistyped_date <- function(days, rows, earlier_days, count_competitors) {
  end <- max(earlier_days)
  gap <- min(days[rows]) - end
  usual_gap <- max(diff(earlier_days)[earlier_days[-1] > end - 3653])
  # A yearly event may skip a year.
  if (gap <= if (usual_gap > 300) 2.5 * usual_gap else usual_gap + min_outlier_days) {
    return(is_shifted_by_years(days, rows))
  }
  active_count <- count_competitors(days <= end & days >= end - 365)
  count_competitors(days >= max(days) - 365) <= active_count / 2 ||
    (gap > 3 * 365 && active_count > 2) || is_shifted_by_years(days, rows)
}

#' Whether `rows` lie inside a table that is in time order, and fit there in another year
#' @noRd
is_shifted_by_years <- function(days, rows) {
  if (min(rows) == 1 || max(rows) == length(days)) {
    return(FALSE)
  }
  neighbours <- days[c(min(rows) - 1, max(rows) + 1)]
  years <- (days[rows[1]] - neighbours) / 365.25
  steps <- diff(days[-rows])
  all(years > 0.9, abs(years - round(years)) < 0.05) &&
    min(sum(steps < 0), sum(steps > 0)) <= length(days) / 50
}

#' Turn a table of finishing orders into races
#'
#' Gives any table of races the columns that [fit()] needs: who finished where, and in which race.
#' Columns that you do not name are inferred as in [as_scores()], with the place under `place`,
#' `position`, `finish` or `rank`.
#' Names, times and other columns are treated as [as_matches()] treats them.
#'
#' @section Entries:
#' An entry may be several competitors, each of whom is rated, such as
#' `competitor = c("driver", "constructor")`. The first is in the column `competitor`, and the
#' others in `partner`, `partner_2` and so on, with `NA` where an entry has no more. Columns of
#' yours with such names are members too. A member may be in several entries of one race, as a
#' constructor is, but a whole entry may not repeat.
#'
#' @section Events:
#' An event is one race, of at most 500 entries, and all its rows have one time. A name that comes
#' back every year is an error, as in [as_scores()]: give `event = c("year", "event")`.
#'
#' @section Places:
#' The winner's place is 1. Equal places are ties, and `"3rd"`, `"T3"`, `"=3"` and `"3="` are 3.
#'
#' A non-finisher's place is `NA`, blank, or one of these codes, in any letter case: `DNF`, `DSQ`,
#' `DQ`, `Ret`, `Retired`, `NC`, `OTL`, `CUT`, `MC`, `N/A`, `-`, and Ergast's `R`, `D`, `E`, `N` and
#' `\N`.
#'
#' A non-starter did not race, so its row is dropped, with a message. Its code is `DNS`, `DNQ`,
#' `DNPQ`, `DNC`, `DNP`, `WD`, `SCR`, `Scratched`, `Withdrew`, `Absent`, `Did not start` or the
#' like, or Ergast's `F` or `W`. The code may also be in a column `status`, beside a blank place.
#' `allow = "non_starter"` keeps them, as non-finishers. Any other text is an error.
#'
#' @param data A data frame, tibble or data.table with one row per entry. It is not changed.
#' @param ... Must be empty: name every argument after `data`.
#' @param competitor A character vector: the column of names or ids, or a column for each member
#'   of an entry.
#' @param place A string: the column of finishing places, as numbers or text.
#' @inheritParams as_scores
#' @returns A data frame of class `skillcast_races`, with rows in the order of `data`. Its columns
#'   are `time` (if any), `competitor`, the partners (if any), `event`, `place` (a double, `NA` for
#'   a non-finisher) and the covariates.
#' @examples
#' rally <- data.frame(
#'   stage = rep(c("Forest", "Coast"), each = 3), driver = c("Ana", "Bo", "Cy"),
#'   car = c("Comet", "Comet", "Dart"), finish = c("1", "2", "DNF", "=2", "=2", "1")
#' )
#' as_races(rally, competitor = c("driver", "car"), event = "stage", place = "finish")
#' @export
as_races <- function(data, ..., competitor = NULL, event = NULL, place = NULL, time,
                     time_format = NULL, aliases = NULL, allow = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_class(data, "data.frame", "a data frame")
  if (!is.null(competitor)) check_strings(competitor)
  if (!is.null(place)) check_string(place)
  allow <- resolve_allowed(allow, data, "races", call)
  column_arguments <- list(competitor = competitor, event = event, place = place)
  source <- find_performance_sources(data, column_arguments, time, "races", call)
  if (length(source$competitor) == 1) {
    source$competitor <- c(
      source$competitor, find_partner_columns(setdiff(names(data), unlist(source)), "competitor")
    )
  }
  columns <- build_performance_columns(data, source, "races", time_format, aliases, allow, call)
  is_dropped <- !"non_starter" %in% allow &
    find_non_starters(data[[source$value]], columns$place, columns)
  if (!any(is_dropped)) {
    return(check_plausibility(validate_races(columns, call), allow, call))
  }
  if (all(is_dropped)) abort("{.arg data} has only non-starters.", "empty", call)
  inform("Dropped {sum(is_dropped)} non-starter{?s}, who did not race.", "non_starters")
  rows <- which(!is_dropped)
  starters <- as.list(take_rows(new_table(columns, nrow(data)), rows))
  with_source_rows(rows, check_plausibility(validate_races(starters, call), allow, call))
}

#' Check and clean a data frame that should have the columns of [as_races()]
#' @noRd
check_races <- function(data, call, like = NULL) {
  members <- list_member_columns(data, "competitor")
  check_results_table(data, "races", c(members, "event", "place"), call)
  columns <- clean_entries(as_columns(data), call, members)
  columns$place <- as_place(columns[["place"]], "place", call)
  allow <- c(get_allowed(data), get_allowed(like))
  if (!"non_starter" %in% allow) {
    check_rows(
      find_non_starters(data[["place"]], columns$place, columns),
      "Some entries did not start, and would count as non-finishers.", "place",
      hint = "Convert the table with {.fn as_races}, which drops them.", call = call
    )
  }
  if (!"recurring_event" %in% allow) {
    check_events_do_not_recur(columns, columns, list(event = "event"), "races", call)
  }
  check_training_table(validate_races(columns, call), data, call, like)
}

# A race's negative Hessian is a dense block, whose cost is cubic in the number of entries.
max_race_entries <- 500

#' Clean columns as a table of races, after checking that each event is one race
#' @noRd
validate_races <- function(columns, call) {
  event <- columns[["event"]]
  race_index <- match_values(event, event)
  hint <- "If these are several races, give {.arg event} columns that tell them apart."
  check_race_rows <- function(is_invalid, problem, kind) {
    check_rows(is_invalid, problem, kind, hint, call, parent.frame())
  }

  is_too_large <- tabulate(race_index)[race_index] > max_race_entries
  check_rows(
    is_too_large, "Event {.val {event[is_too_large][1]}} has over {max_race_entries} entries.",
    "too_large",
    paste(hint, "Rate a larger event by its times or places, with {.fn as_scores}."), call
  )
  time <- unclass(columns[["time"]])
  if (!is.null(time)) {
    is_multi_time <- race_index %in% race_index[time != time[race_index]]
    check_race_rows(
      is_multi_time, "Event {.val {event[is_multi_time][1]}} has more than one time.", "time"
    )
  }
  is_repeated <- find_repeated_entries(
    columns[list_member_columns(columns, "competitor")], race_index
  )
  check_race_rows(
    is_repeated,
    "Event {.val {event[is_repeated][1]}} lists {.val {columns$competitor[is_repeated][1]}} twice.",
    "repeated_entry"
  )
  new_table(columns, length(event), "skillcast_races")
}

#' Which rows have the same members, in any order, as an earlier row of their race
#' @noRd
find_repeated_entries <- function(members, race_index) {
  names <- unlist(members, use.names = FALSE)
  id <- match_values(names, names)
  sorted_ids <- matrix(
    id[order(rep(seq_along(race_index), length(members)), id)], length(race_index), byrow = TRUE
  )
  data.table::rowidv(as.data.frame(cbind(race_index, sorted_ids))) > 1
}

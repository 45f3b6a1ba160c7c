#' Tennis matches from a workbook, or from a table in Sackmann's layout
#'
#' Gives the columns of [tennis_matches()] to a workbook from <http://www.tennis-data.co.uk>, or to
#' a table in the layout of Jeff Sackmann's files. The column names decide which it is; their case
#' and punctuation do not matter.
#'
#' @section Sackmann's layout:
#' The result is what [tennis_matches()] gives for the same files, of any seasons and levels of one
#' tour. The table needs the columns `tourney_id`, `tourney_name`, `tourney_level`, `tourney_date`,
#' `surface`, `round`, `score`, `winner_id`, `winner_name`, `loser_id` and `loser_name`. Ids may be
#' text, such as `D875`, and a column `indoor` (`I` or `O`) is used if it is there.
#'
#' `season` is the year at the start of `tourney_id`, and `level` follows from `tourney_level` and
#' `round`.
#'
#' @section Workbooks:
#' These have the latest ATP and WTA results, with each match's own date and the bookmakers' odds.
#' The table needs the columns `Date`, `Winner`, `Loser` and `Surface`. Rows stay in their order.
#'
#' * `season` is the year of the match; from 25 December, it is the next year.
#' * `level` is `"tour"`.
#' * `surface` is `"indoor_hard"` for carpet, and for hard courts whose `Court` is `Indoor`.
#' * `round` is `NA` for the numbered rounds of a tournament whose quarter-finals are not yet in
#'   `data`, as the size of its draw is unknown. Grand Slams are always known.
#' * `best_of` is 5 throughout a men's Grand Slam, even where the workbook says 3.
#' * Serve points, ages, countries and ids are `NA`.
#'
#' There are also these columns. Odds are decimal, and those of 1 or less count as missing.
#'
#' | Columns | Hold |
#' |---|---|
#' | `first_odds`, `second_odds` | The odds of the first source below that prices both sides |
#' | `odds_source` | `"pinnacle"` (`PSW`, `PSL`), `"betfair"` (`BFEW`, `BFEL`) or `"average"` |
#' | `first_average_odds`, `second_average_odds` | The bookmakers' mean (`AvgW`, `AvgL`) |
#' | `first_rank_points`, `second_rank_points` | Ranking points |
#'
#' If no source prices both sides of a match, the first that prices one is used.
#'
#' A row is not yet played if it has no score and its `Comment` does not say that it ended, or if
#' it is `Sched`, `Suspended` or the like without a final score. Such rows are set aside with a
#' message, and [unplayed_fixtures()] returns them. In a table with neither scores nor comments,
#' every row is played.
#'
#' Players are named as in the workbook (`"Nadal R."`), less extra spaces, so they do not match the
#' names from [tennis_matches()]. To add a workbook to a fit to those, link the names with
#' [suggest_aliases()], give the table as `aliases`, and [update()][update.skillcast_fit] with
#' `overlap = "skip"`.
#'
#' @param data A data frame: one file or several, as [read_results()] or [read.csv()] reads them.
#'   Whatever comes from an optional column is `NA` if that one is absent.
#' @param ... Must be empty.
#' @param tour `NULL`, `"atp"` or `"wta"`. In Sackmann's layout it decides which events are indoors,
#'   and the level of ITF events. `NULL` infers it from the events' names and codes; it is an error
#'   if those show both tours, or show neither where that matters. A workbook does not depend on it.
#' @inheritParams as_matches
#' @returns A table of matches with the columns of [tennis_matches()], and the winner first.
#'   Walkovers, cancelled matches and blank rows are left out.
#' @examples
#' # With a downloaded workbook: as_tennis_matches(read_results("2024.xlsx"))
#' workbook <- data.frame(
#'   Tournament = "Harbour Open", Date = as.Date(c("2024-02-10", "2024-02-11")), Court = "Indoor",
#'   Surface = "Hard", Round = c("Semifinals", "The Final"), Winner = "Ames A.",
#'   Loser = c("Bell B.", "Cole C."), W1 = 6, L1 = c(3, 4), W2 = c(7, 2), L2 = c(5, 0),
#'   Comment = c("Completed", "Retired"), PSW = c(1.5, 2.1), PSL = c(2.7, 1.8)
#' )
#' as_tennis_matches(workbook)
#'
#' season <- data.frame(
#'   tourney_id = "2026-1", tourney_name = "Harbour Open", tourney_level = "A",
#'   tourney_date = 20260209, surface = "Hard", indoor = "I", round = c("SF", "F"),
#'   winner_id = "A001", winner_name = "Al Ames", loser_id = c("B002", "C003"),
#'   loser_name = c("Bo Bell", "Cy Cole"), score = c("6-3 7-5", "6-2 3-6 10-7")
#' )
#' as_tennis_matches(season)
#' @export
as_tennis_matches <- function(data, ..., tour = NULL, time_format = NULL, aliases = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_class(data, "data.frame", "a data frame")
  if (!is.null(tour)) check_choice(tour, c("atp", "wta"))
  if (!is.null(time_format)) check_time_format(time_format, call)
  data <- new_table(as_columns(data), nrow(data))
  keys <- normalise_names(names(data))
  count_present <- function(column_names) sum(normalise_names(column_names) %in% keys)
  if (count_present(sackmann_required_columns) > count_present(workbook_required_columns)) {
    convert_sackmann_table(data, tour, time_format, aliases, call)
  } else {
    convert_workbook(data, time_format, aliases, call)
  }
}

#' `data`, with the spelling of `column_names` for those that differ only in case or punctuation
#' @noRd
standardise_column_names <- function(data, column_names) {
  index <- match(normalise_names(names(data)), normalise_names(column_names), 0L)
  names(data)[index > 0] <- column_names[index]
  data
}

is_blank_row <- function(data, column_names, call) {
  Reduce(`&`, lapply(column_names, function(name) is.na(as_text_column(data[[name]], name, call))))
}

# A season's first tournaments can start in the last week of December.
infer_season <- function(date) data.table::year(date + 7)

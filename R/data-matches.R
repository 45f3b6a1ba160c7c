#' Turn a table of results into matches
#'
#' Gives any table of results between two sides the columns that [fit()] needs. Say who played and
#' who won in one of three ways:
#'
#' * `winner` and `loser`;
#' * `first`, `second` and `result`;
#' * `first`, `second`, `first_score` and `second_score`: the higher score wins.
#'
#' A column that is already called `time`, `first`, `second`, `result`, `first_score` or
#' `second_score` needs no argument. If there are both a result and scores, the result decides.
#' A `winner` whose score is not higher may have drawn, so it is an error; give
#' `allow = "winner_score"` for shoot-outs, or for scores that do not decide the match.
#'
#' @section Inferred columns:
#' Columns that you do not name are inferred from these names, in any letter case and with any
#' punctuation. A message lists the inferred columns, and an argument overrides them.
#'
#' | Content | Column names |
#' |---|---|
#' | Sides | `winner`, `loser`; `home`, `away`; `white`, `black`; `team1`, `team2`; ... |
#' | | The same with `team`, `player`, `name` or `id`, as in `HomeTeam` and `winner_name` |
#' | Partners | The sides' with `partner`; `winner2`, `loser2` |
#' | Scores | The sides' with `score`, `goals` or `points`, as in `score1`; `FTHG`, `FTAG` |
#' | Result | `result`, `outcome`, `FTR`; `winner`, if there is no `loser` |
#' | Time | `date`, `datetime`, `timestamp`, `match_date`, `game_date`, ... |
#' | Neutral ground | `neutral`, `neutral_site` |
#'
#' Where there are both names and ids, the names are used, unless one name has two ids. Sides that
#' are named home and away set `home`. Beside a date, a `time` is used only if it holds dates.
#' It is an error if an inferred result contradicts the scores, or if a winner's row is marked
#' as a draw.
#'
#' @section Names:
#' Names and ids are kept as they were written, less any spaces at either end. `007`, `100000` and
#' the text `"NA"` are all names. A no-break space is a space, and Unicode's two ways to write an
#' accent are one. Otherwise two spellings are two competitors, until `aliases` merges them;
#' [suggest_aliases()] drafts it. A placeholder such as `bye`, `TBC` or `?` is an error in a result.
#' So is an id that is a number with decimals, since `1.1` and `1.10` would be one: give it as text.
#'
#' @section Teams:
#' A side may be several competitors, each of whom is rated. Give several columns, as in
#' `winner = c("w1", "w2")`, where a blank or `NA` partner means a smaller side; or give one column
#' of text such as `"Ana / Bo"`, with `sep = "/"`. Nobody may appear twice in a match.
#'
#' Without `sep`, names are split at `&`, `/`, `+` or `and` if their parts also play alone,
#' or on both sides of that separator. Teams written with several separators are an error.
#' `sep = NULL` keeps every name whole.
#'
#' `first` and `second` then hold each side's first member. The others are in `first_partner` and
#' `second_partner`, then `first_partner_2` and `second_partner_2`, and so on, with `NA` where a
#' side has no more. Columns of yours with such names are members too, as are `winner_partner` and
#' `loser_partner`.
#'
#' @section Results:
#' These codes are understood, in any letter case. `result_levels` gives the meaning of others.
#'
#' | `first` won | Draw | `second` won |
#' |---|---|---|
#' | `1` | `0.5`, `1/2` | `0` |
#' | `1-0` | `1/2-1/2` | `0-1` |
#' | `H` | `D` | `A` |
#' | `W`, `win` | `draw`, `tie` | `L`, `loss` |
#' | `TRUE` | | `FALSE` |
#' | The name in `first` | | The name in `second` |
#'
#' Rows with no result are unplayed fixtures if they end the table, or are dated no earlier than
#' the last result. They are set aside with a message, and [unplayed_fixtures()] returns them. A
#' missing result anywhere else is an error.
#'
#' @section Time:
#' Time is a date, a date-time, date text, or a number in any unit, such as a round. Text is read
#' in the one order of day, month and year that fits all of it; if several fit, `time_format` must
#' choose. Times of day with no offset are taken as UTC. Numbers such as `20180115` are dates.
#' Days and months with no year, such as `13.1`, are an error. So are rounds that start again each
#' season, and a column `time` that looks like durations, unless you give `time = "time"`.
#'
#' Without a time, ratings are static. If the table has dates, request that with `time = NULL`.
#'
#' @section Repeated rows:
#' Each result counts once. Two rows have the same result if they have the same time, sides, winner
#' and scores, whichever side is first.
#'
#' * A table with a row for each side of each match is reduced to one row for each match, with a
#'   message. A column that differs between the two rows, such as `home`, becomes the pair
#'   `first_home` and `second_home`.
#' * Repeats that are too regular to be rematches are an error: a table bound to its copy, two files
#'   that overlap, or a row for each frame of a match. `duplicates` resolves it.
#' * Other repeats are rematches, and are kept. [diagnose_results()] lists them.
#'
#' [fit()][fit.skillcast_model], [backtest()], [update()][update.skillcast_fit] and
#' [simulate_season()] apply the same rules to the tables that they are given.
#'
#' @section Other columns:
#' All other columns are kept, as covariates. One that differs by side is a pair such as
#' `first_age` and `second_age`; with `winner` and `loser`, the pair `winner_age` and `loser_age`
#' is renamed to that. A column whose name is needed for something else gains the suffix
#' `_original`, with a message.
#'
#' @param data A data frame, tibble or data.table with one row per match. It is not changed.
#' @param ... Must be empty: name every argument after `data`.
#' @param winner,loser Character vectors: the column of the winner's names or ids, and the loser's;
#'   for teams, a column for each member.
#' @param first,second Character vectors: the same, for two sides in any order.
#' @param sep `NULL`, or a string: the literal text between the members of a team that is written in
#'   one column. The table keeps it, as the attribute `"sep"`.
#' @param result A string: the column of results, as seen by `first`.
#' @param first_score,second_score Strings: the columns of the two sides' scores. With `winner`
#'   and `loser`, the winner is the first side.
#' @param time A string: the column of times. `NULL` means that there is no time.
#' @param home `"first"` or `"second"`: the side that plays at home. This adds the columns
#'   `first_home` and `second_home`, which are 1 or 0. `NULL` means that neither does.
#' @param neutral A string: a column that is `TRUE`, 1 or `"yes"` where neither side is at home.
#'   `NULL` means that there is no neutral ground.
#' @param result_levels A named numeric vector that gives each result code's value for `first`: 1,
#'   0.5, 0, or `NA` for an unplayed fixture. For example `c(model_a = 1, tie = 0.5, model_b = 0)`.
#' @param time_format A string: the order of dates written as text or numbers (`"dmy"`, `"mdy"` or
#'   `"ymd"`), or a [strptime()] format such as `"%d/%m/%Y"`.
#' @param aliases `NULL`, or the names to replace: a named character vector such as
#'   `c("Man Utd" = "Manchester United")`, or a data frame with the columns `from` and `to`, as
#'   [suggest_aliases()] gives. A row whose `to` is blank is ignored.
#' @param count A string: the column that says how many matches each row stands for, up to 50
#'   million in all. The row is repeated that often, with a count of 1. `NULL` means that each row
#'   is one match. A column of whole numbers named `freq` or `frequency` is used. So is `count`,
#'   `n`, `wins`, `votes` or `times`, if rows are distinct and have no times. Otherwise `count` and
#'   `n` are an error unless this argument is given.
#' @param duplicates A string. `"error"` raises an error for systematic repeats. `"keep"` counts
#'   every row, here and in later calls. `"drop"` keeps one row of each result; but if every result
#'   occurs a multiple of k times, it keeps one row in k.
#' @param allow `NULL`, or a character vector: the [checks][skillcast_allow] to skip, here and in
#'   later calls, for data that is as you intend.
#' @returns A data frame of class `skillcast_matches`, with rows in the order of `data`. Its
#'   columns are `time` (if any), `first`, `second`, the partners (if any), `result` (1 if `first`
#'   won, 0.5 for a draw, 0 if `second` won), `first_score` and `second_score` (if any), and the
#'   covariates.
#' @examples
#' ladder <- data.frame(
#'   day = c("2024-03-01", "2024-03-08"), won = c("Ana", "Bo"), lost = c("Bo", "Cy")
#' )
#' as_matches(ladder, winner = "won", loser = "lost", time = "day")
#'
#' league <- data.frame(
#'   date = c("02/03/2024", "09/03/2024"), host = c("Leeds", "York"), guest = c("York", "Hull"),
#'   scored = c(2, 1), conceded = c(0, 1)
#' )
#' as_matches(league,
#'   first = "host", second = "guest", first_score = "scored", second_score = "conceded",
#'   time = "date", time_format = "dmy", home = "first"
#' )
#'
#' chess <- data.frame(White = c("Ana", "Bo"), Black = c("Bo", "ANA"), Result = c("1-0", "1/2-1/2"))
#' as_matches(chess, aliases = c(ANA = "Ana"))
#'
#' doubles <- data.frame(won = c("Ana / Bo", "Cy"), lost = c("Cy / Di", "Ana"))
#' as_matches(doubles, winner = "won", loser = "lost", sep = "/")
#' @export
as_matches <- function(data, ..., winner = NULL, loser = NULL, first = NULL, second = NULL,
                       result = NULL, first_score = NULL, second_score = NULL, time,
                       home, neutral, result_levels = NULL, time_format = NULL, sep = NULL,
                       aliases = NULL, count, duplicates = "error", allow = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_class(data, "data.frame", "a data frame")
  if (!is.null(sep)) check_string(sep)
  if (missing(duplicates)) duplicates <- attr(data, "duplicates") %||% duplicates
  check_duplicates_option(duplicates, call)
  allow <- resolve_allowed(allow, data, "matches", call)
  column_arguments <- Filter(Negate(is.null), list(
    winner = winner, loser = loser, first = first, second = second, result = result,
    first_score = first_score, second_score = second_score
  ))
  inferred <- infer_match_columns(data, column_arguments, result_levels)
  column_arguments <- c(column_arguments, inferred)
  is_winner_first <- "winner" %in% names(column_arguments)
  if (missing(time)) {
    time <- inferred$time <- infer_time(data, unlist(column_arguments), "matches", call)
  }
  source <- find_match_sources(data, c(list(time = time), column_arguments), call)
  if (missing(home)) home <- inferred$home <- if (!is_winner_first) infer_home(data, source)
  if (missing(neutral)) neutral <- inferred$neutral <- if (!is.null(home)) infer_neutral(data)
  if (!is.null(result_levels)) check_result_levels(result_levels, source, call)
  check_time_column(data, time, time_format, call)
  check_has_rows(data, call)
  if (missing(sep) && !inherits(data, "skillcast_matches")) {
    sep <- inferred$sep <- infer_sep(data, source[match_sides])
    check_one_separator(data, source[match_sides], sep, call)
  }
  if (missing(count)) count <- inferred$count <- infer_count_column(data, source, call)
  if (!is.null(count)) check_string(count)
  inform_inferred_arguments(inferred)

  input_columns <- as_columns(data)
  check_match_layout(data, source, allow, call)
  columns <- rlang::set_names(input_columns[source], names(source))
  if (is.null(result_levels)) columns$result <- encode_winner_names(columns, source, call)
  columns <- clean_pairings(columns, call, time_format, source, sep)
  columns <- with_aliased_sides(columns, aliases, call)
  columns <- add_result_columns(columns, source, is_winner_first, result_levels, call)
  columns <- c(columns, build_home_columns(data, home, neutral, is_winner_first, call))
  covariates <- input_columns[!names(input_columns) %in% source]
  check_inferred_results(columns, covariates, inferred, call)
  check_match_mapping(data, columns, source, column_arguments, inferred, allow, call)
  columns <- with_covariates(columns, covariates, is_winner_first, match_sides)
  matches <- set_aside_unplayed(columns, call, earlier = apply_fixture_aliases(aliases, data, call))
  matches <- set_separator(matches, sep %||% attr(data, "sep"))
  check_plausibility(count_each_match_once(matches, count, duplicates, call), allow, call)
}

count_each_match_once <- function(matches, count, duplicates, call) {
  if (is.null(count)) {
    return(apply_duplicates_option(matches, duplicates, call))
  }
  expand_counts(matches, count, call)
}

check_match_layout <- function(data, source, allow, call) {
  if (!"side_by_side" %in% allow) {
    check_not_side_by_side(data, source[match_sides], source, "matches", call)
  }
}

#' Raise an error if the values in the user's columns contradict the mapping in `source`
#' @param arguments The column arguments, given or inferred; `inferred` has the latter alone.
#' @noRd
check_match_mapping <- function(data, columns, source, arguments, inferred, allow, call) {
  if (inherits(data, "skillcast_matches")) {
    return(invisible())
  }
  covariates <- as.list(data)[!names(data) %in% source]
  if (identical(inferred[["time"]], "time")) {
    check_time_is_not_duration(columns$time, NULL, "matches", call)
  }
  if (!"winner_score" %in% allow) {
    check_winner_scores(columns, covariates, source, arguments, inferred, call)
  }
  if (!"unplayed" %in% allow) check_no_results_elsewhere(columns, covariates, call)
}

#' Put `result`, and any scores, after the time and the two sides
#' @noRd
add_result_columns <- function(columns, source, is_winner_first, result_levels, call) {
  score_names <- intersect(score_columns, names(source))
  for (name in score_names) {
    columns[[name]] <- as_numbers(columns[[name]], source[[name]], "score", call)
  }
  columns$result <- if (is_winner_first) {
    rep(1, length(columns$first))
  } else if ("result" %in% names(source)) {
    as_result(columns$result, source[["result"]], call, result_levels)
  } else {
    compute_score_result(columns$first_score, columns$second_score)
  }
  members <- c(match_sides, list_partner_columns(columns))
  columns[intersect(c("time", members, "result", score_names), names(columns))]
}

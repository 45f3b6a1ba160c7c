#' Mark the teams that are new to a league
#'
#' A promoted team is usually weaker than the average, which is what a fit otherwise expects of a
#' team with no results. With these columns, `effects = ~ home + promoted` learns by how much.
#'
#' A team is promoted in a season if it had no match in the table's season before. So nobody is in
#' the first season, and the effect needs results from at least two. The table should hold one
#' division, and seasons that follow each other.
#'
#' @param matches A table from [as_matches()], with times.
#' @param season A string: the column of seasons. Or, if the times are dates, a whole number: the
#'   month on whose first day each season starts, such as 7 for July.
#' @returns `matches`, with the logical columns `first_promoted` and `second_promoted`. Its
#'   [unplayed_fixtures()] have them too.
#' @examples
#' league <- as_matches(read_results(system.file("extdata", "league.csv", package = "skillcast")))
#' league <- mark_promoted(league, season = "Season")
#' fitted <- fit(model_gp(outcome = outcome_goals(), effects = ~ home + promoted), league)
#' head(predict(fitted, unplayed_fixtures(league)))
#' @export
mark_promoted <- function(matches, season) {
  call <- rlang::current_env()
  fixtures <- unplayed_fixtures(matches)
  check_columns(matches, c("time", match_sides), "matches", call)
  if (missing(season)) season <- NULL
  seasons <- c(get_seasons(matches, season, call), get_seasons(fixtures, season, call))
  season_index <- match(seasons, unique(seasons[order(c(matches$time, fixtures$time))]))
  if (max(season_index, 0) < 2) {
    abort(
      "{.arg matches} has one season at most, so promoted teams cannot be inferred.", "argument"
    )
  }

  teams <- lapply(match_sides, function(side) c(matches[[side]], fixtures[[side]]))
  team_names <- list_distinct(unlist(teams))
  team_season_keys <- lapply(teams, function(team) {
    season_index * as.double(length(team_names)) + match_values(team, team_names)
  })
  all_keys <- unique(unlist(team_season_keys))
  for (i in 1:2) {
    is_promoted <- season_index > 1 & !(team_season_keys[[i]] - length(team_names)) %in% all_keys
    column <- paste0(match_sides[i], "_promoted")
    matches[[column]] <- utils::head(is_promoted, nrow(matches))
    fixtures[[column]] <- utils::tail(is_promoted, nrow(fixtures))
  }
  if (nrow(fixtures) > 0) attr(matches, "unplayed") <- fixtures
  matches
}

get_seasons <- function(rows, season, call) {
  if (rlang::is_string(season)) {
    check_columns(rows, season, "matches", call)
    seasons <- format_as_text(rows[[season]])
    check_rows(is.na(seasons), "Column {.val {season}} has missing seasons.", "column", call = call)
    return(seasons)
  }
  if (!is_number(season) || !season %in% 1:12 || !inherits(rows$time, c("Date", "POSIXct"))) {
    abort_argument(season, "a column's name or, with dates, a month from 1 to 12", "season", call)
  }
  data.table::year(rows$time) - (data.table::month(rows$time) < season)
}

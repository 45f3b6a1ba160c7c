# A season is the `fixtures` still to play, the `time` of each, the names of `unseen` teams, and
# the `fit` to simulate them from.

check_fixture_count <- function(count, call) {
  check_size(count, 1e5, "fixtures", "Simulate each division by itself.", call)
}

build_listed_season <- function(fit, fixtures, settings, played, at, call) {
  check_fixture_count(nrow(fixtures), call)
  check_canonical_columns(fixtures, match_sides, "fixtures", call,
    hint = "Name the two sides {.val first} and {.val second}, or give the teams of a round robin."
  )
  columns <- as_columns(fixtures)
  added_columns <- c(
    infer_venue(fit, names(columns)), copy_to_both_sides(settings, fit, names(columns))
  )
  for (name in names(added_columns)) columns[[name]] <- rep(added_columns[[name]], nrow(fixtures))
  fixtures <- new_table(columns, nrow(fixtures))
  if (is.null(fixtures[["time"]])) fixtures <- add_typical_rest(fit, fixtures)
  query <- read_newdata(fit, fixtures, call)
  check_fixtures_are_distinct(query$data, call)
  is_played <- find_played_fixtures(query$data, played)
  check_rows(
    is_played, "Some {.arg fixtures} are also in {.arg played}, so they would count twice.",
    "overlap",
    hint = "Give only the matches that are still to play. If they all are, give each a later
            {.field time}.",
    call = call
  )
  time <- read_simulation_time(fit, at, call)
  fit <- fit_before_time(fit, time %||% find_first_unknown_time(fit, query, played), call)
  data <- add_fixture_rest(fit, query$data, query$time, call)
  # A postponed fixture may have kept its old date.
  time <- rep_len(time %||% pmax(query$time, get_end_time(fit$index)), nrow(data))
  list(fixtures = data, time = time, unseen = list_unseen_sides(fit, data), fit = fit)
}

#' The time from which the fit's results are excluded, if the fixtures precede its end; or `NULL`
#'
#' @param fixtures From `read_newdata()`.
#' @noRd
find_first_unknown_time <- function(fit, fixtures, played) {
  time <- fixtures$time
  is_dated <- !is.null(fixtures$data[["time"]]) && fit$index$time_encoding$kind != "none"
  if (!is_dated || !any(time <= get_end_time(fit$index))) {
    return(NULL)
  }
  if (get_data_kind(fit$data) == "matches") {
    ids <- identify_shared_rows(fit$data, convert_times_like(fixtures$data, fit$data, NULL))
    is_in_fit <- ids$new$meeting %in% ids$old$meeting
    if (any(is_in_fit)) {
      return(min(time[is_in_fit]))
    }
  }
  is_postponed <- !is.null(played[["time"]]) &&
    max(encode_row_times(fit$index$time_encoding, played, 0, NULL)) >= min(time)
  if (mean(time < get_end_time(fit$index)) > 0.5 && !is_postponed) min(time)
}

list_unseen_sides <- function(fit, matches) {
  labels <- unlist(lapply(match_sides, label_sides, data = matches))
  labels[unlist(flag_unseen(fit$index, matches, FALSE))]
}

#' The home indicator columns, where fixtures lack them and the fitted matches all agree
#' @noRd
infer_venue <- function(fit, column_names) {
  columns <- c("first_home", "second_home")
  if ("home" %in% describe_inputs(fit)$by_side && !any(c("home", columns) %in% column_names)) {
    venue <- lapply(as.list(fit$data)[columns], unique)
    if (all(lengths(venue) == 1)) venue
  }
}

#' A setting overrides the columns of both sides
#' @noRd
copy_to_both_sides <- function(settings, fit, column_names) {
  is_paired <- paste0("first_", names(settings)) %in% column_names
  for (name in names(settings)[is_paired | names(settings) %in% describe_inputs(fit)$by_side]) {
    settings[paste0(get_side_prefixes(2), name)] <- settings[name]
  }
  settings
}

#' A season in which each pair meets `meetings` times, minus the matches played. It also has the
#' teams' `names`.
#' @noRd
build_round_robin <- function(fit, teams, settings, played, meetings, at, call) {
  check_count(meetings, call = call)
  check_fixture_count(choose(NROW(teams), 2) * meetings, call)
  entrant_set <- read_entrants(fit, teams, at, "fixtures", call)
  fit <- entrant_set$fit
  team_count <- length(entrant_set$names)
  if (team_count < 2) abort("A round robin needs at least two teams.", "empty", call)

  hosted <- count_hosted_matches(played, entrant_set$names, meetings, call)
  remaining <- meetings - hosted$all - t(hosted$all)
  diag(remaining) <- 0
  home_due <- pmax(meetings %/% 2 - hosted$at_home, 0)
  # Where one side has hosted more than half of `meetings`, the other hosts only the remainder.
  at_home <- pmin(home_due, remaining) * upper.tri(remaining)
  at_home <- at_home + pmin(home_due, remaining - t(at_home)) * lower.tri(remaining)
  neutral <- (remaining - at_home - t(at_home)) * upper.tri(remaining)

  cell <- rep(rep(seq_along(remaining), 2), c(at_home, neutral))
  fixtures <- pair_entrants(
    fit, entrant_set$entries, row(remaining)[cell], col(remaining)[cell], settings, call
  )
  if ("home" %in% list_required_columns(fit) &&
    is.null(settings[["home"]] %||% entrant_set$entries[["home"]])) {
    fixtures$first_home <- rep(c(1, 0), c(sum(at_home), sum(neutral)))
    fixtures$second_home <- numeric(length(cell))
  }
  list(
    fixtures = add_typical_rest(fit, fixtures), time = rep(entrant_set$time, length(cell)),
    names = entrant_set$names, unseen = entrant_set$names[entrant_set$unseen], fit = fit
  )
}

#' (teams, teams) counts of the played matches: `all` of them, and those with the row `at_home`
#' @noRd
count_hosted_matches <- function(played, names, meetings, call) {
  team_count <- length(names)
  count_cells <- function(cells) matrix(tabulate(cells, team_count^2), team_count)
  if (is.null(played)) {
    return(list(all = count_cells(integer()), at_home = count_cells(integer())))
  }
  sides <- index_played_entrants(played, names, "fixtures", call)
  cell <- sides$first + team_count * (sides$second - 1L)
  reverse_cell <- sides$second + team_count * (sides$first - 1L)
  check_rows(
    data.table::rowidv(pmin(cell, reverse_cell)) > meetings,
    "In {.arg played}, some teams meet more than {format_count(meetings, 'time')}.", "played",
    hint = "Give only this season's matches, or raise {.arg meetings}.", call = call
  )
  home <- if ("home" %in% list_paired_columns(played)) compute_home_difference(played, call) else 1
  list(all = count_cells(cell), at_home = count_cells(c(cell[home > 0], reverse_cell[home < 0])))
}

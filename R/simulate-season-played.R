# A season is its played matches and its fixtures. Each match must be in exactly one of them.

# A first fixture within this many days of the teams' last result continues their season.
max_midseason_pause <- 30

get_season_labels <- function(data) {
  column <- find_named_column(names(data), list("season"))
  if (!is.null(column)) format_as_text(data[[column]])
}

#' The names of the first sides, and then of the second
#' @noRd
list_side_labels <- function(matches) {
  if (NROW(matches) > 0) c(label_sides(matches, "first"), label_sides(matches, "second"))
}

#' How often each pair of the teams meets, if every pair meets equally often; otherwise `NA`
#' @noRd
count_round_robins <- function(labels) {
  teams <- matrix(index_distinct(labels), ncol = 2)
  pairs <- compute_group_ids(list(pmin(teams[, 1], teams[, 2]), pmax(teams[, 1], teams[, 2])))
  counts <- tabulate(pairs)
  if (length(counts) == choose(max(teams), 2) && all(counts == counts[1])) counts[1] else NA
}

check_one_season <- function(played, call) {
  seasons <- unique(get_season_labels(played))
  time_encoding <- new_time_encoding(played[["time"]])
  is_long <- is.null(seasons) && is_calendar(time_encoding) &&
    diff(range(get_calendar_day(time_encoding, played$time))) > 366
  if (length(seasons) > 1 || is_long) {
    abort(
      c(
        "{.arg played} spans several seasons, whose points would all be added up.",
        i = "Give only this season's matches. If they are one season, give them a column
             {.field season} with one value."
      ),
      "played", call
    )
  }
}

#' Which fixtures are among the `played` matches
#' @noRd
find_played_fixtures <- function(fixtures, played) {
  if (is.null(played) || nrow(fixtures) == 0) {
    return(logical(nrow(fixtures)))
  }
  if (!is.null(played[["time"]]) && !is.null(fixtures[["time"]])) {
    time_encoding <- new_time_encoding(played$time)
    if (!identical(time_encoding$kind, new_time_encoding(fixtures$time)$kind)) {
      played$time <- get_calendar_day(time_encoding, played$time)
      fixtures$time <- get_calendar_day(new_time_encoding(fixtures$time), fixtures$time)
    }
    ids <- identify_shared_rows(played, fixtures, "matches")
    # With numeric times, a pair may meet again in one round, unless the fixture has a result.
    is_certain <- is_calendar(time_encoding) | !is.na(fixtures[["result"]] %||% NA)
    is_played <- ids$new$meeting %in% ids$old$meeting & is_certain
    if (any(is_played)) {
      return(is_played)
    }
    if (min(fixtures$time) >= max(played$time)) {
      return(is_played)
    }
  }
  find_scheduled_twice(fixtures, played)
}

#' Without dates, the fixtures include the played matches if they have all their pairings, and are a
#' whole double round robin or start with those pairings in order; or if both make up exactly one
#' @noRd
find_scheduled_twice <- function(fixtures, played) {
  ids <- identify_shared_rows(played, fixtures, "matches")
  pairings <- lapply(ids, function(ids) 2L * ids$participants + ids$is_swapped)
  rows <- match_once(pairings$old, pairings$new)
  is_complete <- isTRUE(count_round_robins(list_side_labels(fixtures)) %% 2 == 0) &&
    max(ids$new$participants) > 1
  is_prefix <- all(
    length(rows) >= 5, length(rows) < nrow(fixtures), identical(rows, seq_along(rows))
  )
  team_count <- length(list_distinct(c(list_side_labels(played), list_side_labels(fixtures))))
  pairing_count <- team_count * (team_count - 1)
  is_stale <- all(
    team_count > 3, !anyDuplicated(pairings$old), !anyDuplicated(pairings$new),
    length(rows) < pairing_count, length(unique(unlist(pairings))) == pairing_count,
    max(ids$new$participants, ids$old$participants) == choose(team_count, 2)
  )
  seq_len(nrow(fixtures)) %in% if (is_stale || (!anyNA(rows) && (is_complete || is_prefix))) rows
}

#' The fit's matches of the season that `fixtures` continue; `NULL` if they start one
#' @noRd
infer_played <- function(fit, fixtures, time, call) {
  labels <- list_side_labels(fixtures)
  if (get_data_kind(fit$data) != "matches" || length(list_distinct(labels)) < 4) {
    return(NULL)
  }
  data <- take_rows(fit$data, get_positions(fit$index$order, seq_len(nobs(fit))))
  sides <- matrix(list_side_labels(data), ncol = 2)
  is_listed <- matrix(sides %in% labels, ncol = 2)
  elapsed_days <- min(time) - max(fit$index$time[rowSums(is_listed) > 0], -Inf)
  is_continuous <- all(
    is_calendar(fit$index$time_encoding), !is.null(fixtures[["time"]]),
    elapsed_days <= max_midseason_pause
  )

  seasons <- lapply(list(data, fixtures), get_season_labels)
  if (all(lengths(seasons) > 0)) {
    rows <- which(seasons[[1]] %in% seasons[[2]])
    teams <- sides[rows[rowSums(is_listed)[rows] > 0], ]
    played <- take_rows(data, rows[sides[rows, 1] %in% teams | sides[rows, 2] %in% teams])
    if (nrow(played) == 0 || any(find_played_fixtures(fixtures, played))) {
      return(NULL)
    }
    is_ambiguous <- diff(range(table(c(list_side_labels(played), labels)))) > 0
  } else {
    rows <- which(rowSums(is_listed) == 2)
    is_unfinished <- is_season_unfinished(data, sides, fit$index$time, labels)
    sizes <- list_completing_sizes(sides[rows, , drop = FALSE], labels, is_unfinished)
    size <- Find(function(size) is_after_long_pause(fit$index$time[rows], size), sizes)
    played <- if (!is.null(size)) take_rows(data, utils::tail(rows, size))
    is_ambiguous <- is.null(size) &&
      any(length(sizes) > 0, is_unfinished, is_continuous && is.na(count_round_robins(labels)))
  }
  report_inferred_played(played, is_ambiguous, call)
}

#' Whether the fit's latest season has nearly all the fixtures' teams, each pairing at most once,
#' and almost none of the fixtures' pairings
#'
#' @param sides A (matches, 2) matrix of names, in time order.
#' @noRd
is_season_unfinished <- function(data, sides, time, labels) {
  season <- get_season_labels(data) %||% cumsum(diff(c(time[1], time)) > 2 * max_midseason_pause)
  latest_sides <- sides[season %in% season[length(season)], , drop = FALSE]
  pairings <- compute_group_ids(
    split_matrix_columns(rbind(latest_sides, matrix(labels, ncol = 2)), match_sides)
  )
  played <- pairings[seq_len(nrow(latest_sides))]
  mean(labels %in% latest_sides) >= 0.75 && !anyDuplicated(played) &&
    mean(pairings[-seq_len(nrow(latest_sides))] %in% played) <= 0.1
}

#' Raise an error if fixtures are listed twice, or once for each side
#' @noRd
check_fixtures_are_distinct <- function(fixtures, call) {
  if (nrow(fixtures) > 0 && is_calendar(new_time_encoding(fixtures[["time"]]))) {
    meeting <- identify_rows(fixtures, "matches")$meeting
    is_repeated <- tabulate(meeting) > 1
    check_rows(
      duplicated(meeting) & sum(is_repeated) >= 3 & mean(is_repeated) > 0.5,
      "Most {.arg fixtures} are listed more than once, so they would count twice.", "duplicate",
      hint = "List each match once. Give the matches of a double-header different times.",
      call = call
    )
  }
}

#' The counts of latest matches that complete round robins with the fixtures
#'
#' @param sides A (matches, 2) matrix of names, in time order.
#' @noRd
list_completing_sizes <- function(sides, labels, is_unfinished) {
  meeting_count <- count_round_robins(labels)
  # A single round robin may be a season's second half.
  if (!is.na(meeting_count) && (meeting_count %% 2 == 0 || !is_unfinished)) {
    return(numeric())
  }
  sizes <- choose(length(list_distinct(labels)), 2) * 4:1 - length(labels) / 2
  Filter(function(size) {
    !is.na(count_round_robins(as.vector(rbind(utils::tail(sides, size), matrix(labels, ncol = 2)))))
  }, sizes[sizes > 0 & sizes <= nrow(sides)])
}

#' Whether the last `size` times are one season: no long interval within, a longer one before
#' @noRd
is_after_long_pause <- function(time, size) {
  intervals <- utils::tail(diff(c(-Inf, time)), size)
  is_one_season <- max(intervals[-1], 0) <= 2 * max_midseason_pause
  is_one_season && intervals[1] > 2 * max(intervals[-1], 0)
}

report_inferred_played <- function(played, is_ambiguous, call) {
  if (is_ambiguous) {
    abort(
      c(
        "The {.arg fixtures} continue a season that the fit has results of.",
        i = "Give its matches or its table so far as {.arg played}. To start everyone from 0
             points, give {.code played = NULL}."
      ),
      "played", call
    )
  }
  if (!is.null(played)) {
    inform(
      c(
        "The table starts from the {nrow(played)} match{?es} of this season in {.arg fit}.",
        i = "To start everyone from 0 points, give {.code played = NULL}."
      ),
      "played"
    )
  }
  played
}

#' Raise an error for a name that would add a team to the league: it has played nothing when the
#' others have; or it has far fewer matches, and is unknown to the fit or close to another team's
#' @noRd
check_league_names <- function(season, played, unseen, call) {
  played_labels <- list_side_labels(played)
  labels <- c(played_labels, list_side_labels(season$fixtures))
  teams <- list_distinct(labels)
  if (length(teams) < 3) {
    return(invisible())
  }
  counts <- tabulate(match_values(labels, teams))
  played_counts <- tabulate(match_values(as.character(played_labels), teams), length(teams))
  is_absent <- played_counts == 0 & stats::median(played_counts) >= 3
  has_few_matches <- counts <= stats::median(counts) / 2 | is_absent
  is_similar <- function(name) length(suggest_similar_names(name, teams[!has_few_matches])) > 0
  suspect_names <- c(unseen, teams[is_absent])
  extra_teams <- Filter(
    function(name) name %in% suspect_names || is_similar(name), teams[has_few_matches]
  )
  if (length(extra_teams) > 0 && !all(teams %in% unseen)) {
    abort(
      c(
        "{.val {extra_teams}} would be {?an extra team/extra teams}, with far fewer matches than
         the rest.",
        suggest_similar_names(extra_teams, teams[!has_few_matches]),
        i = "Correct the name. If it is right, give the table so far as {.arg played}."
      ),
      "competitor", call
    )
  }
}

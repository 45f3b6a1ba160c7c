# Entrants are a table with `competitor`, any partners, and their own covariates.

as_entrant_table <- function(entrants, arg, call) {
  if (!is.data.frame(entrants)) {
    return(as_table(list(competitor = as_competitor(entrants, arg, call, optional = TRUE))))
  }
  check_columns(entrants, "competitor", arg, call)
  entrants
}

#' Check entrants, and report those that the fit has not seen
#'
#' @returns The validated `entries`, their `names`, whether each is `unseen`, the one `time`,
#'   whether the user gave it (`has_time`), and the `fit` as it was before then.
#' @noRd
read_entrants <- function(fit, entrants, at, arg, call) {
  entrants <- as_entrant_table(entrants, arg, call)
  if (nrow(entrants) == 0) abort("{.arg {arg}} is empty.", "empty", call)
  check_entrant_count(nrow(entrants), "Leave out the weakest entrants.", call)
  entrants <- split_team_names(entrants, fit, "competitor", call)
  entries <- check_entries(entrants, call, teams = !is_scores(fit$data))
  entries <- link_competitor_ids(entries, fit$data, "competitor", renames = FALSE)
  check_partners_present(fit, entrants, "competitor", arg, call)
  if (is_scores(fit$data)) {
    entries <- entries[setdiff(names(entries), list_entry_columns(entries)[-1])]
  }
  if (length(list_entry_columns(entries)) > 1) check_supports_teams(fit, call)

  has_matches <- get_data_kind(fit$data) == "matches"
  members <- as.matrix(entries[list_entry_columns(entries)])
  # Two drivers may share a car, but nobody plays for two sides.
  is_duplicate <- matrix(
    duplicated(as.vector(t(members)), incomparables = NA), ncol = nrow(members)
  )
  has_duplicate <- if (has_matches) colSums(is_duplicate) > 0 else duplicated(entries$competitor)
  check_rows(has_duplicate, "{.arg {arg}} repeats a name.", "argument", call = call)
  time <- read_simulation_time(fit, at %||% get_event_time(fit, entries, arg, call), call)
  fit <- fit_before_time(fit, time, call)
  inform_unrated(fit, setdiff(members, c(fit$index$competitors, NA)))
  list(
    entries = entries, names = if (has_matches) label_sides(entries) else entries$competitor,
    unseen = flag_unseen(fit$index, entries, TRUE)$unseen,
    time = time %||% get_end_time(fit$index), has_time = !is.null(time), fit = fit
  )
}

read_simulation_time <- function(fit, at, call) {
  if (!is.null(at) && length(at) != 1) abort_argument(at, "one time", "at", call)
  if (!is.null(at)) encode_query_time(fit$index$time_encoding, at, call)
}

list_entry_columns <- function(entries) list_member_columns(entries, "competitor")

get_event_time <- function(fit, entries, arg, call) {
  if (fit$index$time_encoding$kind == "none") {
    return(NULL)
  }
  # The entrants may be rows of a ranking.
  check_time_not_misnamed(entries[names(entries) != "last_played"], call, arg)
  time <- unique(entries[["time"]])
  if (length(time) > 1) {
    abort("{.arg {arg}} has several times, so give one as {.arg at}.", "argument", call)
  }
  time
}

#' Fixtures between entrants, at a neutral venue unless they say otherwise
#'
#' @param first,second Rows of `entries`.
#' @param settings Covariates that both sides share: each one value, or one for each fixture.
#' @noRd
pair_entrants <- function(fit, entries, first, second, settings, call = rlang::caller_env()) {
  check_levels_present(fit, c(names(entries), names(settings)), call)
  required_columns <- list_required_columns(fit)
  covariates <- as.list(entries)[intersect(required_columns, names(entries))]
  side_columns <- c(as.list(entries)[list_entry_columns(entries)], covariates)
  # An outcome's scale reads a column that the sides share.
  shared_columns <- lapply(Filter(function(x) length(unique(x)) == 1, covariates), `[`, 1)
  if ("home" %in% required_columns && is.null(side_columns[["home"]])) shared_columns$home <- 0
  shared_columns[names(settings)] <- settings
  side_columns <- side_columns[setdiff(names(side_columns), names(settings))]
  build_side_columns <- function(side, rows) {
    names <- sub("_competitor$", "", paste0(side, "_", names(side_columns)))
    rlang::set_names(lapply(side_columns, `[`, rows), names)
  }
  shared_columns <- lapply(shared_columns, rep, length.out = length(first))
  fixtures <- as_table(
    c(build_side_columns("first", first), build_side_columns("second", second), shared_columns)
  )
  report_filled_columns(fit, fixtures, rep(get_end_time(fit$index), nrow(fixtures)))
  fixtures
}

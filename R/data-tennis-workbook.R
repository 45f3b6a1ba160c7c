# The workbooks of tennis-data.co.uk.

workbook_required_columns <- c("Date", "Winner", "Loser", "Surface")

#' The played rows of a workbook as matches, with the rest in the attribute `unplayed`
#' @noRd
convert_workbook <- function(data, time_format, aliases, call) {
  data <- standardise_column_names(data, workbook_required_columns)
  check_canonical_columns(data, workbook_required_columns, "data", call,
    hint = "Give a workbook from tennis-data.co.uk or a table in the layout of Jeff Sackmann's
            files, or use {.fn as_matches}."
  )
  is_void <- grepl("^(walk|w[/.]?o\\b|cancel)", read_workbook_keywords(data, "Comment", call))
  row_indexes <- which(!is_void & !is_blank_row(data, c("Date", "Winner", "Loser"), call))
  if (length(row_indexes) == 0) abort("{.arg data} has no played matches.", "empty", call)

  rows <- take_rows(data, row_indexes)
  columns <- with_source_rows(row_indexes, build_workbook_columns(rows, time_format, aliases, call))
  matches <- new_matches(columns)
  is_unplayed <- is.na(matches$result)
  if (all(is_unplayed)) {
    abort("{.arg data} has no played matches: no row has a final score.", "empty", call)
  }
  if (!any(is_unplayed)) {
    return(matches)
  }
  inform(
    c(
      "Set aside {sum(is_unplayed)} unplayed fixture{?s}, with no final score.",
      i = "{.fn unplayed_fixtures} returns {cli::qty(sum(is_unplayed))}{?it/them}."
    ),
    "unplayed"
  )
  played <- take_rows(matches, which(!is_unplayed))
  attr(played, "unplayed") <- take_fixture_rows(matches, is_unplayed)
  played
}

#' @returns A list of columns, in which `result` is `NA` for a row that is not yet played.
#' @noRd
build_workbook_columns <- function(rows, time_format, aliases, call) {
  source <- c(time = "Date", first = "Winner", second = "Loser")
  columns <- rlang::set_names(as.list(rows)[source], names(source))
  columns <- with_aliased_sides(clean_pairings(columns, call, time_format, source), aliases, call)
  columns$time <- as_calendar_dates(columns$time, "Date", call)

  season <- infer_season(columns$time)
  tournament <- read_workbook_text(rows, "Tournament", call)
  is_mens_slam <- read_workbook_keywords(rows, "Series", call) %in% "grand slam"
  is_slam <- is_mens_slam | read_workbook_keywords(rows, "Tier", call) %in% "grand slam"
  edition <- paste(season, tournament, read_workbook_text(rows, "Location", call))
  best_of <- as_numbers(read_workbook_text(rows, "Best of", call), "Best of", "column", call)
  best_of <- replace(as.integer(best_of), is_mens_slam, 5L)
  event_columns <- list(
    season = season, tournament = tournament, level = "tour", best_of = best_of,
    round = read_workbook_rounds(read_workbook_keywords(rows, "Round", call), edition, is_slam)
  )
  missing_columns <- list(
    serve_points = NA_integer_, serve_points_won = NA_integer_, age = NA_real_,
    country = NA_character_, id = NA_integer_
  )
  columns <- c(
    columns, event_columns, read_workbook_surfaces(rows, call),
    read_workbook_results(rows, season, best_of, call),
    rlang::set_names(missing_columns, paste0("first_", names(missing_columns))),
    rlang::set_names(missing_columns, paste0("second_", names(missing_columns)))
  )
  odds_and_ranks <- c(read_workbook_odds(rows, call), read_workbook_ranks(rows, call))
  column_names <- union(tennis_columns, names(odds_and_ranks))
  lapply(c(columns, odds_and_ranks)[column_names], rep, length.out = nrow(rows))
}

#' A column as trimmed text; all `NA` if the workbook lacks it
#' @noRd
read_workbook_text <- function(rows, name, call) {
  column_index <- match(normalise_names(name), normalise_names(names(rows)))
  values <- if (is.na(column_index)) rep(NA_character_, nrow(rows)) else rows[[column_index]]
  as_text_column(values, name, call)
}

#' A column of keywords in lower case, without full-width letters or a final full stop
#' @noRd
read_workbook_keywords <- function(rows, name, call) {
  map_distinct(read_workbook_text(rows, name, call), function(text) {
    sub("[.]$", "", tolower(stringi::stri_trans_nfkc(text)))
  })
}

read_workbook_surfaces <- function(rows, call) {
  surfaces <- c(
    clay = "clay", grass = "grass", hard = "hard", greenset = "hard", carpet = "indoor_hard"
  )
  keywords <- read_workbook_keywords(rows, "Surface", call)
  check_rows(!keywords %in% c(names(surfaces), NA), "Column {.val Surface} has unknown surfaces.",
    "column",
    hint = "The known ones are {.val {names(surfaces)}}.", call = call
  )
  surface <- replace(unname(surfaces[keywords]), is.na(keywords), "hard")
  is_indoor <- read_workbook_keywords(rows, "Court", call) %in% c("indoor", "indoors", "i")
  list(
    surface = replace(surface, is_indoor & surface == "hard", "indoor_hard"),
    surface_known = !is.na(keywords)
  )
}

#' A workbook counts early rounds from the start of the draw, and Sackmann's codes from its end
#' @param edition What identifies each row's tournament and season.
#' @noRd
read_workbook_rounds <- function(round, edition, is_slam) {
  round_codes <- c(
    quarterfinals = "QF", semifinals = "SF", "the final" = "F", "round robin" = "RR",
    "third place" = "BR"
  )
  code <- unname(round_codes[round])
  round_number <- match(round, paste(c("1st", "2nd", "3rd", "4th"), "round"), nomatch = 0)
  last_number <- replace(stats::ave(round_number, edition, FUN = max), is_slam, 4)
  is_known <- round_number > 0 & (is_slam | edition %in% edition[code %in% "QF"])
  replace(code, is_known, paste0("R", 16 * 2^(last_number - round_number))[is_known])
}

#' A column as numbers, with `NA` for placeholders such as the rank "NR"
#' @param comma What replaces a comma: it is a decimal mark in odds, and groups digits in a rank.
#' @noRd
read_workbook_numbers <- function(rows, name, comma, call) {
  values <- map_distinct(read_workbook_keywords(rows, name, call), function(text) {
    suppressWarnings(as.double(sub(",", comma, text, fixed = TRUE)))
  })
  replace(values, !is.finite(values), NA)
}

read_workbook_ranks <- function(rows, call) {
  column_names <- c(
    first_rank = "WRank", second_rank = "LRank", first_rank_points = "WPts",
    second_rank_points = "LPts"
  )
  lapply(column_names, read_workbook_numbers, rows = rows, comma = "", call = call)
}

# The winner's and the loser's columns of each source of odds, in order of preference.
odds_sources <- list(
  pinnacle = c("PSW", "PSL"), betfair = c("BFEW", "BFEL"), average = c("AvgW", "AvgL")
)

#' Each row's odds from the first source that prices both sides, or else one side
#' @noRd
read_workbook_odds <- function(rows, call) {
  read_side <- function(side_index) {
    odds <- do.call(cbind, lapply(odds_sources, function(column_names) {
      read_workbook_numbers(rows, column_names[side_index], comma = ".", call)
    }))
    replace(odds, which(odds <= 1), NA)
  }
  first <- read_side(1)
  second <- read_side(2)
  price_count <- (!is.na(first)) + (!is.na(second))
  selected <- cbind(seq_len(nrow(rows)), max.col(price_count, ties.method = "first"))
  list(
    first_odds = first[selected], second_odds = second[selected],
    odds_source = replace(names(odds_sources)[selected[, 2]], price_count[selected] == 0, NA),
    first_average_odds = unname(first[, "average"]),
    second_average_odds = unname(second[, "average"])
  )
}

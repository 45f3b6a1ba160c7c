# A user's table in Sackmann's layout. `tennis_matches()` knows the season, series and tour of each
# row from its file's name; here they are inferred from the rows.

sackmann_required_columns <- c(
  "tourney_id", "tourney_name", "tourney_level", "tourney_date", "surface", "round", "score",
  "winner_id", "winner_name", "loser_id", "loser_name"
)

# Values that only one tour's files have. The first rule that matches a row gives its tour.
tour_rules <- list(
  c(tour = "wta", column = "tourney_id", pattern = "^[0-9]{4}-W-"),
  c(tour = "atp", column = "tourney_id", pattern = "^[0-9]{4}-M-"),
  c(tour = "wta", column = "tourney_name", pattern = "^(WTA|Fed Cup|BJK Cup|Billie Jean King)"),
  c(tour = "wta", column = "tourney_name", pattern = "^(Shenzhen|Fort Worth|Riyadh) Finals|^Cluj"),
  c(tour = "atp", column = "tourney_name", pattern = "^(ATP|Davis Cup|Laver Cup)| CH$"),
  c(tour = "wta", column = "tourney_level", pattern = "^(PM?|I|W|T[1-5])$"),
  c(tour = "atp", column = "tourney_level", pattern = "^(A|M|S|250|500)$")
)

convert_sackmann_table <- function(data, tour, time_format, aliases, call) {
  used_columns <- c(sackmann_columns, "indoor")
  data <- standardise_column_names(data, used_columns)
  check_columns(data, sackmann_required_columns, "data", call,
    hint = "A table in Sackmann's layout needs {.val {sackmann_required_columns}}."
  )
  check_unrepeated_columns(data, used_columns, "data", call)
  row_indexes <- which(!is_blank_row(data, c("tourney_id", "winner_name", "loser_name"), call))
  if (length(row_indexes) == 0) abort("{.arg data} has no played matches.", "empty", call)
  rows <- lapply(rlang::set_names(used_columns), function(name) {
    (data[[name]] %||% rep(NA, nrow(data)))[row_indexes]
  })
  rows <- with_source_rows(row_indexes, clean_sackmann_columns(rows, call, time_format))
  rows$season <- read_seasons(rows)
  tour <- tour %||% infer_tour(rows, call)

  # The order of `list_tennis_files()`, on which labels and the order within a day depend.
  series <- infer_series(rows, tour)
  file_order <- order(match(series, tennis_series$level), -rows$season)
  rows <- lapply(rows, `[`, file_order)
  matches <- convert_sackmann_rows(rows, rows$season, series[file_order], tour, path = NULL)
  if (length(matches$time) == 0) abort("{.arg data} has no played matches.", "empty", call)
  matches <- combine_tennis_matches(data.table::as.data.table(matches))
  new_matches(with_aliased_sides(as_columns(matches), aliases, call))
}

#' The year that starts `tourney_id`, or else the one that `tourney_date` implies
#' @noRd
read_seasons <- function(rows) {
  id_year <- map_distinct(rows$tourney_id, function(id) strtoi(substr(id, 1, 4), 10L))
  date_year <- map_distinct(rows$tourney_date, infer_season)
  ifelse(!is.na(id_year) & abs(id_year - date_year) <= 1, id_year, date_year)
}

#' Which series of files holds each row. An ITF event's level is its prize money, in thousands.
#' @noRd
infer_series <- function(rows, tour) {
  is_itf <- map_distinct(rows$tourney_level, function(level) {
    grepl("^(S|[MW]?([1-9][0-9]?|100)(\\+H)?)$", level)
  })
  is_lower <- rows$tourney_level %in% c("C", "125") | rows$round %in% names(qualifying_days)
  series <- c("tour", "challenger")[1L + is_lower]
  replace(series, is_itf, if (tour == "atp") "futures" else "challenger")
}

infer_tour <- function(rows, call) {
  row_tours <- rep(NA_character_, length(rows$round))
  for (rule in rev(tour_rules)) {
    is_match <- map_distinct(rows[[rule[["column"]]]], function(x) grepl(rule[["pattern"]], x))
    row_tours[is_match] <- rule[["tour"]]
  }
  tours <- setdiff(row_tours, NA)
  if (length(tours) == 1) {
    return(tours)
  }
  hint <- "Give {.code tour = \"atp\"} or {.code tour = \"wta\"}."
  if (length(tours) > 1) {
    abort(
      c(
        "{.arg data} has both ATP and WTA events, whose players can share an id.",
        x = "{.val {rows$tourney_name[match(tours, row_tours)]}} are {toupper(tours)} events.",
        i = paste("Convert each tour's rows separately.", hint)
      ),
      "argument", call
    )
  }
  describe_rows <- function(tour) {
    surface <- classify_surfaces(rows$surface, rows$tourney_name, rows$season, tour, rows$indoor)
    list(surface, infer_series(rows, tour))
  }
  if (!identical(describe_rows("atp"), describe_rows("wta"))) {
    problem <- "{.arg data} does not show its tour, on which its surfaces or levels depend."
    abort(c(problem, i = hint), "argument", call)
  }
  "atp"
}

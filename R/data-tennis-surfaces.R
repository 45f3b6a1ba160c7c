# Sackmann's files have no indoor flag. These lists of the events whose hard courts are indoors are
# model-labelled from tournament names. Case and punctuation in a name are ignored.

indoor_events <- list(
  atp = c(
    "Almaty", "Antwerp", "Astana", "Baltimore", "Bangkok", "Basel", "Belgrade", "Birmingham",
    "Brighton", "Brussels", "Buffalo", "Cologne", "Cologne 1", "Cologne 2", "Copenhagen",
    "Des Moines", "Florence", "Gijon", "Grand Slam Cup", "Hampton", "Jackson", "Kuala Lumpur",
    "Laver Cup", "Linz", "Little Rock", "London", "London WCT", "Lyon", "Macon", "Madrid Masters",
    "Marseille", "Masters", "Memphis", "Metz", "Milan", "Montpellier", "Moscow", "Nancy",
    "New York", "Next Gen Finals", "NextGen Finals", "Nur-Sultan", "Omaha", "Paramus",
    "Paris Masters", "Philadelphia", "Richmond", "Roanoke", "Rotterdam", "Salisbury",
    "Salt Lake City", "San Francisco", "San Jose", "Sofia", "St Petersburg", "St. Petersburg",
    "Stockholm", "Stockholm Open", "Stuttgart Masters", "Toulouse", "Tour Finals", "Valencia",
    "Vienna", "Wembley", "Zagreb", "Zurich",
    paste(
      c(
        "Andria", "Bergamo", "Besancon", "Bratislava", "Brescia", "Brest", "Champaign",
        "Charlottesville", "Cherbourg", "Columbus", "Dallas", "Dnepropetrovsk", "Drummondville",
        "Eckental", "Geneva", "Grenoble", "Heilbronn", "Helsinki", "Kazan", "Knoxville", "Kobe",
        "Kolding", "Kyoto", "Loughborough", "Mons", "Mouilleron-Le-Captif", "Nashville", "Orleans",
        "Ortisei", "Quimper", "Rennes", "Rimouski", "Sarajevo", "St. Brieuc", "Wroclaw"
      ),
      "CH"
    )
  ),
  wta = c(
    "Antwerp", "Cluj-Napoca", "Cluj-Napoca 2", "Courmayeur", "Filderstadt", "Fort Worth Finals",
    "Hasselt", "Katowice", "Kolkata", "Linz", "Luxembourg", "Lyon", "Memphis", "Moscow", "Ostrava",
    "Paris", "Philadelphia", "Quebec City", "Riyadh Finals", "Shenzhen Finals", "St. Petersburg",
    "Stuttgart", "Tallinn", "Zurich"
  )
)

# Events that were indoors in some seasons only.
indoor_seasons <- list(
  atp = list(
    "Beijing" = 1997, "Dallas" = 2022:2100, "Masters Cup" = c(2000:2002, 2005:2008),
    "Singapore" = c(1997:1999, 2021), "Tel Aviv" = 2022, "Tokyo" = 2018
  ),
  wta = list(
    "WTA Tour Championships" = c(2001:2007, 2011:2013), "Singapore" = 2014:2018,
    "WTA Finals" = c(2014:2019, 2022, 2024:2026),
    # Those of 2008 to 2010 were outdoors, in Doha.
    "WTA Championships" = setdiff(1968:2100, 2008:2010)
  )
)

#' @param surface Sackmann's surfaces in lower case, `NA` where blank.
#' @param season One year, or one per match.
#' @param indoor The source's own flag, which overrides the lists unless it is `NA`.
#' @noRd
classify_surfaces <- function(surface, tournament, season, tour, indoor = NA) {
  tournaments <- list_distinct(tournament)
  tournament_index <- match_values(tournament, tournaments)
  keys <- normalise_names(tournaments)
  is_indoor <- keys %in% normalise_names(indoor_events[[tour]]) |
    grepl("indoor", keys, fixed = TRUE)
  is_indoor <- is_indoor[tournament_index]
  seasons <- indoor_seasons[[tour]]
  list_index <- match(keys, normalise_names(names(seasons)))[tournament_index]
  for (index in setdiff(list_index, NA)) {
    rows <- which(list_index == index)
    is_indoor[rows] <- (if (length(season) == 1) season else season[rows]) %in% seasons[[index]]
  }
  is_indoor[!is.na(indoor)] <- indoor[!is.na(indoor)]
  surface[is.na(surface)] <- "hard"
  replace(surface, surface == "carpet" | (surface == "hard" & is_indoor), "indoor_hard")
}

#' A column that says whether each court is indoors, as a logical vector with `NA` for a blank
#' @noRd
as_indoor_flags <- function(x, name, call) {
  flags <- c(
    i = TRUE, indoor = TRUE, indoors = TRUE, true = TRUE, "1" = TRUE,
    o = FALSE, outdoor = FALSE, outdoors = FALSE, false = FALSE, "0" = FALSE
  )
  codes <- map_distinct(as_text_column(x, name, call), tolower)
  check_rows(!codes %in% c(names(flags), NA), "Column {.val {name}} has unknown codes.", "column",
    hint = "Use {.val I} or {.val Indoor}, {.val O} or {.val Outdoor}, or a blank.", call = call
  )
  unname(flags)[match_values(codes, names(flags))]
}

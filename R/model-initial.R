# What every model's ratings have in common: the Elo scale and starting ratings.

elo_centre <- 1500
elo_per_log_odds <- 400 / log(10)

#' @param sd_columns Further columns to keep if present. They are positive, or `NA` for the default.
#' @noRd
as_initial <- function(initial, call, sd_columns = NULL) {
  if (is.null(initial)) {
    return(NULL)
  }
  if (is.numeric(initial) && !is.null(names(initial))) {
    initial <- as_table(list(competitor = names(initial), rating = unname(initial)))
  }
  check_class(initial, "data.frame", "a data frame or a named numeric vector", call = call)
  check_columns(initial, c("competitor", "rating"), call = call)
  competitor <- as_competitor(initial[["competitor"]], "initial", call)
  rating <- initial[["rating"]]
  check_rows(
    !is.numeric(rating) | !is.finite(rating), "Each {.arg initial} rating must be a finite number.",
    "argument",
    call = call
  )
  check_rows(
    duplicated(competitor), "{.arg initial} repeats a competitor.", "argument", call = call
  )
  sd_columns <- as.list(initial)[intersect(sd_columns, names(initial))]
  for (name in names(sd_columns)) {
    sd_columns[[name]] <- as_numbers(sd_columns[[name]], name, "argument", call)
    is_invalid <- (sd_columns[[name]] <= 0) %in% TRUE
    check_rows(is_invalid, "Each {.arg initial} {name} must be positive.", "argument", call = call)
  }
  as_table(c(list(competitor = competitor, rating = as.double(rating)), sd_columns))
}

#' Each competitor's starting rating, in log-odds
#' @noRd
get_initial_log_odds <- function(initial, competitors) {
  row <- match(competitors, initial$competitor, nomatch = 0L)
  c(0, (initial$rating - elo_centre) / elo_per_log_odds)[row + 1L]
}

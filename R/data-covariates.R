#' The by-side covariate `home`, as a list of two columns; empty if there is no home side
#' @noRd
build_home_columns <- function(data, home, neutral, is_winner_first, call) {
  if (is.null(home)) {
    check_required_argument("neutral", "home", is.null(neutral), call)
    return(list())
  }
  check_choice(home, c("first", "second"), call = call)
  if (is_winner_first) {
    abort(
      c(
        "{.arg home} cannot be used with {.arg winner}: the home side would always win, or lose.",
        i = "Add the columns {.val winner_home} and {.val loser_home}, as 1 or 0, instead."
      ),
      "argument", call
    )
  }
  home_indicator <- rep(1, nrow(data))
  if (!is.null(neutral)) {
    check_string(neutral, call = call)
    check_columns(data, neutral, "data", call)
    home_indicator <- home_indicator - as_flag(data[[neutral]], neutral, call)
  }
  list(
    first_home = home_indicator * (home == "first"),
    second_home = home_indicator * (home == "second")
  )
}

as_flag <- function(x, arg, call) {
  values <- list_distinct(x)
  text <- tolower(as_cell_text(values))
  is_true <- text %in% c("true", "t", "1", "yes", "y")
  check_values(
    x, values, !is_true & !text %in% c("false", "f", "0", "no", "n"),
    "Column {.val {arg}} must be `TRUE` or `FALSE` in every row.", "column",
    call = call
  )
  is_true[match_values(x, values)]
}

#' Append the user's other columns, overwriting none
#' @param sides The sides that can be teams. No covariate may have a member column's name.
#' @noRd
with_covariates <- function(columns, covariates, is_winner_first, sides = NULL) {
  old_names <- names(covariates)
  new_names <- if (is_winner_first) rename_by_side(old_names) else old_names
  # These names have a meaning even where the table lacks them, as `time` has in a static one.
  reserved <- c(names(columns), "time", if (all(score_columns %in% new_names)) score_columns)
  reserved <- c(reserved, unlist(lapply(sides, find_partner_columns, names = new_names)))
  is_clash <- new_names %in% reserved |
    (new_names == old_names & old_names %in% new_names[new_names != old_names])
  if (any(is_clash)) {
    used_names <- c(names(columns), new_names)
    clashing_names <- old_names[is_clash]
    unique_names <- make.unique(c(used_names, paste0(clashing_names, "_original")), "_")
    renamed <- unique_names[-seq_along(used_names)]
    new_names[is_clash] <- renamed
    inform("To avoid a clash, {.val {clashing_names}} {?is/are} now {.val {renamed}}.", "renamed")
  }
  c(columns, rlang::set_names(covariates, new_names))
}

#' Rename each pair `winner_x`, `loser_x` to `first_x`, `second_x`
#' @noRd
rename_by_side <- function(names) {
  stem <- sub("^(winner|loser)_", "", names)
  is_paired <- stem != names & paste0("winner_", stem) %in% names &
    paste0("loser_", stem) %in% names
  side <- ifelse(startsWith(names, "winner_"), "first_", "second_")
  replace(names, is_paired, paste0(side, stem)[is_paired])
}

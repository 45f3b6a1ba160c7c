# Inference of the columns of a table of matches from common column names.

# The affixes that assign a column name to one side, as in `home_team` or `player2`.
home_affixes <- list(c("home", "away"), c("home", "visitor"), c("home", "road"), c("host", "guest"))
side_affixes <- c(
  list(c("first", "second")), home_affixes, list(c("white", "black"), c("1", "2"), c("a", "b"))
)

#' The two columns whose names are one of `nouns` with each of `affixes`; `NULL` if there are none
#' @noRd
find_affixed_columns <- function(data, affixes, nouns) {
  keys <- normalise_names(names(data))
  for (noun in nouns) {
    for (template in c("%1$s%2$s", "%2$s%1$s", "team%1$s%2$s", "player%1$s%2$s")) {
      expected_keys <- sprintf(template, affixes, noun)
      # Of `Player 1` to `Player 4`, the first two are as likely to be partners as opponents.
      third_key <- sprintf(template, "3"[affixes[2] == "2"], noun)
      match_count <- sum(keys %in% c(expected_keys, third_key))
      if (all(expected_keys %in% keys, nchar(expected_keys) > 1, match_count == 2)) {
        return(names(data)[match(expected_keys, keys)])
      }
    }
  }
}

find_affixed_sides <- function(data, affixes) {
  nouns <- c("team", "teamname", "player", "playername", "name", "model", "")
  # `first_name` and `second_name` are more often one person than two sides.
  names <- find_affixed_columns(data, affixes, if (affixes[1] == "first") "" else nouns)
  ids <- find_affixed_columns(data, affixes, c("id", "teamid", "playerid"))
  if (is.null(names) || has_namesakes(data, names, ids)) ids else names
}

#' The column arguments of [as_matches()] that the user omitted and the column names determine
#' @param supplied The arguments that the user gave.
#' @noRd
infer_match_columns <- function(data, supplied, result_levels) {
  if (any(c("winner", "loser") %in% names(supplied))) {
    return(list())
  }
  sides <- unlist(supplied[match_sides], use.names = FALSE)
  has_outcome <- any(c("result", score_columns) %in% names(supplied))
  if (is.null(sides) && all(match_sides %in% names(data))) {
    sides <- match_sides
    has_outcome <- any(has_outcome, "result" %in% names(data))
  }
  if (is.null(sides)) {
    return(infer_layout(data, has_outcome, result_levels))
  }
  # Sides in another order than their affixes would invert every result.
  affixes <- Find(function(pair) identical(find_affixed_sides(data, pair), sides), side_affixes)
  if (has_outcome || is.null(affixes)) list() else infer_outcome(data, affixes, result_levels)
}

#' The sides, and any outcome needed. Winner and loser come last, as they omit the home side.
#' @noRd
infer_layout <- function(data, has_outcome, result_levels) {
  for (affixes in side_affixes) {
    sides <- find_affixed_sides(data, affixes)
    if (is.null(sides)) next
    outcome <- if (!has_outcome) infer_outcome(data, affixes, result_levels)
    if (has_outcome || length(outcome) > 0) {
      return(c(infer_partners(data, sides, affixes, match_sides), outcome))
    }
  }
  infer_winners(data)
}

infer_winners <- function(data) {
  affixes <- c("winner", "loser")
  sides <- find_affixed_sides(data, affixes)
  has_suffix <- function(suffix) !is.null(find_affixed_columns(data, affixes, suffix))
  if (is.null(sides) && has_suffix("2") && !has_suffix("3")) {
    sides <- find_affixed_columns(data, affixes, "1")
  }
  if (is.null(sides)) list() else infer_partners(data, sides, affixes, affixes)
}

#' Each side's columns, named by `arguments`
#' @noRd
infer_partners <- function(data, sides, affixes, arguments) {
  partners <- find_affixed_columns(data, affixes, c("partner", if (affixes[1] == "winner") "2"))
  # `first_partner` is found later with any further members, and a numeric `Winner 2` is a score.
  is_canonical <- any(partners %in% paste0(arguments, "_partner"))
  if (is_canonical || any(vapply(as.list(data)[partners], is.numeric, NA))) partners <- NULL
  rlang::set_names(list(c(sides[1], partners[1]), c(sides[2], partners[2])), arguments)
}

#' The text between the members of teams such as "Ana & Bo"; `NULL` if the names contain none
#'
#' "Brighton & Hove" and "maker/product" are not teams: their parts never play separately. A comma
#' is never inferred, as many surnames are also given names.
#' @noRd
infer_sep <- function(data, sides) {
  names <- list_distinct(unlist(lapply(Filter(is_text, as.list(data)[sides]), list_distinct_text)))
  for (sep in c("&", "/", "+", " and ")) {
    is_joined <- grepl(sep, names, fixed = TRUE, useBytes = TRUE) & validEnc(as.character(names))
    if (sum(is_joined) < 2) next
    teams <- lapply(strsplit(names[is_joined], sep, fixed = TRUE), stringi::stri_trim_both)
    order_free_names <- intersect(vapply(teams, `[`, "", 1), unlist(lapply(teams, `[`, -1)))
    individuals <- c(stringi::stri_trim_both(names[!is_joined & validEnc(names)]), order_free_names)
    is_team <- vapply(teams, function(team) length(team) > 1 && all(team %in% individuals), NA)
    if (sum(is_team) >= max(2, length(teams) / 2)) {
      return(sep)
    }
  }
}

#' Raise an error if teams are written with several separators, as at most one would be split
#' @param sep The separator that was inferred, or `NULL`.
#' @noRd
check_one_separator <- function(data, sides, sep, call) {
  names <- as.character(unlist(lapply(Filter(is_text, as.list(data)[sides]), list_distinct_text)))
  names <- list_distinct(names[!is.na(names) & validEnc(names)])
  if (!is.null(sep)) names <- unlist(strsplit(names, sep, fixed = TRUE))
  is_joined <- stringi::stri_detect_regex(names, "[&/+]| and ")
  teams <- lapply(stringi::stri_split_regex(names[is_joined], "[&/+]| and "), clean_text)
  singles <- if (any(is_joined)) clean_text(names[!is_joined])
  is_individual <- unlist(teams) %in% singles
  is_team <- !seq_along(teams) %in% rep(seq_along(teams), lengths(teams))[!is_individual]
  if (sum(is_team) >= max(1 + is.null(sep), length(teams) / 2)) {
    abort(
      c(
        "Teams such as {.val {names[is_joined][is_team][1]}} are written with several separators.",
        i = "Write them all with one. To keep such names whole, give {.arg sep}, or
             {.code sep = NULL}."
      ),
      "competitor", call
    )
  }
}

list_distinct_text <- function(x) as.character(list_distinct(x))

infer_outcome <- function(data, affixes, result_levels) {
  scores <- find_affixed_columns(
    data, affixes, c("score", "goals", "teamscore", "points", "pts", "runs")
  )
  if (affixes[1] == "home") {
    # The full-time goals in the files of football-data.co.uk.
    scores <- scores %||% find_affixed_columns(data, c("fthg", "ftag"), "") %||%
      find_affixed_columns(data, c("hg", "ag"), "")
  }
  tiers <- list("result", c("ftr", "res", "outcome"))
  if (is.null(find_affixed_sides(data, c("winner", "loser")))) tiers <- c(tiers, "winner")
  result <- find_named_column(names(data), tiers)
  if (!is.null(scores) && !is.null(result) && is.null(result_levels)) {
    codes <- list_distinct(data[[result]])
    if (!has_result_codes(codes) || all(is.na(as_cell_text(codes)))) result <- NULL
  }
  as.list(c(result = result, first_score = scores[1], second_score = scores[2]))
}

#' The side whose column name has the home affix; `NULL` if neither does
#' @noRd
infer_home <- function(data, source) {
  keys <- normalise_names(source[match_sides])
  for (affixes in home_affixes) {
    has_affixes <- function(keys) all(startsWith(keys, affixes) | endsWith(keys, affixes))
    if (!"first_home" %in% names(data) && (has_affixes(keys) || has_affixes(rev(keys)))) {
      return(if (has_affixes(keys)) "first" else "second")
    }
  }
}

infer_neutral <- function(data) {
  find_named_column(names(data), list(paste0("neutral", c("", "site", "venue", "ground"))))
}

#' Raise an error if a result inferred from its column name contradicts the rest of its row
#' @param inferred The inferred arguments.
#' @noRd
check_inferred_results <- function(columns, covariates, inferred, call) {
  if (all(c("result", score_columns) %in% names(inferred))) {
    # In one club's records, W and L refer to that club, whether home or away.
    is_contradicted <- (columns$result - 0.5) * (columns$first_score - columns$second_score) < 0
    check_rows(
      is_contradicted %in% TRUE, "Column {.val {inferred$result}} gives a win to the lower score.",
      "result",
      hint = "Say which decides: give {.arg result}, or {.arg first_score} and
              {.arg second_score}.",
      call = call
    )
  }
  if (!"winner" %in% names(inferred)) {
    return(invisible())
  }
  keys <- normalise_names(names(covariates))
  is_flag_column <- keys %in% c("draw", "drawn", "tie", "tied")
  for (i in which(is_flag_column | keys %in% c("result", "outcome"))) {
    true_codes <- if (is_flag_column[i]) c("true", "yes", "y", "x", "1")
    check_rows(
      tolower(as_cell_text(covariates[[i]])) %in% c("draw", "drawn", "tie", "tied", true_codes),
      "Column {.val {names(covariates)[i]}} marks draws, which would count as wins.", "result",
      hint = "Give the sides as {.arg first} and {.arg second}, with a {.arg result} of 1 or 0.5.
              If they are wins, give {.arg winner} and {.arg loser}.",
      call = call
    )
  }
}

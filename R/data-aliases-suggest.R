#' Link spellings that may be one competitor
#'
#' Drafts the table that the argument `aliases` of [as_matches()], [as_scores()], [as_races()] and
#' [as_tennis_matches()] takes. Links are heuristic: review them, and blank or delete wrong ones.
#'
#' Two names are linked if they differ only in
#'
#' * case, accents or punctuation;
#' * the order of their words;
#' * initials, as `"Del Potro J.M."` and `"Juan Martin del Potro"` do;
#' * spelling, by a letter, or by transliteration, if they have eight letters or more; or
#' * an extra word, after the first two.
#'
#' Results add information that names lack. Two competitors who have met are not linked, unless
#' only case, accents or punctuation distinguish them. Nor are careers more than five years apart.
#' Of several `known` names that fit equally well, the one who played in the same weeks is taken.
#' Where two tables of singles cover the same weeks, a name with no similar spelling is
#' linked to whoever had the same results against the same opponents.
#'
#' @param x Names to link: a table of matches, scores or races, a fit, or a character vector.
#' @param known The names to link them to, in any of the same forms. With `NULL`, the names of `x`
#'   are compared with each other, and the rarer spelling is linked to the more frequent.
#' @returns A data frame with a row for each name of `x` that resembles another, and is not itself
#'   in `known`:
#'
#'   * `from`: the name in `x`.
#'   * `to`: the name to use instead; `NA` if the best candidates tie.
#'   * `reason`: how the two differ.
#'   * `others`: the remaining candidates, best first, separated by semicolons.
#' @seealso [diagnose_results()]
#' @examples
#' this_week <- data.frame(winner = c("Del Potro J.M.", "Nadal R."), loser = "Zverev A.")
#' known <- c("Juan Martin del Potro", "Rafael Nadal", "Alexander Zverev", "Mischa Zverev")
#' aliases <- suggest_aliases(as_matches(this_week), known)
#' aliases
#' as_matches(this_week, aliases = aliases)
#' @export
suggest_aliases <- function(x, known = NULL) {
  call <- rlang::current_env()
  x <- as_name_index(x, "x", call)
  links <- if (is.null(known)) {
    find_inner_links(x)
  } else {
    find_outer_links(x, as_name_index(known, "known", call))
  }
  build_alias_table(links)
}

#' As `new_name_index()`; for bare names, only the `competitors` and their `activity`
#' @noRd
as_name_index <- function(x, arg, call) {
  if (inherits(x, "skillcast_fit")) {
    new_name_index(x$data, call)
  } else if (is.data.frame(x)) {
    new_name_index(check_results(skip_plausibility_checks(x), call), call)
  } else if (is_text(x) && length(x) > 0) {
    names <- as_competitor(x, arg, call)
    competitors <- list_distinct(names)
    list(
      competitors = competitors,
      activity = list(matches = tabulate(match_values(names, competitors))),
      time_encoding = new_time_encoding(NULL)
    )
  } else {
    abort_argument(x, "a table of results, a fit or some names", arg, call)
  }
}

#' @param links Candidates by name, each name's best first.
#' @noRd
build_alias_table <- function(links) {
  is_best <- !duplicated(links$from)
  name_id <- cumsum(is_best)
  is_tied <- tabulate(name_id[links$cost == links$cost[is_best][name_id]], sum(is_best)) > 1
  is_alternative <- !is_best | is_tied[name_id]
  alternatives <- split(
    links$to[is_alternative], factor(name_id[is_alternative], seq_len(sum(is_best)))
  )
  as_table(list(
    from = links$from[is_best], to = replace(links$to[is_best], is_tied, NA),
    reason = links$reason[is_best],
    others = vapply(alternatives, paste, character(1), collapse = "; ", USE.NAMES = FALSE)
  ))
}

# The user's list of spellings to merge. Nothing else ever merges two names.

#' The argument `aliases` as clean names to use, named by the spellings that they replace
#' @noRd
as_aliases <- function(aliases, call) {
  if (is.data.frame(aliases)) {
    check_columns(aliases, c("from", "to"), "aliases", call)
  } else if (is.character(aliases) && (rlang::is_named(aliases) || length(aliases) == 0)) {
    aliases <- list(from = as.character(names(aliases)), to = unname(aliases))
  } else {
    expected <- "a named character vector, or a table from {.fn suggest_aliases}"
    abort_argument(aliases, expected, "aliases", call)
  }
  pairs <- unique(as_table(list(
    from = as_competitor(aliases[["from"]], "from", call),
    to = as_competitor(aliases[["to"]], "to", call, optional = TRUE)
  )))
  pairs <- pairs[which(pairs$from != pairs$to), ]
  conflicts <- pairs$from[duplicated(pairs$from)]
  if (length(conflicts) > 0) {
    abort("{.arg aliases} gives {.val {conflicts[1]}} more than one new name.", "aliases", call)
  }
  # Each pass doubles the length of chain that has been followed.
  to <- pairs$to
  for (pass in 0:log2(length(to) + 1)) to <- apply_aliases(to, rlang::set_names(to, pairs$from))
  cyclic_names <- to[to %in% pairs$from]
  if (length(cyclic_names) > 0) {
    abort("{.arg aliases} leads from {.val {cyclic_names[1]}} back to itself.", "aliases", call)
  }
  rlang::set_names(to, pairs$from)
}

apply_aliases <- function(names, aliases) {
  alias <- match_values(names, as.character(names(aliases)))
  replace(names, !is.na(alias), aliases[alias[!is.na(alias)]])
}

#' @param members Which of `columns` contain clean names.
#' @param aliases A result of `as_aliases()`.
#' @noRd
with_aliases <- function(columns, members, aliases) {
  original_columns <- columns[members]
  columns[members] <- lapply(original_columns, apply_aliases, aliases)
  if (length(aliases) > 0 && identical(original_columns, columns[members])) {
    inform(
      c(
        "No name in the data is among those that {.arg aliases} replaces.",
        i = "It would replace {.val {names(aliases)[1]}} with {.val {aliases[[1]]}}."
      ),
      "aliases"
    )
  }
  columns
}

#' Clean pairings under their aliases, which may put one competitor on both sides
#' @noRd
with_aliased_sides <- function(columns, aliases, call) {
  if (is.null(aliases)) {
    return(columns)
  }
  members <- list_competitor_columns(columns, match_sides)
  clean_pairings(with_aliases(columns, members, as_aliases(aliases, call)), call)
}

#' The unplayed fixtures of `matches`, if any, under their aliases
#' @noRd
apply_fixture_aliases <- function(aliases, matches, call) {
  fixtures <- attr(matches, "unplayed")
  if (!is.null(fixtures) && !is.null(aliases)) {
    members <- list_competitor_columns(fixtures, match_sides)
    fixtures[members] <- lapply(fixtures[members], apply_aliases, as_aliases(aliases, call))
  }
  fixtures
}

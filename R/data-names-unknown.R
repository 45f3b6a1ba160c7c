# Names that are not in a fit, and suggestions from the names that are.

#' Message bullets that suggest known names similar to the first few unknown ones
#' @noRd
suggest_similar_names <- function(unknown_names, known_names) {
  bullets <- lapply(utils::head(unknown_names, 3), function(name) {
    max_distance <- nchar(name) %/% 4
    candidates <- known_names[abs(nchar(known_names) - nchar(name)) <= max_distance]
    # "Team 16" is not a typo for "Team 12".
    candidates <- candidates[gsub("[^0-9]", "", candidates) == gsub("[^0-9]", "", name)]
    distance <- utils::adist(name, candidates, ignore.case = TRUE)
    candidates <- if (any(distance <= max_distance)) {
      candidates[which.min(distance)]
    } else {
      find_reformatted_names(name, known_names)
    }
    if (length(candidates) == 1) {
      hint <- cli::format_inline("Is {.val {name}} meant to be {.val {candidates}}?")
      c(i = gsub("([{}])", "\\1\\1", hint))
    }
  })
  unlist(bullets)
}

#' The known names that are `name` in another format: "Ames A." for "Ana Ames" or for "Ames"
#' @noRd
find_reformatted_names <- function(name, known_names) {
  words <- stringi::stri_extract_all_regex(name, "\\p{L}{3,}", omit_no_match = TRUE)[[1]]
  if (length(words) == 0 || grepl("[0-9]", name)) {
    return(character())
  }
  pattern <- paste0("\\b(", paste(words, collapse = "|"), ")\\b")
  candidates <- stringi::stri_subset_regex(known_names, pattern, case_insensitive = TRUE)
  if (length(candidates) == 0 || identical(words, name)) {
    return(candidates)
  }
  pairs <- find_similar_names(c(candidates, name), length(candidates) + 1L, seq_along(candidates))
  candidates[pairs$to]
}

#' Every forecast reports its unseen names here, so placeholders also raise their error here
#' @noRd
inform_unseen <- function(unseen, known_names, fallback = "the prior") {
  if (length(unseen) > 0) {
    check_no_unseen_placeholders(unique(unseen), call = NULL)
    inform(
      c(
        paste0("The fit has not seen {.val {unique(unseen)}}, who {?gets/get} ", fallback, "."),
        suggest_similar_names(unique(unseen), known_names)
      ),
      "unseen"
    )
  }
}

#' An initial rating for a competitor without results is usual, so only likely typos are reported
#' @noRd
inform_misspelt_initial <- function(initial_names, known_names) {
  absent_names <- setdiff(initial_names, known_names)
  suggestions <- suggest_similar_names(absent_names, setdiff(known_names, initial_names))
  is_all_absent <- length(absent_names) == length(initial_names)
  if (length(absent_names) > 0 && (is_all_absent || length(suggestions) > 0)) {
    inform(
      c("{.arg initial} names {.val {absent_names}}, with no results.", suggestions), "initial"
    )
  }
}

#' The user's `competitors` as names that are all known
#' @noRd
as_known_competitors <- function(competitors, known_names, call) {
  competitors <- unique(as_competitor(competitors, "competitors", call))
  unknown_names <- setdiff(competitors, known_names)
  if (length(unknown_names) > 0) {
    abort(
      c(
        "The fit has not seen {.val {unknown_names}}.",
        suggest_similar_names(unknown_names, known_names)
      ),
      "competitor", call
    )
  }
  competitors
}

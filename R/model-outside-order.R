# Files list home, draw and away, and the arguments are `first`, `second` and `draw`. Three columns
# in the file's order give valid probabilities with the draw and the away win exchanged.

#' @param environment The caller's, from which any `...` in `call` is expanded.
#' @noRd
is_draw_named <- function(call, environment) {
  argument_names <- rlang::names2(match.call(function(...) NULL, call, envir = environment))
  any(nzchar(argument_names) & startsWith("draw", argument_names))
}

#' The words of each name in lower case, split at punctuation, digits and capitals
#' @noRd
split_column_words <- function(columns) {
  strsplit(tolower(gsub("([a-z])([A-Z])", "\\1 \\2", columns)), "[^a-z]+")
}

#' Raise an error if `second`, and no other column, is named like a draw
#' @noRd
check_draw_column_name <- function(columns, call) {
  has_draw_word <- vapply(split_column_words(columns), function(words) {
    any(words %in% c("draw", "draws", "drawn", "tie", "tied"))
  }, NA)
  # Names such as `B365H`, `B365D` and `B365A` differ only in one letter.
  characters <- strsplit(toupper(columns), "")
  differing_letters <- if (length(unique(lengths(characters))) == 1) {
    characters <- do.call(rbind, characters)
    paste(characters[, apply(characters, 2, function(x) any(x != x[1]))], collapse = "")
  }
  # `columns` is in the order first, draw, second.
  has_draw_letter <- isTRUE(differing_letters %in% c("HAD", "AHD", "12X", "HD"))
  is_only_draw_word <- identical(names(columns)[has_draw_word], "second")
  if ("second" %in% names(columns) && (has_draw_letter || is_only_draw_word)) {
    abort_exchanged_draw(columns, "Its name is that of a draw.", call)
  }
}

#' Raise an error if the values show that the columns `second` and `draw` are exchanged
#'
#' @param probabilities A (rows, 3) matrix, for a win, a draw and a loss.
#' @noRd
check_draw_column_values <- function(model, probabilities, result, call) {
  is_complete <- !is.na(rowSums(probabilities))
  if (sum(is_complete) < 2) {
    return(invisible())
  }
  probabilities <- probabilities[is_complete, ]
  log_odds <- log(pmax(probabilities[, 2], 1e-6) / pmax(probabilities[, 3], 1e-6))
  # If the given order is calibrated, this exceeds t with a probability of at most exp(-t).
  log_ratio <- sum(log_odds * ((result[is_complete] == 0) - (result[is_complete] == 0.5)))
  # A draw is seldom the favourite, and its probability varies less than that of a win.
  sds <- apply(probabilities, 2, stats::sd)
  favourite <- max.col(probabilities, "first")
  has_draw_shape <- sds[2] > 1.5 * sds[3] && mean(favourite == 3) < mean(favourite == 2) / 5
  is_exchanged <- if (isTRUE(model[["draw_is_named"]])) {
    has_draw_shape && log_ratio > 20
  } else {
    (has_draw_shape && log_ratio > -3) || (sds[2] > sds[3] && log_ratio > 10)
  }
  if (is_exchanged) abort_exchanged_draw(model$columns, "Its values are those of a draw.", call)
}

abort_exchanged_draw <- function(columns, reason, call) {
  abort(
    c(
      "{.arg second} is {.field {columns[['second']]}}, which is not the second side's column.",
      x = reason,
      i = "The arguments are {.arg first}, {.arg second} and {.arg draw}, not home, draw and away.
           Name {.arg second} and {.arg draw}."
    ),
    "column_order", call
  )
}

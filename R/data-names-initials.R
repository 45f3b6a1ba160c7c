# Names such as "Del Potro J.M.", and the names that they may stand for.

#' @param parts A result of `split_name_parts()`.
#' @param short,long Indexes of the names that may be abbreviated, and of the candidates.
#' @returns Pairs `from`, `to`, with a `cost` that is 0 if all of both names is accounted for.
#' @noRd
find_abbreviation_pairs <- function(parts, short, long) {
  # A middle initial alone does not make a name abbreviated.
  last_word_index <- cbind(seq_len(nrow(parts$words)), pmax(rowSums(parts$words != ""), 1))
  is_abbreviated <- (nzchar(parts$initials[, 1]) | nzchar(parts$initials[last_word_index])) &
    rowSums(parts$full != "") > 0
  if (!any(is_abbreviated[short])) {
    return(as_table(list(from = integer(), to = integer(), cost = double())))
  }
  queries <- parse_initials(parts, short[is_abbreviated[short]])
  long_parses <- parse_initials(parts, long[is_abbreviated[long]])
  candidates <- data.table::rbindlist(c(
    parse_surnames(parts$words, long[!is_abbreviated[long]]),
    list(long_parses[long_parses$cost == 0, ])
  ))

  build_keys <- function(parses) {
    paste(normalise_spelling(parses$surname), substr(parses$given_names, 1, 1))
  }
  pairs <- join_on_keys(
    build_keys(queries), seq_len(nrow(queries)), build_keys(candidates), seq_len(nrow(candidates))
  )
  queries <- lapply(queries, `[`, pairs$from)
  candidates <- lapply(candidates, `[`, pairs$to)
  # "Kuznetsov Al." is not Andrey, and "Gomez J.M." is not Juan Pablo.
  is_compatible <- startsWith(candidates$given_names, sub(" .*", "", queries$given_names)) &
    (startsWith(candidates$letters, queries$letters) |
       startsWith(queries$letters, candidates$letters))
  cost <- queries$cost + candidates$cost + (queries$letters != candidates$letters) +
    (queries$surname != candidates$surname) / 2
  as_table(list(from = queries$name, to = candidates$name, cost = cost))[is_compatible, ]
}

new_candidate_parses <- function(name_indexes, surname, given_names, cost) {
  as_table(list(
    name = name_indexes, surname = join_words(surname), given_names = join_words(given_names, " "),
    letters = get_first_letters(given_names), cost = rep(cost, length(name_indexes))
  ))
}

#' An abbreviated name's surname is all its full words or, less likely, one of them
#' @noRd
parse_initials <- function(parts, name_indexes) {
  build_parses <- function(name_indexes, columns, cost) {
    surname <- parts$full[name_indexes, columns, drop = FALSE]
    new_candidate_parses(name_indexes, surname, parts$initials[name_indexes, , drop = FALSE], cost)
  }
  columns <- seq_len(ncol(parts$full))
  compound_indexes <- name_indexes[rowSums(parts$full != "")[name_indexes] > 1]
  partial_parses <- lapply(columns, function(j) {
    build_parses(compound_indexes[nchar(parts$full[compound_indexes, j]) > 3], j, cost = 2)
  })
  do.call(rbind, c(list(build_parses(name_indexes, columns, 0)), partial_parses))
}

#' Any run of a full name's words may be its surname, most likely the run that ends it
#' @noRd
parse_surnames <- function(words, indexes) {
  word_count <- rowSums(words != "")
  runs <- which(upper.tri(diag(ncol(words)), diag = TRUE), arr.ind = TRUE)
  runs <- runs[runs[, 2] - runs[, 1] + 1 < ncol(words), , drop = FALSE]
  lapply(seq_len(nrow(runs)), function(i) {
    run <- runs[i, 1]:runs[i, 2]
    indexes <- indexes[word_count[indexes] >= max(run) & word_count[indexes] > length(run)]
    surname <- words[indexes, run, drop = FALSE]
    parses <- new_candidate_parses(indexes, surname, words[indexes, -run, drop = FALSE], 0)
    parses$cost <- (word_count[indexes] > max(run)) / 4
    parses
  })
}

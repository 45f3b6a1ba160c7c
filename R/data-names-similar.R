# Names that may be one competitor. Each name gives a few keys, and only names that share a key are
# compared, so the work grows with the number of names and not with its square.

#' @param from,to Indexes in `names`: the spellings to link, and the candidates to link them to.
#' @returns A data frame of pairs `from`, `to`, with a `reason` and a `cost` (lower is likelier).
#' @noRd
find_similar_names <- function(names, from = seq_along(names), to = from) {
  parts <- split_name_parts(names)
  words <- parts$words
  join_sorted_words <- function(words) join_words(sort_matrix_rows(words), " ")
  find_equal_keys <- function(key) join_on_keys(key[from], from, key[to], to)
  label_pairs <- function(pairs, cost, reason) {
    pairs$cost <- cost + (pairs$cost %||% numeric(nrow(pairs)))
    pairs$reason <- rep(reason, nrow(pairs))
    pairs[c("from", "to", "cost", "reason")]
  }
  find_symmetric_pairs <- function(find_pairs) {
    reversed_pairs <- pairs <- find_pairs(parts, to, from)
    reversed_pairs[c("from", "to")] <- reversed_pairs[c("to", "from")]
    rbind(if (identical(from, to)) pairs else find_pairs(parts, from, to), reversed_pairs)
  }
  pairs <- rbind(
    label_pairs(find_equal_keys(join_words(words)), 0, "case, accents or punctuation"),
    label_pairs(find_equal_keys(join_sorted_words(words)), 1, "order of words"),
    label_pairs(find_symmetric_pairs(find_abbreviation_pairs), 2, "initials"),
    label_pairs(find_misspelling_pairs(parts, from, to), 5, "spelling"),
    label_pairs(find_symmetric_pairs(find_extra_word_pairs), 6, "an extra word")
  )
  pairs <- pairs[pairs$from != pairs$to, ]
  pairs <- pairs[order(pairs$from, pairs$cost), ]
  pairs[!duplicated(pairs$from * as.double(length(names)) + pairs$to), ]
}

#' Matrices with a row for each name: its `words` in plain lower case; and those again, divided
#' into `initials` and `full` words
#' @noRd
split_name_parts <- function(names) {
  is_accented <- !stringi::stri_enc_isascii(names)
  names[is_accented] <- stringi::stri_trans_general(names[is_accented], "Latin-ASCII")
  names <- stringi::stri_trans_tolower(gsub("'", "", names, fixed = TRUE), "en")
  words <- stringi::stri_extract_all_regex(names, "[\\p{L}\\p{M}]+\\.?|\\p{N}+",
    simplify = TRUE, omit_no_match = TRUE
  )
  words <- cbind(words, character(length(names)), deparse.level = 0)
  if (ncol(words) > max_name_words) {
    excess_columns <- max_name_words:ncol(words)
    words <- cbind(
      words[, -excess_columns, drop = FALSE], join_words(words[, excess_columns, drop = FALSE])
    )
  }
  is_initial <- stringi::stri_detect_regex(words, "^(\\p{L}|\\p{L}{1,3}\\.)$")
  words[] <- gsub(".", "", words, fixed = TRUE)
  list(
    words = words, initials = replace(words, !is_initial, ""), full = replace(words, is_initial, "")
  )
}

max_name_words <- 7

join_words <- function(words, sep = "") {
  text <- do.call(paste, c(lapply(seq_len(ncol(words)), function(j) words[, j]), sep = sep))
  if (nzchar(sep)) stringi::stri_trim_both(gsub("  +", " ", text)) else text
}

sort_matrix_rows <- function(words) {
  matrix(words[order(row(words), words, method = "radix")], nrow(words), ncol(words), byrow = TRUE)
}

get_first_letters <- function(words) join_words(substr(words, 1, 1))

#' Removes differences between transliterations: Yulia and Julia, Mueller and Muller
#' @noRd
normalise_spelling <- function(text) {
  gsub("([a-z])\\1", "\\1", gsub("([aou])e", "\\1", chartr("yjw", "iiv", text), perl = TRUE),
    perl = TRUE
  )
}

#' Every pair of a `from` and a `to` with one key. A blank key matches nothing.
#' @noRd
join_on_keys <- function(from_key, from, to_key, to) {
  has_key <- nzchar(to_key)
  to <- to[has_key]
  group <- match_values(to_key[has_key], to_key[has_key])
  from_group <- match_values(from_key, to_key[has_key])
  from <- from[!is.na(from_group)]
  from_group <- from_group[!is.na(from_group)]
  size <- tabulate(group, length(to))
  start <- cumsum(size) - size + 1L
  as_table(list(
    from = rep(from, size[from_group]),
    to = to[order(group)][sequence(size[from_group], start[from_group])]
  ))
}

#' Names that differ by one letter. Short names, initials and numbers must agree: Iran is not Iraq.
#' @noRd
find_misspelling_pairs <- function(parts, from, to) {
  normalised <- normalise_spelling(join_words(parts$full))
  exact_suffix <- paste("", join_words(parts$initials), gsub("[^0-9]", "", normalised))
  letter_count <- nchar(normalised)
  build_deletion_keys <- function(indexes) {
    indexes <- indexes[letter_count[indexes] >= 8 & letter_count[indexes] <= 40]
    position <- sequence(letter_count[indexes] + 1L)
    indexes <- rep(indexes, letter_count[indexes] + 1L)
    prefix <- substr(normalised[indexes], 1, position - 1)
    list(
      key = paste0(prefix, substring(normalised[indexes], position + 1), exact_suffix[indexes]),
      indexes = indexes
    )
  }
  queries <- build_deletion_keys(from)
  candidates <- if (identical(from, to)) queries else build_deletion_keys(to)
  join_on_keys(queries$key, queries$indexes, candidates$key, candidates$indexes)
}

#' Names that are another, of two words or more, with a word added
#' @noRd
find_extra_word_pairs <- function(parts, long, short) {
  words <- parts$words
  long <- long[rowSums(parts$full != "")[long] >= 3]
  shortened <- lapply(seq_len(ncol(words)), function(j) {
    key <- join_words(words[long, -j, drop = FALSE])
    replace(key, !grepl("[^0-9]", parts$full[long, j]), "")
  })
  join_on_keys(unlist(shortened), rep(long, ncol(words)), join_words(words)[short], short)
}

# Two sources that cover the same weeks give one competitor the same opponents, however they spell
# the name: "Dolgopolov O." is Alexandr Dolgopolov.

# The maximum difference between two sources' dates for a match, if one records only its week.
max_date_difference <- 4

#' Links for the names of `name_index` that have no link by spelling
#' @param reference_indexes For each of its competitors, the index in `reference`, or `NA`.
#' @noRd
find_opponent_pairs <- function(name_index, reference, reference_indexes) {
  if (!has_calendar_times(name_index, reference) || is.null(name_index$result) ||
    is.null(reference$result)) {
    return(NULL)
  }
  queries <- list_meetings(name_index, which(is.na(reference_indexes)))
  queries$opponent <- reference_indexes[queries$opponent]
  queries <- queries[!is.na(queries$opponent) & queries$time <= get_end_time(reference), ]
  candidates <- list_meetings(reference, unique(queries$opponent))
  joined <- join_on_keys(
    paste(queries$opponent, queries$result), seq_len(nrow(queries)),
    paste(candidates$competitor, 1 - candidates$result), seq_len(nrow(candidates))
  )
  date_difference <- abs(queries$time[joined$from] - candidates$time[joined$to])
  joined <- joined[date_difference <= max_date_difference, ]

  pairs <- as_table(
    list(from = queries$competitor[joined$from], to = candidates$opponent[joined$to])
  )
  match_count <- data.table::rowidv(pairs)
  is_last <- !duplicated(pairs, fromLast = TRUE)
  proportion <- match_count / tabulate(queries$competitor)[pairs$from]
  pairs$cost <- 8 - pmin(proportion, 1)
  pairs$reason <- rep("the same opponents", nrow(pairs))
  is_likely <- is_last & proportion > 0.5
  pairs <- pairs[is_likely, ]
  is_similar <- has_common_letters(
    name_index$competitors[pairs$from], reference$competitors[pairs$to]
  )
  pairs[is_similar | (match_count >= 5 & proportion >= 0.9)[is_likely], ]
}

#' The matches of `competitor_indexes`, with each `result` from that competitor's side
#' @noRd
list_meetings <- function(name_index, competitor_indexes) {
  competitor <- name_index$competitor_index
  participant_indexes <- which(competitor %in% competitor_indexes)
  row <- get_participant_rows(name_index, participant_indexes)
  is_second <- participant_indexes %% 2 == 0
  as_table(list(
    competitor = competitor[participant_indexes],
    opponent = competitor[participant_indexes + 1L - 2L * is_second], time = name_index$time[row],
    result = abs(is_second - name_index$result[row])
  ))
}

#' Whether each pair of names has four letters in a row in common
#' @noRd
has_common_letters <- function(names, other_names) {
  normalise_letters <- function(names) normalise_spelling(join_words(split_name_parts(names)$full))
  has_common_substring <- function(name, other_name) {
    starts <- seq_len(max(nchar(name) - 3, 0))
    any(stringi::stri_detect_fixed(other_name, stringi::stri_sub(name, starts, length = 4)))
  }
  as.logical(Map(has_common_substring, normalise_letters(names), normalise_letters(other_names)))
}

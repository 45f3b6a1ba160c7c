# A tennis-data.co.uk workbook has each match's own date, and tennis_matches() the day on which its
# round is usually played. So duplicates are identified by players, week, round and games.

#' Whether both tables are of tennis, and some rows are from a workbook, which has no ids
#' @noRd
has_mixed_tennis_sources <- function(new, old) {
  columns <- c("time", "round", "first_games", "second_games", "first_id")
  all(columns %in% names(new), columns %in% names(old)) && inherits(old$time, "Date") &&
    (anyNA(new$first_id) || anyNA(old$first_id))
}

#' For each new row, the old row that has its match from either source, or `NA`
#'
#' @param old_row The same, for matches with one date.
#' @noRd
match_tennis_sources <- function(new, old, old_row, call) {
  old_row <- ifelse(is.na(old_row), match_across_sources(new, old), old_row)
  is_duplicate <- !is.na(old_row)
  if (all(is_duplicate) ||
        all(list_competitors(take_rows(new, which(!is_duplicate))) %in% list_competitors(old))) {
    return(old_row)
  }
  links <- build_alias_table(find_outer_links(new_name_index(new, call), new_name_index(old, call)))
  aliases <- as_aliases(links, call)
  for (side in match_sides) new[[side]] <- apply_aliases(new[[side]], aliases)
  is_renamed <- !is_duplicate & !is.na(match_across_sources(new, old))
  aliases <- aliases[aliases %in% c(new$first[is_renamed], new$second[is_renamed])]
  check_rows(
    is_renamed,
    "The fit has {sum(is_renamed)} of these matches under other names, such as
     {.val {aliases[[1]]}} for {.val {names(aliases)[1]}}.",
    "overlap",
    hint = "Link the names with {.fn suggest_aliases}, and convert again with {.arg aliases}.",
    call = call
  )
  old_row
}

#' For each new match, its old row from the other source. Each old row is matched at most once.
#' @noRd
match_across_sources <- function(new, old) {
  candidates <- which(old$time >= min(new$time) - 366 - max_date_difference)
  join_on_columns <- function(...) {
    build_key <- function(x) do.call(paste, c(unname(as.list(x)[c(..., "result")]), sep = "\n"))
    join_on_keys(
      build_key(new), seq_len(nrow(new)), build_key(take_rows(old, candidates)), candidates
    )
  }
  # Nobody plays one round twice in a week, so a match is identified even if one name is wrong.
  pairs <- rbind(
    join_on_columns("first", "second"),
    join_on_columns("first", "round", "first_games", "second_games"),
    join_on_columns("second", "round", "first_games", "second_games")
  )
  is_equal <- function(name) (new[[name]][pairs$from] == old[[name]][pairs$to]) %in% TRUE
  has_same_players <- is_equal("first") & is_equal("second")
  has_same_round <- is_equal("round")
  has_same_games <- is_equal("first_games") & is_equal("second_games")
  is_round_robin <- new$round[pairs$from] %in% "RR"
  agreement <- has_same_players + has_same_round + has_same_games -
    (!has_same_players & is_round_robin)
  days_apart <- abs(as.double(new$time[pairs$from]) - as.double(old$time[pairs$to]))
  # Workbooks have had whole tournaments dated in the wrong year.
  is_misdated <- pairs$from %in% unlist(find_unordered_runs(as.double(new$time), min_outlier_days))
  is_duplicate <- is.na(new$first_id[pairs$from]) != is.na(old$first_id[pairs$to]) &
    ((agreement >= 2 & days_apart <= max_date_difference) |
       (is_misdated & has_same_players & has_same_round))

  priority <- order(is_misdated[is_duplicate], -agreement[is_duplicate], days_apart[is_duplicate])
  pairs <- pairs[which(is_duplicate)[priority], ]
  pairs <- pairs[!duplicated(pairs$from), ]
  pairs <- pairs[!duplicated(pairs$to), ]
  pairs$to[match(seq_len(nrow(new)), pairs$from)]
}

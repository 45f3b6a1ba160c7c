# A side is one or more members: its own column, then partner columns that are packed to the left.

#' The names of a side's member columns, in order
#' @param side `"first"` or `"second"`; or `"competitor"`, for races and entries.
#' @noRd
list_member_columns <- function(data, side) {
  c(side, if (!inherits(data, "skillcast_scores")) find_partner_columns(names(data), side))
}

list_partner_columns <- function(data) {
  names <- names(data)
  intersect(names, unlist(lapply(match_sides, find_partner_columns, names = names)))
}

get_partner_stem <- function(side) if (side == "competitor") "partner" else paste0(side, "_partner")

find_partner_columns <- function(names, side) {
  if (!any(startsWith(as.character(names), get_partner_stem(side)), na.rm = TRUE)) {
    return(character())
  }
  pattern <- paste0("^", get_partner_stem(side), "(_([2-9]|[1-9][0-9]+))?$")
  partners <- unique(grep(pattern, names, value = TRUE, useBytes = TRUE))
  if (length(partners) < 2) partners else partners[order(nchar(partners), partners)]
}

#' The names that the member columns of a side of `size` take
#' @noRd
build_member_names <- function(side, size) {
  stem <- get_partner_stem(side)
  c(side, stem, paste0(stem, "_", seq_len(size) + 1))[seq_len(size)]
}

#' One side's columns as clean names: the first never missing, and no column all `NA`
#' @param args The user's name for each column, for messages.
#' @param inspect As in `as_competitor()`.
#' @noRd
clean_members <- function(members, args, call, sep = NULL, inspect = NULL) {
  for (i in seq_along(members)) check_no_decimal_ids(members[[i]], args[i], call)
  if (!is.null(sep)) {
    split_names <- Map(split_members, members, args, list(sep), list(call))
    members <- unlist(split_names, recursive = FALSE, use.names = FALSE)
    args <- rep(args, lengths(split_names))
  }
  members <- lapply(seq_along(members), function(i) {
    as_competitor(members[[i]], args[i], call, optional = i > 1, inspect)
  })
  if (length(members) == 1) {
    return(members)
  }
  row_count <- length(members[[1]])
  pack_columns(unlist(members), rep(seq_len(row_count), length(members)), row_count)
}

split_members <- function(x, arg, sep, call) {
  # Only checked here: trimming "Ana / " before the split would damage a separator such as " / ".
  as_competitor(x, arg, call, optional = TRUE)
  teams <- list_distinct(x)
  split_names <- strsplit(enc2utf8(format_as_text(teams)), sep, fixed = TRUE)
  names <- as_competitor(as.character(unlist(split_names)), arg, call, optional = TRUE)
  members <- pack_columns(names, rep(seq_along(teams), lengths(split_names)), length(teams))
  lapply(members, `[`, match_values(x, teams))
}

#' Put each name that is not `NA` in the first free column of its row
#' @noRd
pack_columns <- function(names, row, row_count) {
  is_present <- !is.na(names)
  column <- data.table::rowidv(row[is_present])
  packed <- matrix(NA_character_, row_count, max(column, 1))
  packed[cbind(row[is_present], column)] <- names[is_present]
  lapply(seq_len(ncol(packed)), function(j) packed[, j])
}

#' Write cleaned sides into `columns`, with their partners after the last side
#' @param sides Results of `clean_members()`, named by side. The smaller is padded with `NA`.
#' @param replaced The partner columns that were there before.
#' @noRd
set_member_columns <- function(columns, sides, replaced = list_partner_columns(columns)) {
  columns[names(sides)] <- lapply(sides, `[[`, 1)
  partners <- list()
  for (i in seq_len(max(lengths(sides)))[-1]) {
    for (side in names(sides)) {
      members <- sides[[side]]
      partners[[build_member_names(side, i)[i]]] <-
        if (i <= length(members)) members[[i]] else rep(NA_character_, length(members[[1]]))
    }
  }
  columns <- columns[!names(columns) %in% replaced]
  append(columns, partners, after = max(match(names(sides), names(columns))))
}

#' Drop the pairs of partner columns that taking some rows of matches has left empty
#' @noRd
drop_empty_partners <- function(columns) {
  sides <- lapply(rlang::set_names(match_sides), function(side) {
    members <- columns[list_member_columns(columns, side)]
    c(members[1], Filter(function(names) !all(is.na(names)), members[-1]))
  })
  set_member_columns(columns, sides)
}

#' @param members Clean columns of names, which must differ within each row.
#' @param row_description What a row is, for the message.
#' @noRd
check_distinct_members <- function(members, row_description, kind, call) {
  is_repeated <- logical(length(members[[1]]))
  name <- NULL
  for (i in seq_along(members)[-1]) {
    for (earlier_member in members[seq_len(i - 1)]) {
      rows <- which(members[[i]] == earlier_member)
      is_repeated[rows] <- TRUE
      if (length(rows) > 0) name <- name %||% earlier_member[rows[1]]
    }
  }
  check_rows(is_repeated, "A competitor, {.val {name}}, appears twice in {row_description}.", kind,
    hint = "Correct the names, or give namesakes different ones.", call = call
  )
}

# Names depend on the table that they came in: a namesake may be absent from one, and a spelling may
# change. Where two tables both have ids, the ids identify competitors.

#' The columns of each side's `id` and `name`; `NULL` if the table has no ids
#' @noRd
find_identity_columns <- function(data, sides) {
  find_pair <- function(nouns) {
    affix_pairs <- c(side_affixes, list(c("winner", "loser")))
    pairs <- lapply(
      affix_pairs, function(affixes) setdiff(find_affixed_columns(data, affixes, nouns), sides)
    )
    Find(function(columns) length(columns) == 2, pairs)
  }
  keys <- normalise_names(names(data))
  if (any(grepl("id", keys, fixed = TRUE))) {
    ids <- if (length(sides) == 1) {
      find_id_column(data, sides)
    } else {
      find_pair(c("id", "teamid", "playerid"))
    }
    if (!is.null(ids)) {
      return(list(id = ids, name = sides))
    }
  }
  # A converter that finds namesakes uses the ids as the sides, and keeps the names.
  names <- if (length(sides) == 1) {
    find_named_column(names(data), performance_column_names$competitor[-1])
  } else if (any(grepl("name", keys, fixed = TRUE))) {
    find_pair(c("name", "playername", "teamname"))
  }
  if (!is.null(names)) list(id = sides, name = names)
}

stack_as_text <- function(data, columns) {
  unlist(lapply(as.list(data)[columns], map_distinct, format_as_text), use.names = FALSE)
}

#' Each `id` of a table with its `competitor`; `NULL` if there are no ids, or they do not identify
#' the sides, as with club ids
#' @noRd
list_competitor_ids <- function(data, sides) {
  columns <- find_identity_columns(data, sides)
  if (is.null(columns)) {
    return(NULL)
  }
  # Plain numbers are formatted only once they are distinct.
  is_numeric <- all(vapply(as.list(data)[columns$id], \(x) is.numeric(x) && !is.object(x), NA))
  ids <- if (is_numeric) stack_columns(data, columns$id) else stack_as_text(data, columns$id)
  competitors <- stack_columns(data, sides)
  first_rows <- match_values(ids, ids)
  rows <- which(first_rows == seq_along(ids) & !is.na(ids))
  if (length(rows) > 0 && mean((competitors == competitors[first_rows])[!is.na(ids)]) >= 0.9) {
    list(
      id = format_as_text(ids[rows]), competitor = competitors[rows],
      is_named = identical(columns$name, sides)
    )
  }
}

remove_id_suffix <- function(name, id) {
  suffix <- paste0(" (", id, ")")
  ifelse(endsWith(name, suffix), substr(name, 1, nchar(name) - nchar(suffix)), name)
}

#' `new`, with the name that `old` has for each id, and a distinct name for each namesake
#'
#' @param renames Whether an id overrides an unknown name. Otherwise only the suffix that
#'   distinguishes namesakes can change, since an edited fixture may have kept a stale id.
#' @noRd
link_competitor_ids <- function(new, old, sides = get_side_names(old), renames = TRUE,
                                call = NULL) {
  columns <- if (identical(sides, get_side_names(old))) find_identity_columns(new, sides)
  old_ids <- if (!is.null(columns) && min(nrow(new), nrow(old)) > 0) list_competitor_ids(old, sides)
  if (is.null(old_ids)) {
    return(new)
  }
  ids <- stack_as_text(new, columns$id)
  names <- if (old_ids$is_named) clean_text(stack_as_text(new, columns$name)) else ids
  if (anyNA(names)) {
    return(new)
  }
  linked_names <- old_ids$competitor[match_values(ids, old_ids$id)]
  is_linked <- !is.na(linked_names) & (
    remove_id_suffix(linked_names, ids) == remove_id_suffix(names, ids) |
      (renames & !names %in% old_ids$competitor)
  )
  is_reused <- !is.na(linked_names) & !is_linked & names %in% old_ids$competitor
  if (any(is_reused) && any(is_linked & !names %in% old_ids$competitor & renames)) {
    abort(
      c(
        "In {.arg newdata}, {.val {names[is_reused][1]}} has the id that the fit has for
         {.val {linked_names[is_reused][1]}}, so its ids do not identify competitors.",
        i = "Correct {.field {columns$id}}, or drop {?that column/those columns}."
      ),
      "competitor", call
    )
  }
  is_new_id <- is.na(linked_names) & !is.na(ids)
  used_names <- c(
    remove_id_suffix(old_ids$competitor, old_ids$id),
    find_shared_names(names[is_new_id], ids[is_new_id])
  )
  is_namesake <- is_new_id & names %in% used_names
  names[is_namesake] <- paste0(names, " (", ids, ")")[is_namesake]
  names[is_linked] <- linked_names[is_linked]
  new[sides] <- split(names, rep(seq_along(sides), each = nrow(new)))
  new
}

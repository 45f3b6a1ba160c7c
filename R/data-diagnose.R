#' Find what looks wrong in results
#'
#' Lists data that can be valid, but seldom is. It changes nothing, and it accepts a table for which
#' [fit()] would [raise an error][skillcast_allow].
#'
#' | `problem` | What was found |
#' |---|---|
#' | `similar_names` | Two spellings that [suggest_aliases()] would link |
#' | `namesakes` | One name with several ids, in columns such as `first_id` or `player_id` |
#' | `duplicate_rows` | Rows that repeat an earlier one's time or event, competitors and result |
#' | `pools` | Competitors whom no chain of results connects to the largest group |
#' | `wild_score` | A score outside the usual range by over three times its width |
#' | `stray_date` | A few rows dated far from the rows around them, or from all others |
#'
#' The usual range excludes the highest and lowest 2% of scores, each measured from its event's
#' median if it has an event. Far is over 80 days, and over ten times the usual step between dates.
#' Without times, or where over 2% of rows repeat, rows are duplicates only if every column agrees.
#'
#' @param x A table from [as_matches()], [as_scores()] or [as_races()].
#' @returns A data frame of class `skillcast_diagnosis`, with a row for each finding and none for
#'   clean data: the `problem`, a sentence of `detail`, and a list of the `rows` of `x`. Printing
#'   shows the first few of each problem.
#' @examples
#' skating <- sim_skating
#' skating$score[7] <- 5530
#' skating$competitor[40] <- toupper(skating$competitor[40])
#' diagnose_results(skating)
#' @export
diagnose_results <- function(x) {
  call <- rlang::current_env()
  check_class(x, "data.frame", "a data frame")
  x <- check_results(skip_plausibility_checks(x), call)
  name_index <- new_name_index(x, call)
  findings <- rbind(
    diagnose_similar_names(name_index), diagnose_namesakes(x), diagnose_duplicates(x),
    diagnose_components(name_index), find_score_outliers(x),
    find_date_outliers(x, name_index$time_encoding, call)
  )
  new_table(as.list(findings), nrow(findings), "skillcast_diagnosis")
}

#' @param rows A list, with the rows of each finding.
#' @noRd
new_findings <- function(problem, detail = character(), rows = list()) {
  as_table(list(
    problem = rep(problem, length(rows)), detail = detail[seq_along(rows)], rows = unname(rows)
  ))
}

#' The table's rows for each of some groups of competitors
#' @param group Each competitor's group, from 1, or `NA`.
#' @noRd
list_group_rows <- function(name_index, group) {
  participant_indexes <- which(!is.na(group)[name_index$competitor_index])
  rows <- get_positions(name_index$order, get_participant_rows(name_index, participant_indexes))
  group_rows <- split(rows, group[name_index$competitor_index[participant_indexes]])
  lapply(group_rows, function(rows) sort.int(unique(rows)))
}

diagnose_similar_names <- function(name_index) {
  links <- find_inner_links(name_index)
  rarer_names <- list_distinct(links$from)
  group_rows <- list_group_rows(name_index, match_values(name_index$competitors, rarer_names))
  rows <- group_rows[match_values(links$from, rarer_names)]
  detail <- sprintf(
    "%s may be %s (%s).", quote_text(links$from), quote_text(links$to), links$reason
  )
  cost_order <- order(links$cost)
  new_findings("similar_names", detail[cost_order], rows[cost_order])
}

diagnose_namesakes <- function(x) {
  sides <- get_side_names(x)
  ids <- if (length(sides) == 2) paste0(sides, "_id") else find_id_column(x, sides)
  if (is.null(ids) || !all(ids %in% names(x))) {
    return(new_findings("namesakes"))
  }
  name <- stack_columns(x, sides)
  shared_names <- find_shared_names(name, stack_columns(x, ids))
  rows <- split(rep(seq_len(nrow(x)), length(sides)), match_values(name, shared_names))
  detail <- paste(quote_text(shared_names), "has more than one id.")
  new_findings("namesakes", detail, lapply(rows, sort))
}

diagnose_duplicates <- function(x) {
  find_repeated_rows <- function(keys) which(data.table::rowidv(unname(keys)) > 1)
  rows <- if (get_data_kind(x) != "matches") {
    find_repeated_rows(as.list(x)[c(list_competitor_columns(x), list_result_columns(x))])
  } else if (!is.null(x[["time"]])) {
    which(duplicated(identify_rows(x)$result))
  }
  # Where rematches are routine, as in a day of rapid chess, only identical rows are reported.
  if (is.null(rows) || length(rows) > max(10, nrow(x) / 50)) {
    rows <- find_repeated_rows(Filter(is_plain_column, as.list(x)))
  }
  detail <- paste(format_count(length(rows), "row repeats", "rows repeat"), "an earlier result.")
  new_findings("duplicate_rows", detail, if (length(rows) > 0) list(rows) else list())
}

diagnose_components <- function(name_index) {
  component <- if (is.null(name_index[["event"]])) {
    name_index$activity$component
  } else {
    label_event_components(name_index)
  }
  component[component == which.max(tabulate(component))] <- NA
  members <- vapply(
    split(quote_text(name_index$competitors), component), format_first_items, character(1),
    max_count = 3
  )
  detail <- paste0("No result links the largest group to ", members, ".")
  new_findings("pools", detail, list_group_rows(name_index, component))
}

label_event_components <- function(name_index) {
  event <- name_index[["event"]][get_participant_rows(name_index)]
  summarise_activity(
    name_index$competitor_index[order(event)], tabulate(event), max(event)
  )$component
}

#' @export
print.skillcast_diagnosis <- function(x, ...) {
  if (!all(c("problem", "detail", "rows") %in% names(x))) {
    return(NextMethod())
  }
  if (nrow(x) == 0) writeLines("Nothing looks wrong.")
  for (problem in unique(x$problem)) {
    indexes <- which(x$problem == problem)
    printed <- utils::head(indexes, 5)
    print_lines(x, c(
      paste0(problem, " (", length(indexes), ")"),
      paste(" ", x$detail[printed], vapply(x$rows[printed], format_row_list, character(1))),
      if (length(indexes) > 5) {
        paste("  And", length(indexes) - 5, "more, which as.data.frame() shows.")
      }
    ))
  }
  invisible(x)
}

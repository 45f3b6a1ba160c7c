# Codes of results, in lower case, and their values for the first side.
result_codes <- local({
  win <- c("1", "1.0", "1-0", "true", "h", "w", "win")
  draw <- c("0.5", "0,5", "1/2", "1/2-1/2", "0.5-0.5", "\u00bd-\u00bd", "d", "draw", "tie")
  loss <- c("0", "0.0", "0-1", "false", "a", "l", "loss")
  list(code = c(win, draw, loss), value = rep(c(1, 0.5, 0), lengths(list(win, draw, loss))))
})

#' A column of results as 1, 0.5 and 0, with `NA` where it is blank
#' @param levels The user's `result_levels`, or `NULL`.
#' @noRd
as_result <- function(x, arg, call, levels = NULL) {
  if (!is_plain_column(x)) {
    abort("Column {.val {arg}} must hold results, not {.obj_type_friendly {x}}.", "column", call)
  }
  if (is.null(levels) && has_plain_results(x)) {
    return(as.double(x))
  }
  values <- list_distinct(x)
  code <- as_cell_text(values)
  result <- result_codes$value[match(tolower(code), result_codes$code)]
  is_listed <- code %in% names(levels)
  # With c("-1" = 0), the code 0 is a draw, not the loss that it usually is.
  result[result %in% stats::na.omit(levels[code[is_listed]])] <- NA
  result[is_listed] <- levels[code[is_listed]]

  is_unknown <- is.na(result) & !is.na(code) & !is_listed
  check_values(
    x, values, is_unknown,
    "Column {.val {arg}} has unknown results: {.val {utils::head(code[is_unknown])}}.",
    "result",
    hint = "List each code in {.arg result_levels}, as in {.code c(won = 1, tie = 0.5, lost = 0)}.",
    call = call
  )
  result[match_values(x, values)]
}

compute_score_result <- function(first, second) (sign(first - second) + 1) / 2

#' The column of results, with codes where it names the winner
#' @noRd
encode_winner_names <- function(columns, source, call) {
  result <- columns[["result"]]
  if (is_text(result)) check_a_is_away(result, source, call)
  # Where every value is a code, "A" is an away win, even if a side is called A.
  if (!is_text(result) || has_result_codes(result)) {
    return(result)
  }
  result_text <- as_cell_text(result)
  if (all(source[match_sides] %in% result_text)) {
    abort_column_name_results(result_text, source, call)
  }
  find_winning_rows <- function(side) {
    if (is_plain_column(columns[[side]])) which(result_text == as_cell_text(columns[[side]]))
  }
  replace(replace(result_text, find_winning_rows("first"), "1"), find_winning_rows("second"), "0")
}

#' With a column name such as "Player A", the result "A" may be that side's win or an away win
#' @noRd
check_a_is_away <- function(result, source, call) {
  if (!grepl("[ _.]a$", source[["first"]], ignore.case = TRUE) || !has_result_codes(result)) {
    return(invisible())
  }
  codes <- tolower(as_cell_text(list_distinct(result)))
  if ("a" %in% codes && !"h" %in% codes) {
    abort(
      c(
        "The result {.val A} may be a win for {.val {source[['first']]}}, or an away win.",
        i = "Say which, as in {.code result_levels = c(A = 1, B = 0)}."
      ),
      "result", call
    )
  }
}

abort_column_name_results <- function(result_text, source, call) {
  other_codes <- utils::head(setdiff(result_text, c(source[match_sides], NA)), 3)
  levels <- rlang::set_names(
    c(1, 0, rep(0.5, length(other_codes))), c(source[match_sides], other_codes)
  )
  abort(
    c(
      "Column {.val {source[['result']]}} says which side won, in nonstandard codes.",
      i = "Give their meanings, such as {.code result_levels = {levels}}."
    ),
    "result", call, envir = rlang::env(levels = deparse1(levels))
  )
}

has_result_codes <- function(x) {
  all(tolower(as_cell_text(list_distinct(x))) %in% c(result_codes$code, NA))
}

has_plain_results <- function(x) {
  is.numeric(x) && !is.object(x) && !anyNA(x) &&
    (min(x, 1) == 1 && max(x, 1) == 1 || all(x %in% c(1, 0.5, 0)))
}

check_result_levels <- function(levels, source, call) {
  is_valid <- is.numeric(levels) && rlang::is_named(levels) && !anyDuplicated(names(levels)) &&
    all(levels %in% c(1, 0.5, 0, NA))
  if (!is_valid) {
    expected <- "a vector of 1, 0.5, 0 or `NA`, named by distinct result codes"
    abort_argument(levels, expected, "result_levels", call)
  }
  check_required_argument("result_levels", "result", "result" %in% names(source), call)
}

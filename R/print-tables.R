#' Print a table of results
#'
#' Results, rankings, histories, probabilities and backtests are ordinary data frames, but print
#' only the first rows, and the columns that fit `width`. [as.data.frame()] removes both limits.
#' The main figure, such as a ranking's `rating`, always prints. Long names are truncated to make
#' room for it, as far as they stay distinct.
#'
#' @param x The table.
#' @param ... Options of [print.data.frame()]. If any is given, it prints the first `n` rows with
#'   every column.
#' @param n A whole number, or `Inf`: the maximum number of rows to print. `NULL` prints a table of
#'   up to 30 rows in full, and the first 10 of a longer one.
#' @param width A whole number, or `Inf`: the maximum number of characters in a line.
#' @param digits A whole number of significant digits. A column gets more if its values would
#'   otherwise look alike.
#' @returns `x`, invisibly.
#' @examples
#' ranking <- rank_competitors(fit(model_glicko(), sim_tennis))
#' ranking
#' print(ranking, n = 15)
#' @name print.skillcast_ranking
#' @usage \method{print}{skillcast_ranking}(x, ...,
#'   n = NULL, width = getOption("width"), digits = min(getOption("digits"), 5))
#' @rawNamespace S3method(print, skillcast_bracket, print_table)
#'   S3method(print, skillcast_effect_curve, print_table)
#'   S3method(print, skillcast_fixtures, print_table)
#'   S3method(print, skillcast_history, print_table)
#'   S3method(print, skillcast_kernel_draws, print_table)
#'   S3method(print, skillcast_matches, print_table)
#'   S3method(print, skillcast_places, print_table)
#'   S3method(print, skillcast_races, print_table)
#'   S3method(print, skillcast_ranking, print_table)
#'   S3method(print, skillcast_rmse_trace, print_table)
#'   S3method(print, skillcast_scores, print_table)
#'   S3method(print, skillcast_search_trace, print_table)
print_table <- function(x, ..., n = NULL, width = getOption("width"),
                        digits = min(getOption("digits"), 5)) {
  n <- n %||% if (nrow(x) > 30) 10 else Inf
  check_limit(n)
  check_limit(width)
  check_count(digits)
  table <- as.data.frame(x)
  rows <- utils::head(table, n)
  if (...length() > 0 || any(dim(rows) == 0)) {
    print(rows, digits = digits, ...)
    return(invisible(x))
  }
  focus <- intersect(names(x), c(names(x)[1], unlist(required_columns[class(x)])))
  shafts <- Map(build_column_shaft, rows[focus], focus, TRUE, digits)
  get_line_width <- function(kind) {
    widths <- vapply(shafts, function(shaft) attr(shaft, kind) %||% attr(shaft, "width"), 0)
    nchar(nrow(rows)) + sum(pmax(widths, pillar::get_extent(focus)) + 1)
  }
  # To fit other columns, pillar would truncate names further or drop a focus column.
  is_omitted <- !names(table) %in% focus & get_line_width("width") >= width
  table <- vctrs::new_data_frame(as.list(table)[!is_omitted], nrow(table),
    class = c("skillcast_printout", "tbl"), pillar_focus = focus, digits = digits
  )
  # If the truncated focus columns do not fit either, the line overflows `width`.
  width <- min(max(width - 1, get_line_width("min_width"), 10), 10000)
  rlang::local_options(width = width, pillar.min_title_chars = Inf)
  layout <- pillar::tbl_format_setup(table, width = width, n = nrow(rows))
  layout$extra_cols <- c(layout$extra_cols, rows[is_omitted])
  layout$extra_cols_total <- layout$extra_cols_total + sum(is_omitted)
  writeLines(c(pillar::tbl_format_body(table, layout), pillar::tbl_format_footer(table, layout)))
  invisible(x)
}

#' The columns that identify a row and contain its main figure, by class of table
#' @noRd
required_columns <- list(
  skillcast_ranking = c("competitor", "rating"),
  skillcast_history = c("competitor", "time", "rating"),
  skillcast_bracket = c("competitor", "win"), skillcast_places = c("competitor", "win"),
  skillcast_backtest = c("first", "second", "competitor", "prob_first", "forecast", "prob_win"),
  skillcast_effect_curve = "estimate", skillcast_kernel_draws = "skill",
  skillcast_search_trace = "objective", skillcast_rmse_trace = c("iteration", "rmse")
)

#' A column with its title and values, without pillar's row of types
#' @rawNamespace S3method(pillar::ctl_new_pillar, skillcast_printout, build_column_pillar)
#' @noRd
build_column_pillar <- function(controller, x, width, ..., title = NULL) {
  is_focus <- title[1] %in% attr(controller, "pillar_focus")
  shaft <- build_column_shaft(x, title[1], is_focus, attr(controller, "digits"))
  pillar::new_pillar(list(
    title = pillar::pillar_component(pillar::new_pillar_title(title)),
    data = pillar::pillar_component(shaft)
  ))
}

#' Format a column's values. Only the text of a focus column may be truncated.
#' @noRd
build_column_shaft <- function(values, name, is_focus, digits) {
  if (is.character(values)) {
    text <- encodeString(values)
    min_width <- if (is_focus) find_distinct_width(text)
    return(pillar::new_pillar_shaft_simple(text, min_width = min_width))
  }
  if (is.list(values)) {
    return(pillar::pillar_shaft(values))
  }
  if (is.numeric(values) && name %in% measure_columns) digits <- choose_digits(values, digits)
  pillar::new_pillar_shaft_simple(format(values, digits = digits), align = "right")
}

measure_columns <- c("rating", "lower", "upper", "score", "forecast", "estimate")

#' The smallest width, from 12, at which truncated values of `text` are still distinct
#' @noRd
find_distinct_width <- function(text) {
  full_width <- pillar::get_max_extent(text)
  # The ellipsis takes up to three characters.
  is_distinct <- function(width) !anyDuplicated(strtrim(unique(text), width - 3))
  min(Find(is_distinct, 12:max(full_width, 12)), full_width)
}

#' `digits`, or more if a common offset would leave under two for the differences of `values`
#' @noRd
choose_digits <- function(values, digits) {
  values <- values[is.finite(values)]
  magnitude <- max(abs(values), 0)
  value_range <- if (length(values) > 1) diff(range(values)) else 0
  if (value_range > 1e-12 * magnitude && value_range < magnitude * 10^(2 - digits)) {
    min(ceiling(log10(magnitude / value_range)) + 3, 15)
  } else {
    digits
  }
}

#' @rawNamespace S3method(print, skillcast_correlation, print_matrix)
#'   S3method(print, skillcast_head_to_head, print_matrix)
#' @noRd
print_matrix <- function(x, digits = 3, ...) {
  print(unclass(x), digits = digits, ...)
  invisible(x)
}

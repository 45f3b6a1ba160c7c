# A number for each row, such as a weight or a margin, from a column or a formula.

#' A column's name or a one-sided formula, as plain data
#' @noRd
as_row_value <- function(x, arg, call) {
  if (rlang::is_formula(x, lhs = FALSE)) {
    return(list(expression = rlang::f_rhs(x)))
  }
  if (!rlang::is_string(x)) abort_argument(x, "a column's name or a one-sided formula", arg, call)
  list(column = x)
}

list_row_value_columns <- function(x) x[["column"]] %||% all.vars(x$expression)

#' A result of `as_row_value()`, with its expression `frozen` at the training data
#' @noRd
freeze_row_value <- function(x, data) {
  if (!is.null(x$expression)) x$frozen <- freeze_expression(x$expression, as.list(data))
  x
}

#' Its number in each row. The name of a pair of columns gives the first minus the second.
#' @noRd
evaluate_row_values <- function(x, data, arg, call) {
  column <- x[["column"]]
  if (isTRUE(column %in% list_paired_columns(data))) {
    sides <- lapply(paste0(get_side_prefixes(2), column), function(name) list(column = name))
    values <- lapply(sides, evaluate_row_values, data, arg, call)
    return(values[[1]] - values[[2]])
  }
  check_columns(data, list_row_value_columns(x), "data", call)
  values <- if (is.null(column)) {
    check_row_independence(x$frozen, as.list(data), deparse1(x$expression), arg, call)
    with_formula_errors(evaluate_expression(x$frozen, data), call, arg)
  } else {
    data[[column]]
  }
  if (is.logical(values)) values <- as.double(values)
  if (length(values) != nrow(data)) {
    abort("{.arg {arg}} must give a number for each row.", "argument", call)
  }
  # A proportion of 0 / 0 is a missing value.
  if (is.double(values)) values[is.nan(values)] <- NA
  as_numbers(values, column %||% arg, "covariate", call)
}

# A formula's value for a row must depend on that row and the training data alone. So each summary
# of a column, such as `max(w)`, is replaced by its training value, and what still reads other rows,
# such as `rank(w)`, raises an error.

elementwise_functions <- c(
  "(", "I", "+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", "<=", ">", ">=", "!", "&", "|",
  "abs", "sign", "sqrt", "exp", "expm1", "log", "log1p", "log2", "log10", "floor", "ceiling",
  "round", "pmin", "pmax", "ifelse", "is.na", "sin", "cos", "tanh", "plogis", "qlogis"
)

is_elementwise <- function(expression) {
  if (!is.call(expression)) {
    return(is.name(expression) || length(expression) == 1)
  }
  is.name(expression[[1]]) && as.character(expression[[1]]) %in% elementwise_functions &&
    all(vapply(as.list(expression)[-1], is_elementwise, NA))
}

evaluate_expression <- function(expression, columns) eval(expression, columns, asNamespace("stats"))

#' `NULL` if the expression cannot be evaluated on these rows
#' @noRd
try_expression <- function(expression, columns, rows = NULL) {
  if (!is.null(rows)) columns <- lapply(columns, vctrs::vec_slice, rows)
  tryCatch(suppressWarnings(evaluate_expression(expression, columns)), error = \(error) NULL)
}

#' The expression, with the training value of each part that summarises `columns`
#'
#' @param columns A named list of the training data's columns.
#' @noRd
freeze_expression <- function(expression, columns) {
  # `rep(1, length(x))` needs the length of the rows being evaluated.
  is_opaque <- rlang::is_call(expression, c("function", "::", "rep", "rep_len", "numeric"))
  columns <- columns[intersect(all.vars(expression), names(columns))]
  if (is_opaque || is_elementwise(expression) || length(columns) == 0) {
    return(expression)
  }
  value <- try_expression(expression, columns)
  if (is_summary(value, expression, columns)) {
    return(value)
  }
  # This stores the centre of scale(), and the knots and coefficients of splines and poly().
  if (!is.null(value)) expression <- stats::makepredictcall(value, expression)
  for (index in which(vapply(as.list(expression), is.call, NA)[-1]) + 1) {
    expression[[index]] <- freeze_expression(expression[[index]], columns)
  }
  expression
}

is_summary <- function(value, expression, columns) {
  row_count <- NROW(columns[[1]])
  if (is.null(value) || !is.atomic(value) || NROW(value) != row_count) {
    return(!is.null(value) && is.atomic(value))
  }
  # Five quantiles of five rows are as long as the data, but do not grow with it.
  row_count <= 1000 &&
    NROW(try_expression(expression, columns, c(1L, seq_len(row_count)))) == row_count
}

#' Raise an error if an expression's value for a row changes when the other rows do
#'
#' It runs on every table, since a constant column in the training data can hide the dependence.
#' @param label The term as the user wrote it.
#' @noRd
check_row_independence <- function(expression, columns, label, arg, call) {
  if (is_elementwise(expression) || NROW(columns[[1]]) < 2) {
    return(invisible())
  }
  expected <- try_expression(expression, columns)
  for (rows in if (!is.null(expected)) select_probe_rows(columns, all.vars(expression))) {
    actual <- try_expression(expression, columns, rows)
    if (!is.null(actual) && !is_same_value(actual, expected, rows)) {
      abort(
        c(
          "In {.arg {arg}}, the value of {.code {label}} for one row depends on the other rows.",
          i = "A forecast would then depend on later data. Compute it as a column of the data,
               from what was known before each row."
        ),
        "effect", call
      )
    }
  }
}

#' Subsets of the rows: each extreme of each column alone, and evenly spaced rows in reverse
#' @noRd
select_probe_rows <- function(columns, names) {
  row_count <- NROW(columns[[1]])
  numeric_columns <- Filter(
    function(x) is.numeric(unclass(x)), columns[intersect(names, names(columns))]
  )
  extremes <- lapply(numeric_columns, function(x) c(which.min(unclass(x)), which.max(unclass(x))))
  spaced_rows <- unique(round(seq(row_count, 1, length.out = min(row_count %/% 2 + 1, 50))))
  single_rows <- unique(c(unlist(extremes), utils::head(spaced_rows, 3), 1))
  c(as.list(unname(single_rows[single_rows <= row_count])), list(spaced_rows))
}

is_same_value <- function(actual, expected, rows) {
  flatten_values <- function(x) as.vector(if (is.factor(x)) x else unclass(x))
  expected <- if (is.matrix(expected)) unclass(expected)[rows, ] else expected[rows]
  isTRUE(
    all.equal(flatten_values(expected), flatten_values(actual), 1e-10, check.attributes = FALSE)
  )
}

#' The terms of a formula, which evaluate every variable in its frozen form
#' @noRd
freeze_terms <- function(terms, columns) {
  variables <- lapply(as.list(attr(terms, "variables"))[-1], freeze_expression, columns)
  attr(terms, "predvars") <- as.call(c(quote(list), variables))
  terms
}

check_terms_independence <- function(terms, columns, call) {
  variables <- as.list(attr(terms, "variables"))[-1]
  for (index in seq_along(variables)) {
    frozen <- attr(terms, "predvars")[[index + 1]]
    check_row_independence(frozen, columns, deparse1(variables[[index]]), "effects", call)
  }
}

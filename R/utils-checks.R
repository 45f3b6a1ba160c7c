# Argument checks for exported functions. Each reports its error against the user's `call`.

abort_argument <- function(x, expected, arg, call) {
  actual <- if (is.atomic(x) && length(x) == 1) "{.val {x}}" else "{.obj_type_friendly {x}}"
  abort(paste0("{.arg {arg}} must be ", expected, ", not ", actual, "."), "argument", call)
}

check_flag <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!rlang::is_bool(x)) abort_argument(x, "`TRUE` or `FALSE`", arg, call)
}

check_string <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!rlang::is_string(x) || !nzchar(x)) abort_argument(x, "one string", arg, call)
}

check_strings <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.character(x) || length(x) == 0 || any(x %in% c(NA, ""), duplicated(x))) {
    abort_argument(x, "the names of one or more different columns", arg, call)
  }
}

is_number <- function(x) is.numeric(x) && length(x) == 1 && is.finite(x)

check_positive <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is_number(x) || x <= 0) abort_argument(x, "one positive number", arg, call)
}

check_count <- function(x, min = 1, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is_number(x) || x != round(x) || x < min || x > .Machine$integer.max) {
    abort_argument(x, paste("a whole number of at least", min), arg, call)
  }
}

check_limit <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!identical(x, Inf)) check_count(x, arg = arg, call = call)
}

check_probability <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is_number(x) || x <= 0 || x >= 1) abort_argument(x, "a number between 0 and 1", arg, call)
}

check_choice <- function(x, choices, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!rlang::is_string(x) || !x %in% choices) {
    abort_argument(x, paste("one of", toString(quote_text(choices))), arg, call)
  }
}

#' @param expected What `x` should be, as a cli template such as "a data frame".
#' @noRd
check_class <- function(x, class, expected, arg = rlang::caller_arg(x),
                        call = rlang::caller_env()) {
  if (!inherits(x, class)) abort_argument(x, expected, arg, call)
}

#' Raise an error unless `...` is empty, so that a misspelt argument is never ignored
#' @noRd
check_no_dots <- function(..., call = rlang::caller_env()) {
  if (...length() == 0) {
    return(invisible())
  }
  argument_names <- setdiff(...names(), c("", NA))
  if (length(argument_names) > 0) {
    abort("Unknown argument{?s} {.arg {argument_names}}.", "argument", call)
  }
  abort(c("There are too many unnamed arguments.", i = "Name each option."), "argument", call)
}

check_required_argument <- function(arg, required_arg, is_satisfied, call) {
  if (!is_satisfied) {
    abort("{.arg {arg}} cannot be used without {.arg {required_arg}}.", "argument", call)
  }
}

check_columns <- function(data, columns, arg = rlang::caller_arg(data), call = rlang::caller_env(),
                          hint = "Its columns are {.val {names(data)}}.") {
  missing_columns <- setdiff(columns, names(data))
  if (length(missing_columns) > 0) {
    problem <- "{.arg {arg}} has no {cli::qty(missing_columns)}column{?s} {.val {missing_columns}}."
    abort(c(problem, i = hint), "column", call)
  }
}

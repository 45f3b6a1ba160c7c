#' A formula as plain data, which holds no environment
#'
#' @returns The labels of the `linear` terms, and the `curves`. Each curve adds its linear term.
#' @noRd
parse_effects <- function(formula, call) {
  if (!rlang::is_formula(formula, lhs = FALSE) || "." %in% all.vars(formula)) {
    abort_argument(formula, "a one-sided formula, such as {.code ~ home}", "effects", call)
  }
  terms <- stats::terms(formula)
  if (!is.null(attr(terms, "offset"))) {
    abort("{.arg effects} cannot contain an {.fn offset}.", "argument", call)
  }
  labels <- attr(terms, "term.labels")
  parsed <- lapply(labels, str2lang)
  is_curve <- vapply(parsed, rlang::is_call, NA, name = c("s", "drift"))
  if (any(c("s", "drift") %in% unlist(lapply(parsed[!is_curve], list_called_functions)))) {
    abort("{.code s()} and {.code drift()} must each be a whole term.", "argument", call)
  }
  curves <- lapply(parsed[is_curve], parse_curve, environment(formula), call)
  list(linear = unique(c(labels[!is_curve], vapply(curves, `[[`, "", "label"))), curves = curves)
}

list_called_functions <- function(term) setdiff(all.names(term), all.vars(term))

parse_curve <- function(term, env, call) {
  kind <- rlang::call_name(term)
  parse_arguments <- function(x, knots = 8, sd = NULL, ...) {
    check_no_dots(..., call = call)
    column <- substitute(x)
    if (missing(x) || !is.name(column)) {
      abort("{.fn {kind}} takes the name of one column.", "argument", call)
    }
    if (identical(column, quote(time))) {
      abort("For an effect that changes with time, write {.code drift(home)}.", "argument", call)
    }
    check_count(knots, min = 3, call = call)
    check_size(knots, 200, "knots", "Lower {.arg knots}.", call)
    check_hyperparameter(sd, call = call)
    label <- deparse(column, backtick = TRUE)
    list(kind = kind, column = as.character(column), label = label, count = knots, sd = sd)
  }
  term[[1]] <- parse_arguments
  eval(term, env)
}

format_effects <- function(effects) {
  curves <- vapply(effects$curves, function(curve) {
    paste0(curve$kind, "(", curve$label, ": sd ", format_setting(curve$sd), ")")
  }, "")
  terms <- c(setdiff(effects$linear, vapply(effects$curves, `[[`, "", "label")), curves)
  if (length(terms) == 0) "none" else paste(terms, collapse = " + ")
}

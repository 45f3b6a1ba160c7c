# Adding levels of a category, such as a new surface, that first occur in an update of a fit.

#' A fixed model that covers every level in `data`
#' @noRd
add_new_levels <- function(model, data, call) {
  if (is.null(model[["kernel"]])) {
    return(model)
  }
  sides <- get_side_views(data, length(get_side_names(data)))
  reported <- list()
  add_model_levels(model, function(column, known_levels) {
    new_levels <- setdiff(list_data_levels(sides, column, model$fill[[column]]), known_levels)
    if (!"level_spelling" %in% get_allowed(data)) {
      check_no_level_typos(new_levels, known_levels, column, call)
    }
    for (level in setdiff(new_levels, reported[[column]])) inform_new_level(level, column)
    reported[[column]] <<- c(reported[[column]], new_levels)
    new_levels
  })
}

#' A column's levels on any side, with the `fill` that replaces its missing values
#' @noRd
list_data_levels <- function(sides, column, fill) {
  levels <- unlist(
    lapply(sides, function(side) format_as_text(list_distinct(side[[column]] %||% NA)))
  )
  setdiff(c(levels, if (anyNA(levels) && rlang::is_scalar_atomic(fill)) format_as_text(fill)), NA)
}

#' "Clay" beside "clay" is a typo, not a new level
#' @noRd
check_no_level_typos <- function(new_levels, known_levels, column, call) {
  typos <- new_levels[tolower(new_levels) %in% tolower(known_levels)]
  if (length(typos) > 0) {
    abort(
      c(
        "{.field {column}} has {.val {typos}}, which differs from a level of the fit only in case.",
        i = "Its levels are {.val {known_levels}}."
      ),
      "level", call
    )
  }
}

inform_new_level <- function(level, column) {
  inform(
    c(
      "{.val {level}} is a new {.field {column}}, so its relation to the others is assumed.",
      i = "To learn it, refit the model once it has more results."
    ),
    "level"
  )
}

#' A fixed model with more levels of its categories, whose settings are typical of the known ones
#'
#' @param find_new_levels A function of a column and its known levels, which gives those to add.
#' @noRd
add_model_levels <- function(model, find_new_levels) {
  add_levels <- function(settings, column) {
    replace(settings, find_new_levels(column, names(settings)), stats::median(settings))
  }
  factors <- lapply(list_kernel_factors(model$kernel), function(x) {
    if (x$kind == "levels") {
      correlation <- x$settings$correlation
      added <- find_new_levels(x$on, rownames(correlation))
      x$settings$correlation <- Reduce(add_correlation_level, added, correlation)
    } else if (x$kind == "rbf" && length(x$on) == 1 && !is.null(names(x$settings$lengthscale))) {
      x$settings$lengthscale <- add_levels(x$settings$lengthscale, x$on)
    }
    x
  })
  model$kernel <- replace_factors(model$kernel, factors)
  add_scale_levels <- function(outcome) {
    if (!is.null(outcome$scale_on)) outcome$scale <- add_levels(outcome$scale, outcome$scale_on)
    outcome
  }
  model$outcome <- add_scale_levels(model$outcome)
  if (!is.null(model$outcome[["with"]])) model$outcome$with <- add_scale_levels(model$outcome$with)
  model
}

#' The new level is a multiple of the others' mean, plus an independent term. That keeps the matrix
#' a correlation, and the multiple keeps its average the same.
#' @noRd
add_correlation_level <- function(correlation, level) {
  off_diagonal <- correlation[lower.tri(correlation)]
  average <- if (length(off_diagonal) > 0) mean(off_diagonal) else typical_correlation
  added <- rowMeans(correlation) * if (average > 0) average / mean(correlation) else 0
  levels <- c(rownames(correlation), level)
  structure(rbind(cbind(correlation, added), c(added, 1)), dimnames = list(levels, levels))
}

#' `check_level_spellings()` for the columns of a model's kernel, effects and outcome
#' @noRd
check_model_levels <- function(model, data, call) {
  outcome <- model[["outcome"]]
  columns <- c(list_skill_columns(model), outcome[["scale_on"]], outcome[["with"]][["scale_on"]])
  check_level_spellings(data, columns, call)
}

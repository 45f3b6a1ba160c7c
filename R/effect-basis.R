# Shared effects as a finite basis. The linear columns come first, then each curve's.

#' The prior sd of a linear effect, for a typical difference between the sides
#' @noRd
wide_effect_sd <- 10

#' The model's effects, or the default ones, with `.size` where sides differ in size
#'
#' Skills average 0, so only that effect can estimate the value of one more member.
#' @noRd
choose_effects <- function(effects, data) {
  is_none <- !is.null(effects) && length(effects$linear) == 0
  has_home_effect <- is.null(effects) && get_data_kind(data) != "scores" && has_home(data)
  effects <- effects %||% list(linear = if (has_home_effect) "home", curves = list())
  if (!is_none && !any(grepl(".size", effects$linear, fixed = TRUE)) && has_uneven_sides(data)) {
    effects$linear <- c(effects$linear, ".size")
  }
  effects
}

#' Prepare effects for their training data
#'
#' @returns The `spec`, the `linear` part, the `curves`, and a `hyper` row for each curve.
#' @noRd
prepare_effects <- function(spec, time, context) {
  prepared <- list(spec = spec, curves = list())
  if (length(spec$linear) > 0) prepared$linear <- prepare_linear(spec$linear, context)

  column_count <- length(prepared$linear$names)
  rows <- list()
  for (curve in spec$curves) {
    values <- get_context_values(context, curve$column)
    check_numeric_column(values, curve$column, context$call)
    curve <- switch(curve$kind,
      s = prepare_curve(curve, values, context$call),
      drift = prepare_curve(curve, time, context$call),
      trend = prepare_trend(curve, time)
    )
    curve$columns <- column_count + seq_len(ncol(curve$basis_values))
    column_count <- max(curve$columns)
    start <- if (curve$kind == "s") {
      2 * context$skill_scale
    } else {
      0.03 * prepared$linear$sd[[curve$label]]
    }
    name <- curve$name %||% paste0(curve$kind, "(", curve$column, ").sd")
    rows <- c(
      rows, list(new_hyperparameter(name, curve$sd, start, start * c(0.2, 3), start * c(1e-3, 100)))
    )
    prepared$curves <- c(prepared$curves, list(curve))
  }
  prepared$hyper <- bind_hyperparameters(rows)
  prepared
}

prepare_linear <- function(labels, context) {
  call <- context$call
  formula <- stats::reformulate(labels, env = baseenv())
  terms <- freeze_terms(stats::terms(formula), stack_sides(formula, context$sides, call))
  frame <- build_effects_frame(terms, context$sides, NULL, call)
  check_effects_size(frame, call)
  terms <- attr(frame, "terms")
  environment(terms) <- baseenv()
  linear <- list(terms = terms, levels = stats::.getXlevels(terms, frame))
  basis <- build_linear_basis(frame, length(context$sides), call)
  if (length(context$sides) == 1) {
    # With no other side to subtract, centring makes the intercept that of an average row.
    linear$centre <- colMeans(basis) * (colnames(basis) != ".level")
    basis <- sweep(basis, 2, linear$centre)
  }
  size <- sqrt(colSums(basis^2) / pmax(colSums(basis != 0), 1))
  for (term in seq_along(labels)) {
    if (length(context$sides) == 2 && all(size[attr(basis, "assign") == term] == 0)) {
      abort_same_on_both_sides(attr(terms, "term.labels")[term], call)
    }
  }
  linear$names <- colnames(basis)
  # An all-zero column is uninformative; a wide prior would dominate forecasts where it is not 0.
  linear$sd <- ifelse(size > 0, wide_effect_sd * context$skill_scale / size, 0)
  linear
}

abort_same_on_both_sides <- function(label, call, column = all.vars(str2lang(label))[1]) {
  stem <- sub("^(first|second)_", "", column)
  if (stem != column) {
    abort("In {.arg effects}, write {.field {stem}} for both sides' columns.", "effect", call)
  }
  abort(
    c(
      "{.field {label}} is the same for both sides of every match, so a shared effect cancels.",
      i = "To let each competitor's skill depend on it, put it in the kernel:
           {.code kernel_matern32() * kernel_levels(\"{column}\")}.",
      i = "To favour one side, give it by side, as {.field first_{column}} and
           {.field second_{column}}, or multiply it by a term that is: {.code home:{column}}."
    ),
    "effect", call
  )
}

#' The columns that a formula reads, with the first side's rows on top
#' @noRd
stack_sides <- function(formula, sides, call) {
  lapply(rlang::set_names(all.vars(formula)), function(column) {
    values <- join_sides(lapply(sides, get_side_column, column, call))
    if (is.logical(values)) as.double(values) else values
  })
}

#' The model frame of both sides
#' @noRd
build_effects_frame <- function(terms, sides, levels, call) {
  columns <- stack_sides(terms, sides, call)
  if (length(columns) > 0) check_terms_independence(terms, columns, call)
  environment(terms) <- asNamespace("stats")
  with_formula_errors(call = call, {
    frame <- stats::model.frame(
      terms, as_table(columns),
      xlev = levels, na.action = stats::na.pass, drop.unused.levels = is.null(levels)
    )
    stats::.checkMFClasses(attr(terms, "dataClasses"), frame)
    frame
  })
}

with_formula_errors <- function(code, call, arg = "effects") {
  tryCatch(code, error = function(error) {
    abort("{.arg {arg}} cannot be evaluated on this data.", "effect", call, parent = error)
  })
}

#' The first side's model matrix, minus the second's if there is one
#' @noRd
build_linear_basis <- function(frame, side_count, call) {
  categories <- Filter(function(x) is.factor(x) || is.character(x), frame)
  stacked <- with_formula_errors(call = call, stats::model.matrix(
    attr(frame, "terms"), frame,
    # Fixed, so that a fit does not depend on the options of the session that loads it.
    contrasts.arg = if (length(categories) > 0) lapply(categories, function(x) "contr.treatment")
  ))
  rownames(stacked) <- NULL
  first_rows <- seq_len(nrow(stacked) / side_count)
  basis <- stacked[first_rows, -1, drop = FALSE]
  if (side_count == 2) basis <- basis - stacked[length(first_rows) + first_rows, -1, drop = FALSE]
  check_rows(!is.finite(rowSums(basis)), "{.arg effects} must be finite.", "covariate", call = call)
  structure(basis, assign = attr(stacked, "assign")[-1])
}

#' A curve is a natural spline through values at its knots. For drift those follow a random walk,
#' and for a smooth curve its slope does. Each of the `basis_values` is one step of that walk,
#' minus the part that the curve's linear term already has.
#' @noRd
prepare_curve <- function(curve, values, call) {
  probabilities <- seq(0, 1, length.out = curve$count)
  knots <- unique(stats::quantile(values, probabilities, names = FALSE, type = 1))
  is_smooth <- curve$kind == "s"
  if (length(knots) < 2 + is_smooth) {
    noun <- if (is_smooth) "values." else "times."
    abort(paste("{.code {curve$kind}({curve$column})} needs more distinct", noun), "effect", call)
  }
  position <- (knots - knots[1]) / diff(range(knots))
  inner_indexes <- seq(2, length(knots) - is_smooth)
  basis_values <- if (is_smooth) {
    hinges <- pmax(outer(position, position[inner_indexes], "-"), 0)
    sweep(hinges, 2, sqrt(diff(position, lag = 2) / 2), "*")
  } else {
    sweep(outer(position, position[inner_indexes], ">="), 2, sqrt(diff(position)), "*")
  }
  curve$knots <- knots
  curve$basis_values <- qr.resid(qr(outer(position, 0:is_smooth, "^")), basis_values)
  curve
}

#' The trend of scores is a straight line. It is extrapolated for the span of the data, and is
#' constant beyond that.
#' @noRd
prepare_trend <- function(curve, time) {
  c(curve, list(knots = range(time), basis_values = matrix(c(-0.5, 0.5))))
}

build_curve_basis <- function(curve, at) {
  if (curve$kind != "s") {
    extension <- if (curve$kind == "trend") diff(curve$knots) else 0
    at <- pmin(pmax(at, min(curve$knots) - extension), max(curve$knots) + extension)
  }
  interpolate_values <- function(values) {
    stats::splinefun(curve$knots, values, method = "natural")(at)
  }
  matrix(apply(curve$basis_values, 2, interpolate_values), length(at), ncol(curve$basis_values))
}

#' A (rows, columns) matrix of the first side's basis minus the second's
#' @noRd
encode_effects <- function(effects, sides, time, call) {
  linear <- effects$linear
  if (is.null(linear) || length(time) == 0) {
    return(matrix(0, length(time), length(compute_effect_sds(effects, effects$hyper$value))))
  }
  basis <- build_linear_basis(build_known_level_frame(linear, sides, call), length(sides), call)
  if (length(sides) == 1) basis <- sweep(basis, 2, linear$centre)
  curves <- lapply(effects$curves, function(curve) {
    if (curve$kind != "s") {
      return(basis[, curve$label] * build_curve_basis(curve, time))
    }
    Reduce(`-`, lapply(sides, function(side) build_curve_basis(curve, side[[curve$column]])))
  })
  unname(do.call(cbind, c(list(basis), curves)))
}

#' A level absent from training raises an error, unless a backtest has set `fallback_levels`
#' @noRd
build_known_level_frame <- function(linear, sides, call) {
  frame <- build_effects_frame(
    linear$terms, sides, if (is.null(linear$fallback_levels)) linear$levels, call
  )
  for (name in names(linear$fallback_levels)) {
    training_levels <- linear$levels[[name]]
    values <- as.character(frame[[name]])
    values[!values %in% c(training_levels, NA)] <- linear$fallback_levels[[name]]
    frame[[name]] <- factor(values, training_levels)
  }
  frame
}

#' Raise an error for rows that differ in an effect that never varied in training
#' @noRd
check_effects_are_estimable <- function(linear, basis, call) {
  for (column in which(linear$sd == 0)) {
    check_rows(
      abs(basis[, column]) > 1e-8 * abs(linear$centre[column] %||% 0),
      "The effect {.field {linear$names[column]}} never varied in training, so it is unknown.",
      "effect",
      hint = "Fit to data in which it varies, or take it out of {.arg effects}.", call = call
    )
  }
}

#' The prior sd of each column's coefficient
#' @noRd
compute_effect_sds <- function(effects, values) {
  as.double(c(effects$linear$sd, rep(values, lengths(lapply(effects$curves, `[[`, "columns")))))
}

#' @param gradient In the log of each column's sd.
#' @noRd
convert_effects_gradient <- function(effects, values, gradient) {
  vapply(effects$curves, function(curve) sum(gradient[curve$columns]), 0) / values
}

fix_effects <- function(effects, values) {
  spec <- effects$spec
  spec$curves <- Map(function(curve, sd) replace(curve, "sd", sd), spec$curves, values)
  spec
}

#' @param frame A model frame, before its model matrix is allocated.
#' @noRd
check_effects_size <- function(frame, call) {
  widths <- vapply(frame, function(x) if (is.numeric(x)) NCOL(x) else length(unique(x)), 0)
  is_in_term <- attr(attr(frame, "terms"), "factors") > 0
  column_count <- sum(apply(is_in_term, 2, function(is_used) prod(widths[is_used])))
  check_size(
    column_count, min(2000, 5e8 %/% nrow(frame)), "columns of effects for this many rows",
    "Group the rare levels of a category in {.arg effects}.", call
  )
}

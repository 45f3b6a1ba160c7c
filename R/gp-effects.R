#' Effects that all competitors share
#'
#' The `effects` of [model_gp()] is a one-sided formula. Each term is worked out for both sides of a
#' match, and the first side gains the difference. So a term must differ by side: `age` reads the
#' columns `first_age` and `second_age`, and `home` reads those that `as_matches(home = )` makes.
#'
#' | Term | Meaning |
#' |---|---|
#' | `home`, `log(age)`, `hand`, `home:surface` | Linear effects, written as for [lm()] |
#' | `s(age, knots = 8, sd = NULL)` | A smooth curve: a linear effect and a penalised spline |
#' | `drift(home, knots = 8, sd = NULL)` | A linear effect whose size changes with time |
#'
#' Three more covariates come from the schedule itself. `.played` is a competitor's number of
#' results at earlier times. `.rest` is the time since the last of them, or 0 for a newcomer; a
#' forecast needs a time for it, and also counts the earlier fixtures in `newdata`. `.size` is the
#' number of members of a side. Where sides differ in size, it is added to any effects but `~ 0`.
#'
#' `knots` is the maximum number of knots, from 3 to 200; they lie at quantiles of the data. `sd`
#' says how far a curve may bend, or an effect drift, over the range of the data. It is learned
#' unless it is a number. Past the data, a curve continues in a straight line and a drifting effect
#' keeps its last value. `~ 0` means no effects.
#'
#' Each linear effect has a wide normal prior: an sd of 10 log-odds for a typical difference between
#' the sides. Terms can use only the data's columns, and functions from base R, stats or `pkg::`.
#' A summary of a column, as in `I(age - mean(age))`, `scale(age)` or `poly(age, 2)`, keeps its
#' training value. A term that reads other rows in any other way, such as `rank(age)`, is an error.
#' The formulas of `weights` and of [outcome_margin()] follow the same rules.
#'
#' Forecasts include all the effects. Ratings include only those of `.played` and of [carried()]
#' covariates, which belong to the competitor. For scores there is one side, so any column can
#' be a term, and each is counted from its mean in the training data. A rating of scores includes
#' the effects of the covariates that you give [rank_competitors()].
#'
#' An effect that never varies in the training data is `NA`, and a forecast that needs it is an
#' error.
#'
#' `shared_effects()` reports the linear effects. For `s()` and `drift()` that is the average slope
#' or size, and `effect_curve()` gives the whole curve.
#'
#' @param fit A fit of [model_gp()].
#' @param term The column inside `s()` or `drift()`, as a string.
#' @param at Where to read the curve: values of the column for `s()`, and times for `drift()`. By
#'   default, 100 points across the data.
#' @param ... Must be empty.
#' @returns A data frame with `estimate` and `se`, in the units of latent skill. `shared_effects()`
#'   has a row for each `term`. `effect_curve()` has one for each value of `at`; a smooth curve is 0
#'   at the middle knot.
#' @examples
#' fitted <- fit(model_gp(effects = ~ home + s(age)), sim_tennis)
#' shared_effects(fitted)
#' effect_curve(fitted, "age", at = c(20, 26, 32))
#' @export
shared_effects <- function(fit, ...) {
  check_no_dots(...)
  fit <- as_gp_fit(fit)
  terms <- as.character(fit$state$prepared_model$effects$linear$names)
  basis <- diag(1, length(terms), ncol(fit$state$problem$effects))
  estimates <- estimate_effects(fit, basis)
  is_unknown <- fit$state$prepared_model$effects$linear$sd == 0
  as_table(c(list(term = terms), lapply(estimates, replace, is_unknown, NA)))
}

#' @rdname shared_effects
#' @export
effect_curve <- function(fit, term, at = NULL, ...) {
  call <- rlang::current_env()
  check_no_dots(...)
  fit <- as_gp_fit(fit)
  effects <- fit$state$prepared_model$effects
  columns <- vapply(effects$curves, `[[`, "", "column")
  if (length(columns) == 0) abort("{.arg fit} has no {.code s()} or {.code drift()}.", "argument")
  check_choice(term, columns)
  curve <- effects$curves[[match(term, columns)]]
  is_drift <- curve$kind != "s"
  max_count <- min(1e7, 1e8 %/% ncol(fit$state$problem$effects))
  check_size(length(at), max_count, "values of `at` for these effects", "Give fewer.", call)
  if (is.null(at)) {
    at <- seq(min(curve$knots), max(curve$knots), length.out = 100)
  } else if (is_drift) {
    at <- encode_query_time(fit$index$time_encoding, at, call)
  } else if (!is.numeric(at) || !all(is.finite(at))) {
    abort_argument(at, "finite numbers", "at", call)
  }

  basis <- matrix(0, length(at), ncol(fit$state$problem$effects))
  middle_knot <- stats::median(curve$knots)
  basis[, match(curve$label, effects$linear$names)] <- if (is_drift) 1 else at - middle_knot
  basis[, curve$columns] <- sweep(
    build_curve_basis(curve, at), 2,
    if (is_drift) 0 else drop(build_curve_basis(curve, middle_knot))
  )
  if (is_drift) at <- decode_time(fit$index$time_encoding, at)
  position <- rlang::set_names(list(at), if (is_drift) "time" else term)
  unit <- get_rating_unit(fit, "latent")
  new_classed_table("effect_curve", c(position, estimate_effects(fit, basis)), unit = unit)
}

estimate_effects <- function(fit, basis) {
  prepared_model <- fit$state$prepared_model
  # For scores the first column is the intercept, which the core measures from the mean score.
  centre <- if (prepared_model$kind == "scores") prepared_model$outcome$centre * basis[, 1] else 0
  list(
    estimate = drop(basis %*% fit$state$posterior$effect_mean) + centre,
    se = sqrt(rowSums((basis %*% compute_effect_deviations(fit$state$posterior))^2))
  )
}

#' The outcome for margins of victory
#'
#' A margin says more than who won. On its own it is the first side's skill minus the second's,
#' \eqn{d}, plus noise, and skill is then in the margin's unit. A margin within `draw_width` of 0 is
#' forecast as a draw.
#'
#' Joined `with` a result, skill stays in log-odds. The result follows that outcome, and given the
#' result each margin is
#' \deqn{\mathrm{slope} \times d + \mathrm{bonus} \times \mathrm{sign} + \mathrm{noise},}
#' where the sign is 1 for a win and -1 for a loss. A later margin also has a linear term in each
#' earlier one, so that related margins do not count twice.
#'
#' A missing margin is left out, and so are later margins of that row. Forecasts never read a
#' margin. They gain the columns `margin`, `margin_lower` and `margin_upper`: the first margin's
#' mean, and a 95% interval from a normal distribution with its variance.
#'
#' @param margin The first side's margin. `"score"` means `first_score - second_score`, and likewise
#'   for any pair of columns. It can also name one column, or be a one-sided formula such as
#'   `~ log(first_goals + 1) - log(second_goals + 1)`. With a result, it can be a named list of
#'   several.
#' @param with `NULL`, or [outcome_win()] or [outcome_draw()].
#' @param tails `"normal"`, or `"logistic"` for heavier tails, under which an outlier counts less.
#' @param noise,slope The noise's sd, and the slope if there is a result: a positive number, `NULL`
#'   to learn it, or [learned()]. For several margins, name the values by margin.
#' @param terms `NULL`, or a named numeric vector that fixes bonuses and linear terms, with the
#'   names that [coef()][coef.skillcast_fit_gp] gives them.
#' @param draw_width Without `with`: a number, 0 or more, in the margin's unit; or `NULL` for the
#'   width at which the training rows' mean probability of a draw is their proportion of draws.
#'   [fitted_model()] and [update()][update.skillcast_fit] keep that width; without draws it is 0
#'   until the first one. It affects neither the ratings nor the marginal likelihood.
#' @param ... Must be empty.
#' @returns An outcome, for [model_gp()].
#' @examples
#' fitted <- fit(model_gp(outcome = outcome_margin(with = outcome_draw())), sim_league)
#' predict(fitted, sim_league[1:3, ])
#' @export
outcome_margin <- function(margin = "score", with = NULL, tails = "normal", ..., noise = NULL,
                           slope = NULL, terms = NULL, draw_width = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  if (!is.null(with)) {
    check_class(with, "skillcast_outcome_ordinal", "{.fn outcome_win} or {.fn outcome_draw}")
  }
  check_choice(tails, c("normal", "logistic"))
  check_hyperparameters(noise)
  check_hyperparameters(slope)
  if (!is.null(terms) && !(is_finite_numbers(terms) && rlang::is_named(terms))) {
    abort_argument(terms, "a named numeric vector", "terms", call)
  }
  margins <- as_margins(margin, call)
  if (is.null(with) && length(c(margins, list(slope)[!is.null(slope)], terms)) > 1) {
    abort("Several margins, a {.arg slope} or {.arg terms} need a result, {.arg with}.", "argument")
  }
  if (!all(c(get_labels(noise), get_labels(slope)) %in% names(margins))) {
    abort("Name {.arg noise} and {.arg slope} after {.val {names(margins)}}.", "argument")
  }
  check_term_names(names(terms), names(margins), call)
  check_draw_width(draw_width, with, call)
  new_outcome("margin", list(
    margins = margins, with = with, tails = tails, noise = noise, slope = slope, terms = terms,
    draw_width = draw_width
  ))
}

as_margins <- function(margin, call) {
  if (!is.list(margin)) margin <- list(margin = margin)
  if (!rlang::is_named(margin) || anyDuplicated(names(margin))) {
    abort("Each of several margins needs a unique name.", "argument", call)
  }
  lapply(margin, as_row_value, "margin", call)
}

#' Each margin has a bonus, and a term in each earlier margin
#' @noRd
check_term_names <- function(term_names, margin_names, call) {
  valid_names <- unlist(lapply(seq_along(margin_names), function(k) {
    paste(margin_names[k], c("bonus", margin_names[seq_len(k - 1)]), sep = ".")
  }))
  unknown_names <- setdiff(term_names, valid_names)
  if (length(unknown_names) > 0) {
    abort(
      c(
        "{.arg terms} names {.val {unknown_names}}.",
        i = "This outcome's terms are {.val {valid_names}}."
      ),
      "argument", call
    )
  }
}

check_draw_width <- function(draw_width, with, call) {
  if (is.null(draw_width)) {
    return(invisible())
  }
  if (!is_number(draw_width) || draw_width < 0) {
    abort_argument(draw_width, "`NULL` or a number, 0 or more", "draw_width", call)
  }
  if (!is.null(with)) {
    abort("{.arg draw_width} has no use where {.arg with} forecasts the result.", "argument", call)
  }
}

# A margin that the training data lacks is dropped. The `spans` say which parameters are each
# margin's: its noise, its slope, then its terms.
#' @export
prepare_parameters.skillcast_outcome_margin <- function(spec, data, context) {
  margins <- lapply(spec$margins, evaluate_row_values, data, "margin", context$call)
  margins <- Filter(function(x) any(x != 0, na.rm = TRUE), margins)
  is_joint <- !is.null(spec$with)
  if (!is_joint && length(margins) == 0) abort("No row has a margin.", "score", context$call)
  result <- if (is_joint) prepare_outcome(spec$with, data, context)
  covariates <- if (is_joint) list(bonus = 2 * data$result - 1)
  prepared <- list(
    result = result, names = names(margins), hyper = bind_hyperparameters(list(result$hyper)),
    parameters = result$parameters, parameter_indexes = result$parameter_indexes
  )
  for (name in names(margins)) {
    prepared_margin <- prepare_one_margin(spec, name, margins[[name]], covariates, context)
    span <- length(prepared$parameters) + seq_along(prepared_margin$parameters)
    prepared$spans[[name]] <- span
    prepared$parameter_indexes <- c(
      prepared$parameter_indexes, span[prepared_margin$parameter_indexes]
    )
    prepared$parameters <- c(prepared$parameters, prepared_margin$parameters)
    prepared$hyper <- bind_hyperparameters(list(prepared$hyper, prepared_margin$hyper))
    covariates[[name]] <- margins[[name]]
  }
  if (!is_joint) {
    sizes <- abs(margins[[1]][!is.na(margins[[1]])])
    prepared$skill_scale <- sqrt(mean(sizes^2)) / 2
    prepared$draw_width <- spec[["draw_width"]] %||% 0
  }
  prepared
}

#' The starts come from a least-squares regression of `margin` on `covariates`
#' @noRd
prepare_one_margin <- function(spec, name, margin, covariates, context) {
  covariates <- matrix(
    as.double(unlist(covariates)), length(margin),
    dimnames = list(NULL, names(covariates))
  )
  is_complete <- !is.na(margin + rowSums(covariates))
  margin_rms <- sqrt(mean(margin^2, na.rm = TRUE))
  regression <- if (any(is_complete)) {
    stats::lm.fit(covariates[is_complete, , drop = FALSE], margin[is_complete])
  }
  residual_rms <- max(sqrt(mean(c(regression$residuals, 0)^2)), margin_rms / 20)
  new_positive_row <- function(setting, start, relative_range, parameter_scale) {
    value <- expand_settings(spec[[setting]], name, setting, context$call)[[1]]
    label <- paste(name, setting, sep = ".")
    new_hyperparameter(
      label, value, start, start * relative_range, start * c(1e-3, 25),
      parameter_scale = parameter_scale
    )
  }
  noise <- new_positive_row("noise", 0.9 * residual_rms, c(0.4, 1.5), 0.05)
  if (is.null(spec$with)) {
    return(list(hyper = noise, parameters = c(noise$value, 1), parameter_indexes = 1L))
  }
  terms <- lapply(seq_len(ncol(covariates)), function(k) {
    label <- paste(name, colnames(covariates)[k], sep = ".")
    covariate_rms <- sqrt(mean(covariates[, k]^2, na.rm = TRUE))
    unit <- residual_rms / if (covariate_rms > 0) covariate_rms else 1
    start <- sum(regression$coefficients[k], na.rm = TRUE)
    value <- if (label %in% names(spec$terms)) spec$terms[[label]]
    unit_range <- unit * c(-1, 1)
    new_hyperparameter(
      label, value, start, start + unit_range, start + 20 * unit_range, FALSE, unit,
      parameter_scale = 0.07
    )
  })
  slope <- new_positive_row("slope", 0.3 * residual_rms, c(0.1, 3), 0.25)
  as_outcome_parameters(c(list(noise, slope), terms))
}

#' @export
encode_observations.skillcast_outcome_margin <- function(outcome, data, call) {
  margins <- lapply(outcome$spec$margins[outcome$names], evaluate_row_values, data, "margin", call)
  names(margins) <- paste0("margin_", seq_along(margins), recycle0 = TRUE)
  if (is.null(outcome$result)) {
    return(c(as.list(data)["result"], margins))
  }
  c(encode_observations(outcome$result, data, call), margins)
}

# The joint density of several margins is the same in any order, so they are sorted by size
#' @export
get_response.skillcast_outcome_margin <- function(outcome, observed) {
  margins <- observed[startsWith(names(observed), "margin_")]
  margins[] <- margins[order(vapply(margins, function(x) sum(x^2, na.rm = TRUE), 0))]
  c(if (!is.null(outcome$result)) observed["result"], margins)
}

#' @export
build_likelihoods.skillcast_outcome_margin <- function(outcome, parameters, observed) {
  is_joint <- !is.null(outcome$result)
  margins <- unname(observed[startsWith(names(observed), "margin_")])
  covariates <- c(if (is_joint) list(2 * observed$result - 1), margins)
  likelihoods <- lapply(seq_along(margins), function(k) {
    new_margin_likelihood(
      get_margin_link(outcome), parameters[outcome$spans[[k]]], margins[[k]],
      covariates[seq_len(k * is_joint)]
    )
  })
  result_parameters <- get_result_parameters(outcome, parameters)
  c(if (is_joint) build_likelihoods(outcome$result, result_parameters, observed), likelihoods)
}

new_margin_likelihood <- function(link, parameters, values, covariates = list()) {
  list(
    kind = "margin", link = link, parameters = parameters, result = values, covariates = covariates
  )
}

get_margin_link <- function(outcome) if (outcome$spec$tails == "normal") "probit" else "logit"

get_result_parameters <- function(outcome, parameters) {
  parameters[seq_along(outcome$result$parameters)]
}

#' The scale of the noise's distribution, given its sd
#' @noRd
compute_noise_scale <- function(link, sd) if (link == "logit") sd * sqrt(3) / pi else sd

# A margin alone has no likelihood for draws, and overtime makes them rarer than rounding implies.
# This gives the `draw_width` at which the training rows are forecast their number of draws.
#' @export
calibrate_outcome.skillcast_outcome_margin <- function(outcome, parameters, training) {
  observed <- training$observed
  if (!is.null(outcome$result) || !is.null(outcome$spec[["draw_width"]])) {
    return(outcome)
  }
  weight <- observed$weight %||% rep(1, length(observed$result))
  draw_rate <- stats::weighted.mean(observed$result == 0.5, weight)
  outcome$draw_width <- 0
  if (!isTRUE(draw_rate > 0)) {
    return(outcome)
  }
  # A rate of 1 would need an infinite width.
  draw_rate <- min(draw_rate, 1 - 0.5 / (length(weight) + 1))

  skill_difference <- training$read_predictors()
  noise <- parameters[1]
  scale <- sqrt(noise^2 + mean(skill_difference$mean^2 + skill_difference$variance))
  compute_excess <- function(log_width) {
    forecast <- compute_margin_probabilities(
      outcome, noise, scale * exp(log_width), skill_difference
    )
    stats::weighted.mean(forecast$prob_draw, weight) / draw_rate - 1
  }
  start <- log(stats::qnorm((1 + draw_rate) / 2))
  root <- stats::uniroot(compute_excess, start + c(-0.1, 0.1), extendInt = "upX", tol = 1e-9)$root
  outcome$draw_width <- outcome$spec$draw_width <- scale * exp(root)
  outcome
}

#' @export
fix_outcome.skillcast_outcome_margin <- function(outcome, parameters) {
  spec <- outcome$spec
  get_margin_parameters <- function(k) vapply(outcome$spans, function(span) parameters[span[k]], 0)
  spec$margins <- spec$margins[outcome$names]
  spec["noise"] <- list(if (length(outcome$spans) > 0) get_margin_parameters(1))
  if (!is.null(outcome$result)) {
    spec$with <- fix_outcome(outcome$result, get_result_parameters(outcome, parameters))
    spec["slope"] <- list(if (length(outcome$spans) > 0) get_margin_parameters(2))
    is_term <- !outcome$hyper$log
    spec$terms <- stats::setNames(
      parameters[outcome$parameter_indexes][is_term], outcome$hyper$name[is_term]
    )
  }
  spec
}

#' @export
get_log_odds.skillcast_outcome_margin <- function(outcome, parameters) {
  if (!is.null(outcome$result)) {
    return(get_link_log_odds(outcome$result$spec$link))
  }
  link <- get_margin_link(outcome)
  get_link_log_odds(link) / compute_noise_scale(link, parameters[1])
}

#' @export
forecast_pairs.skillcast_outcome_margin <- function(outcome, parameters, query) {
  difference <- query$read_differences()
  margin_parameters <- if (length(outcome$spans) > 0) parameters[outcome$spans[[1]]] else NA_real_
  noise <- margin_parameters[1]
  if (is.null(outcome$result)) {
    probabilities <- compute_margin_probabilities(outcome, noise, outcome$draw_width, difference)
    return(c(probabilities, build_margin_columns(difference$mean, difference$variance + noise^2)))
  }

  slope <- margin_parameters[2]
  bonus <- margin_parameters[3]
  forecast_shifted <- function(shift) {
    shifted <- list(mean = difference$mean + shift, variance = difference$variance)
    forecast_results(
      outcome$result, get_result_parameters(outcome, parameters), shifted, query$data, query$call
    )
  }
  compute_mean_sign <- function(forecast) forecast$prob_first - forecast$prob_second
  probabilities <- forecast_shifted(0)
  mean_sign <- compute_mean_sign(probabilities)
  # By Stein's lemma, cov(sign, difference) is the difference's variance times this derivative.
  sign_derivative <- (compute_mean_sign(forecast_shifted(1e-4)) - mean_sign) / 1e-4
  variance <- noise^2 + difference$variance * (slope^2 + 2 * slope * bonus * sign_derivative) +
    bonus^2 * (1 - probabilities$prob_draw - mean_sign^2)
  c(probabilities, build_margin_columns(slope * difference$mean + bonus * mean_sign, variance))
}

#' @param skill_difference Its `mean` and `variance` for each row.
#' @noRd
compute_margin_probabilities <- function(outcome, noise, draw_width, skill_difference) {
  link <- get_margin_link(outcome)
  forecast_ordinal(link, c(draw_width, 1) / compute_noise_scale(link, noise), skill_difference)
}

build_margin_columns <- function(mean, variance) {
  half_width <- stats::qnorm(0.975) * sqrt(variance)
  list(margin = mean, margin_lower = mean - half_width, margin_upper = mean + half_width)
}

# Only a margin in the score contributes to a table's score difference, so no other is simulated.
#' @export
build_match_rule.skillcast_outcome_margin <- function(outcome, parameters, data, call) {
  link <- get_margin_link(outcome)
  margin_parameters <- parameters[unlist(outcome$spans[1])]
  scale <- compute_noise_scale(link, margin_parameters[1])
  is_joint <- !is.null(outcome$result)
  rule <- if (is_joint) {
    build_match_rule(outcome$result, get_result_parameters(outcome, parameters), data, call)
  } else {
    new_result_rule(link, outcome$draw_width / scale, 1 / scale)
  }
  has_margin <- length(margin_parameters) > 0
  if (has_margin && identical(outcome$spec$margins[[outcome$names[1]]]$column, "score")) {
    rule$kind <- if (is_joint) "joint" else "margin"
    if (is_joint) {
      rule$margin <- list(
        link = link, scale = scale, slope = margin_parameters[2], bonus = margin_parameters[3]
      )
    }
  }
  rule
}

#' @export
format.skillcast_outcome_margin <- function(x, ...) {
  settings <- x[c("noise", if (!is.null(x$with)) "slope")]
  settings$draw_width <- x[["draw_width"]]
  if (length(x$margins) == 1) settings <- lapply(settings, drop_number_names)
  c(
    if (!is.null(x$with)) format(x$with),
    if (length(x$margins) > 0) {
      paste0("margin (", x$tails, " tails, ", format_settings(settings), ")")
    }
  )
}

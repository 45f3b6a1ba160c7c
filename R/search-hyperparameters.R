#' Set where a hyperparameter's search starts, and its bounds
#'
#' Wherever a model takes a hyperparameter, a number fixes it, and leaving it out has it learned
#' from the data. `learned()` also has it learned, but from your own start or within your own
#' bounds. Whatever you leave out here comes from the span and density of the data.
#'
#' @param start,lower,upper Each a positive number or `NULL`, in the hyperparameter's own unit.
#' @returns An object to pass in place of a number.
#' @seealso [search_gradient()] for how the search works, and [gp_control()] for its weak priors.
#' @examples
#' kernel_matern32(sd = 0.9, lengthscale = learned(start = 365, lower = 30, upper = 3000))
#' @export
learned <- function(start = NULL, lower = NULL, upper = NULL) {
  if (!is.null(start)) check_positive(start)
  if (!is.null(lower)) check_positive(lower)
  if (!is.null(upper)) check_positive(upper)
  if (is.unsorted(c(lower, start, upper)) || is.unsorted(c(lower, upper), strictly = TRUE)) {
    abort("{.arg lower} must be below {.arg upper}, with {.arg start} between them.", "argument")
  }
  structure(list(start = start, lower = lower, upper = upper), class = "skillcast_learned")
}

is_learned <- function(x) inherits(x, "skillcast_learned")

check_hyperparameter <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.null(x) && !is_learned(x) && !(is_number(x) && x > 0)) {
    abort_argument(x, "a positive number, {.fn learned} or {.code NULL}", arg, call)
  }
}

#' Check a hyperparameter that has a value for each level or column
#' @noRd
check_hyperparameters <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (is_learned(x) || !rlang::is_vector(x) || length(x) == 0) {
    return(check_hyperparameter(x, arg, call))
  }
  if (!is.null(names(x)) && (!rlang::is_named(x) || anyDuplicated(names(x)))) {
    abort("Each value of {.arg {arg}} needs a unique name.", "argument", call)
  }
  for (setting in x) check_hyperparameter(setting, arg, call)
}

get_labels <- function(x) if (!is_learned(x)) names(x)

#' One setting for each label: by name, or the same for all
#' @noRd
expand_settings <- function(x, labels, arg, call) {
  if (!is.null(get_labels(x))) {
    return(unname(as.list(x)[match(labels, names(x))]))
  }
  if (!is_learned(x) && length(x) > 1) {
    abort("Name each value of {.arg {arg}}, after {.val {labels}}.", "argument", call)
  }
  rep(if (is_learned(x) || is.null(x)) list(x) else as.list(x), length(labels))
}

#' One row of a model's table of hyperparameters
#'
#' @param setting A number, `learned()` or `NULL`.
#' @param flat_prior_range The range in which the weak prior is constant.
#' @param log Whether it is positive, and searched on the log scale.
#' @param unit If it is not, the change that counts as 1 in a search.
#' @param parameter_scale Its `parscale` in a gradient search, relative to a kernel's. Every row
#'   informs a noise sd, but only a competitor's whole time series informs a lengthscale.
#' @returns A list of columns. `boxed` is `TRUE` if the user set both bounds.
#' @noRd
new_hyperparameter <- function(name, setting, start, flat_prior_range, bounds, log = TRUE,
                               unit = 1, parameter_scale = 1) {
  is_free <- !is.numeric(setting)
  user_values <- if (is_free) setting else list(start = as.double(setting))
  # A default never contradicts the user's values.
  user_numbers <- unlist(user_values)
  lower <- user_values$lower %||% min(bounds[1], user_numbers / 10)
  upper <- user_values$upper %||% max(bounds[2], user_numbers * 10)
  start <- user_values$start %||% min(max(start, lower), upper)
  has_both_bounds <- !is.null(user_values$lower) && !is.null(user_values$upper)
  flat_prior_range <- if (has_both_bounds) {
    c(lower, upper)
  } else {
    pmin(pmax(range(flat_prior_range, start), lower), upper)
  }
  list(
    name = name, value = unname(start), free = is_free, log = log, unit = unit,
    has_both_bounds = has_both_bounds, lower = lower, upper = upper, low = flat_prior_range[1],
    high = flat_prior_range[2], parameter_scale = parameter_scale
  )
}

#' Stack rows, or tables, of hyperparameters
#' @noRd
bind_hyperparameters <- function(tables) {
  empty <- lapply(new_hyperparameter("", 1, 1, 1, c(1, 1)), `[`, 0)
  do.call(Map, c(list(c, empty), unname(tables[lengths(tables) > 0])))
}

subset_hyperparameters <- function(hyper, rows) lapply(hyper, `[`, rows)

#' Convert between the hyperparameters' natural scale and the search scale
#' @noRd
map_to_search_scale <- function(hyper, x) replace(x / hyper$unit, hyper$log, log(x[hyper$log]))

map_from_search_scale <- function(hyper, x) replace(x * hyper$unit, hyper$log, exp(x[hyper$log]))

#' The weak log prior, and its gradient on the search scale
#'
#' It is flat from `low` to `high`, so it changes no estimate in that range. Outside, it decreases
#' like a standard normal density, or twice as fast above `high` if a row has `has_steep_tail`.
#' @noRd
compute_weak_prior <- function(hyper, values) {
  x <- map_to_search_scale(hyper, values)
  excess <- pmax(x - map_to_search_scale(hyper, hyper$high), 0) +
    pmin(x - map_to_search_scale(hyper, hyper$low), 0)
  precision <- ifelse(excess > 0 & (hyper[["has_steep_tail"]] %||% FALSE), 4, 1)
  list(value = -sum(precision * excess^2) / 2, gradient = -precision * excess)
}

#' A negative Hessian of the log-likelihood on the search scale, plus the weak prior's precision
#'
#' That prior has no curvature where it is flat, so its variance with standard tails is used. The
#' result is positive definite even where the data does not identify the hyperparameters.
#' @noRd
regularise_precision <- function(negative_hessian, hyper) {
  width <- map_to_search_scale(hyper, hyper$high) - map_to_search_scale(hyper, hyper$low)
  tail_mass <- sqrt(2 * pi)
  variance <- (width^3 / 12 + tail_mass * (1 + width^2 / 4) + 2 * width) / (width + tail_mass)
  decomposition <- eigen(negative_hessian, symmetric = TRUE)
  crossprod(sqrt(pmax(decomposition$values, 0)) * t(decomposition$vectors)) +
    diag(1 / variance, length(variance))
}

#' @export
format.skillcast_learned <- function(x, ...) {
  values <- unlist(x)
  if (length(values) == 0) {
    return("learned")
  }
  paste0("learned(", toString(paste(names(values), format_number(values))), ")")
}

#' @export
print.skillcast_learned <- function(x, ...) print_lines(x, format(x))

format_setting <- function(x) {
  if (is.null(x) || is_learned(x)) {
    return(format(x %||% learned()))
  }
  formatted <- if (is.list(x)) vapply(x, format_setting, "") else format_number(x)
  if (is.null(names(x)) && length(x) == 1) {
    return(formatted)
  }
  paste0("[", format_first_items(trimws(paste(names(x), formatted)), 8), "]")
}

format_settings <- function(settings, format_value = format_setting) {
  toString(paste(names(settings), vapply(settings, format_value, "")))
}

check_setting_or_zero <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!(is_number(x) && x == 0)) check_hyperparameter(x, arg, call)
}

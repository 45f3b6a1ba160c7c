#' Fill in a covariate from each competitor's history
#'
#' For the `fill` of [model_gp()]. Where the covariate is missing, a competitor keeps its latest
#' known value. So a forecast needs no column for a covariate that the training data already has,
#' such as an age.
#'
#' @param otherwise One value, for a competitor who has none so far.
#' @param per_day A number to add for each day since the value was known, or each unit of numeric
#'   time. `1 / 365.25` suits an age in years.
#' @returns An object for `fill`.
#' @examples
#' model <- model_gp(effects = ~ s(age), fill = list(age = carried(26, per_day = 1 / 365.25)))
#' predict(fit(model, sim_tennis), data.frame(first = "Player 01", second = "Player 02"))
#' @export
carried <- function(otherwise, per_day = 0) {
  call <- rlang::current_env()
  if (missing(otherwise) || !rlang::is_scalar_atomic(otherwise) || is.na(otherwise)) {
    abort("{.arg otherwise} must be one value that is not missing.", "argument")
  }
  if (!is_number(per_day) || (per_day != 0 && !is.numeric(otherwise))) {
    abort_argument(per_day, "one number, and 0 for a category", "per_day", call)
  }
  structure(list(otherwise = otherwise, per_day = per_day), class = "skillcast_carried")
}

is_carried <- function(x) inherits(x, "skillcast_carried")

#' @export
format.skillcast_carried <- function(x, ...) {
  growth <- if (x$per_day != 0) paste(", per day", format_number(x$per_day))
  paste0("carried(", format(x$otherwise), growth, ")")
}

#' @export
print.skillcast_carried <- function(x, ...) print_lines(x, format(x))

check_fill <- function(fill, call = rlang::caller_env()) {
  is_valid <- function(x) is_carried(x) || rlang::is_scalar_atomic(x)
  if (!is.null(fill) && !all(is.list(fill), rlang::is_named(fill), vapply(fill, is_valid, NA))) {
    abort_argument(fill, "a named list of single values or {.fn carried}", "fill", call)
  }
}

#' The names in a model's `fill` that no part of it reads
#' @noRd
find_unread_fill <- function(model) {
  outcome <- model$outcome
  row_columns <- lapply(c(list(model$weights), outcome[["margins"]]), list_row_value_columns)
  used_columns <- c(
    list_skill_columns(model), unlist(row_columns), outcome[["scale_on"]],
    outcome[["with"]]$scale_on,
    if (is.null(model$effects)) "home", if (identical(outcome$family, "goals")) score_columns
  )
  setdiff(names(model$fill), c(used_columns, sub("^(first|second)_", "", used_columns)))
}

check_fill_is_read <- function(model, call) {
  unread <- find_unread_fill(model)
  if (length(unread) > 0) {
    abort(
      c(
        "{.arg fill} names {.val {unread}}, which the model does not read.",
        i = "Name only covariates of its kernel, outcome, effects or weights."
      ),
      "argument", call
    )
  }
}

#' A fit drops the margins and effects that its data cannot inform, and also their `fill`
#' @noRd
drop_unread_fill <- function(model) {
  used_fill <- model$fill[setdiff(names(model$fill), find_unread_fill(model))]
  model["fill"] <- list(if (length(used_fill) > 0) used_fill)
  model
}

#' The columns that a model's kernel and effects name
#' @noRd
list_skill_columns <- function(model) {
  factors <- if (!is.null(model$kernel)) list_kernel_factors(model$kernel)
  kernel_columns <- unlist(lapply(factors, `[[`, "on"))
  c(all.vars(str2expression(as.character(model$effects$linear))), kernel_columns)
}

get_first_members <- function(data, side_count) {
  as.list(data)[select_side_names(entries = side_count == 1)]
}

#' Add to a schedule the known values of each carried covariate, in time order
#' @noRd
add_carried_values <- function(schedule, prepared_model, data) {
  side_count <- max(schedule$side)
  interleave_sides <- function(columns) {
    ordered <- lapply(unname(columns), function(x) apply_order(as.vector(x), schedule$order))
    as.vector(do.call(rbind, ordered))
  }
  names <- as.character(names(Filter(is_carried, prepared_model$fill)))
  schedule$carried <- lapply(rlang::set_names(names), function(name) {
    value <- interleave_sides(
      lapply(get_side_views(data, side_count), function(side) side[[name]] %||% rep(NA, nrow(data)))
    )
    is_known <- !is.na(value)
    list(
      competitor_index = match_values(
        interleave_sides(get_first_members(data, side_count))[is_known], schedule$competitors
      ),
      time = rep(schedule$time, each = side_count)[is_known], value = value[is_known]
    )
  })
  schedule
}

#' The table with missing values filled, and with each side's `history_columns`
#'
#' @param history A schedule, from `add_carried_values()`.
#' @noRd
complete_covariates <- function(prepared_model, data, time, history, sides = max(history$side)) {
  if (is.null(prepared_model$fill) && !prepared_model$uses_history) {
    return(data)
  }
  columns <- as.list(data)
  prefixes <- get_side_prefixes(sides)
  competitor_indexes <- lapply(
    get_first_members(data, sides), index_competitors, schedule = history
  )
  for (name in names(prepared_model$fill)) {
    filled <- fill_columns(
      prepared_model$fill[[name]], name, data, time, history, competitor_indexes
    )
    columns[names(filled)] <- filled
  }
  for (k in seq_along(prefixes)[prepared_model$uses_history]) {
    names <- paste0(prefixes[k], history_columns)
    derived <- compute_experience(history, competitor_indexes[[k]], time)
    columns[names] <- list(derived[[1]], data[[names[2]]] %||% derived[[2]])
  }
  new_table_like(columns, length(time), data)
}

#' One covariate, filled: the column of each side, and the shared one unless it is carried
#' @noRd
fill_columns <- function(fill, name, data, time, history, competitor_indexes) {
  side_columns <- rlang::set_names(paste0(get_side_prefixes(length(competitor_indexes)), name))
  columns <- lapply(side_columns, function(column) data[[column]] %||% data[[name]])
  if (is_carried(fill)) {
    return(Map(function(values, competitor_index) {
      carry_values <- function(rows) {
        fill_forward(fill, history, name, competitor_index[rows], time[rows])
      }
      fill_missing(values, length(time), carry_values)
    }, columns, competitor_indexes))
  }
  is_shared <- !is.null(data[[name]]) && !name %in% list_paired_columns(data)
  columns <- c(if (!is_shared) columns, rlang::set_names(list(data[[name]]), name))
  lapply(columns, fill_missing, length(time), function(rows) fill)
}

fill_missing <- function(values, row_count, get_fill) {
  values <- values %||% rep(NA, row_count)
  missing_indexes <- which(is.na(values))
  if (length(missing_indexes) == 0) {
    return(values)
  }
  replace(as.vector(values), missing_indexes, get_fill(missing_indexes))
}

fill_forward <- function(fill, history, name, competitor_index, time) {
  observations <- history$carried[[name]]
  latest <- find_latest_participants(
    observations$competitor_index, length(history$competitors), competitor_index,
    findInterval(time, observations$time)
  )
  values <- observations$value[latest]
  if (fill$per_day != 0) values <- values + fill$per_day * (time - observations$time[latest])
  replace(values, is.na(values), fill$otherwise)
}

#' Drop the effects of a covariate that `fill` alone supplied, which cannot be learned
#' @noRd
drop_filled_constants <- function(effects, filled_columns, context) {
  columns <- lapply(effects$linear, function(label) all.vars(str2lang(label)))
  is_constant <- function(name) length(list_distinct(get_context_values(context, name))) == 1
  constant <- Filter(is_constant, intersect(filled_columns, unlist(columns)))
  if (length(constant) > 0) {
    effects$linear <- effects$linear[!vapply(columns, function(x) any(x %in% constant), NA)]
    effects$curves <- Filter(function(curve) !curve$column %in% constant, effects$curves)
  }
  effects
}

#' Effects of a competitor's attributes, such as age, are part of their rating
#'
#' @returns `NULL` if there are none. Otherwise their columns as `own`, and a typical `side` as
#'   the reference.
#' @noRd
build_reference_side <- function(prepared_model, effects, context) {
  columns <- rlang::set_names(all.vars(effects$linear$terms))
  competitor_columns <- intersect(
    c(names(Filter(is_carried, prepared_model$fill)), ".played"), columns
  )
  get_typical_value <- function(column) {
    values <- get_context_values(context, column)
    if (is.numeric(values)) stats::median(values) else values[1]
  }
  if (length(competitor_columns) > 0) {
    list(competitor_columns = unname(competitor_columns), side = lapply(columns, get_typical_value))
  }
}

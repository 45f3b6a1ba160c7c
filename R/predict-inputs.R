# Rows to forecast must name the competitors and covariates as the training data did.

#' `data`, with each team that is written in one cell split into its members
#'
#' A team may be written as in the fit's data, or as a simulation prints it. A name that is in the
#' fit is not split, nor is any name if `data` has partner columns.
#' @noRd
split_team_names <- function(data, fit, sides, call) {
  separator <- attr(fit$data, "sep", exact = TRUE)
  has_teams <- length(list_competitor_columns(fit$data)) > length(get_side_names(fit$data))
  is_unsplit <- all(sides %in% names(data)) &&
    length(list_competitor_columns(data, sides)) == length(sides)
  if (!is_unsplit || (is.null(separator) && !has_teams)) {
    return(data)
  }
  replace_separators <- function(names) {
    is_split <- !names %in% fit$index$competitors
    for (pattern in c(separator, team_label_separator)) {
      names[is_split] <- gsub(pattern, "\r", names[is_split], fixed = TRUE)
    }
    names
  }
  members <- lapply(rlang::set_names(sides), function(side) {
    teams <- data[[side]]
    if (is_text(teams)) teams <- map_distinct(as.character(teams), replace_separators)
    clean_members(list(teams), side, call, "\r")
  })
  new_table_like(set_member_columns(as_columns(data), members, replaced = NULL), nrow(data), data)
}

#' Raise an error if `data` lacks the partner columns of the training data
#' @noRd
check_partners_present <- function(fit, data, sides, arg, call) {
  training_columns <- list_competitor_columns(fit$data)
  member_count <- length(training_columns) / length(get_side_names(fit$data))
  name_columns <- list_competitor_columns(data, sides)
  if (nrow(data) == 0 || length(name_columns) > (member_count - 1) * length(sides)) {
    return(invisible())
  }
  expected <- setdiff(unlist(lapply(sides, build_member_names, member_count)), names(data))
  partner_columns <- setdiff(training_columns, get_side_names(fit$data))
  partners <- list_distinct(stack_columns(fit$data, partner_columns))
  has_partners <- function(x) is_text(x) && mean(x %in% stats::na.omit(partners)) > 0.5
  unused_columns <- setdiff(names(data), c(names(fit$data), name_columns))
  misnamed <- Filter(function(name) has_partners(data[[name]]), unused_columns)
  is_required <- length(sides) == 1 && get_data_kind(fit$data) == "races" &&
    !anyNA(fit$data[[expected[1]]])
  if (length(misnamed) > 0 || is_required) {
    abort(
      c(
        "The fit rates each entry with its partners, but {.arg {arg}} has no {.field {expected}}.",
        i = if (length(misnamed) > 0) "Rename {.field {misnamed}}.",
        i = "To forecast without a partner, give that column as `NA`."
      ),
      "column", call
    )
  }
}

#' The covariates of `data` in which `fill` supplies a value that the forecast reads
#'
#' A message reports each constant, which unlike a carried value is not specific to the competitor.
#' @returns A named list of completed columns.
#' @noRd
report_filled_columns <- function(fit, data, time) {
  fill <- fit$model$fill[intersect(names(fit$model$fill), list_required_columns(fit))]
  if (length(fill) == 0 || length(time) == 0) {
    return(list())
  }
  side_count <- length(select_side_names(is_entries(fit, data)))
  prepared_model <- list(fill = fill, uses_history = FALSE)
  completed <- complete_covariates(prepared_model, data, time, fit$index, side_count)
  views <- get_side_views(data, side_count)
  has_missing <- function(name) any(vapply(views, function(view) anyNA(view[[name]] %||% NA), NA))
  filled <- Filter(has_missing, names(fill))
  constants <- Filter(Negate(is_carried), fill[filled])
  if (length(constants) > 0) {
    inform(
      "Using {.code {paste(names(constants), '=', constants)}} where {?it is/they are} not given.",
      "filled"
    )
  }
  do.call(c, lapply(filled, function(name) {
    is_by_side <- is_carried(fill[[name]]) || name %in% list_paired_columns(data)
    as.list(completed)[if (is_by_side) paste0(get_side_prefixes(side_count), name) else name]
  }))
}

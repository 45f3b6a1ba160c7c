#' @export
format.skillcast_fit <- function(x, ...) {
  x <- upgrade_fit(x)
  description <- describe_fit(x)
  index <- x$index
  nouns <- if (get_data_kind(x$data) == "matches") c("match", "matches") else c("result", "results")
  c(
    paste(
      description$adjective %||% description$title, "ratings of",
      format_count(length(index$competitors), "competitor"), "from",
      description$rows %||% format_count(index$count, nouns[1], nouns[2])
    ),
    format_period(decode_time(index$time_encoding, c(index$time[1], get_end_time(index)))),
    format(get_fitted_model(x)), description$lines,
    if (!is.null(x$search) && !is.null(description$learned_count)) {
      paste0(
        "Learned:  ", format_count(description$learned_count, "hyperparameter"), ", in ",
        format_count(nrow(x$search$trace), "evaluation"), " of a ", x$search$method, " search"
      )
    },
    if (description$component_count > 1) {
      paste("Groups:  ", description$component_count, "that no result links")
    },
    if (!x$converged) "The fit did not converge."
  )
}

#' @export
print.skillcast_fit <- function(x, ...) {
  print_lines(x, c(format(x), "Next:     rank_competitors(), predict(), autoplot() or summary()"))
}

#' Summarise a fit
#'
#' @param object A fit.
#' @param standard_errors `TRUE` or `FALSE`: whether to compute the hyperparameters' standard
#'   errors, as [vcov()][vcov.skillcast_fit_timed] does. Those of the effects are always given.
#' @param ... Must be empty.
#' @returns A list that prints the model and its leaders. It has whether the fit `converged`, and
#'   the data frame `leaders`, unless those depend on a numeric kernel covariate. It also has:
#'
#'   * for a Gaussian process, the data frames `hyperparameters` and `effects`, the `solver`, and
#'     the log marginal likelihood as `log_evidence`;
#'   * for Elo and Glicko, `hyperparameters`;
#'   * for a model of scores that ignores time, the training `rmse`, the `coefficients`, and the
#'     data frame `events`, with the mean competitor's expected `score` at each `event`.
#' @examples
#' summary(fit(model_gp(kernel_matern32()), sim_tennis), standard_errors = TRUE)
#' summary(fit(model_additive(), sim_skating[sim_skating$season == 2022, ]))
#' @export
summary.skillcast_fit <- function(object, ..., standard_errors = FALSE) {
  object <- upgrade_fit(object)
  check_no_dots(...)
  check_flag(standard_errors)
  input_types <- vapply(describe_inputs(object)$kernel, `[[`, "", "type")
  common_fields <- list(
    description = format(object), converged = object$converged,
    leaders = if (!"number" %in% input_types) utils::head(rank_competitors(object), 5)
  )
  family_fields <- summarise_fit(object, standard_errors, rlang::current_env())
  structure(c(common_fields, family_fields), class = "skillcast_summary")
}

#' @export
print.skillcast_summary <- function(x, ...) {
  print_lines(x, x$description)
  print_section <- function(title, table, format_values) {
    if (NROW(table) == 0) {
      return()
    }
    is_numeric <- names(table) %in% c("estimate", "se", "rating", "sd", "lower", "upper")
    table[is_numeric] <- lapply(table[is_numeric], format_values)
    cat("\n", title, "\n", sep = "")
    print(table, row.names = FALSE)
  }
  if (!is.null(x$hyperparameters$se)) {
    print_section("Hyperparameters", x$hyperparameters, format_number)
  }
  print_section("Shared effects", x$effects, format_number)
  leaders <- Filter(function(column) !all(is.na(column)), x$leaders)
  print_section("Leaders", leaders, \(values) round(values, count_rating_decimals(x$leaders)))
  invisible(x)
}

#' Decimals for two significant figures of the smallest sd or, without sds, of the ratings' range
#' @noRd
count_rating_decimals <- function(ranking) {
  sizes <- if (anyNA(ranking$sd)) diff(range(ranking$rating)) else ranking$sd
  max(0, 1 - floor(log10(min(sizes[sizes > 0], 10))))
}

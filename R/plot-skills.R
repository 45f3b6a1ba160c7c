#' Plot skill through time
#'
#' Draws each competitor's rating over their career, with a band for its uncertainty. A fit to
#' results that all have one time, or none, gives its [ranking][autoplot.skillcast_ranking] instead.
#'
#' @param object A fit of a model that rates through time, or a result of [skill_history()].
#' @param competitors The names of the competitors to draw. `NULL` takes the four leaders; or the
#'   first of them, with `by` or `beside`.
#' @param ... For a fit, options of [skill_history()], such as `surface = "clay"`, `at` or
#'   `smoothed`. Otherwise it must be empty.
#' @param by `NULL`, or a string: a category that the kernel reads, such as `"surface"`. Each
#'   competitor then has a panel, with a curve for each level.
#' @param beside `NULL`, or a named list of other fits. Each competitor then has a panel, with a
#'   curve for each fit. An option in `...` is passed to those that accept it.
#' @param bands `TRUE` or `FALSE`: whether to draw the intervals.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it. Of more than seven competitors, the seven best by final rating are
#'   in colour.
#' @family plots
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), sim_tennis)
#' autoplot(fitted, c("Player 01", "Player 02"))
#' autoplot(fitted, "Player 01", by = "surface")
#' autoplot(fitted, "Player 01", beside = list(Elo = fit(model_elo(), sim_tennis)))
#' @export
autoplot.skillcast_fit_timed <- function(object, competitors = NULL, ..., by = NULL, beside = NULL,
                                         bands = TRUE) {
  call <- rlang::current_env()
  object <- upgrade_fit(object)
  check_flag(bands)
  options <- list(...)
  has_panels <- !is.null(by) || !is.null(beside)
  if (object$index$time[1] == get_end_time(object$index)) {
    if (has_panels) abort("{.arg by} and {.arg beside} need data with two or more times.", "time")
    return(autoplot(rank_competitors(object, competitors = competitors, ...)))
  }
  competitors <- if (is.null(competitors)) {
    covariates <- options[names(options) %in% list_kernel_columns(object)]
    leaders <- do.call(rank_competitors, c(list(object), covariates))$competitor
    utils::head(leaders, if (has_panels) 1 else 4)
  } else {
    as_known_competitors(competitors, object$index$competitors, call)
  }
  if (length(competitors) == 0) abort("{.arg competitors} is empty.", "empty")
  if (!has_panels) {
    return(autoplot(read_career_curves(object, competitors, options), bands = bands))
  }
  curves <- if (is.null(by)) {
    read_fit_curves(object, beside, competitors, options, call)
  } else {
    if (!is.null(beside)) abort("Give {.arg by} or {.arg beside}, not both.", "argument")
    read_level_curves(object, by, competitors, options, call)
  }
  rows <- stack_series(lapply(curves, `[`, curve_columns))
  rows$competitor <- factor(rows$competitor, competitors)
  plot_curves(rows, curves[[1]], bands) + ggplot2::facet_wrap("competitor")
}

#' @rdname autoplot.skillcast_fit_timed
#' @export
autoplot.skillcast_history <- function(object, ..., bands = TRUE) {
  check_no_dots(...)
  check_flag(bands)
  check_columns(object, curve_columns)
  highlighted <- unique(object$competitor)
  if (length(highlighted) > length(plot_colours)) {
    latest <- object[order(object$time, decreasing = TRUE), ]
    final_ratings <- latest$rating[match(highlighted, latest$competitor)]
    direction <- attr(object, "direction") %||% 1
    highlighted <- highlighted[order(-direction * final_ratings)][seq_along(plot_colours)]
  }
  rows <- as.data.frame(object)
  rows$series <- factor(rows$competitor, highlighted)
  background <- ggplot2::geom_line(
    aes(.data$time, .data$rating, group = .data$competitor), rows[is.na(rows$series), ],
    colour = "grey80", linewidth = 0.3, inherit.aes = FALSE
  )
  plot_curves(rows[!is.na(rows$series), ], object, bands, if (anyNA(rows$series)) background) +
    labs(subtitle = if (length(highlighted) == 1) highlighted)
}

curve_columns <- c("competitor", "time", "rating", "lower", "upper")

list_kernel_columns <- function(fit) vapply(describe_inputs(fit)$kernel, `[[`, "", "column")

#' A Gaussian process also varies between matches, so it is evaluated on a regular grid of times
#' @noRd
read_career_curves <- function(fit, competitors, options) {
  read_history <- function(...) do.call("skill_history", c(list(fit, competitors, ...), options))
  competitor_index <- match(competitors, fit$index$competitors)
  if (!inherits(fit, "skillcast_fit_gp") || "at" %in% names(options) || anyNA(competitor_index)) {
    return(read_history())
  }
  first_time <- fit$index$activity$first[competitor_index]
  last_time <- fit$index$activity$last[competitor_index]
  time_encoding <- fit$index$time_encoding
  time_grid <- seq(min(first_time), max(last_time), length.out = 120)
  history <- read_history(at = decode_time(time_encoding, c(time_grid, first_time, last_time)))
  row_competitor <- match(history$competitor, competitors)
  history[
    history$time >= decode_time(time_encoding, first_time[row_competitor]) &
      history$time <= decode_time(time_encoding, last_time[row_competitor]),
  ]
}

read_level_curves <- function(fit, by, competitors, options, call) {
  inputs <- Filter(function(input) input$type == "level", describe_inputs(fit)$kernel)
  if (length(inputs) == 0) {
    hint <- "Fit {.fn model_gp} with {.fn kernel_levels}."
    abort(c("{.arg by} needs a kernel with a categorical input.", i = hint), "argument", call)
  }
  columns <- vapply(inputs, `[[`, "", "column")
  check_choice(by, columns, call = call)
  if (by %in% names(options)) abort("Give {.arg by} or {.arg {by}}, not both.", "argument", call)
  levels <- Reduce(intersect, lapply(inputs[columns == by], `[[`, "levels"))
  lapply(rlang::set_names(levels), function(level) {
    read_career_curves(fit, competitors, replace(options, by, level))
  })
}

read_fit_curves <- function(fit, beside, competitors, options, call) {
  expected <- "fits that rate through time"
  fits <- combine_beside(
    fit, describe_fit(fit)$title, beside, "skillcast_fit_timed", expected, call
  )
  is_comparable <- function(other) {
    get_rating_unit(other) == get_rating_unit(fit) &&
      other$index$time_encoding$kind == fit$index$time_encoding$kind
  }
  if (!all(vapply(fits, is_comparable, NA))) {
    abort("Fits in {.arg beside} must have the same time type and rating unit.", "argument", call)
  }
  accepted_by_fit <- lapply(fits, function(fit) {
    c(list_kernel_columns(fit), if (inherits(fit, "skillcast_fit_gp")) c("smoothed", "relative"))
  })
  Map(function(fit, accepted) {
    is_for_others <- rlang::names2(options) %in% setdiff(unlist(accepted_by_fit), accepted)
    read_career_curves(fit, competitors, options[!is_for_others])
  }, fits, accepted_by_fit)
}

#' @param history A history, for its unit and coverage.
#' @param background A layer to draw first, or `NULL`.
#' @noRd
plot_curves <- function(rows, history, bands, background = NULL) {
  has_bands <- bands && !all(is.na(rows$lower))
  is_single <- stats::ave(rows$rating, rows$competitor, rows$series, FUN = length) == 1
  mapping <- aes(.data$time, .data$rating, colour = .data$series, fill = .data$series)
  new_plot(rows, mapping) +
    list(
      background,
      if (has_bands) draw_band(data = rows[!is.na(rows$lower), ], show.legend = FALSE),
      if (!all(is_single)) ggplot2::geom_line(data = rows[!is_single, ], linewidth = 0.7),
      if (any(is_single)) ggplot2::geom_point(data = rows[is_single, ])
    ) +
    scale_series(rows$series) +
    label_time_axis(rows$time) +
    labs(
      y = append_unit("Rating", attr(history, "unit")),
      caption = if (has_bands) format_interval_caption("Bands", attr(history, "coverage"))
    )
}

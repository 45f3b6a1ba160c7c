#' Plot a fit to scores
#'
#' | `type` | Plot |
#' |---|---|
#' | `"ranking"` | The [leaders' ratings][autoplot.skillcast_ranking] |
#' | `"residuals"` | Each score minus its fitted value, by competitor and event |
#' | `"trace"` | The error on the training scores, by iteration; see [rmse_trace()] |
#' | `"order"` | The forecast order of `newdata`, against its actual order |
#' | `"factors"` | The order that each factor gives, or each member of an ensemble |
#' | `"agreement"` | [Kendall's tau][kendall_tau] between each pair of those orders |
#'
#' @param object A fit of a model of scores that ignores time, or a result of [rmse_trace()].
#' @param type A string from the table.
#' @param ... Must be empty.
#' @param newdata `NULL`, or the scores of one event, as from [as_scores()]. `"order"` needs it.
#'   `"factors"` and `"agreement"` then use only its entrants, and add their actual order. Entrants
#'   that the fit has not seen are left out.
#' @param n A whole number, or `Inf`: the maximum number of competitors to draw, from the top of the
#'   ranking. It cannot be combined with `newdata`. `NULL` means 20 for `"ranking"`, 24 for
#'   `"factors"`, 80 for `"residuals"`, and all for `"agreement"`.
#' @param limit For `"residuals"`, a positive number: the size that has the strongest colour. Give
#'   several plots the same one to compare them. By default, the largest.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it.
#' @family plots
#' @examples
#' season <- sim_skating[sim_skating$season == 2022, ]
#' worlds <- season$code == "WR"
#' fitted <- fit(model_factors(3, optimiser = "descent", iterations = 150), season[!worlds, ])
#' autoplot(fitted, "residuals")
#' autoplot(fitted, "trace")
#' autoplot(fitted, "order", newdata = season[worlds, ])
#' autoplot(fitted, "agreement", newdata = season[worlds, ])
#' @export
autoplot.skillcast_fit_scores <- function(object, type = "ranking", ..., newdata = NULL, n = NULL,
                                          limit = NULL) {
  call <- rlang::current_env()
  object <- upgrade_fit(object)
  check_no_dots(...)
  order_types <- c("order", "factors", "agreement")
  check_choice(type, c("ranking", "residuals", "trace", order_types))
  check_all_used(type, c(
    newdata = !is.null(newdata) && !type %in% order_types,
    n = !is.null(n) && (!is.null(newdata) || type == "trace"),
    limit = !is.null(limit) && type != "residuals"
  ))
  if (!is.null(n)) check_limit(n)
  if (!is.null(limit)) check_positive(limit)
  list_leaders <- function(default_count) {
    utils::head(rank_competitors(object, active_within = Inf)$competitor, n %||% default_count)
  }
  if (type %in% order_types) {
    entrants <- if (is.null(newdata) && type != "order") {
      list(competitor = list_leaders(if (type == "factors") 24 else Inf))
    } else {
      select_seen_entrants(object, newdata, call)
    }
    return(plot_entrants(object, type, entrants, call))
  }
  switch(type,
    ranking = autoplot(rank_competitors(object), n = n %||% 20),
    residuals = plot_residuals(object, list_leaders(80), limit),
    trace = autoplot(rmse_trace(object))
  )
}

select_seen_entrants <- function(fit, newdata, call) {
  check_class(newdata, "data.frame", "the scores of one event", call = call)
  check_columns(newdata, c("competitor", "score"), call = call)
  if (length(unique(newdata[["event"]])) > 1) {
    abort("{.arg newdata} must contain exactly one {.field event}.", "argument", call)
  }
  entrants <- check_entries(newdata, call, teams = FALSE)
  entrants$score <- as_score(entrants$score, "score", call)
  entrants <- entrants[entrants$competitor %in% fit$index$competitors, ]
  if (nrow(entrants) < 2) {
    abort("{.arg newdata} must have two or more entrants that are in the fit.", "empty", call)
  }
  entrants
}

plot_entrants <- function(fit, type, entrants, call) {
  direction <- get_score_direction(fit$data)
  actual <- if (!is.null(entrants[["score"]])) direction * entrants$score
  if (type == "order") {
    forecast <- direction * predict(fit, entrants)$score
    return(plot_orders(entrants$competitor, list(Forecast = forecast), actual))
  }
  if (is.null(list_feature_names(fit$model))) {
    abort("A plot of {.val {type}} needs a factor model or an ensemble.", "argument", call)
  }
  features <- direction * compute_entrant_features(
    get_trained_model(fit), match(entrants$competitor, fit$state$competitors)
  )
  titles <- colnames(features)
  if (fit$model$kind != "ensemble") titles <- format_sentence_case(sub("_", " ", titles))
  orders <- rlang::set_names(split(features, col(features)), titles)
  if (type == "factors") {
    return(plot_orders(entrants$competitor, orders, actual))
  }
  orders <- c(orders, if (!is.null(actual)) list(Actual = actual))
  names(orders) <- make.unique(names(orders), " ")
  taus <- outer(orders, orders, Vectorize(kendall_tau))
  plot_correlations(taus, "Kendall's tau")
}

plot_residuals <- function(fit, competitors, limit) {
  rows <- fit$data[fit$data$competitor %in% competitors, ]
  events <- unique(rows$event[order(rows[["time"]] %||% seq_len(nrow(rows)))])
  residuals <- tapply(
    rows$score - predict(fit, rows)$score,
    list(factor(rows$competitor, competitors), factor(rows$event, events)), mean
  )
  limit <- limit %||% max(abs(residuals), 1000 * compute_tie_tolerance(fit), 1e-300, na.rm = TRUE)
  plot_heat_map(pmin(pmax(residuals, -limit), limit)) +
    scale_diverging_fill("Score less\nfitted value\n(points)", limit) +
    set_slanted_labels() +
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = if (length(competitors) > 30) 6.5),
      panel.grid.major.y = ggplot2::element_line(colour = "grey95")
    )
}

#' @rdname autoplot.skillcast_fit_scores
#' @export
autoplot.skillcast_rmse_trace <- function(object, ...) {
  check_no_dots(...)
  check_columns(object, c("stage", "iteration", "rmse"))
  if (nrow(object) == 1) abort("The model is solved directly, so it has no trace.", "empty")
  rows <- as.data.frame(object)
  rows$series <- as_ordered_factor(paste("Factor", rows$stage, recycle0 = TRUE))
  new_plot(rows, aes(.data$iteration, .data$rmse, colour = .data$series)) +
    ggplot2::geom_line(linewidth = 0.7) +
    scale_series(rows$series) +
    ggplot2::scale_x_continuous(breaks = compute_integer_breaks) +
    list(if (all(rows$rmse > 0)) ggplot2::scale_y_log10(labels = format_number)) +
    labs(x = "Iteration", y = "Training RMSE (points)")
}

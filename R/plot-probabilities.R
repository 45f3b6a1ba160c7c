#' Plot probabilities
#'
#' Draws a table of percentages: of each place, in order of mean place; of reaching each round of a
#' bracket; or of beating each opponent. A blank place or round has under half a percent.
#'
#' @param object A result of [simulate_event()], [simulate_season()] or [simulate_bracket()], or
#'   some of its rows; or a result of [head_to_head()].
#' @param type A string: `"places"`; or `"podium"`, for bars of the first three places alone.
#' @param ... Must be empty.
#' @param n A whole number, or `Inf`: the maximum number of competitors to draw, from the top.
#' @returns A ggplot, to which you can add titles, scales and themes. `plot()` takes the same
#'   arguments, and draws it.
#' @family plots
#' @examples
#' fitted <- fit(model_gp(), sim_skating)
#' set.seed(1)
#' places <- simulate_event(fitted, rank_competitors(fitted)$competitor[1:10])
#' autoplot(places)
#' autoplot(places, "podium")
#'
#' fitted <- fit(model_glicko(), sim_tennis)
#' autoplot(simulate_bracket(fitted, paste("Player", 11:26)))
#' autoplot(head_to_head(fitted, paste("Player", 11:16)))
#' @export
autoplot.skillcast_places <- function(object, type = "places", ..., n = 24) {
  check_no_dots(...)
  check_choice(type, c("places", "podium"))
  check_limit(n)
  check_columns(object, c("competitor", "place_1"))
  place_columns <- grep("^place_[0-9]+$", names(object), value = TRUE)
  probabilities <- build_probability_matrix(object, place_columns, n)
  colnames(probabilities) <- sub("place_", "", colnames(probabilities))
  if (type == "podium") {
    podium <- probabilities[, colnames(probabilities) %in% 1:3, drop = FALSE]
    return(plot_podium(podium[order(-rowSums(podium)), , drop = FALSE]))
  }
  mean_places <- probabilities %*% as.double(colnames(probabilities))
  probabilities <- probabilities[order(mean_places), , drop = FALSE]
  # Omit trailing places at which every probability is below 0.005, to widen the other columns.
  last_place <- max(which(colSums(probabilities >= 0.005) > 0), 1)
  plot_probability_map(probabilities[, seq_len(last_place), drop = FALSE]) + labs(x = "Place")
}

#' @rdname autoplot.skillcast_places
#' @export
autoplot.skillcast_bracket <- function(object, ..., n = 16) {
  check_no_dots(...)
  check_limit(n)
  check_columns(object, c("competitor", "win"))
  rounds <- grep("^(last_[0-9]+|(quarter_|semi_)?final|win)$", names(object), value = TRUE)
  probabilities <- build_probability_matrix(object, rounds, n)
  colnames(probabilities) <- format_sentence_case(sub("_", " ", sub("_final", "-final", rounds)))
  plot_probability_map(probabilities)
}

#' @rdname autoplot.skillcast_places
#' @export
autoplot.skillcast_head_to_head <- function(object, ...) {
  check_no_dots(...)
  plot_heat_map(object, format_probability, dark_threshold = 0.35, centre = 0.5) +
    scale_diverging_fill("Chance", 0.5, centre = 0.5, labels = format_percent) +
    set_slanted_labels() +
    labs(x = "Loser", y = "Winner")
}

build_probability_matrix <- function(table, columns, n, call = rlang::caller_env()) {
  if (nrow(table) == 0) abort("There are no rows to plot.", "empty", call)
  rows <- utils::head(as.data.frame(table), n)
  structure(as.matrix(rows[columns]), dimnames = list(rows$competitor, columns))
}

#' Whole percentages, with ">99" and "<1" for values that only round to 100 and 0
#' @noRd
format_probability <- function(probability) {
  percent <- round(100 * probability)
  label <- ifelse(percent == 0 & probability > 0, "<1", percent)
  ifelse(percent == 100 & probability < 1 - 1e-9, ">99", label)
}

plot_probability_map <- function(probabilities) {
  format_label <- function(x) ifelse(x < 0.005, "", format_probability(x))
  if (ncol(probabilities) > 32) format_label <- NULL
  plot_heat_map(probabilities, format_label, dark_threshold = 0.7 * max(probabilities)) +
    scale_sequential_fill("Chance", limits = c(0, NA), labels = format_percent)
}

plot_podium <- function(probabilities) {
  colours <- c(First = plot_colours[["blue"]], Second = plot_colours[["sky"]], Third = "#BBDFF5")
  competitors <- as_reversed_factor(rownames(probabilities))
  places <- as_ordered_factor(names(colours))[as.integer(colnames(probabilities))]
  rows <- data.frame(
    competitor = competitors[row(probabilities)], probability = as.vector(probabilities),
    place = places[col(probabilities)]
  )
  totals <- data.frame(competitor = competitors, probability = rowSums(probabilities))
  new_plot(rows, aes(.data$probability, .data$competitor)) +
    ggplot2::geom_col(
      aes(fill = .data$place), position = ggplot2::position_stack(reverse = TRUE), width = 0.75
    ) +
    ggplot2::geom_text(
      data = totals, label = paste0(" ", format_probability(totals$probability), "%"), hjust = 0,
      size = 3.2
    ) +
    ggplot2::scale_fill_manual(name = NULL, values = colours) +
    ggplot2::scale_x_continuous(
      breaks = function(limits) pretty(c(0, min(limits[2], 1))), labels = format_percent,
      expand = ggplot2::expansion(c(0, 0.1))
    ) +
    remove_row_lines() +
    labs(x = "Chance of the podium", y = NULL)
}

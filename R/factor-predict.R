# Each checked row's `score`, and whether its competitor is `unseen`
#' @export
forecast_rows.skillcast_fit_scores <- function(fit, data, time, plug_in, call) {
  trained <- get_trained_model(fit)
  competitor <- match_values(data$competitor, trained$competitors)
  event_names <- data[["event"]] %||% rep(NA_character_, nrow(data))
  event <- match_values(event_names, trained$events)
  score <- compute_expected_scores(trained, competitor, event)
  if (uses_entrant_order(trained$model)) {
    new_event_rows <- which(is.na(event) & !is.na(competitor))
    group <- match_values(event_names[new_event_rows], list_distinct(event_names[new_event_rows]))
    entry_key <- group * as.double(length(trained$competitors)) + competitor[new_event_rows]
    is_first <- !duplicated(entry_key)
    ratings <- compute_entrant_ratings(
      trained, competitor[new_event_rows][is_first], group[is_first]
    )
    score[new_event_rows] <- ratings[match(entry_key, entry_key[is_first])]
  }
  list(score = score, unseen = is.na(competitor))
}

#' @param competitor,event One-based indexes. `NA` is the mean competitor, or an average event.
#' @noRd
compute_expected_scores <- function(trained, competitor,
                                    event = rep(NA_integer_, length(competitor))) {
  if (trained$model$kind == "ensemble") {
    member_scores <- lapply(trained$members, compute_expected_scores, competitor, event)
    return(Reduce(`+`, member_scores) / length(member_scores))
  }
  is_multiplicative <- trained$model$kind == "multiplicative"
  terms <- trained$terms
  bias <- terms$competitors$bias
  terms$competitors <- append_mean_member(
    terms$competitors, if (is_multiplicative) log(mean(exp(bias)))
  )
  terms$events <- append_mean_member(terms$events)
  fill_index <- function(index, side) replace(index, is.na(index), length(side$bias))
  sums <- compute_indexed_scores(
    terms, fill_index(competitor, terms$competitors), fill_index(event, terms$events)
  )
  if (is_multiplicative) exp(sums) else sums
}

append_mean_member <- function(side, bias = NULL) {
  factors <- matrix(c(side$factors, rowMeans(side$factors)), ncol = length(side$bias) + 1)
  list(bias = c(side$bias, bias %||% mean(side$bias)), factors = factors)
}

#' @export
walk_forward.skillcast_fit_scores <- function(fit, data, rows, known, call) {
  map_groups(known, function(indexes) {
    row_count <- known[indexes[1]]
    if (row_count != nrow(fit$data)) {
      fit <- refit_model(fit, take_rows(data, seq_len(row_count)), call)
    }
    forecast <- forecast_rows(fit, take_rows(data, rows[indexes]), NULL, NULL, call)
    na_values <- rep(NA_real_, length(indexes))
    list(
      score = forecast$score, sd = na_values, lower = na_values, upper = na_values,
      unseen = forecast$unseen
    )
  })
}

# Ten factors of a million scores. Every method, ours too, is timed at whichever of its settings
# first comes within 1% of the held-out RMSE of our converged fit, whose penalty is learned.

factors <- 10

# Some competitors and events are far busier than others, and the factors differ in strength.
simulate_scores <- function(size) {
  competitors <- size / 50
  events <- sized(size / 500, size / 200)
  draw <- function(count) sample(count, 1.2 * size, TRUE, stats::rlnorm(count, sdlog = 0.5))
  cells <- data.frame(row = draw(competitors), column = draw(events))
  cells <- cells[!duplicated(cells$row * events + cells$column), ][seq_len(1.05 * size), ]
  u <- matrix(stats::rnorm(competitors * factors), competitors)
  strength <- rep(c(2, seq(8, 3, length.out = factors - 1)), each = events)
  v <- matrix(stats::rnorm(events * factors, sd = strength), events)
  v[, 1] <- v[, 1] + 20
  cells$score <- stats::rnorm(nrow(cells), 200 + rowSums(u[cells$row, ] * v[cells$column, ]), 10)
  cells$competitor <- paste("Competitor", cells$row)
  cells$event <- paste("Event", cells$column)
  as_scores(cells)
}

set.seed(1)
size <- sized(1e6, 5e4)
scores <- simulate_scores(size)
train <- scores[seq_len(size), ]
test <- scores[-seq_len(size), ]
test <- test[test$row %in% train$row & test$column %in% train$column, ]
held_out_rmse <- function(forecast) sqrt(mean((forecast - test$score)^2))

converged <- timed(fit(model_factors(factors, biases = FALSE), train), most = 1)
best_rmse <- held_out_rmse(predict(converged$value, test)$score)
cat(sprintf(
  "Learning the penalty (%.1f) and converging takes %s, for a held-out RMSE of %.3f\n",
  coef(converged$value)[["penalty"]], format_seconds(converged$seconds), best_rmse
))

# One setting's first run to reach the goal, or `NULL` if that takes over `limit` seconds.
first_to_goal <- function(method, set, limit) {
  for (iterations in unique(round(4 * 1.15^(0:45)))) {
    run <- timed(method$train(set, iterations), most = 1)
    rmse <- held_out_rmse(method$predict(run$value))
    if (run$seconds > limit || is.na(rmse)) break
    if (rmse <= 1.01 * best_rmse) {
      return(list(set = set, iterations = iterations, rmse = rmse, seconds = run$seconds))
    }
  }
  NULL
}

# The time of a method's best setting. One that takes over `limit` seconds is given `limit`.
tuned_seconds <- function(method, name, limit) {
  best <- list(seconds = limit)
  for (row in seq_len(nrow(method$grid))) {
    found <- first_to_goal(method, method$grid[row, , drop = FALSE], best$seconds)
    if (!is.null(found)) best <- found
  }
  if (is.null(best$set)) {
    cat(name, "does not get there in", format_seconds(limit), "\n")
    return(limit)
  }
  seconds <- timed(method$train(best$set, best$iterations), most = 7)$seconds
  cat(sprintf(
    "%s: RMSE %.3f in %s (%d iterations; %s)\n", name, best$rmse, format_seconds(seconds),
    best$iterations, toString(paste(names(best$set), best$set))
  ))
  seconds
}

methods <- factorisers(train, test, factors)
ours <- tuned_seconds(methods$skillcast, "skillcast", converged$seconds)
peers <- mapply(tuned_seconds, methods[-1], names(methods)[-1], limit = 8 * ours)
record_speed(
  paste("Ten factors of", with_commas(size), "scores"), ours, names(which.min(peers)), min(peers),
  target = 2
)

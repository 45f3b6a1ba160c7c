# The skating article's gradient descent, as products of dense matrices with the gaps zeroed.

# `table` has a row for each competitor and a column for each event, and `NA` in the gaps.
article_descent <- function(table, start, iterations, rate = 0.0005) {
  baseline <- start$baseline
  competitors <- start$competitors[rownames(table), ]
  events <- t(start$events[colnames(table), ])
  gaps <- which(is.na(table))
  observed <- length(table) - length(gaps)
  rmse <- numeric(iterations + 1)
  for (step in seq_along(rmse)) {
    residuals <- competitors %*% events + baseline - table
    residuals[gaps] <- 0
    rmse[step] <- sqrt(sum(residuals^2) / observed)
    if (step > iterations) break
    competitor_slope <- tcrossprod(residuals, events)
    events <- events - rate * crossprod(competitors, residuals)
    competitors <- competitors - rate * competitor_slope
    baseline <- baseline - rate * sum(residuals)
  }
  rmse
}

# Gradient descent on the men's 2017 skating season, against the article's matrix products.

real_data("skate_predict", "scores", "trimmed_male.csv")
men <- skating_scores("men")
season <- men[men$season == 2017 & men$code != "WR", ]
start <- score_effects(fit(model_factors(5, optimiser = "descent", iterations = 0), season))
table <- tapply(season$score, season[c("competitor", "event")], mean)

model <- model_factors(5, optimiser = "descent", iterations = 1000)
ours <- timed(fit(model, season))
article <- timed(article_descent(table, start, 1000))
if (max(abs(rmse_trace(ours$value)$rmse - article$value)) > 1e-8) {
  stop("The two descents disagree.", call. = FALSE)
}
record_speed(
  "Descent, men 2017, 5 factors, 1,000 iterations", ours$seconds, "matrix products in R",
  article$seconds,
  target = 10
)

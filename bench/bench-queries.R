# Forecasts, a ranking and an update of the fit of every tour match, against the time of that fit.

tour_fit <- timed_tour_fit()
fitted <- tour_fit$value

record_query <- function(work, timing, target) {
  record_speed(work, timing$seconds, "the tour fit", tour_fit$seconds, target)
}

# Random pairs of different active players, on days of the year after the data.
sample_fixtures <- function(count) {
  players <- rank_competitors(fitted)$competitor
  pairs <- replicate(count, sample(players, 2))
  time <- max(tour_matches()$time) + sample(365, count, replace = TRUE)
  data.frame(time, first = pairs[1, ], second = pairs[2, ])
}

set.seed(1)
one <- sample_fixtures(1)
many <- sample_fixtures(sized(1e5, 1e4))

record_query("predict(), one fixture", timed(predict(fitted, one)), target = 50)
record_query(
  paste("predict(),", with_commas(nrow(many)), "fixtures"), timed(predict(fitted, many)),
  target = 2
)
record_query("rank_competitors()", timed(rank_competitors(fitted)), target = 10)

# The last day of 2018 with a full round of matches, added to the fit of everything before it.
matches <- tour_matches()
day <- max(matches$time[matches$round == "R32"])
before <- suppressMessages(fit(paper_model("propagation"), matches[matches$time < day, ]))
results <- matches[matches$time == day, ]
record_query(
  paste("update(), one day of", nrow(results), "matches"), timed(update(before, results)),
  target = 2
)

# The default model on a million matches: its search, its test of propagation, and its variances.

source("bench/verbs-data.R", local = TRUE)

matches <- as_matches(simulate_matches(shapes$large)[c("time", "first", "second", "result")])
loadNamespace("PlayerRatings")
games <- daily_games(tour_matches())
elo <- once("tour elo", timed(PlayerRatings::elo(games)))

# Version 0.1.0, by Laplace's method, took 20 s where this baseline took 3 s.
record_speed(
  paste("Learn model_gp(),", with_commas(nrow(matches)), "matches"),
  timed(suppressMessages(fit(model_gp(), matches)), most = 1)$seconds,
  "PlayerRatings::elo() on the tour", elo$seconds,
  target = 3 / 20
)

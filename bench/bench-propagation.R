# A fit with variances of every ATP tour match, against Elo with one rating period for each day.

matches <- tour_matches()
games <- daily_games(matches)
loadNamespace("PlayerRatings")
elo <- once("tour elo", timed(PlayerRatings::elo(games)))

record_speed(
  paste("Fit with variances,", with_commas(nrow(matches)), "matches"), timed_tour_fit()$seconds,
  "PlayerRatings::elo()", elo$seconds,
  target = 4
)

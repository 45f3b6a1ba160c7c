# A 128-player knockout with uncertain skills, on a fit of three seasons. The baseline is one pass
# of Elo over every tour match.

runs <- sized(1e5, 1e4)
matches <- tennis_matches(2016:2018)
games <- daily_games(tour_matches())
loadNamespace("PlayerRatings")
elo <- once("tour elo", timed(PlayerRatings::elo(games)))

for (solver in c("auto", "exact")) {
  fitted <- suppressMessages(fit(paper_model(solver), matches))
  set.seed(1)
  draw <- sample(utils::head(rank_competitors(fitted)$competitor, 128))
  record_speed(
    paste(with_commas(runs), "runs of a 128-player bracket,", fitted$solver, "solver"),
    timed(simulate_bracket(fitted, draw, n = runs))$seconds, "PlayerRatings::elo()", elo$seconds,
    target = 1
  )
}

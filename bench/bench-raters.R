# Elo, Glicko and Glicko-2 at fixed settings on every ATP tour match, against other R packages.
# Each gets its input ready-made, and has one rating period for each day where it has periods.

for (package in c("PlayerRatings", "elo", "sport")) loadNamespace(package)

compare <- function(name, model, matches, peer_name, peer, target, prepare = identity) {
  games <- prepare(daily_games(matches))
  record_speed(
    paste0(name, ", ", with_commas(nrow(matches)), " matches"), timed(fit(model, matches))$seconds,
    peer_name, timed(suppressWarnings(peer(games)))$seconds, target
  )
}

matches <- tour_matches()
elo <- model_elo(27)
glicko <- model_glicko(300, 15)
glicko2 <- model_glicko2(300, 0.06)

compare("Elo", elo, matches, "PlayerRatings", PlayerRatings::elo, 30)
compare("Glicko", glicko, matches, "PlayerRatings", PlayerRatings::glicko, 30)
compare("Glicko-2", glicko2, matches, "PlayerRatings", PlayerRatings::glicko2, 30)
compare("Elo", elo, matches, "elo::elo.run()", function(games) {
  elo::elo.run(result ~ first + second, data = games, k = 27)
}, 2)

# sport takes many minutes on the whole tour, so it gets the last part.
against_sport <- function(name, model, run) {
  as_long <- function(games) {
    data.frame(
      id = rep(seq_len(nrow(games)), each = 2), player = c(rbind(games$first, games$second)),
      rank = c(rbind(2 - games$result, 1 + games$result))
    )
  }
  peer <- function(long) run(rank | id ~ player(player), data = long)
  compare(name, model, utils::tail(matches, sized(2e4, 2e3)), "sport", peer, 2, as_long)
}
against_sport("Glicko", glicko, sport::glicko_run)
against_sport("Glicko-2", glicko2, sport::glicko2_run)

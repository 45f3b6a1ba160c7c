# Win, draw or loss in the international matches of 2011-18, with hyperparameters from 1970-2010.
# Each team has a home advantage of its own, around the one that all share. Friendlies count for
# less, and so does playing one at home.

rows <- utils::read.csv(real_data("football-international", "results.csv"), encoding = "UTF-8")
matches <- as_matches(
  rows[rows$date >= sized("1970", "2008"), ],
  first = "home_team", second = "away_team", first_score = "home_score",
  second_score = "away_score", time = "date", home = "first", neutral = "neutral"
)
matches$friendly <- matches$tournament == "Friendly"
models <- list(elo = model_elo(), gp = model_gp(
  kernel_matern12() + kernel_constant() * kernel_linear("home"), outcome_goals(draw_odds = NULL),
  effects = ~ home + home:friendly, weights = ~ 1 - 0.3 * friendly
))
tested <- backtest(models, matches, from = "2011-01-01", refit_every = sized(NULL, 365))
record_log_loss("International football 2011-18", tested, at_most = 0.880)

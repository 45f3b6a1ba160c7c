# The NBA's seasons 2011-15, with hyperparameters from the fifteen before, beside FiveThirtyEight's
# own forecasts. A team that played the day before is tired.

rows <- utils::read.csv(real_data("nba", "games.csv"))
games <- as_matches(
  rows[rows$season %in% sized(1996:2015, 2010:2011), ],
  first = "team1", second = "team2", first_score = "score1", second_score = "score2",
  time = "date", home = "first", neutral = "neutral"
)
models <- list(
  fivethirtyeight = model_probabilities("elo_prob1"),
  gp = model_gp(kernel_matern12(), outcome_margin(with = outcome_win()), ~ home + I(.rest == 1))
)
record_log_loss("NBA 2011-15", backtest(models, games, from = "2010-10-01"), at_most = 0.598)

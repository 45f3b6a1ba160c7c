# The paper's walk-forward over 2018, with a refit before each date, against one fit by its method.

rows <- utils::read.csv(real_data("paper_matches.csv"))
seasons <- rows[rows$season >= 2016, ]
matches <- as_matches(seasons, winner = "winner", loser = "loser", time = "date")
walk <- timed(backtest(paper_model(), matches, from = sized("2018-01-01", "2018-10-01")))

record_speed(
  paste("Walk-forward,", length(unique(walk$value$time)), "refits"), walk$seconds,
  "one fit, paper's method", timed_paper_fit(2016)$seconds,
  target = 10
)

# Forecasts of 30 World Figure Skating Championships, each from earlier scores alone, with the
# hyperparameters learned afresh. The skaters ranked are those who had a score that season.

real_data("skate_predict", "scores")

model <- model_gp(effects = ~qualifying)

forecast_worlds <- function(discipline) {
  scores <- skating_scores(discipline)
  worlds <- scores$code == "WR" & scores$season >= sized(2005, 2018)
  skater <- paste(scores$season, scores$competitor)
  ranked <- worlds & skater %in% skater[scores$code != "WR"]
  tested <- backtest(
    list(average = model_mean(), gp = model), scores,
    from = min(scores$time[worlds]), evaluate = ranked,
    within = c(average = "season"), relearn_every = 1
  )
  pairs <- lapply(split(scores[ranked, ], scores$season[ranked]), function(field) {
    fitted <- suppressMessages(fit(model, scores[scores$time < field$time[1], ]))
    pair <- utils::combn(nrow(field), 2)
    fixtures <- data.frame(
      field[pair[1, ], c("time", "qualifying")],
      first = field$competitor[pair[1, ]], second = field$competitor[pair[2, ]]
    )
    data.frame(
      chance = predict(fitted, fixtures)$prob_first,
      result = sign(field$score[pair[1, ]] - field$score[pair[2, ]]) / 2 + 0.5
    )
  })
  list(seasons = summary(tested, by = "season"), pairs = do.call(rbind, pairs))
}

found <- lapply(c("men", "ladies"), forecast_worlds)
seasons <- do.call(rbind, lapply(found, `[[`, "seasons"))
pairs <- do.call(rbind, lapply(found, `[[`, "pairs"))
pairs <- pairs[pairs$result != 0.5, ]

gains <- seasons$tau_diff[seasons$model == "gp"]
taus <- tapply(seasons$tau, seasons$model, mean)
cat(sprintf(
  "Mean tau over %d Worlds: season average %.4f, GP %.4f; gain %.4f, standard error %.4f\n",
  length(gains), taus[["average"]], taus[["gp"]], mean(gains),
  stats::sd(gains) / sqrt(length(gains))
))
calibration <- calibration_table(pairs$chance, pairs$result)
print(calibration[calibration$forecast >= 0.5, ], row.names = FALSE, digits = 3)

record_limit("Worlds, mean Kendall tau of the GP", taus[["gp"]], at_least = 0.652, digits = 4)
record_limit(
  "Worlds, largest calibration gap of pairs",
  100 * max(abs(calibration$forecast - calibration$observed)), "points",
  at_most = 3
)

# Forecasts each of 30 World Championships from the rest of its season, for the entrants who have a
# score in it. Weights are learned on earlier seasons; the first season uses equal ones.

real_data("skate_predict", "scores")
models <- list(
  mean = model_mean(), additive = model_additive(), "additive, learned" = model_additive(learned()),
  multiplicative = model_multiplicative(), hybrid = model_hybrid(),
  "hybrid, 47 steps" = model_hybrid(optimiser = "descent", iterations = 47),
  factors = model_factors(), borda = model_ensemble(), stack = model_ensemble(method = "stack")
)

forecast_worlds <- function(name, scores, season) {
  model <- models[[name]]
  if (name == "stack") {
    earlier <- scores[scores$season < season, ]
    weights <- if (nrow(earlier) > 0) pairwise_weights(model, earlier) else c(1, 1, 1)
    model <- model_ensemble(method = "stack", weights = weights)
  }
  rows <- scores[scores$season == season, ]
  before <- rows[rows$code != "WR", ]
  worlds <- rows[rows$code == "WR" & rows$competitor %in% before$competitor, ]
  fitted <- suppressMessages(fit(model, before))
  c(rmse = fitted$rmse, tau = kendall_tau(predict(fitted, worlds)$score, worlds$score))
}

seasons <- expand.grid(
  season = sized(2005:2019, 2016:2017), discipline = c("men", "ladies"), stringsAsFactors = FALSE
)
scores <- list(men = skating_scores("men"), ladies = skating_scores("ladies"))
results <- lapply(stats::setNames(nm = names(models)), function(name) {
  mapply(forecast_worlds, name, scores[seasons$discipline], seasons$season)
})

men_2017 <- which(seasons$season == 2017 & seasons$discipline == "men")
print(round(digits = 3, t(vapply(results, function(result) {
  gain <- result["tau", ] - results$mean["tau", ]
  c(
    men_2017_rmse = result[["rmse", men_2017]], men_2017_tau = result[["tau", men_2017]],
    mean_tau = mean(result["tau", ]), gain = mean(gain), se = stats::sd(gain) / sqrt(length(gain))
  )
}, numeric(5)))))

# model_tennis() on the ATP's tour matches of 2018, each forecast from earlier dates. It learns its
# hyperparameters on the nine seasons before.

real_data("tennis_atp")

test_2018 <- function(levels, name, at_most) {
  matches <- tennis_matches(sized(2009, 2017):2018, levels = levels)
  counted <- matches$season == 2018 & matches$level == "tour"
  from <- min(matches$time[counted])
  learning <- timed(fit(model_tennis(), matches[matches$time < from, ]), most = 1)
  walk <- timed(
    backtest(
      fitted_model(learning$value), matches, from,
      evaluate = counted, refit_every = sized(NULL, 60)
    ),
    most = 1
  )
  record_log_loss(paste("ATP 2018,", name), walk$value, at_most)
  c(learning = learning$seconds, walk = walk$seconds)
}

seconds <- test_2018(c("tour", "challenger"), "with Challengers", at_most = 0.604)
record_limit("Learn model_tennis() on nine seasons", seconds[["learning"]], "s", at_most = 120)
record_limit("Its backtest of 2018", seconds[["walk"]], "s", at_most = 60)
test_2018("tour", "tour matches alone", at_most = 0.615)

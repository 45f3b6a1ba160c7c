tour <- transform(
  sim_tennis[1:500, ],
  best_of = rep_len(c(3, 3, 5), 500), first_hand = rep_len(c("right", "right", "left"), 500),
  second_hand = rep_len(c("right", "left", "right", "right"), 500)
)
days <- tail(unique(tour$time), 8)
first_day <- days[5]
new <- which(tour$time >= first_day)[c(TRUE, FALSE)]
changed <- tour
changed[new, c("surface", "best_of", "second_hand")] <- list("carpet", 1, "both")

models <- list(
  levels = model_gp(fixed_kernel * kernel_levels("surface")),
  by_side = model_gp(fixed_kernel * kernel_levels("hand")),
  rbf = model_gp(fixed_kernel * kernel_rbf("surface")),
  scale = model_gp(fixed_kernel, outcome_win(scale_on = "best_of")),
  effect = model_gp(fixed_kernel, effects = ~hand),
  made = model_gp(fixed_kernel, effects = ~ age:factor(best_of))
)
tested <- backtest(models, changed, days[1])

test_that("a level that first occurs in the test period moves no earlier forecast", {
  early <- tested$time < first_day
  expect_identical(tested$prob_first[early], backtest(models, tour, days[1])$prob_first[early])
  expect_true(all(is.finite(tested$prob_first)))

  backtests <- lapply(
    list(tour, changed), backtest, models = models, from = days[1], refit_every = 1e4
  )
  expect_identical(backtests[[1]]$prob_first[early], backtests[[2]]$prob_first[early])
})

test_that("once a new level has results, forecasts are those of the updated fit", {
  added <- changed[changed$time >= days[1] & changed$time < days[8], ]
  for (name in c("levels", "by_side", "effect", "made")) {
    updated <- muffle_messages(update(attr(tested, "fits")[[name]], added))
    expect_within(
      tested$prob_first[tested$model == name & tested$time == days[8]],
      predict(updated, changed[changed$time == days[8], ])$prob_first, 1e-5
    )
  }
})

test_that("until then, an effect's new level counts as the most frequent level", {
  fitted <- fit(models$effect, tour[tour$time < first_day, ])
  fixtures <- changed[changed$time == first_day, ]
  expect_skillcast_error(predict(fitted, fixtures), "effect")
  fixtures$second_hand[fixtures$second_hand == "both"] <- "right"
  expect_within(
    tested$prob_first[tested$model == "effect" & tested$time == first_day],
    predict(fitted, fixtures)$prob_first, 1e-5
  )
})

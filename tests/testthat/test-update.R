old <- sim_tennis[1:900, ]
new <- sim_tennis[901:960, ]
new$first[3] <- "Newcomer"

test_that("an update equals a refit at the same hyperparameters, for every model", {
  kernel <- kernel_matern32() * kernel_levels("surface") + kernel_brownian()
  models <- list(
    model_gp(kernel, effects = ~ drift(home) + s(age), control = gp_control("propagation")),
    model_gp(control = gp_control("exact")), model_elo(), model_glicko(period = 30), model_glicko2()
  )
  for (model in models) {
    fitted <- fit(model, old)
    expect_message(updated <- update(fitted, new), "60 rows and 1 new competitor\\.")
    refitted <- fit(fitted_model(fitted), rbind(old, new))
    expect_equal(rank_competitors(updated), rank_competitors(refitted), tolerance = 1e-7)
    expect_within(predict(updated, new)$prob_first, predict(refitted, new)$prob_first, 1e-6)
    hyperparameters <- setdiff(names(coef(fitted)), c("home", "age"))
    expect_equal(coef(updated)[hyperparameters], coef(fitted)[hyperparameters])
  }
})

test_that("earlier results can be added too", {
  updated <- muffle_messages(update(fit_gp(new), old))
  expect_equal(rank_competitors(updated), rank_competitors(fit_gp(rbind(old, new))))
})

test_that("a duplicate row is added only with overlap = 'keep', whichever side is first", {
  fitted <- fit(model_elo(32, home = 0), old)
  swapped <- transform(old[899:900, ], first = second, second = first, result = 1 - result)
  weekly <- rbind(new[1, ], swapped)
  error <- expect_skillcast_error(update(fitted, weekly), "overlap", "skip")
  expect_equal(error$rows, 2:3)
  expect_message(skipped <- update(fitted, weekly, overlap = "skip"), "Skipped 2 rows")
  expect_equal(nobs(skipped), 901)
  expect_equal(nobs(muffle_messages(update(fitted, weekly, overlap = "keep"))), 903)
  expect_identical(muffle_messages(update(fitted, old, overlap = "skip")), fitted)
})

test_that("a rematch on one day is new", {
  single_match <- new_wins("a", "b", time = 1)
  expect_equal(
    nobs(
      muffle_messages(
        update(fit_gp(single_match), rbind(single_match, single_match), overlap = "skip")
      )
    ), 2
  )
})

test_that("new rows need only the columns that the model reads", {
  fitted <- fit_gp(old, fixed_kernel * kernel_levels("surface", correlation = 0.8), effects = ~0)
  minimal <- new[c("time", "first", "second", "result", "surface")]
  minimal$time <- as.POSIXct(paste(minimal$time, "23:30"), tz = "America/New_York")
  expect_equal(
    logLik(muffle_messages(update(fitted, minimal))), logLik(muffle_messages(update(fitted, new)))
  )
  minimal$surface[2] <- NA
  expect_skillcast_error(update(fitted, minimal), "covariate", "row 2\\.")
  expect_skillcast_error(update(fitted, new[-1]), "time")
  decisive <- fit_gp(old, outcome = outcome_win())
  expect_skillcast_error(update(decisive, transform(new, result = 0.5)), "draw", "rows 1, 2")
})

test_that("a date matches any time of that day in a fit with times of day", {
  time <- as.POSIXct("2024-03-01 18:00", tz = "Europe/Paris") + 86400 * 0:2
  data <- new_wins(c("a", "b", "c"), c("b", "c", "a"), time = time)
  by_date <- transform(data, time = as.Date("2024-03-01") + 0:2)
  for (model in list(model_gp(fixed_kernel), model_elo(32))) {
    fitted <- fit(model, data[1:2, ])
    expect_message(update(fitted, by_date, overlap = "skip"), "Added 1 row")
    expect_equal(rank_competitors(fitted, at = "2024-03-02"), rank_competitors(fitted))
  }
})

test_that("a corrected result raises skillcast_error_overlap, and a rematch does not", {
  fitted <- fit(model_elo(32, home = 0), old)
  reversed <- transform(old[900, ], result = 1 - result)
  weekly <- rbind(old[898:899, ], reversed, new[1, ])
  error <- expect_skillcast_error(update(fitted, weekly, overlap = "skip"), "overlap", "replace")
  expect_equal(error$rows, 3)

  count_added <- function(rows, overlap = "skip") {
    nobs(muffle_messages(update(fitted, rows, overlap))) - 900
  }
  expect_equal(count_added(rbind(weekly, old[900, ])), 2)
  expect_row_error(count_added(reversed, "error"), "overlap", 1)
  expect_equal(count_added(weekly, "keep"), 4)
})

matches <- sim_tennis[1:700, ]
from <- matches$time[640]
models <- list(
  exact = model_gp(kernel_matern32() * kernel_levels("surface"), effects = ~ drift(home)),
  propagation = model_gp(control = gp_control("propagation")),
  dense = model_gp(kernel_rbf(sd = 1, lengthscale = 500), control = gp_control("propagation")),
  elo = model_elo(), weekly = model_elo(period = 7), glicko = model_glicko(period = 30),
  glicko2 = model_glicko2(period = 30)
)
tested <- backtest(models, matches, from)

test_that("changing any result on or after a date changes no forecast for that date", {
  withr::local_seed(1)
  for (date in list(from, matches$time[670])) {
    altered <- matches
    is_later <- matches$time >= date
    altered$result[is_later] <- 1 - matches$result[is_later]
    altered_backtest <- backtest(models, altered, from)
    is_by_date <- tested$time <= date
    expect_identical(altered_backtest$prob_first[is_by_date], tested$prob_first[is_by_date])
    is_changed <- altered_backtest$prob_first != tested$prob_first
    for (changes in split(is_changed[!is_by_date], tested$model[!is_by_date])) {
      expect_true(any(changes))
    }
  }
})

test_that("a row's own margin, length, weight or place does not affect its forecast", {
  withr::local_seed(1)
  league <- sample_league(150, 6)
  races <- sample_races(30)
  result_columns <- c("result", "first_score", "second_score", "shots", "worth", "place")
  expect_no_leak <- function(data, model, date) {
    altered <- data
    later_rows <- which(data$time >= date)
    columns <- intersect(result_columns, names(data))
    altered[later_rows, columns] <- data[rev(later_rows), columns]
    actual <- lapply(list(data, altered), function(data) backtest(model, data, date))
    forecasts <- lapply(actual, function(x) x[setdiff(names(x), result_columns)])
    is_unchanged <- rowSums(forecasts[[1]] != forecasts[[2]]) == 0
    expect_equal(unname(is_unchanged), actual[[1]]$time == date)
  }
  outcomes <- list(
    outcome_draw(), outcome_margin("shots", tails = "logistic"), outcome_goals(),
    outcome_margin(list(goals = "score", shots = "shots"), outcome_draw())
  )
  for (outcome in outcomes) {
    model <- model_gp(NULL, outcome, ~ host + log1p(.played), weights = "worth")
    expect_no_leak(league, model, 30)
  }
  expect_no_leak(races, model_gp(effects = ~grid, weights = "worth"), 130)
})

test_that("each forecast is that of a fit to the earlier dates", {
  date <- matches$time[690]
  for (name in names(models)) {
    fitted <- fit(fitted_model(attr(tested, "fits")[[name]]), matches[matches$time < date, ])
    expect_within(
      tested$prob_first[tested$model == name & tested$time == date],
      predict(fitted, matches[matches$time == date, ])$prob_first, 1e-6
    )
  }
})

test_that("forecasts point to their rows, in any order of the data", {
  withr::local_seed(2)
  shuffled <- matches[sample(700), ]
  is_evaluated <- shuffled$first_age > 25
  actual <- backtest(
    models["propagation"], shuffled, from, matches$time[680], evaluate = is_evaluated
  )
  expect_equal(
    actual$row, which(is_evaluated & shuffled$time >= from & shuffled$time <= matches$time[680])
  )
  original <- tested[tested$model == "propagation", ]
  source <- as.integer(rownames(shuffled))[actual$row]
  expect_within(actual$prob_first, original$prob_first[match(source, original$row)], 1e-6)
})

test_that("each model can start its training at its own time", {
  start <- matches$time[300]
  both <- backtest(
    list(all = model_elo(), late = model_elo()), matches, from, start = c(late = start)
  )
  late <- backtest(model_elo(), matches[matches$time >= start, ], from)
  expect_equal(both$prob_first, c(tested$prob_first[tested$model == "elo"], late$prob_first))
})

test_that("refits and re-learning can follow an interval", {
  is_second_week <- matches$time >= from + 7 & matches$time < from + 14
  earlier <- matches[matches$time < from + 7, ]
  weekly <- backtest(model_glicko(), matches, from, evaluate = is_second_week, refit_every = 7)
  fixed_fit <- fit(fitted_model(attr(weekly, "fits")$model), earlier)
  expect_equal(weekly$prob_first, predict(fixed_fit, matches[is_second_week, ])$prob_first)
  relearned <- backtest(model_glicko(), matches, from, refit_every = 7, relearn_every = 7)
  expect_equal(
    relearned$prob_first[is_second_week[relearned$row]],
    predict(fit(model_glicko(), earlier), matches[is_second_week, ])$prob_first
  )
})

test_that("date-times are grouped by their own calendar day", {
  time <- as.POSIXct("2024-01-01 01:00", tz = "Asia/Tokyo") + 3600 * c(0, 24, 45, 48)
  actual <- backtest(model_elo(32), new_wins(rep("a", 4), "b", time = time), "2024-01-02")
  expect_equal(actual$prob_first[1], actual$prob_first[2])
  expect_gt(actual$prob_first[3], actual$prob_first[2])
})

test_that("newcomers and new levels are forecast from the prior, and flagged", {
  data <- subset_tour(12)[1:100, ]
  data$first[99:100] <- "Newcomer"
  data$time[99:100] <- max(data$time) + 1:2
  data$surface[99] <- "ice"
  actual <- backtest(models[c("exact", "glicko")], data, data$time[99])
  expect_equal(actual$unseen_first, c(TRUE, FALSE, TRUE, FALSE))
  expect_true(all(is.finite(actual$prob_first)))
})

test_that("a later level may be a number, or belong to one side", {
  data <- transform(matches, best_of = 3, first_hand = "right", second_hand = "right")
  data[700, c("best_of", "second_hand")] <- list(5, "left")
  model <- model_gp(fixed_kernel * kernel_levels("hand"), outcome_win(scale_on = "best_of"))
  expect_true(all(is.finite(backtest(model, data, from)$prob_first)))
})

test_that("a first draw after the training data raises an error, unless the model allows draws", {
  data <- matches
  data$result[690] <- 0.5
  for (model in list(model_elo(), model_gp())) {
    expect_skillcast_error(backtest(model, data, from), "draw", "row 690")
  }
  expect_gt(min(backtest(model_elo(threshold = 0.1), data, from)$prob_draw), 0)
})

test_that("part of a backtest can be scored, but not rows that fail to pair up", {
  elo <- subset(tested, model == "elo")
  expect_equal(sum(summary(elo, by = "surface")$n), nrow(elo))
  other <- backtest(list(other = model_elo()), matches[-1, ], from)
  expect_skillcast_error(muffle_messages(summary(rbind(elo, other))), "argument", "pair up")
  expect_skillcast_error(summary(rbind(elo, elo[1, ])), "argument", "pair up")
})

test_that("odds are normalised, and rows without them are excluded for every model", {
  data <- transform(matches, home_odds = 1.5, away_odds = 2.5, probability = 0.6)
  data$home_odds[700] <- NA
  outside <- list(
    elo = model_elo(), book = model_odds("home_odds", "away_odds"),
    flat = model_probabilities("probability")
  )
  actual <- backtest(outside, data, from)
  expect_equal(unique(actual$prob_first[actual$model == "book"]), c(0.625, NA))
  expect_message(scores <- summary(actual), "1 row", class = "skillcast_message_incomplete")
  expect_equal(scores$n, rep(sum(data$time >= from) - 1, 3))
  expect_skillcast_error(
    backtest(model_odds("probability", "away_odds"), data, from), "forecast", "odds"
  )
  expect_skillcast_error(
    backtest(model_probabilities("probability", "probability"), data, from), "forecast"
  )
})

test_that("a summary has paired standard errors, overall and by a column", {
  scores <- summary(tested, baseline = "elo")
  loss <- with(tested, split(-log(ifelse(result == 1, prob_first, prob_second)), model))
  paired <- t.test(loss$glicko, loss$elo, paired = TRUE)
  glicko <- scores[scores$model == "glicko", ]
  expect_equal(scores$model, names(models))
  expect_equal(glicko$log_loss, mean(loss$glicko))
  expect_equal(
    c(glicko$log_loss_diff, glicko$log_loss_diff_se), unname(c(paired$estimate, paired$stderr))
  )

  by_home <- summary(tested, by = "first_home")
  at_home <- summary(tested[matches$first_home[tested$row] == 1, ])
  expect_equal(by_home[by_home$first_home == 1, -1], at_home, ignore_attr = "row.names")
})

test_that("invalid backtest arguments raise errors that give the rows of `data`", {
  expect_skillcast_error(
    backtest(list(model_elo(), model_gp()), matches, from), "argument", "names"
  )
  expect_skillcast_error(backtest(model_elo(), matches), "argument", "from")
  expect_skillcast_error(backtest(model_elo(), matches, "2019-01-01"), "empty", "before")
  expect_skillcast_error(backtest(model_elo(), matches, "2029-01-01"), "empty", "nothing")
  expect_skillcast_error(backtest(model_elo(), matches[-1], from), "time")
  expect_skillcast_error(
    backtest(model_elo(), matches, from, evaluate = TRUE), "argument", "evaluate"
  )
  expect_skillcast_error(
    backtest(models, matches, from, start = c(ello = from)), "argument", "start"
  )
  reversed <- matches[700:1, ]
  reversed$first_home[4] <- NA
  expect_skillcast_error(backtest(model_elo(), reversed, from), "covariate", "row 4\\.")
})

test_that("the evaluation table of Ingram (2019) is reproduced", {
  data <- load_paper_matches(2002:2018)
  models <- c(
    lapply(paper_kernels[c("matern32_surface", "matern32", "matern32_plus_12")], model_gp),
    list(
      glicko_2002 = model_glicko(), glicko = model_glicko(), elo_2002 = model_elo(),
      elo = model_elo()
    )
  )
  late <- grep("2002", names(models), value = TRUE, invert = TRUE)
  actual <- backtest(models, data, "2018-01-01", start = setNames(rep("2016-01-01", 5), late))
  loss <- summary(actual)$log_loss
  expect_within(loss, c(0.631, 0.634, 0.634, 0.635, 0.637, 0.638, 0.639), 0.003)
  expect_within(loss[c(2, 6, 7)], c(0.6346, 0.6365, 0.6367), 0.0005)
  expect_within(sapply(attr(actual, "fits")[6:7], coef), c(24.7, 39.4), 0.05)

  at_mode <- lapply(paper_kernels[c(1, 3)], model_gp, control = gp_control(variances = FALSE))
  loss <- summary(backtest(at_mode, data, "2018-01-01", start = "2016-01-01"))$log_loss
  expect_within(loss, c(0.6356, 0.6325), 0.0005)
})

test_that("the GP, Elo and Pinnacle's odds are compared in one summary", {
  skip_if_not_installed("readxl")
  sheets <- lapply(find_real_data("tennis-data", paste0(2016:2018, ".xlsx")), function(path) {
    # Some columns that are not used here mix numbers and text.
    sheet <- suppressWarnings(readxl::read_excel(path))
    sheet[c("Date", "Winner", "Loser", "Comment", "PSW", "PSL")]
  })
  data <- as_matches(do.call(rbind, sheets), winner = "Winner", loser = "Loser", time = "Date")
  models <- list(pinnacle = model_odds("PSW", "PSL"), gp = model_gp(), elo = model_elo())
  actual <- backtest(models, data, "2018-01-01", evaluate = data$Comment == "Completed")
  scores <- muffle_messages(summary(actual))
  expect_within(scores$log_loss[1], 0.588, 0.002)
  expect_false(is.unsorted(scores$log_loss))
})

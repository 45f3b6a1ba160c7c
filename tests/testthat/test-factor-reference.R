# Numbers from the series of skating articles, as an independent implementation reproduced them.

parse_golden_terms <- function(rows) {
  values <- as.matrix(rows[grepl("^f[0-9]+$", names(rows))])
  rownames(values) <- rows$name
  list(
    baseline = values[[which(rows$kind == "baseline"), 1]],
    competitors = values[rows$kind == "skater", ], events = values[rows$kind == "event", ]
  )
}

# A season's rows before Worlds, and the Worlds of those who have one, with ties in file order.
split_season <- function(scores, season) {
  rows <- scores[scores$season == season, ]
  before <- rows[rows$code != "WR", ]
  list(before = before, worlds = rows[rows$code == "WR" & rows$competitor %in% before$competitor, ])
}

read_series_scores <- function(discipline) {
  scores <- load_real_skating(discipline, clean = FALSE) # nolint: object_usage_linter.
  scores$score[scores$score == 5530] <- 55.3
  worlds <- scores$code == "WR"
  scores$score[worlds] <- scores$score[worlds] - 1e-9 * which(worlds)
  scores
}

compute_worlds_tau <- function(fitted, season) {
  kendall_tau(predict(fitted, season$worlds)$score, season$worlds$score)
}

build_sequential_model <- function(factors, iterations, ...) {
  model_factors(factors, optimiser = "descent", sequential = TRUE, iterations = iterations, ...)
}

test_that("descent matches the golden values from their starts", {
  summary <- read_golden("summary")
  for (case in c("toy", "toy_text_init", "men2017", "men2017_alpha")) {
    rows <- read_golden(paste0(sub("_.*", "", case), "_scores"))
    scores <- as_scores(rows[rows$event != "WR", ], competitor = "name")
    init <- parse_golden_terms(read_golden(paste0(case, "_init")))
    golden <- read_golden(paste0(case, "_fit"))
    for (iterations in c(1, 150, 1000)) {
      expected <- parse_golden_terms(golden[golden$iter == iterations, ])
      model <- model_factors(ncol(init$events),
        optimiser = "descent", start = init, iterations = iterations
      )
      fitted <- fit(model, scores)
      actual <- score_effects(fitted)
      expect_lt(abs(actual$baseline - expected$baseline), 1e-8)
      for (side in c("competitors", "events")) {
        expect_lt(max(abs(actual[[side]][rownames(expected[[side]]), ] - expected[[side]])), 1e-8)
      }
    }
    trace <- summary[summary$case == case, ]
    expect_lt(max(abs(rmse_trace(fitted)$rmse[trace$iter + 1] - trace$rmse)), 1e-8)
  }
})

test_that("men 2017 gives the series' errors and orders", {
  season <- split_season(read_series_scores("men"), 2017)
  fits <- lapply(list(model_mean(), model_additive(), model_multiplicative()), fit, season$before)
  rmse <- vapply(fits, function(fitted) summary(fitted)$rmse, 0)
  expect_equal(rmse, c(10.271547, 8.838700, 8.881273), tolerance = 1e-7)
  expect_equal(round(vapply(fits, compute_worlds_tau, 0, season), 3), c(0.696, 0.732, 0.732))
  anchored <- fit(model_multiplicative(anchor = "first"), season$before)
  expect_equal(coef(anchored)[["baseline"]], 262.642230, tolerance = 1e-8)

  trace <- rmse_trace(fit(build_sequential_model(5, 1000), season$before))
  expect_equal(round(trace$rmse[trace$iteration == 1000], 3), c(8.859, 5.805, 2.752, 1.230, 0.800))

  init <- parse_golden_terms(read_golden("men2017_init"))
  rownames(init$events) <- paste(2017, rownames(init$events))
  concordant <- vapply(1:5, function(k) {
    model <- model_factors(5, optimiser = "descent", start = init, rank_by = k)
    276 * (1 + compute_worlds_tau(fit(model, season$before), season)) / 2
  }, 0)
  expect_equal(concordant, c(200, 141, 160, 163, 188))
})

test_that("the series' taus repeat in all 30 seasons", {
  golden <- read_golden("series_taus")
  folds <- list(c(2005, 2006, 2012, 2014, 2016), c(2007, 2009, 2010, 2013, 2017))
  settings <- list(
    men = c(hybrid = 46, factors = 4, steps = 35, logistic = 30),
    ladies = c(hybrid = 40, factors = 2, steps = 65, logistic = 5)
  )
  for (discipline in names(settings)) {
    scores <- read_series_scores(discipline)
    setting <- as.list(settings[[discipline]])
    for (year in 2005:2019) {
      training <- scores[scores$season %in% unlist(Filter(function(x) !year %in% x, folds)), ]
      weights <- pairwise_weights(build_sequential_model(setting$factors, setting$steps), training,
        iterations = setting$logistic
      )
      models <- list(
        average = model_mean(), additive = model_additive(),
        multiplicative = model_multiplicative(),
        hybrid = model_hybrid(optimiser = "descent", iterations = setting$hybrid),
        sequential = build_sequential_model(setting$factors, setting$steps, weights = weights)
      )
      models$borda <- model_ensemble(models)
      season <- split_season(scores, year)
      actual <- vapply(lapply(models, fit_quietly, season$before), compute_worlds_tau, 0, season)
      rows <- golden[golden$discipline == discipline & golden$year == year, ]
      expect_equal(actual, stats::setNames(rows$tau, rows$model)[names(models)],
        tolerance = 1e-8, label = paste(discipline, year)
      )
    }
  }
})

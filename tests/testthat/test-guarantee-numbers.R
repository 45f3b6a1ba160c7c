# Numerical invariants that hold for every model family.

cases <- list_model_cases()
matches <- sample_scored_matches(11, 90)
fits <- lapply(cases, function(case) case$fit(matches))
for (name in names(cases)) cases[[name]]$fitted <- fits[[name]]

# A fit to the case's data, with each score multiplied by `unit` and then shifted by `offset`.
fit_in_unit <- function(case, unit, offset = 0) {
  data <- suppressMessages(case$convert(matches))
  columns <- intersect(c("score", "first_score", "second_score"), names(data))
  for (column in columns) data[[column]] <- unit * data[[column]] + offset
  suppressMessages(fit(case$model, data))
}

# What users read from a fit, converted back to the original unit.
read_in_unit <- function(fitted, unit = 1, offset = 0) {
  withr::local_seed(1)
  ranking <- rank_competitors(fitted)
  outputs <- list(order = ranking[c("rank", "competitor")], converged = fitted$converged)
  if (is_scores(fitted$data)) {
    forecast <- predict(fitted, data.frame(competitor = letters[1:8]))
    outputs$points <- (c(ranking$rating, ranking$upper, forecast$score) - offset) / unit
    outputs$residuals <- residuals(fitted) / unit
    if (inherits(fitted, "skillcast_fit_gp")) {
      outputs$simulation <- simulate_event(fitted, letters[1:8], n = 500)$mean_place
    }
  } else {
    forecast <- predict(fitted, fitted$data)
    outputs$ratings <- ranking[c("rating", "sd")]
    outputs$forecast <- cbind(forecast[probability_columns], margin = forecast$margin_upper / unit)
    outputs$latent_ranks <- rank_competitors(fitted, scale = "latent")$rank
    outputs$simulation <- simulate_season(fitted, letters[1:4], n = 500)$mean_place
  }
  outputs
}

score_cases <- cases[startsWith(names(cases), "scores.") | grepl("margin|joint", names(cases))]
test_each("a fit does not depend on the unit of scores", score_cases, function(case) {
  expected <- read_in_unit(case$fitted)
  for (unit in c(1e-9, 0.37, 1e9)) {
    expect_equal(read_in_unit(fit_in_unit(case, unit), unit), expected, tolerance = 1e-4)
  }
})

additive <- score_cases[names(score_cases) != "scores.multiplicative"]
test_each("a fit does not depend on an offset in the scores", additive, function(case) {
  expect_equal(
    read_in_unit(fit_in_unit(case, 1, 1e9), 1, 1e9), read_in_unit(case$fitted), tolerance = 1e-4
  )
})

test_that("estimates and their intervals scale with the unit of scores", {
  compute_intervals <- function(unit) {
    data <- transform(get_skating_season(), score = unit * score)
    fitted <- fit(model_gp(kernel_constant(), outcome_score(trend_sd = 0)), data)
    cbind(coef(fitted), confint(fitted)) / unit
  }
  expected <- compute_intervals(1)
  expect_false(anyNA(expected))
  for (unit in c(1e-9, 1e9)) expect_equal(compute_intervals(unit), expected, tolerance = 1e-5)
})

test_that("forecasts do not depend on the unit of a covariate", {
  models <- list(
    model_gp(fixed_kernel, effects = ~ s(age)), model_gp(kernel_constant() + kernel_linear("age")),
    model_gp(kernel_matern32("age"))
  )
  for (model in models) {
    forecasts <- lapply(c(1, 1e-9, 1e9), function(unit) {
      data <- sim_tennis[1:200, ]
      data[c("first_age", "second_age")] <- unit * data[c("first_age", "second_age")]
      fitted(fit_quietly(model, data))
    })
    expect_equal(forecasts[-1], forecasts[c(1, 1)], tolerance = 1e-6)
  }
})

test_each("an ordinary fit converges, and a truncated search does not", cases, function(case) {
  expect_true(case$fitted$converged)
  if (nrow(search_trace(case$fitted)) > 2) {
    data <- suppressMessages(case$convert(matches))
    truncated <- suppressWarnings(fit_quietly(case$model, data, search_gradient(1)))
    expect_false(truncated$converged)
  }
})

test_each("fitted values and residuals follow the rows of the data", cases, function(case) {
  data <- suppressMessages(case$convert(matches))
  data <- data[withr::with_seed(1, sample(nrow(data))), ]
  fitted <- fit_quietly(case$model, data)
  forecast <- predict(fitted, data)
  expected <- switch(case$kind,
    matches = forecast$prob_first + forecast$prob_draw / 2,
    scores = forecast$score,
    races = forecast$mean_place
  )
  actual <- data[[c(matches = "result", scores = "score", races = "place")[[case$kind]]]]
  expect_equal(fitted(fitted), expected)
  expect_equal(residuals(fitted), actual - expected)
  expect_identical(residuals(fitted), augment(fitted)$.resid)
})

test_each("a printed ranking shows the rating in any width", cases, function(case) {
  ranking <- rank_competitors(case$fitted)
  ranking$competitor <- paste(ranking$competitor, strrep("x", 100))
  leading_digits <- substr(format(ranking$rating, digits = 5)[1], 1, 4)
  for (width in c(10, 40, 80)) {
    lines <- withr::with_options(list(width = width), capture.output(print(ranking)))
    expect_match(lines[1], "rating")
    expect_match(lines[2], leading_digits, fixed = TRUE)
  }
})

test_that("AIC() compares two fits if and only if their likelihoods describe the same thing", {
  timed <- Filter(function(fit) inherits(fit, "skillcast_fit_timed"), fits)
  likelihood <- sub("propagation", "gp", sub("glicko2?", "elo", names(timed)))
  for (i in seq_along(timed)) {
    for (j in seq_len(i)) {
      if (likelihood[i] == likelihood[j]) {
        expect_named(muffle_messages(AIC(timed[[i]], timed[[j]])), c("df", "AIC"))
      } else {
        expect_skillcast_error(AIC(timed[[i]], timed[[j]]), "incomparable")
      }
    }
  }
})

test_each("a backtest accounts for every row after `from`", cases, function(case) {
  newcomer_match <- new_scored_matches("New", "a", time = max(matches$time) + 1, id = 0)
  data <- suppressMessages(case$convert(rbind(matches, newcomer_match)))
  from <- max(matches$time) - 1
  expect_message(
    result <- backtest(fitted_model(case$fitted), data, from, newcomers = FALSE),
    class = "skillcast_message_incomplete"
  )
  excluded <- attr(result, "excluded")
  expect_equal(sort(c(result$row, excluded$row)), which(data$time >= from))
  expect_equal(excluded$reason, "newcomer")
})

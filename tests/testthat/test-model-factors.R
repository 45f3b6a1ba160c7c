make_descent <- function(...) model_factors(..., optimiser = "descent")

# Gradient descent on a table of indicators, with no code in common with the package.
run_reference_descent <- function(scores, start, rate, penalties, iterations, biases) {
  a <- outer(scores$competitor, rownames(start$competitors), "==")
  b <- outer(scores$event, rownames(start$events), "==")
  for (step in seq_len(iterations)) {
    u <- a %*% start$competitors
    v <- b %*% start$events
    products <- u * v
    if (biases) {
      products[, 1] <- u[, 1] + v[, 1]
      u[, 1] <- v[, 1] <- 1
    }
    residual <- start$baseline + rowSums(products) - scores$score
    take_step <- function(x, gradient) x - rate * (gradient + x %*% diag(penalties, ncol(x)))
    start <- list(
      baseline = start$baseline - rate * sum(residual),
      competitors = take_step(start$competitors, crossprod(a, residual * v)),
      events = take_step(start$events, crossprod(b, residual * u))
    )
  }
  start
}

test_that("the seven-score example gives the articles' numbers", {
  toy <- new_ordered_toy_scores()
  with_each_simd_width(function() {
    fitted <- fit(make_descent(2), toy)
    expect_equal(
      unname(score_effects(fitted)$competitors),
      cbind(
        c(10.226857, 16.009246, 11.919684, 14.059611), c(3.122723, 4.594796, 7.280747, 3.020423)
      ),
      tolerance = 1e-7
    )
    expected <- c(243.70639974474389, 242.52972138683174, 4.0061242588820303, 0.0036082425326304183)
    expect_lt(max(abs(rmse_trace(fitted)$rmse[c(0, 1, 150, 1000) + 1] - expected)), 1e-8)
    expect_lt(abs(coef(fitted)[["baseline"]] - 11.378011639934508), 1e-8)
  })
})

test_that("the example's hybrid, sequential and logistic numbers repeat", {
  toy <- new_ordered_toy_scores()
  # These start from draws in the order baseline, skaters, events.
  draw_start <- function(seeds) {
    draws <- vapply(seeds, function(seed) {
      drawn <- cpp_sample_score_terms("only", letters[1:6], 1, seed, baseline_first = TRUE)
      c(drawn$baseline, drawn$events$factors, drawn$competitors$factors)
    }, numeric(8))
    name_rows <- function(rows, names) `rownames<-`(draws[rows, , drop = FALSE], names)
    list(
      baseline = draws[1, ], competitors = name_rows(2:5, unique(toy$competitor)),
      events = name_rows(6:8, c("CA", "FR", "RU"))
    )
  }
  fit_effects <- function(model) unname(score_effects(fit(model, toy))$competitors)
  hybrid <- c(10.678634, 16.701678, 13.587320, 14.101404)
  expect_equal(
    fit_effects(model_hybrid(optimiser = "descent", start = draw_start(42)))[, 1], hybrid,
    tolerance = 1e-7
  )
  expect_equal(
    fit_effects(
      model_hybrid(optimiser = "descent", start = draw_start(42), penalty = 10)
    )[, 1],
    c(9.784296, 16.108775, 12.893933, 13.429787),
    tolerance = 1e-7
  )
  expect_equal(
    fit_effects(make_descent(2, sequential = TRUE, start = draw_start(42:43))),
    matrix(c(hybrid, 0.553675, 0.063863, 2.357501, -2.170872), 4),
    tolerance = 1e-7
  )

  # The example standardises by the population sd, which rescales the rows.
  fitted <- fit(make_descent(2, iterations = 999), toy)
  pairs <- build_event_pairs(get_trained_model(fitted), unique(toy$competitor), c(1, 4, 2, 3))
  weights <- fit_weights_by_ascent(pairs * sqrt(4 / 3), 100, 0.001)
  expect_equal(unname(weights), c(0.745095, 0.367189), tolerance = 1e-6)
})

test_that("descent equals a reference, for any number of factors, with penalties and biases", {
  scores <- sample_test_scores(4)
  with_each_simd_width(function() {
    for (factors in c(1, 3, 5, 9)) {
      for (biases in c(FALSE, TRUE)) {
        make_model <- function(iterations) {
          make_descent(factors,
            biases = biases, penalty = 2, bias_penalty = if (biases) 0.5, rate = 2e-4,
            iterations = iterations
          )
        }
        start <- score_effects(fit(make_model(0), scores))
        penalties <- c(if (biases) 0.5, rep(2, factors))
        expected <- run_reference_descent(scores, start, 2e-4, penalties, 30, biases)
        expect_equal(score_effects(fit(make_model(30), scores)), expected, tolerance = 1e-11)
      }
    }
  })
})

test_that("a fit's effects restart descent where it stopped, and must cover the data", {
  scores <- sample_test_scores(5)
  half <- score_effects(fit(make_descent(iterations = 20), scores))
  expect_equal(
    score_effects(fit(make_descent(iterations = 20, start = half), scores)),
    score_effects(fit(make_descent(iterations = 40), scores))
  )
  expect_error(fit(make_descent(start = half), new_toy_scores()), "MAJOROV",
    class = "skillcast_error_argument"
  )
})

test_that("divergence is an error that names `rate`", {
  for (iterations in c(3, 1000)) {
    expect_error(
      fit(make_descent(rate = 0.5, iterations = iterations), new_toy_scores()), "Lower `rate`",
      class = "skillcast_error_divergence"
    )
  }
})

test_that("early stopping forecasts better than all iterations, and `tolerance` also stops", {
  worlds <- sim_skating[sim_skating$season == 2022, ]
  is_test <- seq_len(nrow(worlds)) %% 4 == 0
  test <- worlds[is_test & worlds$competitor %in% worlds$competitor[!is_test], ]
  compute_error <- function(fitted) mean((predict(fitted, test)$score - test$score)^2)
  stopped <- fit(make_descent(5, early_stopping = TRUE), worlds[!is_test, ])
  expect_lt(stopped$model$iterations, 200)
  expect_lt(compute_error(stopped), compute_error(fit(make_descent(5), worlds[!is_test, ])))

  loss <- rmse_trace(fit(make_descent(1, tolerance = 1e-4), worlds))$rmse^2
  expect_equal(which(abs(diff(loss)) < 1e-4 * utils::head(loss, -1)), length(loss) - 1)
})

test_that("alternating least squares ends where the loss has zero gradient", {
  # Over 128 scores an event, and counts that leave SIMD lanes unused.
  scores <- sample_test_scores(6, size = 1000, competitors = 23, events = 7, factors = 5)
  with_each_simd_width(function() {
    for (factors in c(1, 2, 3, 6, 11, 15)) {
      for (biases in c(FALSE, TRUE)) {
        model <- model_factors(factors,
          biases = biases, penalty = 8, bias_penalty = if (biases) 2, tolerance = 0,
          iterations = 400
        )
        fitted <- fit(model, scores)
        effects <- score_effects(fitted)
        stepped <- run_reference_descent(
          scores, effects, 1, c(if (biases) 2, rep(8, factors)), 1, biases
        )
        expect_lt(max(abs(unlist(stepped) - unlist(effects))), 1e-4)
        expect_equal(fitted$rmse, sqrt(mean((predict(fitted, scores)$score - scores$score)^2)))
      }
    }
  })
})

test_that("on a full table the factors are the shrunken singular vectors, in canonical form", {
  table <- withr::with_seed(1, matrix(stats::rnorm(12 * 8, 50, 5), 12))
  scores <- new_test_scores(c(row(table)), c(col(table)), c(table))
  make_model <- function(seed) {
    model_factors(3, biases = FALSE, penalty = 4, tolerance = 0, seed = seed)
  }
  effects <- score_effects(fit(make_model(1), scores))
  exact <- svd(table - effects$baseline, 3, 3)
  scale <- diag(sqrt(exact$d[1:3] - 4) * sign(colSums(exact$v)))
  expect_equal(unname(effects$competitors), exact$u %*% scale, tolerance = 1e-7)
  expect_equal(unname(effects$events), exact$v %*% scale, tolerance = 1e-7)
  expect_equal(score_effects(fit(make_model(2), scores)), effects, tolerance = 1e-7)
})

test_that("the default finds real factors, in any unit of score", {
  scores <- sample_test_scores(7, size = 1500, competitors = 40, events = 25)
  train <- scores[1:1000, ]
  test <- scores[-(1:1000), ]
  compute_error <- function(model) {
    sqrt(mean((predict(fit(model, train), test)$score - test$score)^2))
  }
  expect_lt(compute_error(model_factors(4)), 1.25)
  expect_gt(compute_error(model_additive()), 2)
  rescaled <- transform(train, score = 1000 * score + 1e6)
  expect_equal(
    (get_named_ratings(fit(model_factors(), rescaled)) - 1e6) / 1000,
    get_named_ratings(fit(model_factors(), train)),
    tolerance = 1e-4
  )
})

test_that("on a weak signal, the hybrid still puts competitors in order", {
  for (seed in 1:6) {
    scores <- sample_test_scores(seed, size = 120, competitors = 40, events = 10, noise = 30)
    ratings <- get_named_ratings(fit(model_hybrid(), scores))
    expect_gt(stats::sd(ratings), 1e-3)
  }
})

test_that("many events at once get the forecasts that each gets alone", {
  scores <- sample_test_scores(3)
  entries <- data.frame(
    competitor = paste0("c", c(1:5, 3, 4:9, 2, 13)),
    event = rep(c("x", "y", "z", "x"), c(6, 6, 1, 1))
  )
  members <- list(model_mean(), model_factors(penalty = 1, bias_penalty = 1, rank_by = 2))
  for (model in list(model_ensemble(members), model_ensemble(members, "stack", weights = 1:2))) {
    fitted <- fit(model, scores)
    alone <- lapply(
      split(entries, entries$event), function(entrants) predict(fitted, entrants)$score
    )
    expect_equal(predict(fitted, entries)$score, unsplit(alone, entries$event))
  }
})

test_that("factors do not depend on the number of threads", {
  scores <- sample_test_scores(4, size = 50000, competitors = 900, events = 70)
  model <- model_factors(3, penalty = 2, bias_penalty = 1, iterations = 3, tolerance = 0)
  fit_on_threads <- function(n) withr::with_options(list(skillcast.threads = n), fit(model, scores))
  expect_identical(fit_on_threads(2), fit_on_threads(1))
})

test_that("reaching `iterations` warns, and too many factors raise skillcast_error_too_large", {
  model <- model_factors(penalty = 1, bias_penalty = 1, iterations = 2)
  expect_warning(
    fitted <- fit(model, sample_test_scores(1)), class = "skillcast_warning_convergence"
  )
  expect_false(fitted$converged)
  for (model in list(model_factors(1e9), make_descent(1e9))) {
    expect_error(fit(model, new_toy_scores()), class = "skillcast_error_too_large")
  }
})

test_that("a fixed number of iterations has converged only if the error stopped changing", {
  expect_silent(short <- fit(make_descent(1, iterations = 3), get_skating_season()))
  expect_false(short$converged)
  expect_true(fit(make_descent(1, iterations = 20000), get_skating_season())$converged)
})

test_that("default descent gives the same ratings in a much smaller or larger unit", {
  expected <- get_named_ratings(fit(make_descent(), get_skating_season()))
  for (unit in c(1e-9, 1e9)) {
    rescaled <- transform(get_skating_season(), score = unit * score)
    expect_equal(get_named_ratings(fit(make_descent(), rescaled)) / unit, expected)
  }
})

test_that("an offset does not change which optimum the factors reach", {
  shifted <- transform(get_skating_season(), score = score - 200)
  expect_equal(
    get_named_ratings(fit(model_factors(), shifted)) + 200,
    get_named_ratings(fit(model_factors(), get_skating_season())),
    tolerance = 1e-6
  )
})

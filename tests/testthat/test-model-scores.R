test_that("the mean model gives each competitor's mean and its standard error", {
  scores <- sample_test_scores(1)
  ranking <- rank_competitors(fit(model_mean(), scores), coverage = 0.9)
  exact <- stats::predict(stats::lm(score ~ competitor, scores), ranking,
    interval = "confidence", level = 0.9, se.fit = TRUE
  )
  expect_equal(as.matrix(ranking[c("rating", "lower", "upper")]), exact$fit, ignore_attr = TRUE)
  expect_equal(ranking$sd, exact$se.fit, ignore_attr = TRUE)
})

test_that("the additive and multiplicative models agree with lm()", {
  for (seed in 1:5) {
    scores <- sample_test_scores(seed, size = 60)
    additive <- stats::lm(score ~ competitor + event, scores)
    fitted <- fit(model_additive(), scores)
    expect_equal(predict(fitted, scores)$score, unname(fitted(additive)), tolerance = 1e-10)
    expect_equal(fitted$rmse, sqrt(mean(residuals(additive)^2)), tolerance = 1e-10)

    grid <- expand.grid(competitor = unique(scores$competitor), event = unique(scores$event))
    at_average <- c(tapply(predict(additive, grid), as.character(grid$competitor), mean))
    expect_equal(get_named_ratings(fitted), at_average, tolerance = 1e-10)

    logged <- exp(fitted(stats::lm(log(score) ~ competitor + event, scores)))
    fitted <- fit(model_multiplicative(), scores)
    expect_equal(predict(fitted, scores)$score, unname(logged), tolerance = 1e-10)
    expect_equal(fitted$rmse, sqrt(mean((logged - scores$score)^2)), tolerance = 1e-10)
  }
})

test_that("both ridges equal the dense solution", {
  scores <- sample_test_scores(2, size = 50)
  encode_dummies <- function(x) outer(x, sort(unique(x), method = "radix"), "==")
  for (anchor in c("none", "first")) {
    drop_anchor <- function(x) if (anchor == "first") x[, -1] else x
    design <- cbind(
      1, drop_anchor(encode_dummies(scores$competitor)), drop_anchor(encode_dummies(scores$event))
    )
    for (penalty in c(if (anchor == "first") 0, 0.01, 3)) {
      ridge <- diag(c(0, rep(penalty, ncol(design) - 1)))
      exact <- solve(crossprod(design) + ridge, crossprod(design, scores$score))
      fitted <- fit(model_additive(penalty, anchor = anchor), scores)
      expect_equal(predict(fitted, scores)$score, drop(design %*% exact), tolerance = 1e-9)
      expect_equal(coef(fitted), c(baseline = exact[1], penalty = penalty), tolerance = 1e-9)
    }
  }
})

test_that("a long chain of events is solved", {
  skill <- withr::with_seed(1, stats::rnorm(301))
  competitor <- c(1:300, 2:301)
  scores <- new_test_scores(competitor, rep(1:300, 2), skill[competitor] + rep(sin(1:300), 2))
  actual <- predict(fit(model_additive(), scores), data.frame(competitor = 1:301))$score
  expect_equal(actual - mean(actual), skill - mean(skill), tolerance = 1e-8)
})

test_that("defaults do not depend on names, the order of rows, or R's random numbers", {
  scores <- sample_test_scores(3)
  renamed <- scores[rev(seq_len(nrow(scores))), ]
  renamed$competitor <- chartr("123456789", "987654321", renamed$competitor)
  renamed$event <- chartr("1234567", "7654321", renamed$event)
  withr::local_seed(1)
  seed <- .Random.seed
  for (model in list(model_additive(2), model_additive(NULL), model_hybrid(), model_factors())) {
    expect_equal(
      rev(predict(fit(model, renamed), renamed)$score), predict(fit(model, scores), scores)$score,
      tolerance = 1e-6
    )
  }
  expect_identical(.Random.seed, seed)
})

test_that("a learned ridge is near the ratio of the noise's variance to the effects'", {
  withr::local_seed(1)
  competitor <- rep(1:400, 5)
  event <- sample(rep(1:400, 5))
  score <- stats::rnorm(400)[competitor] + stats::rnorm(400)[event] + stats::rnorm(2000, sd = 1.5)
  fitted <- fit(model_additive(learned()), new_test_scores(competitor, event, score))
  expect_equal(coef(fitted)[["penalty"]], 1.5^2, tolerance = 0.3)
  expect_gt(nrow(search_trace(fitted)), 1)
})

test_that("a multiplicative model raises an error for scores that are not positive", {
  expect_row_error(
    fit(model_multiplicative(), new_test_scores(1:3, "e", c(2, 0, -1))), "score", 2:3
  )
})

test_that("invalid settings raise an error", {
  calls <- alist(
    model_mean(1), model_additive(-1), model_additive(lambda = 1), model_additive(anchor = "last"),
    model_factors(0), model_factors(rate = 0.1), model_factors(sequential = TRUE),
    model_factors(penalty = 0), model_factors(biases = FALSE, bias_penalty = 1),
    model_factors(rank_by = 3), model_factors(weights = 1:2), model_factors(tolerance = -1),
    model_factors(rank_by = 1, weights = 1:3), model_factors(optimiser = "descent", start = 1),
    model_hybrid(factors = 2), model_hybrid(2), model_hybrid(rate = 1),
    model_ensemble(model_mean()), model_ensemble(list(model_mean(), model_gp())),
    model_ensemble(weights = 1:3),
    model_ensemble(method = "stack", weights = c(a = 1, b = 1, c = 1)),
    fit(model_mean(), new_toy_scores(), serch = 1), fit(model_mean(), new_toy_scores(), search = 1)
  )
  for (call in calls) expect_error(eval(call), class = "skillcast_error_argument")
})

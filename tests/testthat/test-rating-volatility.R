sample_random_results <- function(competitor_count, matches_per_period, match_count = 400000) {
  first <- sample.int(competitor_count, match_count, replace = TRUE)
  offset <- sample.int(competitor_count - 1, match_count, replace = TRUE)
  second <- (first + offset - 1) %% competitor_count + 1
  names <- paste("Player", seq_len(competitor_count))
  as_matches(data.frame(
    time = (seq_len(match_count) - 1) %/% matches_per_period, first = names[first],
    second = names[second], result = stats::rbinom(match_count, 1, 0.5)
  ))
}

get_log_loss <- function(fitted) -as.numeric(logLik(fitted)) / nobs(fitted)

test_that("Glicko-2's volatility stays within twice its start over 400,000 random results", {
  withr::local_seed(1)
  # Without the bound, each of these reaches the volatility of `max_sd`, which is 2.01.
  settings <- data.frame(
    competitor_count = c(2, 2, 2, 20, 1000), matches_per_period = c(1, 10, 1000, 1, 1000),
    tau = c(0.5, 1.2, 0.5, 1.2, 5)
  )
  for (i in seq_len(nrow(settings))) {
    matches <- sample_random_results(settings$competitor_count[i], settings$matches_per_period[i])
    fitted <- fit(model_glicko2(350, 0.06, tau = settings$tau[i]), matches)
    volatility <- fitted$state$history[3, ]
    expect_length(volatility, 2 * nrow(matches))
    expect_lte(max(volatility), 0.12)
    expect_lt(get_log_loss(fitted), 0.8)
  }
})

test_that("the bound on the volatility follows each competitor's initial volatility", {
  withr::local_seed(1)
  initial <- data.frame(competitor = "Player 1", rating = 1500, volatility = 0.2)
  model <- model_glicko2(350, 0.06, tau = 5, initial = initial)
  history <- skill_history(fit(model, sample_random_results(2, 1, 20000)))
  expect_equal(as.vector(tapply(history$volatility, history$competitor, max)), c(0.4, 0.12))
})

test_that("default Glicko and Glicko-2 forecast 0.5 for random results, for any period size", {
  withr::local_seed(1)
  for (matches_per_period in c(1, 100, 1000)) {
    matches <- sample_random_results(2, matches_per_period, 20000)
    for (model in list(model_glicko(), model_glicko2())) {
      fitted <- fit(model, matches)
      expect_within(get_log_loss(fitted), log(2), 0.002)
      expect_within(rank_competitors(fitted)$rating, c(1500, 1500), 20)
    }
  }
})

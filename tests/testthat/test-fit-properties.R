# Hyperparameters are learned afresh on each version of the data, so the search is tested too.
for (seed in 1:2) {
  test_each(paste("neutral edits change no rating, seed", seed), list_model_cases(), \(case) {
    data <- sample_scored_matches(seed)
    withr::local_seed(seed)
    before <- get_rating_matrix(case$fit(data))
    expect_same <- function(changed, names = letters[1:8]) {
      expect_within(
        get_rating_matrix(case$fit(changed), names), before, 1e-3 * sd(before[, "rating"]) + 1e-5
      )
    }

    # Elo and Glicko follow the given order within a date, so only whole dates move for them.
    keeps_order <- case$timed && !case$gp
    key <- if (keeps_order) runif(40)[factor(data$time)] else runif(nrow(data))
    expect_same(data[order(key), ])

    names <- sample(c("007", "7", "NA", "{x}", "<b>", "a|b", "=1+1", "\u00c5sa"))
    rename <- function(x) names[match(x, letters)]
    expect_same(transform(data, first = rename(first), second = rename(second)), names)

    expect_same(swap_sides(data, runif(nrow(data)) < 0.5))
    expect_same(swap_sides(data, data$first_score < data$second_score))
    expect_same(transform(data, time = time - sample(30000, 1)))
    expect_same(transform(data, time = as.numeric(time - min(time)) * 86400 + 1.6e9))
  })
}

timed <- Filter(function(case) case$timed, list_model_cases())
test_each("swapping a fixture's sides swaps its probabilities", timed, function(case) {
  data <- sample_scored_matches(3)
  fitted <- case$fit(swap_sides(data, data$first_score < data$second_score))
  probabilities <- c("prob_first", "prob_draw", "prob_second")
  forecast <- as.matrix(predict(fitted, data[1:3])[probabilities])
  expect_within(
    as.matrix(predict(fitted, swap_sides(data)[1:3])[rev(probabilities)]), forecast, 1e-8
  )
  expect_equal(unname(rowSums(forecast)), rep(1, nrow(data)))
})

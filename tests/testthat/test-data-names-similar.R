test_that("keys find every pair one letter apart that comparing all pairs finds", {
  withr::local_seed(2)
  # Each letter differs from its neighbours, and is one that no transliteration changes.
  sample_letters <- function() {
    paste(c("b", "d", "k", "m")[cumsum(sample(3, sample(8:9, 1), TRUE)) %% 4 + 1])
  }
  names <- unique(replicate(400, paste(sample_letters(), collapse = "")))
  expected <- which(utils::adist(names) == 1, arr.ind = TRUE)
  pairs <- find_similar_names(names)
  expect_gt(nrow(expected), 20)
  expect_true(all(paste(expected[, 1], expected[, 2]) %in% paste(pairs$from, pairs$to)))
  expect_lte(max(utils::adist(names)[cbind(pairs$from, pairs$to)]), 2)
})

test_that("kendall_tau() equals tau-b computed from all pairs", {
  withr::local_seed(1)
  for (trial in 1:10) {
    x <- sample(6, 15, replace = TRUE)
    y <- x + sample(6, 15, replace = TRUE)
    a <- sign(outer(x, x, "-"))
    b <- sign(outer(y, y, "-"))
    expect_equal(kendall_tau(x, y), sum(a * b) / sqrt(sum(a^2) * sum(b^2)))
  }
})

test_that("kendall_tau() equals cor() on long vectors, and its pair count does not overflow", {
  withr::local_seed(2)
  x <- stats::rnorm(700)
  y <- round(x + stats::rnorm(700), 2)
  expect_equal(kendall_tau(x, y), stats::cor(x, y, method = "kendall"))
  expect_equal(kendall_tau(1:70000, 70000:1), -1)
})

test_that("kendall_tau() is NA for a constant vector, and raises an error for invalid input", {
  expect_identical(kendall_tau(1, 2), NA_real_)
  expect_identical(kendall_tau(double(), double()), NA_real_)
  expect_identical(expect_silent(kendall_tau(c(1, 1), 1:2)), NA_real_)
  expect_error(kendall_tau(1:2, 1:3), class = "skillcast_error_argument")
  expect_error(kendall_tau(c(1, NA), 1:2), class = "skillcast_error_argument")
  expect_error(kendall_tau(1:2, c("a", "b")), class = "skillcast_error_argument")
})

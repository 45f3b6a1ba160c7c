test_that("sampled matches are seeded, valid, and follow their skills", {
  sample_seeded <- function() withr::with_seed(1, sample_matches(competitors = 40, matches = 20000))
  matches <- sample_seeded()
  expect_identical(matches, sample_seeded())
  expect_s3_class(matches, "skillcast_matches")
  expect_setequal(c(matches$first, matches$second), sprintf("Player %02d", 1:40))
  coefficients <- coef(glm(result ~ I(first_skill - second_skill), binomial, matches))
  expect_within(coefficients, c(0, 1), 0.06)
})

test_that("sampled draws have the outcome's rate", {
  withr::local_seed(2)
  equal_skills <- kernel_constant(sd = 1e-6)
  matches <- sample_matches(equal_skills, matches = 20000, outcome = outcome_draw(threshold = 0.6))
  expect_within(mean(matches$result == 0.5), tanh(0.3), 0.01)
})

test_that("sampling raises errors for unfixed hyperparameters and invalid arguments", {
  expect_skillcast_error(sample_matches(kernel_matern32()), "argument", "matern32.sd")
  expect_skillcast_error(sample_matches(outcome = outcome_draw()), "argument", "threshold")
  expect_skillcast_error(sample_matches(competitors = 1), "argument", "competitors")
  expect_skillcast_error(sample_matches(covariates = data.frame(time = 1)), "argument")
})

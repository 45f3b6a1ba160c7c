test_that("leaders print to the precision that their scale needs", {
  small <- sim_skating[sim_skating$season == 2022, ]
  small$score <- small$score / 30
  summarised <- summary(muffle_messages(fit(model_gp(), small)))
  best <- summarised$leaders[1, ]
  line <- grep(best$competitor, capture.output(print(summarised)), value = TRUE)
  printed <- scan(text = sub(best$competitor, "", line), what = "", quiet = TRUE)
  expect_within(as.double(printed[2:3]), c(best$rating, best$sd), best$sd / 10)
})

test_that("a rating system's summary has standard errors if standard_errors = TRUE", {
  fitted <- fit(model_elo(), sim_tennis)
  expect_null(summary(fitted)$hyperparameters$se)
  summarised <- summary(fitted, standard_errors = TRUE)
  expect_equal(summarised$hyperparameters$se, unname(sqrt(diag(vcov(fitted)))))
  expect_output(print(summarised), "Hyperparameters")
  expect_skillcast_error(summary(fitted, TRUE), "argument")
})

tour <- sim_tennis[1:200, ]

test_that("criteria equal those of the log-likelihoods, and are labelled as in stats", {
  logit <- fit_gp(tour, kernel_constant())
  probit <- fit_gp(
    tour[200:1, ], outcome = outcome_win("probit"), control = gp_control(inference = "ep")
  )
  expect_equal(AIC(logit), AIC(logLik(logit)))
  expect_equal(BIC(logit), BIC(logLik(logit)))
  expect_equal(AIC(logit, probit, k = 3), stats:::AIC.default(logit, probit, k = 3))
  expect_equal(BIC(logit, probit), stats:::BIC.default(logit, probit))
  expect_equal(nrow(do.call(AIC, list(logit, probit))), 2)
})

test_that("different rows, results, weights or margins raise skillcast_error_incomparable", {
  reference <- fit_gp(tour)
  changed <- transform(tour, result = replace(result, 1, 1 - result[1]))
  others <- list(
    fit_gp(tour[-1, ]), fit_gp(changed), fit_gp(tour, weights = ~ 1 + first_home),
    lm(result ~ 1, tour)
  )
  for (other in others) expect_skillcast_error(BIC(reference, other), "incomparable", "backtest")
  margins <- lapply(c(~first_age, ~ 2 * first_age), function(margin) {
    fit_gp(tour, outcome = outcome_margin(margin, noise = 1))
  })
  expect_skillcast_error(AIC(margins[[1]], margins[[2]]), "incomparable")
  expect_skillcast_error(AIC(fit(model_mean(), new_toy_scores())), "unsupported")
})

test_that("races compare in either direction, but not with and without their non-finishers", {
  races <- withr::with_seed(1, sample_races(10))
  races$place[2] <- NA
  fit_races <- function(...) fit_gp(races, outcome = outcome_race(...))
  expect_equal(nrow(AIC(fit_races(), fit_races(reverse = TRUE))), 2)
  expect_skillcast_error(AIC(fit_races(), fit_races("drop")), "incomparable")
})

test_that("fits with different solvers are evaluated under one", {
  fits <- lapply(c("exact", "propagation"), function(solver) fit_gp(tour, solver = solver))
  expect_message(table <- AIC(fits[[1]], fits[[2]]), class = "skillcast_message_solver")
  expect_equal(table$AIC, rep(AIC(fits[[1]]), 2))
})

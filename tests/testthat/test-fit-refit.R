league <- sim_league[1:180, ]

expect_fitted_afresh <- function(model, data, old_count) {
  fitted <- muffle_messages(fit(model, data[seq_len(old_count), ]))
  expect_message(
    updated <- suppressMessages(
      update(fitted, data[-seq_len(old_count), ]),
      classes = "skillcast_message_update"
    ),
    class = "skillcast_message_defaults"
  )
  expect_equal(coef(updated), coef(muffle_messages(fit(model, data))))
}

test_that("the first home side brings the home effect", {
  league$first_home[1:60] <- 0
  for (model in list(model_elo(), model_glicko(), model_gp())) {
    expect_fitted_afresh(model, league, 60)
  }
})

test_that("the second date brings change through time", {
  expect_fitted_afresh(model_gp(), league, 6)
  expect_fitted_afresh(model_gp(kernel_matern12()), league, 6)
  expect_fitted_afresh(model_glicko(), league, 6)
  season <- sim_skating[sim_skating$season == 2022, ]
  expect_fitted_afresh(model_gp(), season, sum(season$time == season$time[1]))
})

test_that("the first draw, margin, known covariate and uneven sides bring their parts", {
  drawless <- league[seq_len(180) > 60 | league$result != 0.5, ]
  expect_fitted_afresh(model_gp(), drawless, 30)

  tour <- sim_tennis[1:300, ]
  tour$gap <- replace(tour$first_skill - tour$second_skill, 1:100, NA)
  expect_fitted_afresh(model_gp(fixed_kernel, outcome_margin("gap", outcome_win())), tour, 100)
  tour[1:100, c("first_age", "second_age")] <- NA
  expect_fitted_afresh(model_gp(fixed_kernel, effects = ~age, fill = list(age = 25)), tour, 100)
  tour$first_partner <- rep(c(NA, "Guest"), c(200, 100))
  expect_fitted_afresh(model_gp(fixed_kernel), tour, 200)
})

test_that("a default that is outdated after several updates is still noticed", {
  league$first_home[1:120] <- 0
  fitted <- muffle_messages(update(fit(model_gp(), league[1:60, ]), league[61:120, ]))
  expect_null(fitted$search)
  expect_true("home" %in% names(coef(muffle_messages(update(fitted, league[121:180, ])))))
})

test_that("an update of a fit whose search stopped short has not converged", {
  expect_warning(
    fitted <- fit(model_gp(), league[1:120, ], search_gradient(2)),
    class = "skillcast_warning_convergence"
  )
  expect_false(muffle_messages(update(fitted, league[121:180, ]))$converged)
})

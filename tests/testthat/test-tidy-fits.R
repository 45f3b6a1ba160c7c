fits <- c(
  list(
    get_surface_fit(), fit(model_gp(), get_skating_season()),
    fit(model_gp(), build_skating_races()),
    fit(model_gp(outcome = outcome_goals()), sim_league[1:200, ]),
    fit(model_elo(), sim_tennis), fit(model_glicko2(), sim_league)
  ),
  lapply(list_score_models(), fit, get_skating_season())
)

test_that("every fit gives the same columns", {
  glances <- do.call(rbind, lapply(fits, glance))
  expect_equal(glances$nobs, vapply(fits, nobs, 0L))
  expect_equal(glances$model[c(1, 5, 6, 7)], c("Gaussian process", "Elo", "Glicko-2", "Mean-score"))
  expect_equal(glances$logLik[1:6], vapply(fits[1:6], logLik, 0))
  for (fitted in fits) {
    table <- tidy(fitted, standard_errors = FALSE, conf.int = TRUE)
    expect_named(table, c("term", "estimate", "std.error", "conf.low", "conf.high"))
    expect_equal(table$estimate, unname(coef(fitted)))
  }
})

test_that("intervals stay within each term's range", {
  fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), subset_tour())
  table <- tidy(fitted, conf.int = TRUE, conf.level = 0.9)
  rownames(table) <- table$term
  expect_equal(table$std.error, unname(sqrt(diag(vcov(fitted)))))
  with(table["home", ], expect_equal(conf.high, qnorm(0.95, estimate, std.error)))
  with(table["matern32.lengthscale", ], {
    expect_equal(conf.low, qlnorm(0.05, log(estimate), std.error / estimate))
  })
  correlations <- table[grepl("clay|grass", table$term), ]
  expect_equal(nrow(correlations), 3)
  expect_true(with(correlations, all(-1 < conf.low & conf.low < estimate & conf.high < 1)))
})

test_that("augment() keeps the rows and adds fitted values and residuals", {
  for (fitted in fits) {
    table <- augment(fitted)
    expect_equal(class(table), "data.frame")
    expect_equal(table[names(fitted$data)], fitted$data, ignore_attr = TRUE)
    expect_equal(
      table$.fitted + table$.resid, table[[utils::tail(list_result_columns(fitted$data), 1)]]
    )
    if (is_scores(fitted$data)) expect_equal(sqrt(mean(table$.resid^2)), glance(fitted)$rmse)
  }
  fixture <- sim_league[5, c("first", "second", "first_home", "second_home")]
  forecast <- predict(fits[[6]], fixture)
  table <- augment(fits[[6]], newdata = fixture)
  expect_equal(table$.fitted, 1 - forecast$prob_second - forecast$prob_draw / 2)
  expect_false(".resid" %in% names(table))
})

test_that("a misspelt argument is an error", {
  for (tidier in list(tidy, glance, augment)) {
    expect_error(tidier(fits[[5]], confint = TRUE), class = "skillcast_error_argument")
  }
})

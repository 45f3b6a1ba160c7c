test_that("every printed object is at most 35 lines of 80 columns", {
  withr::local_options(width = 80)
  fitted <- get_surface_fit()
  skating <- fit(model_gp(), get_skating_season())
  backtest_result <- backtest(
    list(elo = model_elo(), glicko = model_glicko()), sim_tennis, "2022-01-01"
  )
  score_fits <- lapply(list_score_models(), fit, get_skating_season())
  objects <- c(score_fits, lapply(score_fits, summary), list_score_models(), list(
    sim_tennis, sim_skating, build_skating_races(), fitted, summary(fitted), fitted_model(fitted),
    skating, summary(skating), fit(model_gp(), sim_league), fit(model_glicko2(), sim_league),
    rank_competitors(fitted), skill_history(fitted), search_trace(fitted),
    level_correlation(fitted), effect_curve(fitted, "age"), rmse_trace(score_fits[[7]]),
    backtest_result,
    diagnose_results(sim_tennis[1:24, ]),
    summary(backtest_result),
    simulate_event(skating, unique(get_skating_season()$competitor)[1:24], n = 100)
  ))
  for (object in objects) {
    lines <- capture.output(object)
    expect_lte(length(lines), 35)
    expect_equal(lines[nchar(lines) > 80], character())
  }
  expect_output(print(fitted), "Next: +rank_competitors")
  expect_output(print(backtest_result), "Next: +summary")
})

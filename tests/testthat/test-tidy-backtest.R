test_that("a backtest's tables agree with its summary", {
  models <- list(slow = model_elo(k = 2), fast = model_elo(k = 30))
  tested <- backtest(models, sim_tennis, from = "2022-01-01")
  wide <- summary(tested, by = "surface")
  long <- tidy(tested, by = "surface")
  brier <- long[long$metric == "brier", setdiff(names(long), c("n", "metric"))]
  expect_equal(brier, wide[c("surface", "model", "brier", "brier_diff", "brier_diff_se")],
    ignore_attr = TRUE
  )
  losses <- aggregate(.log_loss ~ factor(.model, names(models)) + surface, augment(tested), mean)
  expect_equal(losses$.log_loss, wide$log_loss)
  expect_equal(glance(tested)$best, "fast")
  expect_equal(glance(tested)$estimate, min(summary(tested)$log_loss))

  score_models <- list(mean = model_mean(), additive = model_additive())
  scores <- backtest(score_models, sim_skating, from = "2022-01-01", within = "season")
  expect_equal(glance(scores)$estimate, max(summary(scores)$tau))
  expect_equal(augment(scores)$.resid, scores$score - scores$forecast)
  races <- backtest(model_gp(kernel_constant(sd = 1)), build_skating_races(), from = "2022-03-01")
  expect_equal(augment(races)$.resid, races$place - races$mean_place)
  expect_true("winner_log_loss" %in% tidy(races)$metric)
})

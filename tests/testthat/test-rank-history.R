tour <- sim_tennis[1:400, ]

test_that("a history has each time that a competitor played, and agrees with the ranking", {
  fitted <- fit_gp(tour)
  history <- skill_history(fitted, c("Player 07", "Player 02"))
  has_played <- tour$first == "Player 07" | tour$second == "Player 07"
  expect_equal(history$time[history$competitor == "Player 07"], unique(tour$time[has_played]))
  ranked <- rank_competitors(fitted, at = history$time[3], competitors = "Player 07")
  expect_equal(unlist(history[3, 3:6]), unlist(ranked[3:6]), ignore_attr = "row.names")
})

test_that("unsmoothed ratings equal those of a fit to the results up to `at`", {
  at <- as.Date(c("2020-02-01", "2020-04-01"))
  for (solver in c("exact", "propagation")) {
    history <- skill_history(fit_gp(tour, solver = solver), "Player 07", at = at, smoothed = FALSE)
    for (i in 1:2) {
      earlier_fit <- fit_gp(tour[tour$time <= at[i], ], solver = solver)
      expect_equal(
        history[i, ], skill_history(earlier_fit, "Player 07", at = at[i]),
        tolerance = 1e-6, ignore_attr = "row.names"
      )
    }
  }
})

test_that("a history returns date-times unchanged", {
  time <- as.POSIXct("2024-03-01 19:30:07", tz = "Europe/Paris") + 3600 * 1:3
  expect_identical(skill_history(fit_gp(new_wins(rep("a", 3), "b", time = time)), "a")$time, time)
})

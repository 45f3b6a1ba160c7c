test_that("a new level has the mean correlation of the other levels", {
  make_kernel <- function(correlation) {
    fixed_kernel * kernel_levels("surface", correlation = correlation)
  }
  is_grass <- sim_tennis$surface == "grass"
  fitted <- fit_gp(sim_tennis[!is_grass, ], make_kernel(0.8), effects = ~0)
  expect_message(
    updated <- suppressMessages(
      update(fitted, sim_tennis[is_grass, ]),
      classes = "skillcast_message_update"
    ),
    "is a new surface"
  )
  full_fit <- fit_gp(sim_tennis, make_kernel(0.8), effects = ~0)
  expect_equal(logLik(updated), logLik(full_fit), tolerance = 1e-6)

  typo <- transform(sim_tennis[which(is_grass)[1], ], surface = "Clay")
  expect_skillcast_error(update(fitted, typo), "level", "Clay")
})

test_that("a correlation with one more level is still a correlation", {
  withr::local_seed(1)
  for (size in rep(1:5, 10)) {
    loadings <- matrix(stats::rnorm(3 * size, stats::runif(1)), 3, dimnames = list(NULL, 1:size))
    expect_true(is_correlation(add_correlation_level(stats::cov2cor(crossprod(loadings)), "new")))
  }
})

test_that("a new level of an RBF kernel or of a scale is assumed, and nothing is learned again", {
  data <- sim_tennis[1:900, ]
  is_grass <- data$surface == "grass"
  fitted <- fit(
    model_gp(fixed_kernel * kernel_rbf("surface"), outcome_win(scale_on = "surface"), ~0),
    data[!is_grass, ]
  )
  messages <- capture_messages(updated <- update(fitted, data[is_grass, ]))
  expect_length(grep("is a new surface", messages), 1)
  expect_null(updated$search)
  before <- coef(fitted)
  after <- coef(updated)
  expect_equal(after[names(before)], before)
  expect_equal(after[["rbf.lengthscale.grass"]], median(before[startsWith(names(before), "rbf.l")]))
  expect_equal(after[["scale.grass"]], median(c(1, before[["scale.hard"]])))
})

test_that("a level that only fill supplies is new too", {
  data <- transform(sim_tennis[1:100, ], sets = rep(c(5, NA), each = 50))
  model <- model_gp(fixed_kernel, outcome_win(scale_on = "sets"), ~0, fill = list(sets = 3))
  updated <- muffle_messages(update(fit(model, data[1:50, ]), data[51:100, ]))
  expect_equal(coef(updated)[["scale.3"]], 1)
})

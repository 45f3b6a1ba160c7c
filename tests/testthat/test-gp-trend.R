simulate_trend <- function(slope, is_dated = FALSE) {
  withr::local_seed(1)
  design <- sample_chain_design(60, 5000)
  skill <- rnorm(60, 0, 0.4) + seq(-slope, slope, length.out = 60)
  week <- if (is_dated) ceiling(drop(design$first) / 5) else rep(1, 5000)
  suppressMessages(simulate_from_skills(design, matrix(skill, 60, max(week)), week = week))
}

# The slope of the ratings in the competitor's index, as a proportion of the true slope.
compute_trend_ratio <- function(fitted, skill) {
  ranking <- rank_competitors(fitted, scale = "latent", active_within = Inf)
  ranking <- ranking[ranking$competitor %in% seq_along(skill), ]
  index <- as.integer(ranking$competitor)
  cov(ranking$rating, index) / cov(skill[index], index)
}

test_that("only the default kernel is widened to keep a measured trend", {
  chain <- simulate_trend(2)
  expect_message(fitted <- fit(model_gp(), chain$data), class = "skillcast_message_trend")
  expect_no_message(independent <- fit(model_gp(kernel_constant()), chain$data))
  expect_equal(compute_trend_ratio(fitted, chain$skill), 1, tolerance = 0.2)
  expect_lt(compute_trend_ratio(independent, chain$skill), 0.7)
  expect_equal(confint(fitted)["constant.sd", ], confint(independent)[1, ], tolerance = 1e-3)

  no_priors <- fit(model_gp(control = gp_control(priors = FALSE)), chain$data)
  expect_named(coef(no_priors), "constant.sd")
  control <- gp_control(variances = FALSE)
  no_variances <- suppressMessages(fit(model_gp(control = control), chain$data))
  expect_equal(coef(no_variances), coef(fitted))
})

test_that("an update of a dated chain keeps the wide term", {
  chain <- simulate_trend(2, is_dated = TRUE)
  is_old <- chain$data$time < max(chain$data$time)
  expect_message(fitted <- fit(model_gp(), chain$data[is_old, ]), class = "skillcast_message_trend")
  updated <- suppressMessages(update(fitted, chain$data[!is_old, ]))
  expect_equal(coef(updated), coef(fitted))
  expect_equal(compute_trend_ratio(updated, chain$skill), 1, tolerance = 0.2)
})

test_that("competitors with few results do not hide a trend", {
  chain <- simulate_trend(2)
  rows <- rbind(
    as.data.frame(chain$data)[c("first", "second", "result")],
    data.frame(first = c("a", "c", "d"), second = c("b", "1", "30"), result = 1)
  )
  fitted <- suppressMessages(fit(model_gp(), as_matches(rows)))
  expect_equal(compute_trend_ratio(fitted, chain$skill), 1, tolerance = 0.2)
})

test_that("a newcomer is still shrunk, and a backtest does not know who will be established", {
  chain <- simulate_trend(2, is_dated = TRUE)
  fitted <- suppressMessages(fit(model_gp(), chain$data))
  win <- data.frame(first = "new", second = "1", result = 1, time = max(chain$data$time))
  ranking <- rank_competitors(suppressMessages(update(fitted, win)), scale = "latent")
  expect_gt(ranking$rank[ranking$competitor == "new"], 1)
  before <- rank_competitors(fitted, scale = "latent")
  expect_within(ranking$rating[match(before$competitor, ranking$competitor)], before$rating, 0.05)
  expect_lt(ranking$sd[ranking$competitor == "new"], 2)

  model <- fitted_model(fitted)
  date <- max(chain$data$time)
  tested <- suppressMessages(backtest(model, chain$data, from = date))
  earlier <- fit(model, chain$data[chain$data$time < date, ])
  expected <- suppressMessages(predict(earlier, chain$data[chain$data$time == date, ]))
  expect_within(tested$prob_first, expected$prob_first, 1e-3)
})

test_that("data without a trend keeps the learned prior", {
  expect_named(coef(fit(model_gp(), simulate_trend(0)$data)), "constant.sd")

  withr::local_seed(1)
  refit_wider <- function(sd) stop("This data must need no refit.")
  designs <- list(
    well_mixed = sample_random_design(100, 4000), sparse = sample_chain_design(100, 300),
    teams = sample_squad_design(10, 2, 2, 500)
  )
  for (design in designs) {
    fitted <- suppressMessages(fit(model_gp(), simulate_results(design)$data))
    expect_null(choose_trend_sd(fitted, refit_wider, NULL))
  }
})

rank_by_name <- function(fitted) {
  ranking <- rank_competitors(fitted, active_within = Inf)
  ranking[order(ranking$competitor), ]
}

# The worked example of Glickman's notes on Glicko and Glicko-2.
example <- as_matches(
  data.frame(time = 1, first = "a", second = c("b", "c", "d"), result = c(1, 0, 0))
)
example_start <- data.frame(
  competitor = letters[1:4], rating = c(1500, 1400, 1550, 1700), sd = c(200, 30, 100, 300)
)

test_that("Glicko and Glicko-2 give Glickman's worked examples", {
  glicko <- rank_by_name(fit(model_glicko(350, 0, initial = example_start), example))
  expect_equal(round(c(glicko$rating[1], glicko$sd[1]), c(0, 1)), c(1464, 151.4))
  second <- rank_by_name(fit(model_glicko2(350, 0.06, tau = 0.5, initial = example_start), example))
  # Glickman rounds intermediate values, and prints 1464.06, 151.52 and 0.05999.
  expect_within(c(second$rating[1], second$sd[1]), c(1464.06, 151.52), 0.01)
  expect_equal(trunc(second$volatility[1] * 1e5), 5999)
})

test_that("Elo follows the given order within a date, with a falling k and home advantage", {
  withr::local_seed(1)
  data <- sim_tennis[sample(600), ]
  data$result[1:50] <- 0.5
  rating <- setNames(rep(1500, 48), sort(unique(data$first)))
  rating[1] <- 1800
  fitted <- fit(model_elo(60, decay = 0.4, home = 35, initial = rating[1]), data)
  played <- 0 * rating
  compute_expected <- function(row) {
    skill_difference <- rating[row$first] - rating[row$second] +
      35 * (row$first_home - row$second_home)
    unname(1 / (1 + 10^(-skill_difference / 400)))
  }
  for (i in order(data$time)) {
    pair <- c(data$first[i], data$second[i])
    step <- 60 * (1 + played[pair] / 5)^-0.4 * (data$result[i] - compute_expected(data[i, ]))
    rating[pair] <- rating[pair] + c(1, -1) * step
    played[pair] <- played[pair] + 1
  }
  expect_within(rank_by_name(fitted)$rating, rating, 1e-9)
  forecast <- predict(fitted, data[names(data) != "time"])
  expect_within(forecast$prob_first + forecast$prob_draw / 2, compute_expected(data), 1e-9)
  expect_within(mean(forecast$prob_draw), 50 / 600, 0.02)
})

# PlayerRatings skips empty periods, so index the dates consecutively.
expect_player_ratings <- function(data) {
  data$time <- as.double(match(data$time, sort(unique(data$time))))
  games <- as.data.frame(data)[order(data$time), c("time", "first", "second", "result")]
  sort_reference <- function(result) result$ratings[order(result$ratings$Player), ]
  fit_final_ratings <- function(model) {
    fitted <- muffle_messages(fit(model, data))
    history <- skill_history(fitted)
    history <- history[!duplicated(history$competitor, fromLast = TRUE), ]
    history[order(history$competitor), ]
  }
  elo <- sort_reference(PlayerRatings::elo(games, init = 1500, kfac = 27))
  expect_within(fit_final_ratings(model_elo(27, period = 1, home = 0))$rating, elo$Rating, 1e-6)

  # It adds one period's drift to a newcomer.
  glicko <- sort_reference(PlayerRatings::glicko(games, init = c(1500, 300), cval = 15))
  actual <- fit_final_ratings(model_glicko(sqrt(300^2 + 15^2), 15, home = 0))
  expect_within(c(actual$rating, actual$sd), c(glicko$Rating, glicko$Deviation), 1e-6)

  # It finds each volatility to only four digits, so give it a root finder that is exact.
  exact_glicko2 <- PlayerRatings::glicko2
  environment(exact_glicko2) <- rlang::env(
    environment(exact_glicko2),
    optimize = function(f, lower, upper, ...) {
      compute_derivative <- function(z) Im(f(complex(real = z, imaginary = 1e-20), ...)) * 1e20
      list(minimum = uniroot(compute_derivative, c(lower, upper), tol = 1e-14)$root)
    }
  )
  second <- sort_reference(exact_glicko2(games, init = c(1500, 300, 0.06), tau = 0.5))
  actual <- fit_final_ratings(model_glicko2(300, 0.06, tau = 0.5, home = 0))
  expect_within(unlist(actual[c("rating", "sd", "volatility")]), unlist(second[2:4]), 1e-6)
}

test_that("all three agree with PlayerRatings on simulated matches with draws", {
  skip_if_not_installed("PlayerRatings")
  withr::local_seed(2)
  expect_player_ratings(sample_matches(matches = 600, days = 40, outcome = outcome_draw(0.5)))
})

test_that("all three agree with PlayerRatings on real seasons", {
  skip_if_not_installed("PlayerRatings")
  expect_player_ratings(load_paper_matches(2016:2017))
})

test_that("settings that are left out maximise the one-step-ahead likelihood", {
  fitted <- fit(model_elo(home = 0), sim_tennis)
  direct <- optimize(\(k) logLik(fit(model_elo(k, home = 0), sim_tennis)), c(5, 80), maximum = TRUE)
  expect_within(coef(fitted), direct$maximum, 0.05)
  random <- withr::with_seed(1, fit(model_elo(home = 0), sim_tennis, search_random(30)))
  expect_within(logLik(random), direct$objective, 1)
  expect_within(coef(fit(model_glicko(), sim_tennis))["home"], 0.3 * 400 / log(10), 20)
})

test_that("learned rating systems give the same forecasts in any unit of time", {
  for (model in list(model_elo(), model_glicko(), model_glicko2())) {
    forecasts <- lapply(c(1, 86400, 1 / 365.25), function(unit) {
      data <- transform(sim_tennis[1:800, ], time = as.numeric(time) * unit)
      predict(fit(model, data), data)$prob_first
    })
    expect_within(unlist(forecasts[-1]), rep(forecasts[[1]], 2), 1e-6)
  }
})

test_that("a Glicko sd grows with absence up to its limit, and widens forecasts", {
  fitted <- fit(model_glicko(200, 10, period = 7), new_wins("a", "b", time = as.Date("2020-01-01")))
  get_sd_at <- function(at) rank_competitors(fitted, at = at)$sd[1]
  expect_equal(get_sd_at("2020-01-07"), get_sd_at("2020-01-01"))
  expect_equal(get_sd_at("2020-01-15")^2, get_sd_at("2020-01-01")^2 + 200)
  expect_equal(get_sd_at("2070-01-01"), 350)

  ranking <- rank_competitors(fitted)
  g <- 1 / sqrt(1 + 3 * sum((ranking$sd * log(10) / 400)^2) / pi^2)
  expected <- 1 / (1 + 10^(g * diff(ranking$rating) / 400))
  expect_equal(predict(fitted, data.frame(first = "a", second = "b"))$prob_first, expected)
})

test_that("rating systems rank, predict and print on tiny, untimed and extreme data", {
  upset <- new_wins(c(rep("a", 300), "b"), c(rep("b", 300), "a"), time = c(1:300, 20000))
  for (model in list(model_elo(), model_glicko(), model_glicko2())) {
    for (data in list(new_wins("a", "b"), new_wins(c("a", "b"), "c"), upset)) {
      fitted <- fit(model, data)
      expect_true(all(is.finite(rank_competitors(fitted)$rating)))
      forecast <- muffle_messages(predict(fitted, data.frame(first = "x", second = c("y", "a"))))
      expect_equal(forecast$prob_first[1], 0.5)
      expect_equal(forecast$unseen_second, c(TRUE, FALSE))
      expect_equal(nrow(predict(fitted, data[0, ])), 0)
      expect_output(print(summary(fitted)), "Settings.*Leaders")
    }
  }
})

test_that("a rating system raises an error for unsupported arguments", {
  fitted <- fit(model_elo(32), sim_tennis)
  expect_skillcast_error(model_elo(-1), "argument", "k")
  expect_skillcast_error(model_glicko(kernel = fixed_kernel), "argument", "kernel")
  expect_skillcast_error(fit(model_elo(home = 50), new_wins("a", "b")), "column", "home")
  expect_skillcast_error(rank_competitors(fitted, surface = "clay"), "argument", "surface")
  expect_skillcast_error(skill_history(fitted, smoothed = TRUE), "argument", "smoothed")
  expect_skillcast_error(predict(fitted, sim_tennis, plug_in = FALSE), "argument", "plug_in")
})

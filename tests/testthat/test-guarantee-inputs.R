# Every forecast reads the inputs that the model read in training, or raises an error.

read_example <- function(name) {
  muffle_messages(read_results(system.file("extdata", name, package = "skillcast")))
}

run_seeded <- function(f, ...) withr::with_seed(1, muffle_messages(f(..., n = 2000)))

get_by_name <- function(table, name, column) table[[column]][table$competitor == name]

match_cases <- Filter(function(case) case$kind == "matches", list_model_cases())
test_each("every forecast reads `home`, or raises an error", match_cases, function(case) {
  data <- transform(sample_scored_matches(31), first_home = 1, second_home = 0)
  data$first_score <- data$first_score + 1
  fitted <- case$fit(data)
  expect_skillcast_error(predict(fitted, data[1, match_sides]), "column", "home")
  forecast_wins <- function(home) {
    teams <- data.frame(competitor = letters[3:6], home = c(home, 0, 0, 0))
    fixture <- data.frame(first = "c", second = "d", first_home = home, second_home = 0)
    c(
      predict(fitted, fixture)$prob_first, head_to_head(fitted, teams)[1, 2],
      get_by_name(run_seeded(simulate_bracket, fitted, teams), "c", "win"),
      get_by_name(run_seeded(simulate_season, fitted, teams, meetings = 1), "c", "win"),
      get_by_name(run_seeded(simulate_season, fitted, fixture), "c", "win")
    )
  }
  expect_gt(min(forecast_wins(1) - forecast_wins(0)), 0.05)
})

entry_cases <- list_model_cases()[c("scores.gp", "races.gp")]
test_each("every forecast reads a covariate, or raises an error", entry_cases, function(case) {
  entries <- muffle_messages(case$convert(sample_scored_matches(32)))
  performance <- if (case$kind == "scores") entries$score - 51 else 3 - 2 * entries$place
  entries$boost <- performance + withr::with_seed(1, rnorm(240))
  fitted <- fit_gp(entries, effects = ~boost)
  entrants <- data.frame(competitor = c("c", "d"))
  for (forecast in list(predict, simulate_event, head_to_head)) {
    expect_skillcast_error(forecast(fitted, entrants), "column", "boost")
  }
  get_win <- function(boost) {
    get_by_name(
      run_seeded(simulate_event, fitted, cbind(entrants, boost = c(boost, 0))), "c", "win"
    )
  }
  expect_gt(get_win(2), get_win(0) + 0.1)
})

games <- muffle_messages(as_matches(read_example("basketball.csv")))
rest_fit <- fit_gp(games, kernel_constant(sd = 1), effects = ~ I(.rest == 1))

test_that("`.rest` counts the earlier fixtures in newdata, in any order", {
  fixtures <- data.frame(
    time = max(games$time) + 11:10, first = c("Herons", "Otters"), second = c("Moths", "Herons")
  )
  differences <- qlogis(predict(rest_fit, fixtures, plug_in = TRUE)$prob_first) -
    qlogis(vapply(1:2, \(row) predict(rest_fit, fixtures[row, ], plug_in = TRUE)$prob_first, 0))
  expect_equal(differences, c(shared_effects(rest_fit)$estimate, 0))
})

test_that("a backtest's `.rest` reads the schedule between refits", {
  from <- max(games$time) - 20
  model <- fitted_model(rest_fit)
  is_counted <- seq_len(nrow(games)) %% 2 == 0
  tested <- backtest(model, games, from, evaluate = is_counted, refit_every = 100)
  is_later <- games$time >= from
  expected <- predict(fit(model, games[!is_later, ]), games[is_later, ])[is_counted[is_later], ]
  expect_within(tested$prob_first, expected$prob_first, 1e-4)
})

test_that("a forecast without a date applies no effect of `.rest`", {
  teams <- unique(c(games$first[nrow(games)], games$first))[1:4]
  expect_skillcast_error(predict(rest_fit, games[1, match_sides]), "time", "rest")
  expect_skillcast_error(head_to_head(rest_fit, teams), "time", "at")
  expect_skillcast_error(simulate_bracket(rest_fit, teams), "time", "at")
  expect_equal(
    run_seeded(simulate_season, rest_fit, teams, at = max(games$time) + 1),
    run_seeded(simulate_season, rest_fit, teams, at = max(games$time) + 30)
  )
})

test_that("a team's printed name can be passed back", {
  ladder <- data.frame(
    w1 = c("a", "a", "c"), w2 = c("b", "c", "d"), l1 = c("c", "b", "a"), l2 = c("d", "d", "b")
  )
  joined <- with(ladder, data.frame(winner = paste(w1, "&", w2), loser = paste(l1, "&", l2)))
  tables <- muffle_messages(list(
    as_matches(ladder, winner = c("w1", "w2"), loser = c("l1", "l2")), as_matches(joined, sep = "&")
  ))
  teams <- data.frame(competitor = c("b", "c"), partner = c("a", "d"))
  for (fitted in lapply(tables, fit_gp, kernel_constant(sd = 1))) {
    expected <- head_to_head(fitted, teams)
    names <- rownames(expected)
    expect_equal(head_to_head(fitted, names), expected)
    forecast <- predict(fitted, data.frame(first = names[1], second = names[2]))
    expect_equal(forecast$prob_first, expected[1, 2])
    played <- data.frame(winner = names[2], loser = names[1])
    expect_equal(simulate_bracket(fitted, names, played = played, n = 9)$competitor, rev(names))
  }
})

test_that("entrants without the partners that the fit rated raise skillcast_error_column", {
  races <- muffle_messages(as_races(read_example("races.csv"), competitor = c("driver", "car")))
  fitted <- fit_gp(races)
  grid <- data.frame(competitor = tail(races$competitor, 8), car = tail(races$partner, 8))
  expect_skillcast_error(simulate_event(fitted, grid), "column", "Rename")
  expect_skillcast_error(predict(fitted, grid["competitor"]), "column", "partner")
  expect_equal(nrow(simulate_event(fitted, cbind(grid[1], partner = NA), n = 9)), 8)
})

test_that("sides of different sizes have an effect of size", {
  withr::local_seed(1)
  sizes <- matrix(sample(3:4, 1200, TRUE), ncol = 2)
  sides <- t(apply(sizes, 1, function(size) {
    tapply(sample(paste0("p", 1:100), sum(size)), rep(1:2, size), paste, collapse = "+")
  }))
  result <- rbinom(600, 1, plogis(1.7 * (sizes[, 1] - sizes[, 2])))
  fitted <- fit_gp(
    as_matches(data.frame(first = sides[, 1], second = sides[, 2], result), sep = "+"), NULL
  )
  expect_within(coef(fitted)[".size"], 1.7, 0.4)
  expect_gt(predict(fitted, data.frame(first = "p1+p2+p3+p4", second = "p5+p6+p7"))$prob_first, 0.7)
})

test_that("the output shows each value that `fill` supplied", {
  tour <- transform(sim_tennis[1:200, ], best_of = c(3, 5))
  fitted <- fit_gp(
    tour, outcome = outcome_win(scale_on = "best_of"), effects = ~0, fill = list(best_of = 3)
  )
  fixtures <- data.frame(first = "Player 01", second = "Player 02", best_of = c(NA, 5))
  expect_message(forecast <- predict(fitted, fixtures), "best_of = 3")
  expect_equal(forecast$best_of, c(3, 5))
  expect_silent(predict(fitted, fixtures[2, ]))
  pair <- c("Player 01", "Player 02")
  expect_message(simulate_bracket(fitted, pair, n = 9), class = "skillcast_message_filled")
  expect_silent(simulate_bracket(fitted, pair, best_of = 5, n = 9))
})

test_that("a rating of scores includes the effects of the covariates that are given", {
  withr::local_seed(1)
  scores <- data.frame(
    competitor = c("A", "B", "C"), event = rep(1:8, each = 3),
    segment = rep(c("short", "free"), each = 12)
  )
  scores$score <- ifelse(scores$segment == "free", 140, 70) + rnorm(24, 0, 2)
  for (kernel in list(kernel_constant() * kernel_levels("segment"), kernel_constant())) {
    fitted <- fit_gp(as_scores(scores), kernel, effects = ~segment)
    for (segment in c("short", "free")) {
      ranking <- rank_competitors(fitted, segment = segment)
      forecast <- predict(fitted, data.frame(competitor = ranking$competitor, segment))
      expect_equal(ranking$rating, forecast$score)
    }
    expect_within(rank_competitors(fitted)$rating, rep(105, 3), 3)
  }
})

test_that("an effect that never varied is NA, and a forecast that needs it raises an error", {
  season <- transform(sim_skating[sim_skating$season == 2022, ], x = 3)
  fitted <- fit_gp(season, NULL, effects = ~x)
  expect_equal(unlist(shared_effects(fitted)[2, -1]), c(estimate = NA_real_, se = NA_real_))
  expect_true(is.na(tidy(fitted)$std.error[tidy(fitted)$term == "x"]))
  expect_row_error(predict(fitted, transform(season[1:2, ], x = 3:4)), "effect", 2)
})

test_that("a starting Glicko sd grows from the first match of the data", {
  initial <- data.frame(competitor = c("A", "B"), rating = c(1700, 1500), sd = 50)
  model <- model_glicko(350, 20, initial = initial, period = 1)
  fitted <- muffle_messages(fit(model, new_wins("C", "D", time = 1)))
  expect_equal(skill_history(fitted, "A", at = c(1, 26))$sd, sqrt(50^2 + c(0, 25) * 20^2))
  late <- muffle_messages(update(fitted, new_wins("A", "B", time = 26)))
  model <- model_glicko(350, 20, initial = transform(initial, sd = sqrt(12500)), period = 1)
  expect_equal(
    get_rating_matrix(late, c("A", "B")),
    get_rating_matrix(fit(model, new_wins("A", "B", time = 26)), c("A", "B"))
  )
})

test_that("oversized `at` and `knots` raise skillcast_error_too_large", {
  expect_skillcast_error(model_gp(effects = ~ s(age, knots = 1e8)), "too_large", "knots")
  fitted <- fit_gp(sim_tennis[1:200, ], effects = ~ s(age, sd = 1))
  expect_skillcast_error(effect_curve(fitted, "age", at = 1:1e9), "too_large")
  expect_skillcast_error(skill_history(fitted, at = 1:1e9), "too_large")
  expect_skillcast_error(skill_history(fitted, at = as.Date("2020-01-01") + 1:3e5), "too_large")
})

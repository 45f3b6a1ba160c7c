players <- sprintf("Player %02d", 1:8)
elo <- fit(model_elo(40, home = 60), sim_tennis)
rounds <- c("semi_final", "final", "win")

test_that("a bracket with byes matches exact enumeration, and round probabilities sum correctly", {
  withr::local_seed(1)
  draw <- c(1, NA, 2, 3, 4, 5, NA, 6)
  actual <- simulate_bracket(elo, players[draw], n = 2e5)
  expect_s3_class(actual, c("skillcast_bracket", "data.frame"), exact = TRUE)
  expect_named(actual, c("competitor", rounds, "unseen"))
  expect_false(is.unsorted(-actual$win))
  expect_equal(unname(colSums(actual[rounds])), c(4, 2, 1))
  rating <- get_named_ratings(elo)[players[1:6]]
  exact <- enumerate_bracket(draw, 1 / (1 + 10^(-outer(rating, rating, "-") / 400)))
  expect_within(select_by_name(actual, players[1:6], rounds), exact, 0.004)
})

test_that("uncertainty carries through the rounds, as in enumeration over the joint posterior", {
  withr::local_seed(2)
  first <- c(1, 1, 2, 3, 3, 1, 2, 1, 2, 1)
  second <- c(2, 2, 1, 4, 4, 3, 1, 2, 1, 2)
  fitted <- fit_gp(new_wins(letters[first], letters[second]), kernel_constant(sd = 2))
  design <- outer(first, 1:4, "==") - outer(second, 1:4, "==")
  compute_loss <- function(f) sum(f^2) / 8 - sum(plogis(design %*% f, log.p = TRUE))
  mode <- optim(numeric(4), compute_loss, method = "BFGS", control = list(reltol = 1e-14))$par
  cholesky_factor <- t(chol(solve(optimHess(mode, compute_loss))))
  nodes <- t(as.matrix(expand.grid(rep(list(seq(-4.5, 4.5, 0.75)), 4))))
  weight <- exp(-colSums(nodes^2) / 2)
  skill <- mode + cholesky_factor %*% nodes
  predict_win <- function(i, j) plogis(skill[i, ] - skill[j, ])
  compute_title_probability <- function(i, opponent, others, average_over) {
    average_over(predict_win(i, opponent)) * (
      average_over(predict_win(others[1], others[2])) * average_over(predict_win(i, others[1])) +
        average_over(predict_win(others[2], others[1])) * average_over(predict_win(i, others[2]))
    )
  }
  compute_expectation <- function(x) weighted.mean(x, weight)
  paths <- list(list(1, 3, c(2, 4)), list(2, 4, c(1, 3)), list(3, 1, c(2, 4)), list(4, 2, c(1, 3)))
  joint <- vapply(paths, function(path) {
    compute_expectation(do.call(compute_title_probability, c(path, identity)))
  }, 0)
  independent <- vapply(paths, function(path) {
    do.call(compute_title_probability, c(path, compute_expectation))
  }, 0)

  actual <- simulate_bracket(fitted, c("a", "c", "b", "d"), n = 4e5)
  expect_within(select_by_name(actual, letters[1:4], "win"), joint, 0.003)
  expect_gt(max(abs(joint - independent)), 0.01)
})

test_that("a part-played draw keeps its results, and infers the rounds before them", {
  withr::local_seed(3)
  played <- data.frame(winner = players[c(2, 6)], loser = players[c(4, 5)])
  actual <- simulate_bracket(elo, players, played = played, n = 1e5)
  win_probabilities <- unname(head_to_head(elo, players))
  win_probabilities[cbind(c(2, 4, 2, 6), c(1, 3, 4, 5))] <- 1
  win_probabilities[cbind(c(1, 3, 4, 5), c(2, 4, 2, 6))] <- 0
  exact <- enumerate_bracket(1:8, win_probabilities)
  expect_within(select_by_name(actual, players, rounds), exact, 0.005)
  expect_equal(select_by_name(actual, players, rounds) == 0, unname(exact == 0))

  replayed <- data.frame(first = players[1], second = players[2], result = c(0.5, 0))
  expect_equal(simulate_bracket(elo, players[1:2], played = replayed)$win, c(1, 0))
  expect_equal(simulate_bracket(elo, players[1:2], played = replayed)$competitor, players[2:1])
})

test_that("results that cannot belong to the draw raise errors with their rows", {
  expect_played_error <- function(played, regexp) {
    expect_skillcast_error(simulate_bracket(elo, players, played = played), "played", regexp)
  }
  expect_played_error(
    data.frame(winner = players[c(5, 1, 2)], loser = players[c(6, 2, 3)]), "rows 2, 3"
  )
  expect_played_error(
    data.frame(winner = "Playr 01", loser = players[2]), "meant to be \"Player 01\""
  )
  expect_played_error(
    data.frame(first = players[1], second = players[2], result = 0.5), "who went through"
  )
  expect_skillcast_error(simulate_bracket(elo, players, played = players[1]), "argument", "played")
})

test_that("covariates can belong to all, to a round, or to an entrant", {
  withr::local_seed(4)
  data <- transform(sim_tennis, best_of = rep_len(c(3, 5), 3000))
  fitted <- fit_gp(
    data, fixed_kernel * kernel_levels("surface", correlation = 0.3),
    outcome = outcome_win(scale_on = "best_of", scale = c("5" = 2)), effects = ~ home + age
  )
  draw <- data.frame(competitor = c(players[1], NA, "Bye", players[2]), home = c(1, 0, 0, 0))
  draw$age <- c(20, NA, NA, 33)
  final <- data.frame(
    first = players[1], second = players[2], first_home = 1, second_home = 0, first_age = 20,
    second_age = 33, surface = "clay", best_of = 5
  )
  actual <- simulate_bracket(fitted, draw, surface = c("grass", "clay"), best_of = c(3, 5), n = 1e5)
  expect_within(select_by_name(actual, players[1], "win"), predict(fitted, final)$prob_first, 0.005)
  expect_skillcast_error(simulate_bracket(fitted, draw, best_of = 3), "column", "surface")
  expect_skillcast_error(simulate_bracket(fitted, draw, surface = 1:3), "argument", "2 rounds")
  draw$age[4] <- NA
  expect_skillcast_error(
    simulate_bracket(fitted, draw, surface = "clay", best_of = 3), "covariate", "row 4\\."
  )
})

test_that("a drawn match is decided by a coin toss, after any replays", {
  withr::local_seed(5)
  fitted <- fit(model_elo(60, home = 0), sim_league)
  pair <- rank_competitors(fitted)$competitor[c(1, 12)]
  forecast <- predict(fitted, data.frame(first = pair[1], second = pair[2]))
  single_match_probability <- forecast$prob_first + forecast$prob_draw / 2
  actual <- simulate_bracket(fitted, pair, replays = 1, n = 1e5)
  expect_within(
    actual$win[1], forecast$prob_first + forecast$prob_draw * single_match_probability, 0.004
  )
})

test_that("runs follow the seed and can be kept, and unseen entrants are reported", {
  draw <- c(players[1:3], "{x}")
  run_bracket <- function(seed, ...) {
    withr::with_seed(seed, muffle_messages(simulate_bracket(elo, draw, ...)))
  }
  expect_message(simulate_bracket(elo, draw), "{x}", fixed = TRUE, class = "skillcast_message")
  kept <- run_bracket(1, n = 300001, keep_draws = TRUE)
  expect_equal(kept, run_bracket(1, n = 300001), ignore_attr = "draws")
  expect_false(identical(run_bracket(1), run_bracket(2)))
  expect_equal(kept$competitor[kept$unseen], "{x}")
  expect_equal(dim(attr(kept, "draws")), c(300001, 4))
  expect_equal(unname(colMeans(attr(kept, "draws") == 2)[kept$competitor]), kept$win)
})

test_that("pairs can enter, written either way", {
  withr::local_seed(6)
  doubles <- data.frame(won = c("a / b", "a / c", "b / d"), lost = c("c / d", "b / d", "c"))
  fitted <- fit_gp(as_matches(doubles, winner = "won", loser = "lost", sep = "/"))
  actual <- simulate_bracket(fitted, c("b/a", "c"), n = 1e5)
  forecast <- predict(fitted, data.frame(first = "a / b", second = "c"))
  expect_within(select_by_name(actual, "a / b", "win"), forecast$prob_first, 0.005)
  draw <- data.frame(competitor = c("a", "c"), partner = c("b", "d"))
  played <- data.frame(winner = "d / c", loser = "a / b")
  expect_equal(simulate_bracket(fitted, draw, played = played)$competitor, c("c / d", "a / b"))
  played <- data.frame(winner = "d", winner_partner = "c", loser = "a", loser_partner = "b")
  expect_equal(
    select_by_name(simulate_bracket(fitted, draw, played = played), "c / d", "win")[[1]], 1
  )
  expect_skillcast_error(simulate_bracket(fitted, c("a / b", "c / a")), "argument", "row 2")
})

test_that("an invalid `draw` raises an error", {
  expect_skillcast_error(simulate_bracket(elo), "argument", "draw")
  expect_skillcast_error(simulate_bracket(elo, players[1:6]), "argument", "out to 8")
  expect_skillcast_error(simulate_bracket(elo, c(players[1], NA)), "empty")
  expect_skillcast_error(simulate_bracket(elo, players[c(1, NA, 2, 1)]), "argument", "row 4")
  expect_skillcast_error(simulate_bracket(elo, players, surface = "clay"), "argument", "surface")
  dated <- data.frame(competitor = players, date = as.Date("2024-01-01"))
  expect_skillcast_error(simulate_bracket(elo, dated), "time", "`draw`")
  expect_equal(nrow(simulate_bracket(elo, rank_competitors(elo)[1:4, ])), 4)
  expect_skillcast_error(simulate_bracket(elo, players, n = 0), "argument", "`n`")
  expect_skillcast_error(
    simulate_bracket(fit(model_mean(), new_toy_scores()), 1:2), "argument", "fit"
  )
})

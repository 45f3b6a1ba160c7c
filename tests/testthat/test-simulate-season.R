last_season <- sim_league[sim_league$season == 2023, ]
teams <- unique(last_season$first)
elo <- fit(model_elo(30), sim_league)
goals <- fit_gp(head(sim_league, -36), kernel_matern12(sd = 0.45, lengthscale = 2000),
  outcome = outcome_goals(1.3, 0.25)
)

compute_expected_points <- function(fitted, fixtures, names, points = c(3, 1, 0)) {
  forecast <- suppressMessages(predict(fitted, fixtures))
  probabilities <- as.matrix(forecast[c("prob_first", "prob_draw", "prob_second")])
  earned <- c(probabilities %*% points, probabilities %*% rev(points))
  unname(vapply(names, function(name) sum(earned[c(fixtures$first, fixtures$second) == name]), 0))
}

test_that("the rest of a season adds the points that predict() expects to the table so far", {
  withr::local_seed(1)
  played <- head(last_season, -36)
  actual <- simulate_season(
    goals, tail(last_season, 36), played = played, n = 2e4, keep_draws = TRUE
  )
  expect_s3_class(actual, c("skillcast_places", "data.frame"), exact = TRUE)
  expect_equal(
    c(rowSums(get_place_probabilities(actual)), colSums(get_place_probabilities(actual))),
    rep(1, 24)
  )
  earned <- c(0, 1, 3)[1 + 2 * c(played$result, 1 - played$result)]
  current_points <- tapply(earned, c(played$first, played$second), sum)
  expect_equal(actual$points, as.vector(current_points[actual$competitor]))
  remaining_points <- compute_expected_points(goals, tail(last_season, 36), actual$competitor)
  expect_within(actual$mean_points - actual$points, remaining_points, 0.08)

  places <- attr(actual, "draws")
  points <- attr(actual, "points")
  expect_equal(unname(colMeans(places)[actual$competitor]), actual$mean_place)
  expect_false(any(vapply(1:200, function(k) is.unsorted(-points[k, order(places[k, ])]), NA)))
})

test_that("a small group matches exact enumeration, with ties broken at random", {
  withr::local_seed(2)
  group <- data.frame(first = teams[1:3], second = teams[c(2, 3, 1)], first_home = 1)
  group$second_home <- 0
  probabilities <- as.matrix(predict(elo, group)[c("prob_first", "prob_draw", "prob_second")])
  outcomes <- as.matrix(expand.grid(1:3, 1:3, 1:3))
  exact <- Reduce(`+`, lapply(1:27, function(outcome) {
    points <- c(2, 1, 0)[outcomes[outcome, ]] + c(0, 1, 2)[outcomes[outcome, c(3, 1, 2)]]
    is_possible_place <- outer(rank(-points, ties.method = "min"), 1:3, "<=") &
      outer(rank(-points, ties.method = "max"), 1:3, ">=")
    prod(probabilities[cbind(1:3, outcomes[outcome, ])]) * is_possible_place / rowSums(
      is_possible_place
    )
  }))
  actual <- simulate_season(elo, group, points = c(loss = 0, win = 2, draw = 1), n = 2e5)
  expect_within(get_place_probabilities(actual, teams[1:3]), exact, 0.004)
})

test_that("simulated goals break ties as the forecast scorelines say", {
  withr::local_seed(3)
  fixture <- tail(last_season, 1)
  pair <- c(fixture$first, fixture$second)
  table <- data.frame(competitor = pair, points = c(0, 3), difference = c(0, 4), scored = c(0, 2))
  scorelines <- predict_scorelines(goals, fixture, max_goals = 25)
  goal_difference <- scorelines$first_score - scorelines$second_score
  actual <- simulate_season(goals, fixture, played = table, n = 1e5)
  exact <- sum(scorelines$prob * ((goal_difference > 2) + (goal_difference == 2) / 2))
  expect_within(select_by_name(actual, pair[1], "win"), exact, 0.005)
  table$scored[1] <- 1
  actual <- simulate_season(goals, fixture, played = table, n = 1e5)
  expect_within(
    select_by_name(actual, pair[1], "win"), sum(scorelines$prob[goal_difference >= 2]), 0.005
  )
})

test_that("each tie-break orders a finished season in its own way", {
  # At two points for a win, a, b, c and d all have four.
  played <- data.frame(
    first = c("a", "a", "b", "b", "b", "c", "c", "c", "d", "d", "d", "d"),
    second = c("x", "y", "a", "x", "y", "x", "y", "z", "x", "y", "z", "z"),
    first_score = c(1, 1, 1, 0, 0, 5, 0, 0, 4, 4, 4, 4),
    second_score = c(0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4)
  )
  list_champions <- function(tie_breaks) {
    actual <- muffle_messages(simulate_season(
      elo, last_season[0, ], played = played, points = c(2, 1, 0), tie_breaks = tie_breaks, n = 200
    ))
    sort(actual$competitor[actual$win > 0])
  }
  withr::local_seed(4)
  champions <- lapply(c("wins", "head_to_head", "difference", "scored"), list_champions)
  expect_equal(champions, list("a", "b", "c", "d"))
  expect_equal(list_champions(c("scored", "wins")), "d")
  expect_equal(list_champions(NULL), c("a", "b", "c", "d"))
})

test_that("a round robin is every pairing at home and away, minus the played matches", {
  withr::local_seed(5)
  played <- head(last_season, -36)
  remaining <- tail(last_season, 36)[c("first", "second", "first_home", "second_home")]
  scheduled <- build_round_robin(elo, teams, list(), played, 2, NULL, NULL)$fixtures
  expect_setequal(do.call(paste, scheduled[names(remaining)]), do.call(paste, remaining))
  actual <- simulate_season(elo, teams, played = played, n = 2e4)
  remaining_points <- compute_expected_points(elo, remaining, actual$competitor)
  expect_within(actual$mean_points - actual$points, remaining_points, 0.08)

  twice_at_home <- new_wins(teams[c(1, 1)], teams[2])
  scheduled <- build_round_robin(elo, teams[1:2], list(), twice_at_home, 3, NULL, NULL)$fixtures
  expect_equal(do.call(paste, scheduled[names(remaining)]), paste(teams[2], teams[1], 1, 0))
  once <- build_round_robin(elo, teams, list(), NULL, 1, NULL, NULL)$fixtures
  expect_equal(c(nrow(once), sum(once$first_home)), c(66, 0))
  expect_skillcast_error(
    simulate_season(elo, teams, played = last_season[c(1:9, 1, 1), ]), "played", "11"
  )
})

test_that("promoted teams bring their own covariate, and an unseen team is reported", {
  withr::local_seed(6)
  fitted <- fit_gp(sim_league, effects = ~ home + promoted)
  entrants <- data.frame(competitor = c(teams[1:3], "New"), promoted = c(FALSE, FALSE, FALSE, TRUE))
  expect_message(actual <- simulate_season(fitted, entrants, n = 5e4), "New")
  expect_equal(actual$competitor[actual$unseen], "New")
  pairs <- which(diag(4) == 0, arr.ind = TRUE)
  fixtures <- data.frame(
    first = entrants$competitor[pairs[, 1]], second = entrants$competitor[pairs[, 2]],
    first_promoted = pairs[, 1] == 4, second_promoted = pairs[, 2] == 4, first_home = 1,
    second_home = 0
  )
  expect_within(
    actual$mean_points, compute_expected_points(fitted, fixtures, actual$competitor), 0.06
  )
})

test_that("skill is drawn once for the season, so its uncertainty widens the table", {
  withr::local_seed(7)
  fitted <- fit_gp(new_wins("a", "b"), kernel_constant(sd = 1))
  actual <- muffle_messages(
    simulate_season(fitted, c("x", "y"), meetings = 20, n = 5e4, keep_draws = TRUE)
  )
  compute_second_moment <- function(x) 20 * dlogis(x) + 400 * (plogis(x) - 0.5)^2
  expected_variance <- integrate(\(x) compute_second_moment(x) * dnorm(x, sd = sqrt(2)), -20, 20)
  expect_equal(var(attr(actual, "points")[, "x"] / 3), expected_variance$value, tolerance = 0.02)
})

test_that("the first side is at home only where it always was", {
  run_season <- function(...) withr::with_seed(1, simulate_season(..., n = 500))
  sides_only <- last_season[c("first", "second")]
  expect_equal(run_season(elo, sides_only), run_season(elo, last_season[-1]))
  expect_equal(
    run_season(elo, last_season[-1], home = 0),
    run_season(elo, cbind(sides_only, first_home = 0, second_home = 0))
  )
  tennis <- fit(model_elo(30), sim_tennis)
  expect_skillcast_error(
    run_season(tennis, sim_tennis[1:3, c("first", "second")]), "column", "home"
  )
})

test_that("inconsistent season arguments raise errors", {
  table <- data.frame(competitor = teams, points = 0)
  expect_skillcast_error(
    simulate_season(elo, last_season, played = last_season[1:3, ]), "overlap", "1, 2, 3"
  )
  expect_skillcast_error(
    simulate_season(elo, last_season, played = table[-1, ]), "played", teams[1]
  )
  expect_skillcast_error(
    simulate_season(elo, last_season, played = table, tie_breaks = "head_to_head"), "argument",
    "table"
  )
  expect_skillcast_error(
    simulate_season(elo, last_season, tie_breaks = "goals"), "argument", "scored"
  )
  expect_skillcast_error(simulate_season(elo, last_season, points = c(3, 1)), "argument", "points")
  expect_skillcast_error(simulate_season(elo, last_season, meetings = 1), "argument", "round robin")
  expect_skillcast_error(simulate_season(elo, last_season, runs = 9), "argument", "runs")
  expect_skillcast_error(simulate_season(elo, last_season[0, ]), "empty")
  expect_skillcast_error(simulate_season(elo, teams, home = 1), "argument", "first_home")
})

test_that("a table joins a round robin only where it is clear what is left to play", {
  table <- data.frame(competitor = teams, points = c(-10, numeric(11)))
  expect_setequal(simulate_season(elo, teams, played = table, n = 9)$points, c(-10, 0))
  table$points <- 1:12
  expect_skillcast_error(simulate_season(elo, teams, played = table), "argument", "meetings")
  actual <- muffle_messages(simulate_season(elo, teams, played = table, meetings = 1, n = 9))
  expect_setequal(actual$points, 1:12)
})

test_that("the matches played do not replace a missing `fixtures`", {
  fitted <- fit(model_elo(40, home = 60), sim_tennis)
  expect_skillcast_error(simulate_season(fitted, played = sim_tennis), "argument", "fixtures")
})

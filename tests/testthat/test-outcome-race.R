races <- withr::with_seed(1, sample_races())

# Efron's rule: a row for each entrant, with each rival's weight in the risk set at their finish.
compute_risk_weights <- function(event, place) {
  is_same_event <- outer(event, event, "==")
  is_tied <- is_same_event & outer(place, place, "==")
  removed_fraction <- rowSums(is_tied & lower.tri(is_tied)) / rowSums(is_tied)
  (is_same_event & outer(place, place, "<=")) - removed_fraction * is_tied
}

test_that("races of drivers and cars, with ties and non-finishers, equal the dense calculation", {
  points <- data.frame(who = c(races$competitor, races$partner), time = races$time)
  place <- replace(races$place, is.na(races$place), Inf)
  is_finished <- is.finite(place)
  worth <- races$worth[is_finished]
  for (rule in c("last", "drop")) {
    rivals <- compute_risk_weights(races$event, place)[is_finished, ]
    if (rule == "drop") rivals[, !is_finished] <- 0
    truth <- approximate_laplace(points, function(f) {
      skill <- f[1:30] + f[31:60]
      sum(worth * (skill[is_finished] - log(rivals %*% exp(skill))))
    })
    expect_laplace(races, points, truth, outcome_race(rule), weights = "worth")
  }
})

test_that("a reversed race is a race for last place, with the skills negated", {
  mirrored <- races
  mirrored$place <- 100 - replace(races$place, is.na(races$place), 99)
  make_model <- function(reverse) {
    model_gp(kernel_matern12(), outcome_race(reverse = reverse), ~grid)
  }
  backward <- fit(make_model(TRUE), races)
  forward <- fit(make_model(FALSE), mirrored)
  expect_within(logLik(backward), logLik(forward), 1e-6)
  expect_equal(coef(backward), coef(forward) * c(1, 1, -1), tolerance = 1e-5)
  expect_within(get_all_skills(backward)$rating, -get_all_skills(forward)$rating, 1e-4)
})

test_that("with a constant kernel and a wide prior, races agree with a conditional logit", {
  skip_if_not_installed("survival")
  data <- withr::with_seed(2, sample_races(60, 8, cars = FALSE))
  strata <- survival::strata
  finish <- survival::Surv(replace(data$place, is.na(data$place), 99), !is.na(data$place))
  reference <- survival::coxph(
    finish ~ data$grid + build_contrasts(data$competitor) + strata(data$event), ties = "efron"
  )
  fitted <- fit_gp(data, wide_kernel, effects = ~grid)
  expect_within(subtract_first_skill(fitted), coef(reference)[-1], 1e-4)
  expect_within(unlist(shared_effects(fitted)[-1]), coef(summary(reference))[1, c(1, 3)], 1e-4)
})

test_that("a race of two is a match", {
  matches <- withr::with_seed(3, sample_schedule())
  entries <- with(matches, data.frame(
    time, event = seq_along(time), competitor = c(first, second), place = c(2 - result, 1 + result)
  ))
  for (solver in c("exact", "propagation")) {
    as_race <- fit_gp(as_races(entries), form_kernel, solver)
    as_match <- fit_gp(matches, form_kernel, solver)
    expect_within(logLik(as_race), logLik(as_match), 1e-5)
    expect_equal(predict(as_race, matches), predict(as_match, matches), tolerance = 1e-6)
  }
})

test_that("tied entrants are treated alike, whatever the order of the rows", {
  heat <- data.frame(event = "x", competitor = letters[1:4], place = c(1, 2, 2, NA))
  expect_equal(rank_competitors(fit(model_gp(), as_races(heat)))$rank, c(1, 2, 2, 4))
  shuffled <- races[withr::with_seed(4, sample(30)), ]
  expect_equal(
    rank_competitors(fit_gp(shuffled, form_kernel)), rank_competitors(fit_gp(races, form_kernel)),
    tolerance = 1e-7
  )
})

test_that("forecasts of entries agree with simulated races", {
  withr::local_seed(5)
  data <- sample_races(40)
  entries <- races[c(1:5, 6:9)[sample(9)], c("event", "competitor", "partner")]
  for (reverse in c(FALSE, TRUE)) {
    fitted <- fit_gp(data, form_kernel, outcome = outcome_race(reverse = reverse))
    forecast <- predict(fitted, entries)
    expect_equal(as.vector(tapply(forecast$prob_win, forecast$event, sum)), c(1, 1))
    first_race <- forecast[forecast$event == "race 1", ]
    simulated <- simulate_event(fitted, first_race[c("competitor", "partner")], n = 4e4)
    simulated <- simulated[match(first_race$competitor, simulated$competitor), ]
    expect_within(first_race$prob_win, simulated$win, 0.02)
    expect_within(first_race$mean_place, simulated$mean_place, 0.05)
  }
})

test_that("a race may have one entrant, or no finisher", {
  entries <- data.frame(
    event = c("x", "x", "y", "z", "z"), competitor = c("a", "b", "a", "a", "b"),
    place = c(1, 2, 1, NA, NA)
  )
  fit_ratings <- function(rows) {
    get_all_skills(fit_gp(as_races(entries[rows, ]), kernel_constant(sd = 1)))
  }
  expect_equal(
    fit_ratings(1:5)[c("rating", "sd")], fit_ratings(1:2)[c("rating", "sd")], tolerance = 1e-7
  )
})

test_that("a backtest of races scores the pairs of finishers, and the winner", {
  data <- withr::with_seed(6, sample_races(30))
  tested <- backtest(model_gp(form_kernel), data, from = 150)
  fitted <- fit_gp(data[data$time < 150, ], form_kernel)
  last <- data[data$time == 150 & !is.na(data$place), ]
  pairs <- which(outer(last$place, last$place, "<"), arr.ind = TRUE)
  forecast <- predict(fitted, data.frame(
    time = 150, first = last$competitor[pairs[, 1]], first_partner = last$partner[pairs[, 1]],
    second = last$competitor[pairs[, 2]], second_partner = last$partner[pairs[, 2]]
  ))
  scores <- summary(tested)
  expect_equal(scores$pairs, nrow(pairs))
  expect_within(scores$log_loss, -mean(log(forecast$prob_first)), 0.02)
  expect_equal(scores$winner_log_loss, -log(tested$prob_win[which(tested$place == 1)]))
})

test_that("EP is closer than Laplace to integration, with ties, non-finishers and weights", {
  withr::local_seed(7)
  for (size in c(3, 4, 7)) {
    places <- list(seq_len(size), c(2, 1, 2, seq_len(size - 3) + 3), c(seq_len(size - 1), NA))
    worth <- c(1, 0.5, 1)
    data <- as_races(data.frame(
      event = rep(1:3, each = size), competitor = letters[seq_len(size)], place = unlist(places),
      worth = rep(worth, each = size)
    ))
    for (outcome in list(outcome_race(), outcome_race("drop", reverse = TRUE))) {
      log_lik <- function(skills) {
        Reduce(`+`, Map(places, worth, f = function(place, weight) {
          is_placed <- !is.na(place)
          weight * if (outcome$reverse) {
            compute_race_log_lik(-skills[, is_placed], -place[is_placed])
          } else {
            compute_race_log_lik(skills, replace(place, !is_placed, Inf))
          }
        }))
      }
      expected <- if (size > 3) {
        integrate_by_sampling(rep(1, size), log_lik)
      } else {
        integrate_on_grid(rep(1, size), log_lik)
      }
      expect_closer_than_laplace(data, 1, expected, outcome, weights = "worth", limit = 0.05)
    }
  }
})

test_that("under EP, a race of two is a match", {
  matches <- withr::with_seed(3, sample_schedule())
  entries <- with(matches, data.frame(
    time, event = seq_along(time), competitor = c(first, second), place = c(2 - result, 1 + result)
  ))
  as_race <- fit_with_inference(as_races(entries), form_kernel)
  as_match <- fit_with_inference(matches, form_kernel)
  expect_within(logLik(as_race), logLik(as_match), 1e-5)
  expect_equal(predict(as_race, matches), predict(as_match, matches), tolerance = 1e-5)
})

test_that("under EP, tied entrants of a large race have the same rank", {
  place <- c(1, 2, 2, 2, 5:8, NA, NA, NA, NA)
  heat <- as_races(data.frame(event = "x", competitor = letters[1:12], place))
  ranking <- rank_competitors(fit_with_inference(heat, kernel_constant(sd = 1)))
  expect_equal(ranking$rank, replace(place, is.na(place), 9))
})

test_that("EP converges for races with wide priors, extreme weights and constant likelihoods", {
  data <- races
  data$worth <- c(0, 1e6, 1, 1, 1, 1)[match(data$event, unique(data$event))]
  data$place[data$event == "race 5"] <- NA
  for (rule in c("last", "drop")) {
    for (sd in c(1, 5)) {
      kernel <- kernel_constant(sd = sd)
      expect_true(fit_with_inference(races, kernel, outcome_race(rule))$converged)
    }
    kernel <- kernel_constant(sd = 0.01)
    expect_true(fit_with_inference(data, kernel, outcome_race(rule), weights = "worth")$converged)
  }
})

test_that("on sparse races EP learns the sd, where Laplace's is too small", {
  withr::local_seed(8)
  data <- sample_sparse_races(rnorm(3000, sd = 1.5), 4, 2)
  learn_sd <- function(inference) {
    coef(fit_gp(data, kernel_constant(), control = gp_control(inference = inference)))[[1]]
  }
  expect_within(learn_sd("auto"), 1.5, 0.12)
  expect_lt(learn_sd("laplace"), 1.35)
})

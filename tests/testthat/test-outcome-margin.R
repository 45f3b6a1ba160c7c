league <- withr::with_seed(1, sample_league())
points <- stack_oracle_sides(league)
goals <- league$first_score - league$second_score

test_that("a margin on its own equals the dense calculation, with missing values and weights", {
  densities <- list(
    normal = function(x) dnorm(x, sd = 2, log = TRUE),
    logistic = function(x) dlogis(x, scale = 2 * sqrt(3) / pi, log = TRUE)
  )
  for (tails in names(densities)) {
    truth <- approximate_laplace(points, function(f) {
      sum(league$worth * densities[[tails]](league$shots - subtract_sides(f)), na.rm = TRUE)
    })
    outcome <- outcome_margin("shots", tails = tails, noise = 2)
    expect_laplace(league, points, truth, outcome, weights = "worth")
  }
})

joint <- outcome_margin(
  list(goals = "score", shots = "shots"), outcome_draw(0.6),
  noise = c(goals = 1.1, shots = 2), slope = c(goals = 0.4, shots = 1.5),
  terms = c(goals.bonus = 1.3, shots.bonus = 0.2, shots.goals = 0.3)
)

test_that("margins joined with a result equal the dense calculation", {
  sign <- 2 * league$result - 1
  truth <- approximate_laplace(points, function(f) {
    d <- subtract_sides(f)
    probability <- ifelse(sign == 0, plogis(d + 0.6) - plogis(d - 0.6), plogis(sign * d - 0.6))
    sum(
      log(probability), dnorm(goals, 0.4 * d + 1.3 * sign, 1.1, log = TRUE),
      dnorm(league$shots, 1.5 * d + 0.2 * sign + 0.3 * goals, 2, log = TRUE),
      na.rm = TRUE
    )
  })
  fitted <- expect_laplace(league, points, truth, joint)

  withr::local_seed(1)
  contrast <- replace(numeric(48), c(1, 25), c(1, -1))
  d <- rnorm(
    4e5, sum(contrast * truth$mean), sqrt(drop(contrast %*% truth$covariance %*% contrast))
  )
  result <- findInterval(d + rlogis(4e5), c(-0.6, 0.6)) - 1
  margin <- rnorm(4e5, 0.4 * d + 1.3 * result, 1.1)
  forecast <- predict(fitted, league[1, ])
  expect_within(forecast$margin, mean(margin), 0.01)
  expect_within(forecast$margin_upper - forecast$margin, qnorm(0.975) * sd(margin), 0.02)
})

test_that("with a constant kernel and a wide prior, a margin agrees with lm()", {
  data <- withr::with_seed(2, sample_league(200, 6))
  reference <- lm(data$shots ~ build_contrasts(data$first, data$second))
  outcome <- outcome_margin("shots", noise = sigma(reference))
  fitted <- fit_gp(data, wide_kernel, outcome = outcome, effects = ~host)
  expect_within(subtract_first_skill(fitted), coef(reference)[-1], 1e-3)
  expect_within(unlist(shared_effects(fitted)[-1]), coef(summary(reference))[1, 1:2], 1e-3)
  forecast <- predict(fitted, data[-(1:3), ])
  expected <- predict(reference, se.fit = TRUE)
  expect_within(forecast$margin, expected$fit, 1e-3)
  expect_within(
    forecast$margin_upper - forecast$margin,
    qnorm(0.975) * sqrt(expected$se.fit^2 + sigma(reference)^2), 1e-3
  )
})

test_that("a wider margin never gains less rating", {
  for (outcome in list(outcome_margin(noise = 1), outcome_margin(tails = "logistic", noise = 1))) {
    gains <- vapply(c(1, 2, 5, 20, 1000), function(margin) {
      data <- league
      data[1, c("first_score", "second_score", "result")] <- list(margin, 0, 1)
      fitted <- fit_gp(data, form_kernel, outcome = outcome)
      rank_competitors(fitted, competitors = data$first[1])$rating
    }, 0)
    expect_false(is.unsorted(gains))
  }
})

test_that("a margin's forecasts do not depend on its unit, and allow for draws", {
  forecasts <- lapply(c(1, 100), function(unit) {
    data <- transform(sim_league[1:200, ], gap = unit * (first_score - second_score))
    predict(fit(model_gp(outcome = outcome_margin("gap")), data), sim_league[201:206, ])
  })
  expect_within(forecasts[[1]]$prob_first, forecasts[[2]]$prob_first, 1e-4)
  expect_within(forecasts[[1]]$margin, forecasts[[2]]$margin / 100, 1e-3)
  expect_within(forecasts[[1]]$prob_draw, rep(0.2, 6), 0.1)
})

test_that("a learned joint model can be fixed, printed and updated", {
  outcome <- outcome_margin(with = outcome_draw())
  fitted <- fit(model_gp(outcome = outcome), sim_league[1:200, ])
  expect_output(print(fitted), "threshold.*margin \\(normal tails, noise")
  refitted <- fit(fitted_model(fitted), sim_league[1:240, ])
  expect_equal(nrow(search_trace(refitted)), 0)
  expect_equal(
    predict(muffle_messages(update(fitted, sim_league[201:240, ])), sim_league[241, ]),
    predict(refitted, sim_league[241, ]),
    tolerance = 1e-6
  )
})

test_that("invalid margins raise an error", {
  expect_skillcast_error(outcome_margin(list(a = "x", b = "y")), "argument", "with")
  expect_skillcast_error(outcome_margin(with = outcome_goals()), "argument")
  expect_skillcast_error(fit(model_gp(outcome = outcome_margin()), sim_tennis), "column", "score")
  expect_skillcast_error(fit(model_gp(outcome = outcome_margin(~1)), league), "argument", "row")
})

test_that("a term that the margins lack raises an error", {
  make_joint <- function(terms) outcome_margin(list(a = "x", b = "y"), outcome_win(), terms = terms)
  expect_named(make_joint(c(a.bonus = 1, b.a = 0))$terms, c("a.bonus", "b.a"))
  expect_skillcast_error(make_joint(c(a.bonsu = 1)), "argument", "a.bonsu")
  expect_skillcast_error(make_joint(c(a.b = 1)), "argument", "b\\.a")
})

diffuse_kernel <- kernel_constant(sd = 100)

# +1 and -1 for the two sides of each match, without the first competitor's column.
build_side_matrix <- function(data) {
  names <- sort(unique(c(data$first, data$second)))
  (outer(data$first, names, "==") - outer(data$second, names, "=="))[, -1]
}

test_that("with a wide static prior, ratings and effects agree with glm()", {
  data <- sim_tennis
  basis <- cbind(build_side_matrix(data), with(data, cbind(
    first_home - second_home, (first_home - second_home) * (surface == "clay")
  )))
  data$clay <- data$surface == "clay"
  # Fisher scoring's standard errors are the observed ones only for the logit link.
  for (link in c("probit", "logit")) {
    classical <- glm(data$result ~ 0 + basis, binomial(link))
    fitted <- fit_gp(
      data, diffuse_kernel, outcome = outcome_win(link), effects = ~ home + home:clay
    )
    skill <- get_all_skills(fitted)$rating
    effects <- shared_effects(fitted)
    expect_within(c(skill[-1] - skill[1], effects$estimate), coef(classical), 1e-4)
  }
  expect_within(effects$se, tail(sqrt(diag(vcov(classical))), 2), 1e-4)
  expect_equal(sqrt(diag(vcov(fitted)))[effects$term], effects$se, ignore_attr = TRUE)

  skill_difference <- predict(classical, se.fit = TRUE)
  expected <- integrate_probability(skill_difference$fit[1:20], skill_difference$se.fit[1:20]^2)
  expect_within(predict(fitted, data[1:20, ])$prob_first, expected, 1e-4)
})

test_that("with draws, they agree with a direct ordinal fit", {
  withr::local_seed(1)
  data <- sample_matches(competitors = 6, matches = 1500)
  data$first_home <- rbinom(1500, 1, 0.7)
  data$second_home <- 0
  latent <- with(data, first_skill - second_skill + 0.4 * first_home + rlogis(1500))
  data$result <- (sign(latent) * (abs(latent) > 0.6) + 1) / 2

  basis <- cbind(build_side_matrix(data), data$first_home)
  loss <- function(weights, threshold) {
    skill_difference <- drop(basis %*% weights)
    probabilities <- cbind(
      plogis(-skill_difference - threshold), 0, plogis(skill_difference - threshold)
    )
    probabilities[, 2] <- 1 - rowSums(probabilities)
    -sum(log(probabilities[cbind(1:1500, 2 * data$result + 1)]))
  }
  direct <- nlminb(c(numeric(6), 0.5), \(x) loss(x[1:6], x[7]), lower = c(rep(-9, 6), 0.01))$par
  fitted <- fit_gp(data, diffuse_kernel, outcome = outcome_draw(threshold = direct[7]))
  skill <- get_all_skills(fitted)$rating
  expect_within(c(skill[-1] - skill[1], coef(fitted)["home"]), direct[1:6], 1e-4)
  curvature <- optimHess(direct[1:6], loss, threshold = direct[7])
  expect_within(shared_effects(fitted)$se, sqrt(solve(curvature)[6, 6]), 1e-4)
  expect_within(coef(fit_gp(data, diffuse_kernel))["threshold"], direct[7], 0.005)
})

test_that("propagation gives an effect the exact standard error", {
  errors <- lapply(c("exact", "propagation"), function(solver) {
    shared_effects(fit_gp(sim_tennis, solver = solver, effects = ~ home + age))$se
  })
  expect_equal(errors[[2]], errors[[1]], tolerance = 1e-6)
})

test_that("a smooth term finds an age curve, and a drifting effect follows time", {
  withr::local_seed(2)
  data <- sample_matches(competitors = 30, matches = 12000, from = 0, days = 1000)
  data[c("first_age", "second_age")] <- runif(24000, 18, 36)
  data[c("first_home", "second_home")] <- rbinom(24000, 1, 0.5)
  strength <- function(skill, age, home) skill - 0.01 * (age - 26)^2 + home * data$time / 1000
  skill_difference <- with(data, {
    strength(first_skill, first_age, first_home) - strength(second_skill, second_age, second_home)
  })
  data$result <- rbinom(12000, 1, plogis(skill_difference))
  fitted <- fit_gp(data, effects = ~ s(age) + drift(home))

  age <- effect_curve(fitted, "age", at = c(19, 26, 35))
  expect_within(age$estimate - age$estimate[2], c(-0.49, 0, -0.81), 0.15)
  home <- effect_curve(fitted, "home", at = c(100, 900, 999, 5000))
  expect_within(home$estimate[1:2], c(0.1, 0.9), 0.15)
  expect_equal(home$estimate[4], home$estimate[3])
})

test_that("home is the default effect, and only where someone is at home", {
  expect_equal(shared_effects(fit_gp(sim_tennis))$term, "home")
  expect_equal(nrow(shared_effects(fit_gp(sim_tennis, effects = ~0))), 0)
  neutral <- sim_tennis[sim_tennis$first_home + sim_tennis$second_home == 0, ]
  expect_equal(nrow(shared_effects(fit_gp(neutral))), 0)
})

test_that("a category by side keeps its training levels in a forecast", {
  data <- sim_tennis
  data$first_band <- ifelse(data$first_age > 28, "old", "young")
  data$second_band <- ifelse(data$second_age > 28, "old", "young")
  fitted <- fit_gp(data, effects = ~band)
  expect_equal(predict(fitted, data[1, ]), predict(fitted, data)[1, ])
  expect_skillcast_error(predict(fitted, transform(data, first_band = "child")), "effect")
})

test_that("an effect that cannot work says why", {
  expect_skillcast_error(fit_gp(sim_tennis, effects = ~surface), "effect", "kernel_levels")
  expect_skillcast_error(fit_gp(sim_tennis, effects = ~height), "column", "first_height")
  expect_skillcast_error(fit_gp(sim_tennis, effects = ~ log(home)), "covariate", "finite")
  expect_skillcast_error(fit_gp(sim_tennis, effects = ~ s(home)), "effect", "distinct")
  expect_skillcast_error(model_gp(effects = result ~ home), "argument", "one-sided")
  expect_skillcast_error(model_gp(effects = ~ s(age, df = 3)), "argument", "df")
})

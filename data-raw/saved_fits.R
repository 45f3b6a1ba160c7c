# Makes tests/testthat/fixtures/saved-fits-<format>.rds: one small fit of each kind, with what it
# gave when it was saved. Run it from the package's root, with the package installed.
#
# Once a format is released its file stays as it is, and a new format adds another.
# saved-summary-1.rds is from 0.1.0 too: `kernel_constant(sd = 1)` and
# `effects = ~ I((age - mean(age))^2)`, fitted to `sim_tennis[1:60, ]`.
library(skillcast)
set.seed(1)

tennis <- sample_matches(
  competitors = 6, matches = 60, covariates = data.frame(surface = c("clay", "grass"))
)
tennis$first_age <- round(runif(60, 18, 35))
tennis$second_age <- round(runif(60, 18, 35))
league <- sim_league[1:48, ]
skating <- sim_skating[sim_skating$season == 2022, ]
skating <- skating[skating$competitor %in% names(sort(-table(skating$competitor)))[1:12], ]
races <- as_races(data.frame(
  time = rep(1:8, each = 5), event = rep(letters[1:8], each = 5), competitor = paste0("d", 1:5),
  partner = paste0("c", c(1, 1, 2, 2, 3)), place = as.vector(replicate(8, rank(1:5 + 2 * rnorm(5))))
), competitor = c("competitor", "partner"))

kinds <- list(
  gp_exact = list(
    model_gp(kernel_matern32() * kernel_levels("surface"), effects = ~ s(age, knots = 4)), tennis
  ),
  gp_propagation = list(model_gp(control = gp_control("propagation")), tennis),
  gp_sampling = list(
    model_gp(kernel_constant(), cluster = "surface", control = gp_control("sampling")), tennis
  ),
  gp_dense = list(model_gp(kernel_rbf()), tennis),
  gp_draw = list(model_gp(), league),
  gp_margin = list(model_gp(outcome = outcome_margin(with = outcome_draw())), league),
  gp_goals = list(model_gp(outcome = outcome_goals()), league),
  gp_scores = list(model_gp(), skating),
  gp_races = list(model_gp(), races),
  gp_tennis = list(model_tennis(), tennis),
  elo = list(model_elo(), league),
  glicko = list(model_glicko(), tennis),
  glicko2 = list(model_glicko2(), tennis),
  mean = list(model_mean(), skating),
  additive = list(model_additive(), skating),
  multiplicative = list(model_multiplicative(), skating),
  hybrid = list(model_hybrid(), skating),
  factors = list(model_factors(), skating),
  ensemble = list(model_ensemble(), skating)
)

saved <- lapply(kinds, function(kind) {
  data <- kind[[2]]
  later <- data$time == max(data$time)
  fitted <- fit(kind[[1]], data[!later, ])
  list(
    fit = fitted, newdata = data[later, ], ranking = rank_competitors(fitted),
    forecast = predict(fitted, data[later, ]),
    updated = rank_competitors(update(fitted, data[later, ]))
  )
})

directory <- file.path("tests", "testthat", "fixtures")
dir.create(directory, showWarnings = FALSE)
name <- sprintf("saved-fits-%d.rds", saved$elo$fit$format)
saveRDS(saved, file.path(directory, name), compress = "xz")

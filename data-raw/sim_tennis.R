# Makes data/sim_tennis.rda. Run it from the package's root, with the package installed.
library(skillcast)
set.seed(2020)

players <- 48
matches <- 3000
surfaces <- c("clay", "grass", "hard")
correlation <- matrix(
  c(1, 0.65, 0.8, 0.65, 1, 0.85, 0.8, 0.85, 1), 3,
  dimnames = list(surfaces, surfaces)
)
season <- rep(c("hard", "clay", "grass", "hard"), c(250, 250, 120, 380))

sim_tennis <- sample_matches(
  kernel_matern32(sd = 0.9, lengthscale = 1200) *
    kernel_levels("surface", correlation = correlation),
  players, matches,
  from = "2020-01-01", days = 1096, covariates = data.frame(surface = season)
)

birth <- as.Date("2020-01-01") - round(365.25 * runif(players, 18, 33))
names(birth) <- sort(unique(sim_tennis$first))
host <- sample(c("first", "second", "neither"), matches, replace = TRUE, prob = c(1, 1, 4))
strength <- list()
for (side in c("first", "second")) {
  age <- round(as.numeric(sim_tennis$time - birth[sim_tennis[[side]]]) / 365.25, 1)
  sim_tennis[[paste0(side, "_home")]] <- as.numeric(host == side)
  sim_tennis[[paste0(side, "_age")]] <- age
  skill <- paste0(side, "_skill")
  sim_tennis[[skill]] <- round(sim_tennis[[skill]], 3)
  strength[[side]] <- sim_tennis[[skill]] + 0.3 * (host == side) - 0.008 * (age - 26)^2
}
# The results are drawn again, now that the shared effects count too.
sim_tennis$result <- as.numeric(runif(matches) < plogis(strength$first - strength$second))

by_side <- paste0(c("first_", "second_"), rep(c("home", "age", "skill"), each = 2))
sim_tennis <- sim_tennis[c("time", "first", "second", "result", "surface", by_side)]
save(sim_tennis, file = "data/sim_tennis.rda", compress = "xz")

# Makes data/sim_league.rda. Run it from the package's root, with the package installed.
library(skillcast)
set.seed(1888)

clubs <- sprintf("Team %02d", 1:18)
size <- 12
seasons <- 2019:2023
days <- seq(as.Date("2018-08-01"), as.Date("2023-06-01"), by = "day")
curves <- function(sd) {
  draws <- sample_kernel(kernel_matern12(sd = sd, lengthscale = 2000), days, length(clubs))
  matrix(draws$skill, ncol = length(clubs), dimnames = list(format(days), clubs))
}
# The clubs that start outside the league are weaker.
skill <- curves(0.45) - rep(0.4 * (seq_along(clubs) > size), each = length(days))
openness <- curves(0.1)

# A double round robin by the circle method.
fixtures <- function(members, season) {
  rounds <- lapply(seq_len(2 * (size - 1)), function(round) {
    circle <- c(members[1], members[-1][(seq_len(size - 1) + round) %% (size - 1) + 1])
    pairs <- cbind(head(circle, size / 2), rev(tail(circle, size / 2)))
    if (round %% 2 == 0) pairs <- pairs[, 2:1]
    time <- as.Date(paste0(season - 1, "-08-11")) + 12 * (round - 1)
    data.frame(time, first = pairs[, 1], second = pairs[, 2], season)
  })
  do.call(rbind, rounds)
}

members <- clubs[seq_len(size)]
promoted <- character()
played <- list()
for (season in seasons) {
  rows <- fixtures(sample(members), season)
  at <- function(curve, side) curve[cbind(format(rows$time), rows[[side]])]
  lead <- at(skill, "first") - at(skill, "second") + 0.3
  level <- log(1.3) + at(openness, "first") + at(openness, "second")
  rows$first_score <- rpois(nrow(rows), exp(level + lead / 2))
  rows$second_score <- rpois(nrow(rows), exp(level - lead / 2))
  rows$first_promoted <- rows$first %in% promoted
  rows$second_promoted <- rows$second %in% promoted
  played <- c(played, list(rows))

  margin <- rows$first_score - rows$second_score
  points <- tapply(c(0, 1, 3)[sign(c(margin, -margin)) + 2], c(rows$first, rows$second), sum)
  promoted <- sample(setdiff(clubs, members), 2)
  members <- c(names(sort(points))[-(1:2)], promoted)
}

sim_league <- as_matches(do.call(rbind, played), home = "first")
save(sim_league, file = "data/sim_league.rda", compress = "xz")

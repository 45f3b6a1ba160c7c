# Makes data/sim_skating.rda. Run it from the package's root, with the package installed.
library(skillcast)
set.seed(2017)

skaters <- 80
days <- c(
  US = -69, CA = -62, CN = -55, FR = -46, RU = -43, JP = -36, FN = -21, EU = 25, "4C" = 41, WR = 84
)
grand_prix <- names(days)[1:6]
events <- expand.grid(code = names(days), season = 2017:2022, stringsAsFactors = FALSE)
events$time <- as.Date(paste0(events$season, "-01-01")) + unname(days[events$code])
years <- as.numeric(events$time - events$time[1]) / 365.25

drift <- crossprod(
  chol(15^2 * exp(-abs(outer(years, years, "-")) / 3)),
  matrix(rnorm(nrow(events) * skaters), nrow(events))
)
skill <- drift + 3 * years + rep(rnorm(skaters, 200, 25), each = nrow(events))
debut <- sample(rep_len(2012:2021, skaters))
last_season <- debut + sample(5:8, skaters, replace = TRUE)
european <- seq_len(skaters) %% 2 == 0

# The fields of one season, by code. Selectors see skill only roughly.
season_fields <- function(season) {
  active <- which(debut <= season & last_season >= season)
  standing <- skill[match(season, events$season), active] + rnorm(length(active), sd = 10)
  ranked <- active[order(-standing)]
  # The best thirty each skate one of the first three Grand Prix, and one of the last three.
  invited <- c(sample(head(ranked, 30)), sample(head(ranked, 30)))
  c(
    split(invited, rep(grand_prix, each = 10)),
    list(
      FN = head(ranked, 6), EU = head(ranked[european[ranked]], 24),
      "4C" = head(ranked[!european[ranked]], 24),
      WR = c(head(ranked, 14), sample(ranked[15:36], 10))
    )
  )[names(days)]
}

fields <- do.call(c, lapply(unique(events$season), season_fields))
event <- rep(seq_along(fields), lengths(fields))
skater <- unlist(fields, use.names = FALSE)
noise <- rnorm(nrow(events), sd = 5)[event] + rnorm(length(event), sd = 12)
rows <- data.frame(
  time = events$time[event], competitor = sprintf("Skater %02d", as.integer(factor(skater))),
  score = round(skill[cbind(event, skater)] + noise, 2),
  season = events$season[event], code = events$code[event]
)
sim_skating <- as_scores(rows[order(event, -rows$score), ], event = c("season", "code"))
save(sim_skating, file = "data/sim_skating.rda", compress = "xz")

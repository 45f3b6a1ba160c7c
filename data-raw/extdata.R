# Makes the invented files in inst/extdata/. Run it from the package's root, with the package
# installed. Each vector of skills is in order of strength, which the tests rely on.
library(skillcast)

path <- function(name) file.path("inst", "extdata", name)
write_text <- function(rows, name) data.table::fwrite(rows, path(name))
spread <- function(names, best) setNames(seq(best, -best, length.out = length(names)), names)

# A tennis season so far, in the layout of tennis-data.co.uk: 20 weekly draws of 16.
set.seed(1)
players <- spread(best = 2, paste0(c(
  "Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Kapok",
  "Larch", "Maple", "Nutmeg", "Olive", "Pine", "Quince", "Rowan", "Spruce", "Teak"
), " ", sample(LETTERS, 20), "."))
ranks <- rank(rnorm(20, -players, 0.6))

set_scores <- function(lead) {
  won <- if (runif(1) < plogis(0.5 + lead / 2)) c(TRUE, TRUE) else c(sample(c(TRUE, FALSE)), TRUE)
  fewer <- rbinom(length(won), 4, plogis(1 - ifelse(won, lead, -lead) / 2))
  games <- c(rbind(ifelse(won, 6, fewer), ifelse(won, fewer, 6)))
  as.list(setNames(games[1:6], paste0(c("W", "L"), rep(1:3, each = 2))))
}

tennis_week <- function(week) {
  left <- sample(names(players), 16)
  rounds <- c("1st Round", "Quarterfinals", "Semifinals", "The Final")
  rows <- list()
  for (round in seq_along(rounds)) {
    pairs <- apply(matrix(left, 2), 2, function(pair) sample(pair, prob = exp(players[pair])))
    left <- pairs[1, ]
    rows[[round]] <- data.frame(
      Tournament = paste("Open", week), Date = as.Date("2024-01-02") + 7 * week + round,
      Court = "Outdoor", Surface = if (week > 12) "Clay" else "Hard", Round = rounds[round],
      "Best of" = 3, Winner = left, Loser = pairs[2, ], WRank = ranks[match(left, names(players))],
      LRank = ranks[match(pairs[2, ], names(players))],
      data.table::rbindlist(lapply(players[left] - players[pairs[2, ]], set_scores)),
      Comment = "Completed", check.names = FALSE
    )
  }
  do.call(rbind, rows)
}
openxlsx::write.xlsx(do.call(rbind, lapply(1:20, tennis_week)), path("tennis.xlsx"))

# The simulated league in the layout of football-data.co.uk, with its last season still to play.
scores <- sim_league[c("first_score", "second_score")]
scores[sim_league$season == 2023, ] <- NA
write_text(name = "league.csv", data.frame(
  Season = sim_league$season, Date = format(sim_league$time, "%d/%m/%Y"),
  HomeTeam = sim_league$first, AwayTeam = sim_league$second, FTHG = scores[[1]], FTAG = scores[[2]]
))

# A diving club's score sheet, as a spreadsheet saves it in much of Europe.
set.seed(2)
people <- c("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")
divers <- spread(people, 35)
meets <- paste(month.name[1:8], "meet")
sheet <- do.call(rbind, lapply(seq_along(meets), function(i) {
  field <- sort(sample(people, 7))
  total <- round(rnorm(7, 300 + divers[field] + rnorm(1, sd = 12), 15), 1)
  data.frame(Date = sprintf("14.%02d.2024", i), Meet = meets[i], Diver = field, Total = total)
}))
data.table::fwrite(sheet, path("diving.csv"), sep = ";", dec = ",")

# An office's table tennis: singles and doubles in the same two columns.
set.seed(3)
staff <- spread(people[1:8], 2)
ladder <- do.call(rbind, lapply(sort(sample(0:90, 60, replace = TRUE)), function(day) {
  sides <- matrix(sample(names(staff), sample(c(2, 4), 1)), ncol = 2)
  order <- sample(2, prob = exp(apply(sides, 2, function(side) sum(staff[side]))))
  teams <- apply(sides, 2, paste, collapse = " & ")[order]
  data.frame(Date = as.Date("2024-03-01") + day, Winner = teams[1], Loser = teams[2])
}))
openxlsx::write.xlsx(ladder, path("ladder.xlsx"))

# Votes between two chatbots' answers.
set.seed(4)
bots <- spread(c("amber", "basalt", "cobalt", "dune", "ember", "flint", "garnet", "heath"), 1)
pairs <- replicate(800, sample(names(bots), 2))
lead <- bots[pairs[1, ]] - bots[pairs[2, ]] + rlogis(800)
winner <- cut(lead, c(-Inf, -0.5, 0.5, Inf), c("model_b", "tie", "model_a"))
write_text(data.frame(model_a = pairs[1, ], model_b = pairs[2, ], winner), "votes.csv")

# A basketball season. A team that played the day before loses two points.
set.seed(5)
teams <- spread(c("Herons", "Lynxes", "Moths", "Newts", "Otters", "Rooks", "Stoats", "Voles"), 7)
days <- as.Date("2023-11-01") + 0:150
playing <- replicate(length(days), sample(names(teams), 4))
tired <- sapply(seq_along(days), function(day) playing[, day] %in% playing[, day - 1])
points <- matrix(round(rnorm(length(playing), 100 + teams[playing] - 2 * tired + c(3, 0), 9)), 2)
overtime <- points[1, ] == points[2, ]
points[1, overtime] <- points[1, overtime] + sample(c(-2, 2), sum(overtime), replace = TRUE)
sides <- matrix(playing, 2)
write_text(name = "basketball.csv", data.frame(
  date = rep(days, each = 2), home = sides[1, ], away = sides[2, ], home_points = points[1, ],
  away_points = points[2, ]
))

# Three seasons of motor races, with two drivers to a team and new seats each year.
set.seed(6)
drivers <- spread(people[1:8], 0.8)
cars <- spread(c("Comet", "Dart", "Flash", "Glider"), 1.2)
seats <- replicate(3, sample(rep(names(cars), 2)))
motor_race <- function(season, round) {
  car <- seats[, season]
  pace <- drivers + cars[car] - log(rexp(8))
  position <- rank(replace(-pace, runif(8) < 0.1, NA), na.last = "keep")
  data.frame(
    date = as.Date(paste0(2021 + season, "-03-01")) + 21 * round,
    race = paste(2021 + season, "round", round), driver = names(drivers), car,
    position = ifelse(is.na(position), "DNF", position)
  )
}
write_text(do.call(rbind, Map(motor_race, rep(1:3, each = 10), 1:10)), "races.csv")

# Simulated results of any shape, for bench-verbs.R.

# `active` is the share of the competitors who are playing at one time, `field` the entrants in an
# event, and `hub` the share of the matches that one competitor plays.
new_shape <- function(rows, competitors, kinds = c("matches", "scores", "races"), years = 10,
                      active = 0.25, field = 20, hub = 0, static = FALSE) {
  as.list(environment())
}

# The two larger tours have the same results for each competitor, so a cost in proportion to the
# rows is the same for each row.
tours <- list(
  small = new_shape(100, 10, years = 2, active = 1, field = 5),
  medium = new_shape(sized(1e4, 1000), sized(400, 100)),
  large = new_shape(sized(1e6, 1e4), sized(4e4, 1000))
)

shrunk <- function(count) sized(count, count / 50)
shapes <- c(tours, list(
  league = new_shape(shrunk(70 * 380), 20, "matches", years = 70, active = 1),
  crowd = new_shape(shrunk(5e5), shrunk(2e5), c("matches", "scores")),
  hub = new_shape(shrunk(1e5), shrunk(4000), "matches", hub = 0.5),
  static = new_shape(shrunk(2e6), 50, "matches", active = 1, static = TRUE),
  marathons = new_shape(shrunk(45000), sized(2000, 600), c("scores", "races"), field = 150)
))

first_day <- as.Date("1950-01-01")

# `moment` runs from 0 to 1 over the shape's years.
day_at <- function(shape, moment) first_day + floor(moment * shape$years * 365)

# For each moment, a column of `size` different competitors who are then active.
draw_entrants <- function(shape, moment, size) {
  active <- round(shape$active * shape$competitors)
  places <- if (size == 2) {
    first <- sample.int(active, length(moment), replace = TRUE)
    rbind(first, (first + sample.int(active - 1, length(moment), replace = TRUE) - 1) %% active + 1)
  } else {
    replicate(length(moment), sample.int(active, size))
  }
  places + rep(floor(moment * (shape$competitors - active)), each = size)
}

# A lasting level and a slow wave, in log-odds.
draw_skills <- function(shape, who, moment) {
  level <- stats::rnorm(shape$competitors, sd = 0.7)
  phase <- stats::runif(shape$competitors, 0, 2 * pi)
  level[who] + (!shape$static) * 0.4 * sin(phase[who] + moment * shape$years)
}

# Names of two made-up words, which are about as alike as real ones.
draw_names <- function(count) {
  syllables <- outer(strsplit("bcdfghjklmnprstvz", "")[[1]], c("a", "e", "i", "o", "u"), paste0)
  word <- function(size) {
    parts <- replicate(size, sample(syllables, 2 * count, replace = TRUE), simplify = FALSE)
    sub("(.)", "\\U\\1", do.call(paste0, parts), perl = TRUE)
  }
  unique(paste(word(2), word(4)))[seq_len(count)]
}

# One table with the columns that every outcome of matches reads.
simulate_matches <- function(shape) {
  set.seed(1)
  rows <- shape$rows
  moment <- sort(stats::runif(rows))
  who <- draw_entrants(shape, moment, 2)
  who[1, stats::runif(rows) < shape$hub & who[2, ] != 1] <- 1
  skill <- matrix(draw_skills(shape, who, rep(moment, each = 2)), 2)
  lead <- skill[1, ] - skill[2, ]
  names <- draw_names(shape$competitors)
  chance <- round(stats::plogis(lead), 4)
  table <- data.frame(
    time = day_at(shape, moment), first = names[who[1, ]], second = names[who[2, ]],
    result = stats::rbinom(rows, 1, chance), odds_first = round(1 / chance, 2),
    odds_second = round(1 / (1 - chance), 2), chance,
    best_of = sample(c(3, 3, 5), rows, replace = TRUE),
    surface = sample(c("clay", "grass", "hard"), rows, replace = TRUE), retired = FALSE
  )
  for (side in 1:2) {
    edge <- c(1, -1)[side] * lead
    columns <- list(
      goals = stats::rpois(rows, 1.3 * exp(edge / 3)),
      games = 1 + stats::rbinom(rows, 20, stats::plogis(edge / 3)), serve_points = 80,
      serve_points_won = stats::rbinom(rows, 80, stats::plogis(0.5 + edge / 8)),
      age = round(18 + who[side, ] %% 10 + moment * 10, 1),
      rank = ceiling(100 * exp(-skill[side, ]))
    )
    table[paste0(c("first_", "second_")[side], names(columns))] <- columns
  }
  table
}

# One table of scores, with the places that they give.
simulate_events <- function(shape) {
  set.seed(1)
  events <- shape$rows %/% shape$field
  moment <- sort(stats::runif(events))
  who <- c(draw_entrants(shape, moment, shape$field))
  event <- rep(seq_len(events), each = shape$field)
  form <- draw_skills(shape, who, moment[event]) + stats::rnorm(length(who), sd = 0.6)
  data.frame(
    time = day_at(shape, moment[event]), competitor = draw_names(shape$competitors)[who],
    event = paste("Event", event),
    score = round(200 + stats::rnorm(events, sd = 8)[event] + 20 * form, 2),
    place = stats::ave(-form, event, FUN = rank)
  )
}

# Two a side: each player is joined by the one who has the same side in the next match.
as_doubles <- function(table) {
  table[c("first_mate", "second_mate")] <- table[c(2:nrow(table), 1), c("first", "second")]
  clash <- function(mate) mate == table$first | mate == table$second
  as_matches(
    table[!clash(table$first_mate) & !clash(table$second_mate), ],
    first = c("first", "first_mate"), second = c("second", "second_mate"), result = "result"
  )
}

# Files -------------------------------------------------------------------------------------------

write_table <- function(table, ...) {
  path <- file.path(Sys.getenv("SKILLCAST_DATA"), ...)
  dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
  data.table::fwrite(table, path)
  path
}

# Writes the matches as a season of the tennis cache, and gives its year.
write_tennis_season <- function(table) {
  id <- function(names) match(names, unique(c(table$first, table$second)))
  day <- 20180101 + seq_len(nrow(table)) %% 28
  season <- data.frame(
    tourney_id = day, tourney_name = "Open", tourney_level = "A", tourney_date = day,
    draw_size = 32, surface = table$surface, round = "R32", best_of = 3,
    score = paste0("6-", table$first_goals %% 5, " 6-", table$second_goals %% 5),
    winner_name = table$first, winner_id = id(table$first), winner_age = table$first_age,
    loser_name = table$second, loser_id = id(table$second), loser_age = table$second_age,
    winner_rank = table$first_rank, loser_rank = table$second_rank, winner_ioc = "AAA",
    loser_ioc = "BBB", w_svpt = 80, w_1stWon = 35, w_2ndWon = 15, l_svpt = 80, l_1stWon = 30,
    l_2ndWon = 15
  )
  write_table(season, "tennis_atp", "atp_matches_2018.csv")
  2018
}

# Writes the scores as the skating cache, and gives their discipline.
write_skating_scores <- function(table) {
  scores <- data.frame(
    name = table$competitor, year = data.table::year(table$time), event = "WR", score = table$score
  )
  write_table(scores, "skate_predict", "scores", "trimmed_male.csv")
  "men"
}

as_workbook <- function(table) {
  data.frame(
    Tournament = "Open", Date = table$time, Surface = table$surface, Round = "1st Round",
    Winner = table$first, Loser = table$second, W1 = 6, L1 = table$second_goals %% 5,
    PSW = table$odds_first, PSL = table$odds_second
  )
}

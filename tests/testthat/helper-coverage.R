# Simulated results with known skills, and the coverage of the default fit's intervals on them.
# bench/bench-coverage.R sources this file too, so it uses only exported functions.
#
# A simulator returns the `data`, each competitor's true `skill` at the end of the data, and the
# true `sd` and `effects` under their names in `coef()`. Competitors are named by their indexes.

# Designs: matrices `first` and `second`, with a row for each match and a column for each member.

new_design <- function(first, second) list(first = as.matrix(first), second = as.matrix(second))

sample_random_design <- function(competitor_count, match_count) {
  first <- sample.int(competitor_count, match_count, TRUE)
  offset <- sample.int(competitor_count - 1, match_count, TRUE)
  new_design(first, (first + offset - 1) %% competitor_count + 1)
}

shuffle_designs <- function(designs) {
  rows <- sample.int(sum(vapply(designs, function(design) nrow(design$first), 0)))
  stack_side <- function(side) do.call(rbind, lapply(designs, `[[`, side))[rows, ]
  new_design(stack_side("first"), stack_side("second"))
}

build_round_robin_design <- function(team_count, round_count = 1) {
  pairs <- which(diag(team_count) == 0, arr.ind = TRUE)
  new_design(rep(pairs[, 1], round_count), rep(pairs[, 2], round_count))
}

# Groups of `group_size` that each play `sample_group()`, and `link_count` matches among everyone.
sample_linked_design <- function(group_count, group_size, link_count, sample_group) {
  groups <- lapply(group_size * (seq_len(group_count) - 1), function(offset) {
    lapply(sample_group(group_size), `+`, offset)
  })
  shuffle_designs(c(groups, list(sample_random_design(group_count * group_size, link_count))))
}

sample_league_design <- function(league_count, link_count, team_count = 20, round_count = 3) {
  sample_linked_design(league_count, team_count, link_count, function(size) {
    build_round_robin_design(size, round_count)
  })
}

sample_squad_design <- function(squad_count, squad_size, lineup_size, match_count) {
  lapply(sample_random_design(squad_count, match_count), function(squad) {
    random_keys <- matrix(runif(squad_size * match_count), squad_size)
    shuffled <- matrix(row(random_keys)[order(col(random_keys), random_keys)], squad_size)
    t(shuffled[seq_len(lineup_size), ]) + squad_size * (drop(squad) - 1)
  })
}

# Doubles in fixed pairs, except for a proportion of matches among four random players.
sample_doubles_design <- function(pair_count, match_count, mixed_proportion = 0.15) {
  mixed_count <- round(mixed_proportion * match_count)
  players <- t(replicate(mixed_count, sample.int(2 * pair_count, 4)))
  shuffle_designs(list(
    sample_squad_design(pair_count, 2, 2, match_count - mixed_count),
    new_design(players[, 1:2], players[, 3:4])
  ))
}

# Each competitor meets only its six successors.
sample_chain_design <- function(competitor_count, match_count) {
  first <- sample.int(competitor_count - 6, match_count, TRUE)
  new_design(first, first + sample.int(6, match_count, TRUE))
}

# Skills: a matrix with a row for each competitor, and one column or one for each of 104 weeks.

# Skills that change follow a Matern 1/2 process with a lengthscale of 1,000 days.
sample_true_skills <- function(competitor_count, sd, is_dated) {
  weeks <- seq_len(if (is_dated) 104 else 1)
  correlation <- exp(-7 * abs(outer(weeks, weeks, "-")) / 1000)
  matrix(rnorm(competitor_count * length(weeks), 0, sd), competitor_count) %*% chol(correlation)
}

sample_weeks <- function(skill, count) sort(sample.int(ncol(skill), count, TRUE))

add_week_dates <- function(rows, week) {
  if (max(week) > 1) rows$time <- as.Date("2020-01-01") + 7 * week
  rows
}

name_kernel_sd <- function(sd, is_dated) {
  stats::setNames(sd, if (is_dated) "matern12.sd" else "constant.sd")
}

sum_member_skills <- function(skill, members, week) {
  rowSums(matrix(skill[cbind(as.vector(members), week)], nrow(members)))
}

# Outcomes: functions of the skill differences, which return columns of results.

sample_ordinal_results <- function(difference, threshold = 0) {
  performance <- difference + rlogis(length(difference))
  list(result = ((performance > threshold) + (performance > -threshold)) / 2)
}

# Simulators --------------------------------------------------------------------------------------

# `home` is the first side's advantage, in the four fifths of the matches that are not neutral.
simulate_from_skills <- function(design, skill, home = 0, sample_results = sample_ordinal_results,
                                 week = sample_weeks(skill, nrow(design$first)), columns = NULL) {
  rows <- add_week_dates(data.frame(a = unname(design$first), b = unname(design$second)), week)
  member_columns <- matrix(names(rows)[seq_len(2 * ncol(design$first))], ncol = 2)
  difference <- sum_member_skills(skill, design$first, week) -
    sum_member_skills(skill, design$second, week)
  if (home != 0) {
    rows$first_home <- rbinom(nrow(rows), 1, 0.8)
    rows$second_home <- 0
    difference <- difference + home * rows$first_home
  }
  rows <- data.frame(c(rows, columns, sample_results(difference)))
  list(
    data = as_matches(rows, first = member_columns[, 1], second = member_columns[, 2]),
    skill = skill[, max(week)], effects = if (home != 0) c(home = home)
  )
}

simulate_results <- function(design, sd = 1, is_dated = FALSE, home = 0, threshold = 0) {
  skill <- sample_true_skills(max(unlist(design)), sd, is_dated)
  sample_results <- function(difference) sample_ordinal_results(difference, threshold)
  c(
    simulate_from_skills(design, skill, home, sample_results),
    list(sd = name_kernel_sd(sd, is_dated))
  )
}

simulate_goals <- function(design, sd = 0.6, is_dated = FALSE, home = 0.3) {
  skill <- sample_true_skills(max(unlist(design)), sd, is_dated)
  openness <- sample_true_skills(nrow(skill), sd / 4, is_dated)
  week <- sample_weeks(skill, nrow(design$first))
  rate <- 1.35 * exp(sum_member_skills(openness, cbind(design$first, design$second), week))
  sample_goals <- function(difference) {
    list(
      first_score = rpois(length(rate), rate * exp(difference / 2)),
      second_score = rpois(length(rate), rate * exp(-difference / 2))
    )
  }
  c(
    simulate_from_skills(design, skill, home, sample_goals, week),
    list(sd = name_kernel_sd(sd, is_dated), model = model_gp(outcome = outcome_goals()))
  )
}

# Leagues whose mean skills are 0.7 apart.
simulate_divisions <- function(division_count, link_count) {
  division_mean <- rep(0.7 * seq_len(division_count), each = 20)
  skill <- sample_true_skills(20 * division_count, 0.5, FALSE) + division_mean
  simulate_from_skills(sample_league_design(division_count, link_count), skill, home = 0.3)
}

# Later competitors are stronger. With dates, the chain spans 50 weeks, so that all stay active.
simulate_chain <- function(competitor_count, match_count, is_dated = FALSE) {
  design <- sample_chain_design(competitor_count, match_count)
  skill <- rnorm(competitor_count, 0, 0.5) + seq(-1, 1, length.out = competitor_count)
  week_count <- if (is_dated) 50 else 1
  week <- ceiling(week_count * drop(design$first) / max(design$first))
  simulate_from_skills(design, matrix(skill, competitor_count, week_count), week = week)
}

# Each voter adds a preference of its own to each skill, and a few voters cast most votes.
simulate_votes <- function(competitor_count, voter_count, vote_count, preference_sd = 0.8) {
  design <- sample_random_design(competitor_count, vote_count)
  skill <- sample_true_skills(competitor_count, 0.7, FALSE)
  voter <- sample.int(voter_count, vote_count, TRUE, prob = rlnorm(voter_count))
  preference <- matrix(rnorm(competitor_count * voter_count, 0, preference_sd), competitor_count)
  sample_votes <- function(difference) {
    sample_ordinal_results(
      difference + preference[cbind(design$first, voter)] - preference[cbind(design$second, voter)]
    )
  }
  columns <- list(voter = paste("voter", voter))
  list(
    data = simulate_from_skills(design, skill, 0, sample_votes, columns = columns)$data,
    skill = compute_population_skills(drop(skill), preference_sd),
    model = model_gp(cluster = "voter")
  )
}

# The limit of the Bradley-Terry ratings as the number of voters grows.
compute_population_skills <- function(skill, preference_sd) {
  pairs <- utils::combn(length(skill), 2)
  contrasts <- diag(length(skill))[pairs[1, ], ] - diag(length(skill))[pairs[2, ], ]
  quantiles <- qnorm(ppoints(1000), 0, sqrt(2) * preference_sd)
  probability <- rowMeans(plogis(outer(drop(contrasts %*% skill), quantiles, "+")))
  c(0, glm.fit(contrasts[, -1], probability, family = quasibinomial())$coefficients)
}

# The `rows` of events with random entrants, each row's skill, and the `skill` at the end.
sample_entries <- function(competitor_count, event_count, entrant_count, sd, is_dated) {
  skill <- sample_true_skills(competitor_count, sd, is_dated)
  week <- rep(sample_weeks(skill, event_count), each = entrant_count)
  rows <- data.frame(
    event = rep(seq_len(event_count), each = entrant_count),
    competitor = as.vector(replicate(event_count, sample.int(competitor_count, entrant_count)))
  )
  list(
    rows = add_week_dates(rows, week), row_skill = skill[cbind(rows$competitor, week)],
    skill = skill[, max(week)]
  )
}

# Ordering skills plus Gumbel noise gives the Plackett-Luce distribution.
simulate_races <- function(competitor_count, race_count, entrant_count, is_dated = FALSE) {
  entries <- sample_entries(competitor_count, race_count, entrant_count, 1, is_dated)
  performance <- entries$row_skill - log(rexp(nrow(entries$rows)))
  rows <- cbind(entries$rows, place = ave(-performance, entries$rows$event, FUN = rank))
  list(data = as_races(rows), skill = entries$skill, sd = name_kernel_sd(1, is_dated))
}

# A rating is the expected score at an average event, so the truth needs no centring.
simulate_scores <- function(competitor_count, event_count, entrant_count) {
  entries <- sample_entries(competitor_count, event_count, entrant_count, 10, FALSE)
  rows <- cbind(entries$rows, home = rbinom(nrow(entries$rows), 1, 0.2))
  event_effect <- rnorm(event_count, 0, 5)[rows$event]
  rows$score <- 100 + entries$row_skill + event_effect + 3 * rows$home + rnorm(nrow(rows), 0, 8)
  list(
    data = as_scores(rows), skill = 100 + entries$skill, sd = name_kernel_sd(10, FALSE),
    effects = c(home = 3), is_absolute = TRUE, model = model_gp(effects = ~home)
  )
}

# Measurement -------------------------------------------------------------------------------------

# The proportion of each kind of 90% interval that contains the truth, in one fit. A kind for which
# the simulator has no truth is `NA`. Differences and ranks are among `subset_size` competitors.
measure_fit_coverage <- function(simulated, subset_size = 100) {
  force(simulated)
  start_time <- Sys.time()
  fitted <- fit(if (is.null(simulated$model)) model_gp() else simulated$model, simulated$data)
  seconds <- as.double(Sys.time() - start_time, units = "secs")

  ranking <- rank_competitors(fitted, scale = "latent", coverage = 0.9, active_within = Inf)
  truth <- simulated$skill[as.integer(ranking$competitor)]
  if (is.null(simulated$is_absolute)) truth <- truth - mean(truth) + mean(ranking$rating)
  subset <- sample(ranking$competitor, min(subset_size, nrow(ranking)))
  data.frame(
    ratings = mean(truth > ranking$lower & truth < ranking$upper),
    measure_joint_coverage(fitted, simulated$skill, subset),
    measure_parameter_coverage(fitted, simulated),
    solver = summary(fitted, standard_errors = FALSE)$solver, seconds = seconds
  )
}

measure_joint_coverage <- function(fitted, skill, competitors) {
  ranking <- rank_competitors(
    fitted,
    competitors = competitors, scale = "latent", coverage = 0.9, rank_intervals = TRUE, runs = 1000
  )
  truth <- skill[as.integer(ranking$competitor)]
  covariance <- vcov(fitted, type = "ratings", competitors = competitors, scale = "latent")
  variance <- outer(diag(covariance), diag(covariance), "+") - 2 * covariance
  error <- outer(ranking$rating - truth, ranking$rating - truth, "-")
  list(
    differences = mean((error^2 < qnorm(0.95)^2 * variance)[upper.tri(variance)]),
    ranks = mean(rank(-truth) >= ranking$rank_lower & rank(-truth) <= ranking$rank_upper)
  )
}

# An interval that is `NA` counts as a miss.
measure_parameter_coverage <- function(fitted, simulated) {
  truth <- c(simulated$sd, simulated$effects)
  if (length(truth) == 0) {
    return(list(effects = NA, sd = NA, sd_ratio = NA))
  }
  bounds <- suppressWarnings(
    confint(fitted, names(truth), level = 0.9),
    classes = "skillcast_warning_flat"
  )
  is_covered <- (truth > bounds[, 1] & truth < bounds[, 2]) %in% TRUE
  is_sd <- names(truth) %in% names(simulated$sd)
  list(
    effects = mean(is_covered[!is_sd]), sd = mean(is_covered[is_sd]),
    sd_ratio = mean((coef(fitted)[names(truth)] / truth)[is_sd])
  )
}

# A row for each of `seeds`.
measure_coverage <- function(simulate_shape, seeds) {
  do.call(rbind, lapply(seeds, function(seed) {
    set.seed(seed)
    suppressMessages(measure_fit_coverage(simulate_shape()), classes = "skillcast_message")
  }))
}

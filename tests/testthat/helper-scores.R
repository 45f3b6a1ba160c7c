# The worked example of the skating articles: four skaters, three events and seven scores.
new_toy_scores <- function() {
  as_scores(data.frame(
    competitor = c("MAJOROV", "FERNANDEZ", "FERNANDEZ", "GE", "GE", "MURA", "MURA"),
    event = c("RU", "FR", "RU", "CA", "FR", "CA", "FR"),
    score = c(192.14, 285.38, 292.98, 226.07, 229.06, 222.13, 248.42)
  ))
}

# The articles sort skaters by first name, which these prefixes imitate.
new_ordered_toy_scores <- function() {
  toy <- new_toy_scores()
  toy$competitor <- paste(match(toy$competitor, unique(toy$competitor)), toy$competitor)
  toy
}

new_test_scores <- function(competitor, event, score, ...) {
  as_scores(data.frame(competitor, event, score), ...)
}

# Scores with factors in them. Cells are drawn with replacement, so some repeat.
sample_test_scores <- function(seed, size = 150, competitors = 13, events = 7, factors = 2,
                               noise = 1) {
  withr::local_seed(seed)
  i <- sample(rep_len(seq_len(competitors), size))
  j <- sample(rep_len(seq_len(events), size))
  u <- matrix(stats::rnorm(competitors * (factors + 1), sd = 2), competitors)
  v <- cbind(2, matrix(stats::rnorm(events * factors), events))
  score <- stats::rnorm(size, 60 + rowSums(u[i, ] * v[j, ]) + stats::rnorm(events)[j], noise)
  new_test_scores(paste0("c", i), paste0("e", j), score)
}

get_skating_season <- function(season = 2022) {
  rows <- skillcast::sim_skating
  rows[rows$season == season & rows$code != "WR", ]
}

list_score_models <- function() {
  list(
    model_mean(), model_additive(), model_additive(learned()), model_multiplicative(),
    model_hybrid(), model_factors(), model_factors(optimiser = "descent"), model_ensemble()
  )
}

fit_quietly <- function(...) suppressMessages(fit(...), classes = "skillcast_message")

get_named_ratings <- function(fitted, ...) {
  ranking <- rank_competitors(fitted, ...)
  stats::setNames(ranking$rating, ranking$competitor)[sort(ranking$competitor)]
}

# The code is run with and without the processor's wide vector instructions.
with_each_simd_width <- function(check) {
  for (flag in c(NA, "1")) withr::with_envvar(c(SKILLCAST_NO_AVX2 = flag), check())
}

load_real_skating <- function(discipline, ...) {
  files <- c("trimmed_male.csv", "trimmed_female.csv")
  find_real_data("skate_predict", "scores", files) # nolint: object_usage_linter.
  local_offline() # nolint: object_usage_linter.
  skating_scores(discipline, ...)
}

read_golden <- function(name) {
  directory <- find_real_data("..", "reference", "skating", "golden") # nolint: object_usage_linter.
  utils::read.csv(file.path(directory, paste0(name, ".csv")), encoding = "UTF-8")
}

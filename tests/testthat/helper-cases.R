# Each model, at its defaults, with a function that turns matches into the data that it takes. A
# match has `first`, `second`, their two scores, and perhaps `time`.
list_model_cases <- function() {
  as_entries <- function(matches) {
    entries <- data.frame(
      competitor = c(matches$first, matches$second), event = matches$id %||% seq_len(nrow(matches))
    )
    entries$time <- rep(matches$time, 2)
    entries
  }
  convert <- list(
    matches = as_matches,
    scores = function(matches) {
      as_scores(
        cbind(as_entries(matches), score = 50 + c(matches$first_score, matches$second_score))
      )
    },
    races = function(matches) {
      skill_difference <- matches$first_score - matches$second_score
      as_races(
        cbind(as_entries(matches), place = 1 + c(skill_difference < 0, skill_difference > 0))
      )
    }
  )
  models <- list(
    matches = list(
      gp = model_gp(), propagation = model_gp(control = gp_control("propagation")),
      margin = model_gp(outcome = outcome_margin()), goals = model_gp(outcome = outcome_goals()),
      joint = model_gp(outcome = outcome_margin(with = outcome_draw())),
      elo = model_elo(), glicko = model_glicko(), glicko2 = model_glicko2()
    ),
    scores = list(
      gp = model_gp(), mean = model_mean(), additive = model_additive(),
      multiplicative = model_multiplicative(), hybrid = model_hybrid(), factors = model_factors(),
      ensemble = model_ensemble()
    ),
    races = list(gp = model_gp())
  )
  do.call(c, lapply(rlang::set_names(names(models)), function(kind) {
    lapply(models[[kind]], function(model) {
      list(
        model = model, kind = kind, convert = convert[[kind]],
        timed = inherits(model, "skillcast_model_timed"),
        gp = inherits(model, "skillcast_model_gp"),
        fit = function(matches) suppressMessages(fit(model, convert[[kind]](matches)))
      )
    })
  }))
}

# Runs `check(case)` as one test for each of `cases`.
test_each <- function(what, cases, check) {
  for (name in names(cases)) {
    testthat::test_that(paste0(what, ": ", name), {
      check(cases[[name]])
    })
  }
}

new_scored_matches <- function(first, second, first_score = 2, second_score = 0, ...) {
  data.frame(first, second, first_score, second_score, ...)
}

# Eight competitors, of whom the later letters are better. Several matches share each day.
sample_scored_matches <- function(seed, count = 120) {
  withr::local_seed(seed)
  pairs <- replicate(count, sample(8, 2))
  skill_difference <- (pairs[1, ] - pairs[2, ]) / 10
  new_scored_matches(
    letters[pairs[1, ]], letters[pairs[2, ]], rpois(count, 1.5 * exp(skill_difference)),
    rpois(count, 1.5 * exp(-skill_difference)),
    time = as.Date("2020-01-01") + sort(sample(40, count, replace = TRUE)), id = seq_len(count)
  )
}

swap_sides <- function(matches, rows = TRUE) {
  columns <- c("first", "second", "first_score", "second_score")
  matches[rows, columns] <- matches[rows, columns[c(2, 1, 4, 3)]]
  matches
}

# The rating and sd of each of `names`, with 0 for an sd that the model lacks.
get_rating_matrix <- function(fitted, names = letters[1:8]) {
  ranking <- rank_competitors(fitted, competitors = names)
  rows <- match(names, ranking$competitor)
  cbind(rating = ranking$rating[rows], sd = replace(ranking$sd, is.na(ranking$sd), 0)[rows])
}

# What bench-verbs.R times. A case is one verb of one subject, on one shape of data.

# Whatever a verb names from here is made before its clock starts.
inputs <- alist(
  table = simulate_matches(shape), entries = simulate_events(shape),
  wins = as_matches(table, first = "first", second = "second", result = "result"),
  goals = as_matches(
    table[names(table) != "result"],
    first_score = "first_goals", second_score = "second_goals", home = "first"
  ),
  doubles = as_doubles(table), scores = as_scores(entries[names(entries) != "place"]),
  races = as_races(entries[names(entries) != "score"]), path = write_table(table, "results.csv"),
  workbook = as_workbook(table), year = write_tennis_season(table),
  discipline = write_skating_scores(entries)
)

subject_inputs <- alist(
  fitted = fit(model, data), ranking = rank_competitors(fitted),
  leaders = utils::head(ranking$competitor, 8), days = sort(unique(data$time)),
  from = days[length(days) - 1], tested = backtest(model, data, from, newcomers = TRUE),
  fixtures = later(utils::tail(data, 1000), 30), news = later(data[data$time == max(days), ], 1),
  season = fixtures_among(leaders, data)
)

later <- function(rows, days) {
  rows$time <- rows$time + days
  if (!is.null(rows$event)) rows$event <- paste(rows$event, "again")
  rows
}

# Every pair meets twice, in conditions like those of the last match.
fixtures_among <- function(teams, data) {
  pairs <- expand.grid(first = teams, second = teams, stringsAsFactors = FALSE)
  pairs <- pairs[pairs$first != pairs$second, ]
  replace(data[rep(nrow(data), nrow(pairs)), ], names(pairs), pairs)
}

draw <- function(plot) ggplot2::ggplot_build(plot)
show <- function(x) utils::capture.output(print(x))

# Verbs -------------------------------------------------------------------------------------------

main_verbs <- alist(
  fit = fitted <- fit(model, data), predict = predict(fitted, fixtures),
  rank = ranking <- rank_competitors(fitted)
)
fit_verbs <- c(main_verbs, alist(
  update = update(fitted, news), summary = show(summary(fitted)),
  tidy = list(tidy(fitted), glance(fitted), coef(fitted), nobs(fitted)), augment = augment(fitted),
  plot = draw(autoplot(fitted)), backtest = tested <- backtest(model, data, from, newcomers = TRUE)
))
timed_verbs <- c(fit_verbs, alist(
  history = skill_history(fitted, leaders), ranks = rank_competitors(
    fitted,
    competitors = leaders, rank_intervals = TRUE
  )
))
match_verbs <- c(timed_verbs, alist(
  pairs = head_to_head(fitted, leaders), bracket = simulate_bracket(fitted, leaders),
  season = simulate_season(fitted, season)
))
field_verbs <- c(timed_verbs, alist(event = simulate_event(fitted, leaders)))

# Subjects ----------------------------------------------------------------------------------------

# `verbs` are shared with other subjects, and `own` are not. Past the medium tour, a subject that is
# not `thorough` runs only the main verbs and its own. `only` names its shapes, if not all.
new_subject <- function(model, data, verbs = list(), own = list(), thorough = FALSE,
                        only = NULL) {
  data <- substitute(data)
  kind <- if (as.character(data) %in% c("scores", "races")) as.character(data) else "matches"
  list(
    inputs = c(list(model = substitute(model), data = data), subject_inputs), kind = kind,
    verbs = verbs, own = own, thorough = thorough, only = only
  )
}

# The kernel that subjects use unless they are about another.
career <- function(sd = 0.8) kernel_matern32(sd = sd, lengthscale = 1500)

without <- function(verbs, ...) verbs[!names(verbs) %in% c(...)]
of_kernel <- function(kernel, verbs = match_verbs, ...) {
  eval(substitute(new_subject(model_gp(kernel), wins, verbs, ...)))
}
of_outcome <- function(outcome, data, verbs = match_verbs, ...) {
  eval(substitute(new_subject(model_gp(career(), outcome), data, verbs, ...)))
}
# Verbs that take no fixtures must be told the covariates.
covariate_verbs <- without(match_verbs, "pairs", "bracket")

kernel_subjects <- list(
  matern32 = of_kernel(career(), thorough = TRUE, own = alist(
    logLik = logLik(fitted), `history as known` = skill_history(
      fitted, leaders,
      at = utils::tail(days, 3), smoothed = FALSE
    ),
    `predict all` = predict(fitted, data), `rank earlier` = rank_competitors(fitted, at = days[9])
  )),
  matern12 = of_kernel(kernel_matern12(sd = 0.8, lengthscale = 3000)),
  matern52 = of_kernel(kernel_matern52(sd = 0.8, lengthscale = 1200)),
  constant = of_kernel(kernel_constant(sd = 0.8)),
  brownian = of_kernel(kernel_constant(sd = 0.7) + kernel_brownian(sd = 0.01)),
  linear = of_kernel(kernel_constant(sd = 0.7) + kernel_linear(sd = 3e-4)),
  levels = of_kernel(
    career() * kernel_levels("surface", correlation = 0.8), covariate_verbs,
    own = alist(correlation = level_correlation(fitted))
  ),
  rbf = of_kernel(kernel_rbf(sd = 0.8, lengthscale = 1000)),
  # It is dense, like the last, so it would repeat the slowest cases.
  periodic = of_kernel(
    career() + kernel_periodic(sd = 0.2, lengthscale = 1, period = 365),
    only = c("small", "medium", "crowd")
  )
)

outcome_subjects <- list(
  probit = of_outcome(outcome_win("probit"), wins),
  draw = of_outcome(outcome_draw(0.6), goals),
  margin = of_outcome(outcome_margin(noise = 1.6), goals),
  goals = of_outcome(outcome_goals(1.3, 0.3), goals, thorough = TRUE, own = alist(
    scorelines = predict_scorelines(fitted, fixtures), ends = attack_defence(fitted)
  )),
  doubles = of_outcome(outcome_win(), doubles, without(match_verbs, "season")),
  effects = new_subject(model_gp(career(), effects = ~ log(rank)), wins, covariate_verbs, alist(
    effects = shared_effects(fitted)
  )),
  score = new_subject(
    model_gp(career(16), outcome_score(12, 8, 5)), scores, field_verbs,
    thorough = TRUE
  ),
  race = of_outcome(outcome_race(), races, field_verbs, thorough = TRUE)
)

other_subjects <- list(
  elo = new_subject(model_elo(27), wins, without(match_verbs, "ranks"), thorough = TRUE),
  glicko = new_subject(model_glicko(150, 3), wins, match_verbs),
  glicko2 = new_subject(model_glicko2(150, 0.02), wins, match_verbs, thorough = TRUE),
  mean = new_subject(model_mean(), scores, fit_verbs),
  additive = new_subject(model_additive(), scores, fit_verbs, thorough = TRUE),
  multiplicative = new_subject(model_multiplicative(), scores, fit_verbs),
  hybrid = new_subject(model_hybrid(penalty = 10), scores, fit_verbs),
  factors = new_subject(
    model_factors(penalty = 60, bias_penalty = 1), scores, fit_verbs,
    alist(effects = score_effects(fitted), trace = rmse_trace(fitted))
  ),
  descent = new_subject(
    model_factors(optimiser = "descent", rate = 0.1 / nrow(data), iterations = 100), scores,
    fit_verbs
  ),
  ensemble = new_subject(
    model_ensemble(list(model_mean(), model_additive(), model_hybrid(penalty = 10))), scores,
    fit_verbs, alist(weights = pairwise_weights(model, data)),
    thorough = TRUE
  )
)

# Learning makes tens of fits, so most of it stays off the largest shapes.
learning <- function(model, data, own = list(),
                     only = c("small", "medium", "league", "marathons")) {
  own <- c(main_verbs["fit"], own)
  eval(substitute(new_subject(model, data, own = own, only = only)))
}

learning_subjects <- list(
  `learn gp` = learning(model_gp(), wins, only = NULL, alist(
    trace = search_trace(fitted), model = fitted_model(fitted)
  )),
  `learn matern32` = learning(model_gp(kernel_matern32(sd = learned(1))), wins, alist(
    confint = list(confint(fitted), vcov(fitted)), gradient = fit(model, data, search_gradient(20)),
    random = fit(model, data, search_random(10)), bayes = fit(model, data, search_bayes(12))
  )),
  `learn exact` = learning(model_gp(control = gp_control("exact")), wins),
  `learn tennis` = learning(model_tennis(), wins),
  `learn smooth` = learning(
    model_gp(effects = ~ s(age), fill = list(age = carried(26))), wins,
    alist(curve = effect_curve(fitted, "age"))
  ),
  `learn goals` = learning(model_gp(outcome = outcome_goals()), goals),
  `learn score` = learning(model_gp(), scores),
  `learn race` = learning(model_gp(), races),
  `learn elo` = learning(model_elo(), wins, only = NULL),
  `learn glicko2` = learning(model_glicko2(), goals),
  `learn additive` = learning(model_additive(learned()), scores, only = NULL),
  `learn factors` = learning(model_factors(), scores, only = NULL),
  `learn ensemble` = learning(model_ensemble(method = "stack"), scores)
)

data_subjects <- list(
  matches = new_subject(NULL, goals, own = alist(
    read = read_results(path), convert = as_matches(table), print = show(data),
    diagnose = diagnose_results(data), aliases = suggest_aliases(data),
    promoted = mark_promoted(data, 7), unplayed = unplayed_fixtures(data),
    tennis = tennis_matches(year), workbook = as_tennis_matches(workbook),
    sample = sample_matches(competitors = shape$competitors, matches = shape$rows),
    curves = sample_kernel(career(), seq_len(shape$rows))
  )),
  scores = new_subject(NULL, scores, own = alist(
    convert = as_scores(entries), diagnose = diagnose_results(data),
    skating = skating_scores(discipline), tau = kendall_tau(data$score, entries$place)
  )),
  races = new_subject(NULL, races, own = alist(
    convert = as_races(entries), diagnose = diagnose_results(data)
  )),
  forecasts = new_subject(
    list(
      elo = model_elo(27), odds = model_odds("odds_first", "odds_second"),
      truth = model_probabilities("chance")
    ),
    wins,
    own = alist(
      backtest = tested <- backtest(model, data, days[length(days) %/% 2]),
      summary = summary(tested, by = "surface"), augment = augment(tested),
      plot = draw(autoplot(tested)), `plot loss` = draw(autoplot(tested, "loss")),
      metrics = lapply(
        c(metric_log_loss, metric_accuracy, metric_brier, metric_calibration, calibration_table),
        function(metric) metric(data$chance, data$result)
      )
    )
  )
)

subjects <- c(kernel_subjects, outcome_subjects, other_subjects, learning_subjects, data_subjects)

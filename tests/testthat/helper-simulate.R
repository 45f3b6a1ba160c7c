# Every kind of fit to matches, on a short league so that skills are uncertain.
fit_league_models <- function() {
  data <- skillcast::sim_league[skillcast::sim_league$season == 2023, ][1:48, ]
  decided <- data[data$result != 0.5, ]
  decided$legs <- rep_len(c("one", "two"), nrow(decided))
  form <- kernel_matern12(sd = 0.8, lengthscale = 400)
  fit_league <- function(outcome, solver = "exact", kernel = form, rows = data, ...) {
    fit(model_gp(kernel, outcome, control = gp_control(solver, ...)), rows)
  }
  list(
    win = fit_league(outcome_win("probit"), rows = decided),
    scaled = fit_league(outcome_win(scale_on = "legs", scale = c(two = 2)), rows = decided),
    draw = fit_league(outcome_draw()), propagated = fit_league(outcome_draw(), "propagation"),
    dense = fit_league(outcome_draw(), kernel = kernel_rbf(sd = 0.8, lengthscale = 400)),
    certain = fit_league(outcome_draw(), variances = FALSE),
    margin = fit_league(outcome_margin(tails = "logistic")),
    joint = fit_league(outcome_margin(with = outcome_draw())),
    goals = fit_league(outcome_goals()),
    propagated_goals = fit_league(outcome_goals(), "propagation"),
    elo = fit(model_elo(40), data), glicko = fit(model_glicko(sd = 300, drift = 5), data),
    glicko2 = fit(model_glicko2(sd = 300), data)
  )
}

# The (positions, rounds) probabilities of advancing, summed over every result of the bracket.
enumerate_bracket <- function(draw, beats) {
  if (length(draw) == 1) {
    return(NULL)
  }
  first <- draw[c(TRUE, FALSE)]
  second <- draw[c(FALSE, TRUE)]
  probability <- ifelse(is.na(second), 1, ifelse(is.na(first), 0, beats[cbind(first, second)]))
  outcomes <- as.matrix(expand.grid(rep(list(c(TRUE, FALSE)), length(first))))
  Reduce(`+`, lapply(seq_len(nrow(outcomes)), function(index) {
    winners <- ifelse(outcomes[index, ], first, second)
    prod(ifelse(outcomes[index, ], probability, 1 - probability)) *
      cbind(seq_len(nrow(beats)) %in% winners, enumerate_bracket(winners, beats))
  }))
}

select_by_name <- function(table, names, columns) {
  unname(as.matrix(table[match(names, table$competitor), columns, drop = FALSE]))
}

get_place_probabilities <- function(table, names = table$competitor) {
  select_by_name(table, names, startsWith(names(table), "place_"))
}

# The covariance of a sampler's predictors, from its definition.
compute_sampler_covariance <- function(sampler) {
  terms <- matrix(0, length(sampler$mean), sampler$sources)
  for (k in seq_along(sampler$weight)) {
    cell <- cbind(sampler$predictor[k], sampler$source[k]) + 1
    terms[cell] <- terms[cell] + sampler$weight[k]
  }
  joint <- seq_len(nrow(sampler$covariance_sqrt))
  terms[, joint] <- terms[, joint] %*% sampler$covariance_sqrt
  tcrossprod(terms)
}

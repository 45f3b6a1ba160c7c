template:
  bootstrap: 5

reference:
  - title: Overview
    contents:
      - skillcast-package
      - skillcast_limits
      - skillcast_conditions
      - skillcast_allow
      - skillcast_parallel
  - title: Your results
    desc: Read a file, and say which columns hold what.
    contents:
      - read_results
      - as_matches
      - as_scores
      - as_races
      - as_tennis_matches
      - unplayed_fixtures
      - mark_promoted
      - diagnose_results
      - suggest_aliases
  - title: Data sets
    desc: Real results to download, and simulated ones that ship with the package.
    contents:
      - tennis_matches
      - skating_scores
      - clear_cache
      - sim_tennis
      - sim_league
      - sim_skating
      - sample_matches
  - title: Models
    desc: A model is a specification, and holds no results.
    contents:
      - model_gp
      - model_tennis
      - model_elo
      - model_mean
      - model_factors
      - model_ensemble
      - model_probabilities
  - title: Kernels and effects
    desc: How each competitor's skill varies, and what all competitors share.
    contents:
      - kernel_matern
      - kernel_rbf
      - kernel_levels
      - kernel-arithmetic
      - sample_kernel
      - shared_effects
      - carried
  - title: Outcomes
    desc: How results follow from skill.
    contents:
      - starts_with("outcome_")
  - title: Fitting
    contents:
      - fit.skillcast_model
      - update.skillcast_fit
      - fitted_model
      - learned
      - search_gradient
      - gp_control
  - title: Ratings
    contents:
      - rank_competitors
      - skill_history
  - title: Forecasts and simulations
    contents:
      - predict.skillcast_fit
      - head_to_head
      - simulate_bracket
      - simulate_season
      - simulate_event
      - simulate.skillcast_fit
  - title: What a fit learned
    contents:
      - summary.skillcast_fit
      - coef.skillcast_fit_gp
      - coef.skillcast_fit_rater
      - vcov.skillcast_fit_timed
      - confint.skillcast_fit_timed
      - logLik.skillcast_fit_gp
      - AIC.skillcast_fit
      - fitted.skillcast_fit
      - level_correlation
      - score_effects
      - pairwise_weights
      - search_trace
  - title: Comparing models
    desc: Forecast each date from earlier dates only, and score the forecasts.
    contents:
      - backtest
      - summary.skillcast_backtest
      - metric_log_loss
      - kendall_tau
  - title: Plots and tables
    contents:
      - autoplot.skillcast_fit_timed
      - autoplot.skillcast_ranking
      - autoplot.skillcast_places
      - autoplot.skillcast_backtest
      - autoplot.skillcast_fit_scores
      - autoplot.skillcast_kernel_draws
      - tidy.skillcast_fit
      - tidy.skillcast_backtest
      - print.skillcast_ranking

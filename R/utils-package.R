#' @section From results to forecasts:
#' | Step | Functions |
#' |---|---|
#' | Read | [read_results()], [tennis_matches()], [skating_scores()] |
#' | Convert | [as_matches()], [as_scores()], [as_races()], [as_tennis_matches()] |
#' | Check | [diagnose_results()], [suggest_aliases()] |
#' | Choose a model | [model_gp()], [model_tennis()], [model_elo()], [model_additive()] |
#' | Fit | [fit()][fit.skillcast_model], [update()][update.skillcast_fit] |
#' | Rate | [rank_competitors()], [skill_history()] |
#' | Forecast | [predict()][predict.skillcast_fit], [head_to_head()] |
#' | Simulate | [simulate_bracket()], [simulate_season()], [simulate_event()] |
#' | Compare | [backtest()] |
#' | Report | [autoplot()][autoplot.skillcast_fit_timed], [tidy()][tidy.skillcast_fit] |
#'
#' [sim_tennis], [sim_league] and [sim_skating] are simulated data to try them on.
#' [skillcast_limits] has the limits on size.
#'
#' @section Vignettes:
#' * `vignette("skillcast")`: getting started.
#' * `vignette("recipes")`: from a file to an answer, for leagues, ladders, votes and races.
#' * `vignette("method")`: the model, its solvers and their accuracy.
#' * `vignette("tennis")`: the ATP tour, beside Ingram (2019) and the bookmakers.
#' * `vignette("skating")`: figure skating's World Championships, forecast from each season.
#' @examples
#' fitted <- fit(model_gp(), sim_league)
#' head(rank_competitors(fitted))
#' @useDynLib skillcast, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom rlang %||%
#' @importFrom stats coef logLik nobs predict vcov
"_PACKAGE"

#' @importFrom generics fit
#' @export
generics::fit

#' The best model that we have for tennis
#'
#' An ordinary [model_gp()] for matches from [tennis_matches()] or [as_tennis_matches()], of either
#' tour. Every hyperparameter is learned from your data. Print `model_tennis` to read it, and copy
#' it to change it.
#'
#' * A player's skill is a lasting level on each surface, a slow career curve, and form that fades
#'   over months.
#' * Results are joined by two margins: the proportions of games and of serve points won.
#' * A skill difference counts for more over five sets.
#' * Age, experience and the official rank say what to expect of a player with few results.
#' * A match that was cut short has no weight.
#'
#' It forecasts best with `levels = c("tour", "challenger")` and five or more seasons, since players
#' then arrive on the tour with a record.
#'
#' @section What the data needs:
#' Only the players, the date and the `surface`, in fitting and in forecasts. Games, serve points,
#' ages and ranks are used where they are known. A fixture is best of three unless it has `best_of`,
#' and its players keep their last known rank, and grow older. A player of whom nothing is known
#' counts as aged 22 and ranked 1,500, so give a newcomer's rank if you have it.
#'
#' @inheritParams model_gp
#' @param control Settings from [gp_control()]. The default is Laplace's method, which forecast the
#'   ATP seasons 2016-17 better than EP did with this model, and is faster.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @examples
#' fitted <- fit(model_tennis(), sim_tennis)
#' predict(fitted, data.frame(first = "Player 01", second = "Player 02", surface = "clay"))
#'
#' \dontrun{
#' atp <- fit(model_tennis(), tennis_matches(2010:2018, levels = c("tour", "challenger")))
#' rank_competitors(atp, surface = "grass")
#' }
#' @export
model_tennis <- function(..., initial = NULL, control = gp_control(inference = "laplace")) {
  check_no_dots(...)
  model_gp(
    # Unbounded, form can degenerate to white noise, which fits margins but forecasts nothing.
    kernel = kernel_constant(sd = learned(0.6)) * kernel_levels("surface") +
      kernel_matern32(sd = learned(1.2), lengthscale = learned(5000, lower = 1000)) +
      kernel_matern12(sd = learned(0.4, upper = 1), lengthscale = learned(60, lower = 30)),
    outcome = outcome_margin(
      list(
        games = ~ (first_games - second_games) / (first_games + second_games),
        serve = ~ first_serve_points_won / first_serve_points -
          second_serve_points_won / second_serve_points
      ),
      with = outcome_win(scale_on = "best_of")
    ),
    effects = ~ age + I(age^2) + log1p(.played) + log(rank),
    weights = ~ !retired,
    fill = list(
      age = carried(22, per_day = 1 / 365.25), rank = carried(1500), best_of = 3, retired = FALSE,
      games = NA, serve_points = NA, serve_points_won = NA
    ),
    initial = initial, control = control
  )
}

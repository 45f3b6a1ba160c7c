#' A simulated tennis tour
#'
#' Three seasons of matches between 48 players who do not exist, made with [sample_matches()] for
#' examples. For real results, see [tennis_matches()].
#'
#' Skills follow a Matern 3/2 kernel with an sd of 0.9 and a lengthscale of 1,200 days, and have a
#' correlation of 0.65 between clay and grass, 0.8 between clay and hard, and 0.85 between grass and
#' hard. Playing at home is worth 0.3. Age costs 0.008 times the square of the years from 26.
#'
#' @format Matches, as from [as_matches()], with 3,000 rows:
#' \describe{
#'   \item{time}{The date, from 2020 to 2022.}
#'   \item{first, second}{The players, `"Player 01"` to `"Player 48"`.}
#'   \item{result}{1 if `first` won, and 0 if `second` did.}
#'   \item{surface}{`"clay"`, `"grass"` or `"hard"`, by the time of year.}
#'   \item{first_home, second_home}{1 for a player at home.}
#'   \item{first_age, second_age}{Age in years.}
#'   \item{first_skill, second_skill}{True skill in log-odds, without the effects of home and age.}
#' }
#' @examples
#' head(sim_tennis)
"sim_tennis"

#' A simulated football league
#'
#' Five seasons of a league of 12, in which everyone plays everyone at home and away, and the bottom
#' two are replaced by others of 18 teams that do not exist.
#'
#' Goals follow [outcome_goals()], with a rate of 1.3. Skill and openness follow Matern 1/2 kernels
#' with sds of 0.45 and 0.1, and a lengthscale of 2,000 days. Playing at home is worth 0.3, and the
#' six teams that start outside the league are weaker by 0.4.
#'
#' @format Matches, as from [as_matches()], with 660 rows:
#' \describe{
#'   \item{time}{The date, from 2018 to 2023.}
#'   \item{first, second}{The home and away teams, `"Team 01"` to `"Team 18"`.}
#'   \item{result}{1 if `first` won, 0.5 for a draw, and 0 if `second` won.}
#'   \item{first_score, second_score}{Goals.}
#'   \item{first_home, second_home}{1 for the team at home.}
#'   \item{season}{The year in which the season ends.}
#'   \item{first_promoted, second_promoted}{Whether the team joined the league that season.}
#' }
#' @examples
#' head(sim_league)
"sim_league"

#' Simulated figure skating seasons
#'
#' Six seasons of scores by skaters who do not exist, with the columns of [skating_scores()], for
#' examples.
#'
#' A score is the skater's skill, plus the event's effect (sd 5), plus noise (sd 12). Skill is a
#' constant (mean 200, sd 25), plus a Matern 1/2 process (sd 15, lengthscale 3 years), plus 3 points
#' a year that everyone shares. Careers start and end within the data. Better skaters are invited to
#' more events, so entry lists differ in strength.
#'
#' @format Scores, as from [as_scores()]:
#' \describe{
#'   \item{time}{The date.}
#'   \item{competitor}{The skater, such as `"Skater 01"`.}
#'   \item{event}{The season and the code, such as `"2022 WR"`.}
#'   \item{score}{The total, in points.}
#'   \item{season}{The year in which the season ends, from 2017 to 2022.}
#'   \item{code}{Six Grand Prix (`"US"`, `"CA"`, `"CN"`, `"FR"`, `"RU"`, `"JP"`), their final
#'     (`"FN"`), two continental championships (`"EU"`, `"4C"`) and Worlds (`"WR"`).}
#' }
#' @examples
#' head(sim_skating)
#' table(sim_skating$season, sim_skating$code)
"sim_skating"

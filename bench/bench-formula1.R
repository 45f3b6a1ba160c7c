# Which of two classified drivers finishes ahead, in Formula 1 from 2010 to 2018, against each model
# of the package sport. Everything is tuned on the races of 1995-2009.

rows <- utils::read.csv(real_data("f1", "results.csv"), encoding = "UTF-8")
rows <- rows[!is.na(rows$position) & rows$date >= sized("1995", "2008"), ]
rows <- rows[order(rows$date), ]
rows$id <- match(rows$race, unique(rows$race))
first_tested <- min(rows$id[rows$date >= "2010"])

# Each takes the races, and a vector that an optimiser may move freely from zero.
by_driver <- position | id ~ player(driver)
peers <- list(
  glicko = function(data, x) {
    sport::glicko_run(
      data, by_driver,
      init_rd = 350 * exp(x[1]), lambda = exp(x[2]), weight = exp(x[3]), kappa = stats::plogis(x[4])
    )
  },
  glicko2 = function(data, x) {
    sport::glicko2_run(
      by_driver, data,
      init_rd = 350 * exp(x[1]), lambda = exp(x[2]), weight = exp(x[3]),
      kappa = stats::plogis(x[4]), init_sigma = 0.05 * exp(x[5])
    )
  },
  bbt = function(data, x) {
    sport::bbt_run(
      by_driver, data,
      init_rd = 25 / 3 * exp(x[1]), lambda = exp(x[2]), weight = exp(x[3]),
      kappa = stats::plogis(x[4])
    )
  },
  dbl = function(data, x) {
    sport::dbl_run(
      position | id ~ player(driver) + constructor, data,
      init_rd = exp(x[1]), lambda = exp(x[2]), weight = exp(x[3]), kappa = stats::plogis(x[4] + 3)
    )
  }
)

peer_loss <- function(peer, x, data, from) {
  pairs <- as.data.frame(suppressWarnings(peer(data, x))$pairs)
  -mean(log(pairs$P[pairs$Y == 1 & pairs$id >= from]))
}

tuning <- rows[rows$id < first_tested, ]
peer_losses <- vapply(peers, function(peer) {
  tuned <- stats::optim(
    numeric(5), function(x) peer_loss(peer, x, tuning, min(tuning$id[tuning$date >= "2000"])),
    control = list(maxit = sized(200, 5), parscale = rep(5, 5))
  )
  peer_loss(peer, tuned$par, rows, first_tested)
}, 0)
print(round(peer_losses, 4))

races <- as_races(
  rows,
  competitor = c("driver", "constructor"), event = "race", place = "position", time = "date"
)
model <- model_gp(outcome = outcome_race(reverse = TRUE))
tested <- backtest(list(gp = model), races, from = "2010-01-01")
record_log_loss("Formula 1 2010-18, pairs", tested, at_most = round(min(peer_losses), 4))

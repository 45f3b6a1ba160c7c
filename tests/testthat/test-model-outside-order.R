# Fair decimal odds in the columns `a`, `b` and `c`, for a home win, a draw and an away win.
with_odds <- sim_league
with_odds[c("a", "b", "c")] <-
  1 / predict(fit(model_gp(), sim_league), sim_league)[probability_columns]
from <- with_odds$time[650]

test_that("columns that are named home, draw, away raise an error in that order", {
  triples <- list(
    c("B365H", "B365D", "B365A"), c("PSCH", "PSCD", "PSCA"), c("odds_1", "odds_X", "odds_2"),
    c("home_odds", "draw_odds", "away_odds"), c("pHome", "pTie", "pAway"), c("H", "D", "A")
  )
  for (model in list(model_odds, model_probabilities)) {
    for (names in triples) {
      expect_skillcast_error(model(names[1], names[2], names[3]), "column_order", "draw")
      expect_equal(unname(model(names[1], names[3], names[2])$columns), names)
    }
  }
})

test_that("values show the order where names do not", {
  expect_skillcast_error(backtest(model_odds("a", "b", "c"), with_odds, from), "column_order")
  probabilities <- transform(with_odds, a = 1 / a, b = 1 / b, c = 1 / c)
  expect_skillcast_error(
    backtest(model_probabilities("a", "b", "c"), probabilities, from), "column_order"
  )
  tested <- backtest(model_odds("a", "c", "b"), with_odds, from)
  expect_equal(tested$prob_draw, 1 / with_odds$b[tested$row])
})

test_that("a forecast in which a draw is the favourite, as in chess, is accepted", {
  withr::local_seed(1)
  games <- transform(with_odds, b = runif(660, 0.4, 0.8))
  games <- transform(games, a = 0.6 * (1 - b), c = 0.4 * (1 - b))
  noise <- runif(660)
  games$result <- ((noise < games$a) + (noise < games$a + games$b)) / 2
  games[score_columns] <- NULL
  expect_silent(backtest(model_probabilities("a", "c", "b"), games, from))
})

test_that("naming `draw` resolves an ambiguous order, also through `...`", {
  forward_arguments <- function(...) model_odds(...)
  expect_true(forward_arguments("a", "c", draw = "b")$draw_is_named)
  expect_false(forward_arguments("a", "c", "b")$draw_is_named)
  last_rows <- tail(with_odds, 30)
  expect_skillcast_error(backtest(model_odds("a", "b", "c"), last_rows, from), "column_order")
  expect_silent(backtest(model_odds("a", "b", draw = "c"), last_rows, from))
})

test_that("odds of 0, and probabilities that are all 0, are missing", {
  with_odds$b[660] <- 0
  probabilities <- transform(with_odds, a = 1 / a, b = 1 / b, c = 1 / c)
  probabilities[660, c("a", "b", "c")] <- 0
  tested <- list(
    muffle_messages(backtest(model_odds("a", "c", "b"), with_odds, from)),
    muffle_messages(backtest(model_probabilities("a", "c", "b"), probabilities, from))
  )
  for (result in tested) {
    expect_equal(result$row[is.na(result$prob_first)], 660)
    expect_equal(attr(result, "excluded")[-1], data.frame(row = 660, reason = "missing_value"))
  }
})

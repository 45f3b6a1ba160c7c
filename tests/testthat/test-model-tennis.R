make_fixture <- function(first, second, surface = "clay") {
  data.frame(first, second, surface, time = as.Date("2019-01-14"))
}

test_that("the preset needs only players, dates and surfaces", {
  minimal <- subset_tour()[c("time", "first", "second", "result", "surface")]
  fitted <- fit(model_tennis(), minimal)
  expect_true(fitted$converged)
  expect_identical(shared_effects(fitted)$term, "log1p(.played)")

  ranking <- rank_competitors(fitted, surface = "clay")
  final <- data.frame(
    first = ranking$competitor[1], second = ranking$competitor[20], surface = "clay"
  )
  expect_gt(predict(fitted, final)$prob_first, 0.6)
})

test_that("a fixture's players keep their age and rank, and five sets favour the better", {
  atp <- load_real_tennis(2017:2018)
  fitted <- suppressMessages(fit(model_tennis(), atp))
  fixture <- make_fixture("Rafael Nadal", "John Isner")
  get_age_and_rank <- function(player) {
    row <- atp[max(which(atp$first == player | atp$second == player)), ]
    side <- if (row$first == player) "first_" else "second_"
    years <- as.double(fixture$time - row$time) / 365.25
    c(row[[paste0(side, "age")]] + years, row[[paste0(side, "rank")]])
  }
  explicit <- fixture
  explicit[c("first_age", "first_rank")] <- as.list(get_age_and_rank("Rafael Nadal"))
  explicit[c("second_age", "second_rank")] <- as.list(get_age_and_rank("John Isner"))
  explicit$best_of <- 3

  probability <- predict(fitted, fixture)$prob_first
  expect_equal(probability, predict(fitted, explicit)$prob_first)
  expect_gt(probability, 0.8)
  expect_gt(predict(fitted, transform(fixture, best_of = 5))$prob_first, probability)
  expect_lt(predict(fitted, transform(fixture, surface = "grass"))$prob_first, probability)
})

test_that("one season of the women's tour gives ratings on a sensible scale", {
  fitted <- suppressMessages(fit(model_tennis(), load_real_tennis(2005, "wta")))
  ranking <- rank_competitors(fitted, min_matches = 20)
  expect_true("Kim Clijsters" %in% ranking$competitor[1:3])
  expect_lt(diff(range(ranking$rating)), 1500)
})

test_that("on a workbook, without ages or serve points, the preset beats Elo", {
  skip_if_not_installed("readxl")
  matches <- as_tennis_matches(readxl::read_excel(find_real_data("tennis-data", "2017.xlsx")))
  models <- list(elo = model_elo(), tennis = model_tennis())
  tested <- summary(backtest(models, matches, from = "2017-07-20", refit_every = 14))
  expect_lt(tested$log_loss_diff[2], -2 * tested$log_loss_diff_se[2])
})

test_that("a misspelt or abbreviated argument raises an error", {
  expect_skillcast_error(model_tennis(intial = 1), "argument", "intial")
  expect_skillcast_error(model_tennis(init = c(a = 1600)), "argument", "init")
})

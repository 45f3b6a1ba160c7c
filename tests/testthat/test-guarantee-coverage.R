# Small versions of the shapes in bench/bench-coverage.R. A correct 90% interval covers 87% to 94%,
# and each bound is widened by three standard errors of the measurement.

coverage_cases <- list(
  small_club = list(seeds = 1:16, simulate = function() {
    simulate_results(sample_random_design(12, 60), is_dated = TRUE)
  }),
  sparse_ladder = list(simulate = function() {
    simulate_results(sample_random_design(400, 800), sd = 1.5, home = 0.4)
  }),
  fixed_pairs = list(simulate = function() {
    simulate_results(sample_squad_design(60, 2, 2, 1200), 0.6)
  }),
  squads = list(simulate = function() simulate_results(sample_squad_design(12, 10, 7, 1000), 0.3)),
  linked_leagues = list(simulate = function() {
    simulate_results(sample_league_design(12, 24, team_count = 10, round_count = 6), home = 0.3)
  }),
  chain = list(seeds = 1:8, simulate = function() simulate_chain(110, 20000)),
  draws = list(simulate = function() {
    simulate_results(sample_random_design(300, 600), home = 0.4, threshold = 0.6)
  }),
  goals = list(simulate = function() simulate_goals(sample_random_design(120, 300))),
  races = list(simulate = function() simulate_races(200, 150, 4)),
  scores = list(simulate = function() simulate_scores(120, 40, 9))
)

measure_case <- function(case) measure_coverage(case$simulate, case$seeds %||% 1:5)
coverage_by_case <- lapply(coverage_cases, measure_case)

# Intervals within a fit are dependent, so the standard error comes from the variation among fits.
# Its minimum is about the binomial one of 100 intervals in each fit.
expect_nominal_coverage <- function(proportions, label, max_coverage = 0.94) {
  tolerance <- 3 * max(sd(proportions), 0.03) / sqrt(length(proportions))
  expect_gte(mean(proportions), 0.87 - tolerance, label = label)
  expect_lte(mean(proportions), max_coverage + tolerance, label = label)
}

test_each("90% intervals cover ratings, differences and ranks", coverage_by_case, function(fits) {
  for (kind in c("ratings", "differences")) expect_nominal_coverage(fits[[kind]], kind)
  # An interval of ranks includes both of its integer bounds, which adds to its coverage.
  expect_nominal_coverage(fits$ranks, "ranks", max_coverage = 0.97)
})

test_that("90% intervals cover 87% of shared effects and 80% of kernel sds, over all shapes", {
  fits <- do.call(rbind, coverage_by_case)
  targets <- c(effects = 0.87, sd = 0.8)
  for (kind in names(targets)) {
    is_covered <- na.omit(fits[[kind]])
    expect_gte(length(is_covered), 25)
    expect_gte(sum(is_covered), qbinom(0.005, length(is_covered), targets[[kind]]), label = kind)
  }
})

test_that("the learned sd is within 10% of the true one on sparse data", {
  ratios <- do.call(rbind, coverage_by_case[c("sparse_ladder", "draws", "races")])$sd_ratio
  expect_within(mean(ratios), 1, 0.1)
})

# The coverage of the default fit's 90% intervals, on simulated results with known skills.
# CASES=regex selects shapes, and REPLICATES=number multiplies the number of seeds of each.

source("tests/testthat/helper-coverage.R", local = TRUE)

# `simulation` is evaluated again for each seed.
new_shape <- function(seed_count, simulation) {
  simulation <- substitute(simulation)
  caller <- parent.frame()
  list(seed_count = seed_count, simulate = function() eval(simulation, caller))
}

simulate_ladder <- function(competitor_count, match_count, ...) {
  design <- sample_random_design(competitor_count, match_count) # nolint: object_usage_linter.
  simulate_results(design, is_dated = TRUE, ...) # nolint: object_usage_linter.
}

sample_pool <- function(size) sample_random_design(size, 10 * size)

shapes <- list(
  small_club = new_shape(60, simulate_ladder(12, 60)),
  sparse_ladder = new_shape(4, simulate_ladder(3000, 6000)),
  sparse_wide = new_shape(4, simulate_ladder(3000, 6000, sd = 2)),
  dense_tour = new_shape(4, simulate_ladder(300, 9000)),
  fixed_pairs = new_shape(8, simulate_results(sample_squad_design(100, 2, 2, 2000), 0.6)),
  many_fixed_pairs = new_shape(2, simulate_results(sample_squad_design(5000, 2, 2, 1e5), 0.6)),
  squads = new_shape(8, simulate_results(sample_squad_design(20, 16, 11, 2000), 0.25)),
  linked_leagues = new_shape(12, simulate_results(sample_league_design(10, 100))),
  many_linked_leagues = new_shape(
    2, simulate_results(sample_league_design(100, 1000), is_dated = TRUE)
  ),
  vote_chain = new_shape(12, simulate_chain(150, 2e5)),
  sparse_home = new_shape(20, simulate_results(sample_random_design(1000, 2000), home = 0.4)),
  sparse_draws = new_shape(
    12, simulate_results(sample_random_design(1000, 2000), home = 0.4, threshold = 0.6)
  ),
  sparse_goals = new_shape(10, simulate_goals(sample_random_design(600, 1200))),
  season_goals = new_shape(
    20, simulate_goals(shuffle_designs(list(build_round_robin_design(20))))
  ),
  small_races = new_shape(10, simulate_races(800, 600, 4)),
  large_races = new_shape(6, simulate_races(200, 60, 20, is_dated = TRUE)),
  sparse_scores = new_shape(12, simulate_scores(600, 150, 12)),
  dated_doubles = new_shape(
    4, simulate_results(sample_doubles_design(100, 3000), 0.6, is_dated = TRUE)
  ),
  linked_pools = new_shape(
    6, simulate_results(sample_linked_design(4, 400, 20, sample_pool), home = 0.3)
  ),
  divisions = new_shape(12, simulate_divisions(5, 40)),
  dated_chain = new_shape(6, simulate_chain(100, 20000, is_dated = TRUE)),
  repeat_voters = new_shape(20, simulate_votes(30, 200, 10000))
)

multiplier <- suppressWarnings(as.double(Sys.getenv("REPLICATES", sized("1", "0.1"))))
if (!isTRUE(multiplier > 0)) stop("REPLICATES must be a positive number.", call. = FALSE)
is_selected <- grepl(Sys.getenv("CASES"), names(shapes))
if (!any(is_selected)) stop("CASES must match one of: ", toString(names(shapes)), call. = FALSE)

measurements <- lapply(shapes[is_selected], function(shape) {
  measure_coverage(shape$simulate, seq_len(ceiling(multiplier * shape$seed_count)))
})

summarise_shape <- function(fits) {
  data.frame(
    fits = nrow(fits), ratings = 100 * mean(fits$ratings),
    ratings_se = 100 * stats::sd(fits$ratings) / sqrt(nrow(fits)),
    as.list(100 * colMeans(fits[c("differences", "ranks", "effects", "sd")])),
    sd_ratio = mean(fits$sd_ratio), solver = toString(sort(unique(fits$solver))),
    seconds = mean(fits$seconds)
  )
}

coverage <- do.call(rbind, lapply(measurements, summarise_shape))
decimals <- c(
  ratings = 1, ratings_se = 1, differences = 1, ranks = 1, effects = 0, sd = 0, sd_ratio = 2,
  seconds = 2
)
cat("Percent of 90% intervals that contain the truth. Targets: 87 to 94, and 80 or more for sd.\n")
print(replace(coverage, names(decimals), Map(round, coverage[names(decimals)], decimals)))

record_range("U1: ratings, every shape", coverage$ratings, 87, 94)
record_range("U2: rating differences, every shape", coverage$differences, 87, 94)
# Integer bounds are inclusive, so correct intervals of few ranks can cover more than 94%.
record_range("U2: rank intervals, every shape", coverage$ranks, 87, 94)

# A fit has one interval for its effect and one for its sd: too few to judge each shape separately.
pooled <- 100 * colMeans(do.call(rbind, measurements)[c("effects", "sd")], na.rm = TRUE)
if (!is.na(pooled[["effects"]])) {
  record_range("U2: shared effects, pooled", pooled[["effects"]], 87, 94)
}
if (!is.na(pooled[["sd"]])) record_limit("U2: kernel sd, pooled", pooled[["sd"]], "%", 80)

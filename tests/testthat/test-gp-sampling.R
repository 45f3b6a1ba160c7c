# The sampling solver and the choice of solver. The exact solver is the reference: test-gp-oracle.R
# checks it against dense equations.

static_kernel <- kernel_constant(sd = 0.6)
drifting_kernel <- kernel_matern12(sd = 1, lengthscale = 1000)

sample_pair_matches <- function(pair_count, match_count, is_dated = FALSE) {
  simulate_results(sample_squad_design(pair_count, 2, 2, match_count), 0.6, is_dated)$data
}

get_relative_sds <- function(fitted, ...) {
  ranking <- rank_competitors(fitted, ..., active_within = Inf)
  ranking$sd[order(ranking$competitor)]
}

# With 512 draws, the relative standard error of an sd is at most 0.031.
expect_same_sds <- function(actual, expected) {
  expect_within(actual / expected, rep(1, length(expected)), 0.12)
  expect_within(mean(actual / expected), 1, 0.03)
}

loopy_cases <- withr::with_seed(1, list(
  pairs = list(sample_pair_matches(30, 600), static_kernel),
  drifting_pairs = list(sample_pair_matches(20, 500, TRUE), drifting_kernel),
  dense_kernel = list(sample_pair_matches(15, 250, TRUE), kernel_rbf(sd = 1, lengthscale = 300)),
  leagues = list(simulate_results(sample_league_design(6, 12, 6, 8))$data, static_kernel),
  chain = list(simulate_chain(70, 3000)$data, kernel_constant(sd = 2))
))

test_each("sampling gives the exact sds where propagation does not", loopy_cases, function(case) {
  fits <- lapply(
    c(exact = "exact", sampling = "sampling", propagation = "propagation"),
    function(solver) fit_gp(case[[1]], case[[2]], solver)
  )
  expect_equal(fits$sampling$solver, "sampling")
  exact_sds <- get_relative_sds(fits$exact)
  expect_lt(mean(get_relative_sds(fits$propagation) / exact_sds), 0.87)
  expect_same_sds(get_relative_sds(fits$sampling), exact_sds)
  expect_same_sds(get_all_skills(fits$sampling)$sd, get_all_skills(fits$exact)$sd)
  expect_equal(get_all_skills(fits$sampling)$rating, get_all_skills(fits$exact)$rating)

  correlations <- lapply(fits, function(fitted) cov2cor(vcov(fitted, type = "ratings")))
  names <- rownames(correlations$exact)
  expect_within(correlations$sampling[names, names], correlations$exact, 0.2)
  measured <- fits$sampling$state$posterior$accuracy$variance_ratio
  expect_gt(measured, 1.2)
})

test_that("sampled variances hold at past times, and for the difference of two teams", {
  data <- loopy_cases$drifting_pairs[[1]]
  fits <- lapply(c("exact", "sampling"), function(solver) fit_gp(data, drifting_kernel, solver))
  sds <- lapply(fits, get_relative_sds, at = data$time[250])
  expect_same_sds(sds[[2]], sds[[1]])
  variances <- lapply(fits, function(fitted) {
    read_predictors(fitted$state, fitted$state$problem, TRUE, NULL)$variance
  })
  expect_same_sds(sqrt(variances[[2]]), sqrt(variances[[1]]))
})

test_that("sampling covers goals, races, scores and shared effects", {
  withr::local_seed(1)
  cases <- list(
    list(sim_league[1:200, ], outcome = outcome_goals(1.4, 0.3)),
    list(sample_races(races = 12, drivers = 15, entrant_count = 8)),
    list(sim_skating[1:300, ], kernel_constant(sd = 20), outcome = outcome_score(10, 5, 0))
  )
  for (case in cases) {
    sds <- lapply(c("exact", "sampling"), function(solver) {
      get_relative_sds(do.call(fit_gp, c(case, solver = solver)))
    })
    expect_same_sds(sds[[2]], sds[[1]])
  }
})

test_that("sampling is the same on every run and thread count, and leaves the seed alone", {
  data <- loopy_cases$pairs[[1]]
  withr::local_seed(1)
  seed <- .Random.seed
  fit_on <- function(thread_count) {
    withr::local_options(skillcast.threads = thread_count)
    fit_gp(data, kernel_constant(), "sampling")
  }
  one <- fit_on(1)
  expect_identical(.Random.seed, seed)
  runif(1)
  expect_identical(fit_on(2), one)
})

test_that("the sampled gradient learns the exact solver's sd, where propagation's is biased", {
  withr::local_seed(2)
  data <- sample_pair_matches(400, 8000)
  sds <- vapply(c("exact", "sampling", "propagation"), function(solver) {
    fitted <- expect_no_warning(fit_gp(data, kernel_constant(), solver))
    coef(fitted)[["constant.sd"]]
  }, 0)
  expect_within(sds[["sampling"]] / sds[["exact"]], 1, 0.04)
  expect_lt(sds[["propagation"]] / sds[["exact"]], 0.8)
})

test_that("the automatic solver follows the structure of the results, and not their count", {
  withr::local_seed(3)
  pairs <- sample_pair_matches(1100, 11000, TRUE)
  mixed <- simulate_results(sample_random_design(2200, 11000), 0.6, TRUE)$data
  expect_equal(fit_gp(pairs, drifting_kernel)$solver, "sampling")
  expect_equal(fit_gp(mixed, drifting_kernel)$solver, "propagation")
  expect_equal(fit_gp(sample_pair_matches(200, 4000, TRUE), drifting_kernel)$solver, "exact")
  expect_equal(fit_gp(sample_pair_matches(600, 6000), static_kernel)$solver, "exact")
})

test_that("points that are merged to bound the memory keep the variances", {
  withr::local_seed(4)
  data <- sample_pair_matches(6, 5000, TRUE)
  data$time <- data$time + (seq_len(nrow(data)) %% 7)
  exact <- fit_gp(data, drifting_kernel, "exact")
  merged <- replace(exact, "state", list(add_sampled_covariance(exact$state, 1024)))
  distinct_count <- nrow(unique(cbind(
    exact$state$problem$points$process_index, exact$state$problem$points$inputs[1, ]
  )))
  expect_lt(nrow(merged$state$posterior$deviations[[1]]$coefficients), 0.95 * distinct_count)
  expect_same_sds(get_relative_sds(merged), get_relative_sds(exact))
})

test_that("a static kernel's skill-space factorisation equals the sweep in time order", {
  withr::local_seed(5)
  data <- sample_schedule(200, 8)
  kernel <- kernel_levels("surface", sd = 0.8, correlation = 0.5) + kernel_constant(sd = 0.5)
  # A Matern term of no weight forces the sweep.
  fits <- lapply(
    list(kernel, kernel + kernel_matern12(sd = 1e-9, lengthscale = 1)),
    function(kernel) fit_gp(data, kernel, control = gp_control("exact", inference = "ep"))
  )
  expect_equal(logLik(fits[[1]]), logLik(fits[[2]]))
  expect_equal(predict(fits[[1]], data), predict(fits[[2]], data))
  expect_equal(
    get_all_skills(fits[[1]], surface = "clay"), get_all_skills(fits[[2]], surface = "clay")
  )
})

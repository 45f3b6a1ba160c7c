# The reference values come from a dense Laplace fit, and sit beside the real data.
read_reference <- function(file) read.csv(find_real_data("..", "reference", "tennis", file))

test_that("the exact solver gives the reference marginal likelihoods on ATP matches", {
  expected <- read_reference("evidence.csv")
  actual <- Map(function(kernel, seasons) {
    season_range <- as.integer(strsplit(seasons, "-")[[1]])
    control <- gp_control("exact", variances = FALSE)
    logLik(
      fit_gp(
        load_paper_matches(season_range[1]:season_range[2]), paper_kernels[[kernel]],
        control = control
      )
    )
  }, expected$kernel, expected$seasons)
  expect_within(unlist(actual), expected$log_evidence, 1e-3)
})

test_that("both solvers give the reference ratings on ATP matches", {
  expected <- read_reference("ratings_2018-12-31.csv")
  data <- load_paper_matches(2016:2018)
  for (rows in split(expected, expected$kernel)) {
    fits <- lapply(
      c("exact", "propagation"), fit_gp, data = data, kernel = paper_kernels[[rows$kernel[1]]]
    )
    for (truth in split(rows, rows$surface)) {
      truth <- truth[order(truth$competitor), ]
      surface <- if (nzchar(truth$surface[1])) list(surface = truth$surface[1])
      actual <- lapply(
        fits, function(x) do.call(get_all_skills, c(list(x, at = "2018-12-31"), surface))
      )
      expect_within(actual[[1]]$rating, truth$mean, 1e-5)
      expect_within(actual[[1]]$sd, truth$sd, 1e-5)
      expect_within(actual[[2]]$rating, truth$mean, 1e-5)
      expect_within(actual[[2]]$sd / truth$sd, rep(1, nrow(truth)), 0.03)
    }
  }
})

test_that("the paper's method reaches the best known marginal likelihoods on ATP matches", {
  data <- load_paper_matches(2016:2017)
  control <- gp_control(inference = "laplace")
  plain <- fit_gp(data, kernel_matern32(), control = control)
  expect_gte(logLik(plain, solver = "exact"), -3334.46)
  expect_within(coef(plain) / c(0.88, 1530), c(1, 1), 0.03)
  surface_kernel <- kernel_matern32() * kernel_rbf("surface")
  surface <- fit_gp(data, surface_kernel, control = control)
  expect_gte(logLik(surface, solver = "exact"), -3325.6)

  # The default maximises EP's marginal likelihood instead.
  expect_gt(logLik(fit_gp(data, surface_kernel)), logLik(surface, inference = "ep"))
})

# The search experiment of Ingram (2019), section 2.6.3, with the gradient search beside it.
#
# Neither sampling search plans for its budget, so the start of one long run is a short run.

budgets <- sized(c(10, 50, 100, 200), c(10, 20))
repeats <- sized(10, 2)
matches <- paper_matches(from = 2016)

bounded <- function(kernel) {
  kernel(sd = learned(lower = 0.01, upper = 2), lengthscale = learned(lower = 30, upper = 3000))
}
kernels <- list(
  "Matern 3/2" = bounded(kernel_matern32),
  "Matern 3/2 + Matern 1/2" = bounded(kernel_matern32) + bounded(kernel_matern12),
  "Matern 3/2 * surface" = bounded(kernel_matern32) *
    kernel_rbf("surface", lengthscale = learned(lower = 0.1, upper = 10))
)

search_once <- function(seed, kernel, search) {
  set.seed(seed)
  control <- gp_control("propagation", variances = FALSE, inference = "laplace", priors = FALSE)
  model <- model_gp(kernel, control = control)
  run <- timed(fit(model, matches, search = search), most = 1)
  best <- search_trace(run$value)$best
  c(
    stats::setNames(best[pmin(budgets, length(best))], paste("after", budgets)),
    "exact at end" = as.double(logLik(run$value, solver = "exact")),
    evaluations = length(best), seconds = run$seconds
  )
}

summarise_search <- function(kernel, search, repeats) {
  runs <- sapply(seq_len(repeats), search_once, kernel, search)
  cells <- sprintf("%.2f", rowMeans(runs))
  if (repeats > 1) cells <- sprintf("%s (%.2f)", cells, apply(runs, 1, stats::sd))
  stats::setNames(sub("\\.00( \\(0\\.00\\))?$", "", cells), rownames(runs))
}

cat(
  "The best log marginal likelihood on", with_commas(nrow(matches)),
  "matches after so many evaluations:",
  "mean (sd) of", repeats, "runs.\nThe searches see the marginal likelihood by propagation;",
  "the exact marginal likelihood is computed afterwards, at the best point.\n"
)
for (name in names(kernels)) {
  cat("\n", name, "\n", sep = "")
  print(quote = FALSE, right = TRUE, rbind(
    random = summarise_search(kernels[[name]], search_random(max(budgets)), repeats),
    Bayesian = summarise_search(kernels[[name]], search_bayes(max(budgets)), repeats),
    # It draws no random numbers, so one run stands for all.
    gradient = summarise_search(kernels[[name]], search_gradient(), repeats = 1)
  ))
}

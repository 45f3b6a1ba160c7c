# A cluster of two workers on this machine, against no plan. Each has one thread.

real_data("tennis_atp")
matches <- tennis_matches(sized(2000, 2016):2018)
fitted <- suppressMessages(fit(paper_model(), matches))
draw <- utils::head(rank_competitors(fitted)$competitor, 128)

jobs <- alist(
  `Backtest of three seasons` = backtest(paper_model(), matches, sized("2016-01-01", "2018-09-01")),
  `Random search` = coef(fit(model_gp(kernel_matern32()), matches, search_random(sized(100, 10)))),
  `Bracket` = simulate_bracket(fitted, draw, n = sized(1e6, 1e5))
)
run_jobs <- function() {
  lapply(jobs, function(job) {
    set.seed(1)
    timed(eval(job), most = 1)
  })
}

alone <- run_jobs()
cluster <- parallel::makeCluster(2)
invisible(parallel::clusterEvalQ(cluster, loadNamespace("skillcast")))
future::plan("cluster", workers = cluster)
spread <- run_jobs()
future::plan("sequential")
parallel::stopCluster(cluster)

for (job in names(jobs)) {
  if (!identical(spread[[job]]$value, alone[[job]]$value)) stop(job, " differs.", call. = FALSE)
  record_speed(
    paste0(job, ", identical on two workers"), spread[[job]]$seconds, "no plan",
    alone[[job]]$seconds,
    target = 1
  )
}

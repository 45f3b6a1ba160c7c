#' Using several cores or machines
#'
#' One fit uses threads. Work that consists of many fits, or of many runs, can also run in several R
#' processes on one machine or on several. Neither changes any result.
#'
#' @section Threads:
#' The C++ core uses up to `getOption("skillcast.threads")` threads, which is 2 if it is not set.
#' Change it with `options(skillcast.threads = 4)`. Threads help most above 250,000 matches,
#' under a kernel with no permanent component. A large part of a fit uses two at most.
#'
#' @section Parallel tasks:
#' Install the future.apply package and set a [future::plan()]. These then use its workers:
#'
#' | Work | Its tasks |
#' |---|---|
#' | [backtest()] | Each fit that learns hyperparameters; then batches of each model's refits |
#' | [search_random()] | Five evaluations each |
#' | [simulate_bracket()], [simulate_season()], [simulate_event()] | Up to 64 sets of runs |
#' | [rank_competitors()] with `rank_intervals` | The same |
#'
#' [search_gradient()] and [search_bayes()] choose each step from the last, so they run serially.
#' Sending a task takes some hundredths of a second, or more with a large fit, so a plan speeds up
#' work that takes seconds. Work with only one task runs in the calling process.
#'
#' Tasks are split by the size of the work, never by the number of workers, and each has its own
#' seed. So after [set.seed()] every plan gives the same numbers as no plan, and leaves the random
#' number generator in the same state. Messages, warnings and errors keep their classes and order,
#' but arrive only when their chunk of tasks has finished. Workers show no progress bar.
#'
#' @section Several cores:
#' ```r
#' future::plan("multisession", workers = 4)
#' tested <- backtest(list(gp = model_gp(), elo = model_elo()), sim_tennis, from = "2022-01-01")
#' future::plan("sequential")
#' ```
#'
#' Each worker uses one thread. If you have set `skillcast.threads`, each uses that many, so keep
#' workers times threads within the number of cores.
#'
#' @section Several machines:
#' Install R, future.apply and the same version of skillcast on each machine. With SSH access to
#' them, this starts two workers on each of two:
#'
#' ```r
#' future::plan("cluster", workers = rep(c("node1", "node2"), each = 2))
#' ```
#'
#' Workers are sent what they need, so they share no files. Machines with different processors or
#' compilers can round differently, and a search can magnify that.
#'
#' @section Memory:
#' One fit always runs on one machine, and needs about 0.4 GB for each million matches under the
#' default model. More machines make more fits at once, never a larger one; [skillcast_limits] has
#' the limits on size. In a backtest or a search, each worker holds the data and a fit of its own. A
#' simulation's workers get only the entrants' skills. future's limit on the size of what is sent
#' applies only if you have set `future.globals.maxSize` yourself.
#'
#' @examplesIf requireNamespace("future.apply", quietly = TRUE)
#' fitted <- fit(model_glicko(), sim_league)
#' teams <- unique(tail(sim_league$first, 36))
#' set.seed(1)
#' serial_result <- simulate_season(fitted, teams)
#'
#' previous_plan <- future::plan("multisession", workers = 2)
#' set.seed(1)
#' identical(simulate_season(fitted, teams), serial_result)
#' future::plan(previous_plan)
#' @name skillcast_parallel
NULL

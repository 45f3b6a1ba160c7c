test_that("random tasks are reproducible from the seed, and preserve RNGkind()", {
  draw_normals <- function() unlist(map_tasks(1:3, function(i) rnorm(2), "Drawing", random = TRUE))
  for (kind in c("Mersenne-Twister", "L'Ecuyer-CMRG")) {
    withr::with_seed(1, .rng_kind = kind, {
      first <- draw_normals()
      expect_equal(anyDuplicated(c(first, draw_normals())), 0)
      expect_equal(RNGkind()[1], kind)
    })
    expect_identical(withr::with_seed(1, draw_normals(), .rng_kind = kind), first)
  }
})

test_that("each task starts from the same state", {
  count <- 0
  increment_count <- function() count <<- count + 1
  expect_equal(
    map_tasks(1:3, function(i) increment_count() + increment_count(), "Counting"), list(3, 3, 3)
  )
})

test_that("an isolated closure captures only the variables that it references", {
  call_outer <- function(large) {
    force(large)
    build_task(rlang::current_env())
  }
  build_task <- function(call, unused = numeric(1e6), offset = length(unused)) {
    helper <- function(x) x + offset
    strip_closure(function(x) list(helper(x), call))
  }
  task <- call_outer(numeric(1e6))
  expect_equal(task(1), list(1e6 + 1, quote(call_outer(numeric(1e6)))))
  expect_setequal(names(environment(task)), c("helper", "call"))
  expect_equal(names(environment(environment(task)$helper)), "offset")
})

test_that("a forecast does not depend on the end date of the backtest", {
  tour <- sim_tennis[1:400, ]
  run_backtest <- function(...) {
    backtest(model_gp(fixed_kernel), tour, tour$time[300], ...)$prob_first
  }
  truncated_forecasts <- run_backtest(to = tour$time[360])
  expect_identical(run_backtest()[seq_along(truncated_forecasts)], truncated_forecasts)
})

test_that("two workers return the values, conditions and RNG state of a serial run", {
  skip_if_not_installed("future.apply")
  tour <- sim_tennis[1:400, ]
  from <- tour$time[340]
  league <- fit(model_gp(fixed_kernel, outcome_goals()), tail(sim_league, 132))
  teams <- unique(tail(sim_league, 132)$first)
  season <- sim_skating[sim_skating$season == 2022, ]
  skating <- fit(model_gp(), season)
  models <- list(gp = model_gp(kernel_matern32()), elo = model_elo(), glicko = model_glicko())
  invalid_tour <- replace(tour, "result", list(replace(tour$result, 390, 0.5)))
  unconverged <- model_gp(fixed_kernel, control = gp_control(max_steps = 1))
  signal_conditions <- function(i) {
    inform("Task {i}.", "task")
    if (i %% 2 == 0) warn("Task {i}.", "task")
    if (i >= 10) abort("Task {i}.", "task", NULL, rows = i)
  }
  jobs <- rlang::exprs(
    backtest(models$gp, tour, from),
    backtest(models, tour, from, relearn_every = 30, search = search_random(6)),
    backtest(list(a = model_mean(), b = model_additive()), season, sort(season$time)[100]),
    backtest(model_gp(fixed_kernel), invalid_tour, from),
    backtest(unconverged, tour, tour$time[385]),
    fit(models$gp, tour, search_random(12)),
    fit(models$elo, tour, search_random(12)),
    fit(model_additive(learned()), season, search_random(12)),
    simulate_bracket(league, teams[1:8], n = 7e4),
    simulate_season(league, teams, n = 4000, keep_draws = TRUE),
    simulate_event(skating, unique(season$competitor)[1:20], n = 6e4),
    map_tasks(1:12, signal_conditions, "Signalling")
  )
  # A job's value, its conditions, and the next random number.
  run_job <- function(job) {
    withr::local_seed(1)
    withr::local_options(cli.progress_show_after = Inf)
    conditions <- list()
    record_condition <- function(condition) {
      conditions[[length(conditions) + 1]] <<- list(
        class(condition), conditionMessage(condition), conditionCall(condition), condition$rows
      )
      rlang::cnd_muffle(condition)
    }
    value <- tryCatch(
      withCallingHandlers(eval(job), message = record_condition, warning = record_condition),
      error = function(error) {
        record_condition(error)
        NULL
      }
    )
    list(value = value, conditions = conditions, failed = is.null(value), next_draw = runif(1))
  }
  serial <- lapply(jobs, run_job)
  expect_equal(unname(which(vapply(serial, `[[`, NA, "failed"))), c(4, 12))
  expect_equal(serial[[4]]$conditions[[1]][[4]], 390)
  expect_equal(serial[[5]]$conditions[[1]][[1]][1], "skillcast_warning_convergence")
  expect_length(serial[[12]]$conditions, 16)

  previous_plan <- future::plan("multisession", workers = 2)
  withr::defer(future::plan(previous_plan))
  for (i in seq_along(jobs)) expect_identical(run_job(jobs[[i]]), serial[[i]])

  get_worker_state <- function(i) c(Sys.getpid(), getOption("skillcast.threads"))
  withr::local_options(skillcast.threads = NULL)
  results <- do.call(rbind, map_tasks(1:2, get_worker_state, "Querying"))
  expect_false(Sys.getpid() %in% results[, 1])
  expect_equal(results[, 2], c(1, 1))
  withr::local_options(skillcast.threads = 2)
  expect_equal(map_tasks(1:2, get_worker_state, "Querying")[[2]][2], 2)
})

test_that("a task may call recursive and mutually recursive local functions", {
  get_size <- function(x) x$size
  is_even <- function(n) n == 0 || is_odd(n - 1)
  is_odd <- function(n) n != 0 && is_even(n - 1)
  results <- map_tasks(1:3, function(i) is_even(get_size(list(size = i))), "Counting")
  expect_equal(unlist(results), c(FALSE, TRUE, FALSE))
})

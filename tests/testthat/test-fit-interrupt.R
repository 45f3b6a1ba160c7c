test_that("long work can be interrupted, and R carries on", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("callr")
  session <- callr::r_session$new()
  withr::defer(session$close())
  session$run(function() library(skillcast))

  # Each prepares, and then gives a call that would take many minutes.
  jobs <- list(
    exact = function() {
      model <- model_gp(kernel_matern32(sd = 1, lengthscale = 99), control = gp_control("exact"))
      call("fit", model, sample_matches(competitors = 2000, matches = 4e5))
    },
    dense = function() {
      data <- sample_matches(competitors = 10, matches = 6000)
      call("fit", model_gp(kernel_rbf(), control = gp_control("exact")), data)
    },
    search = function() call("fit", model_glicko2(), sim_tennis, search_random(1e6)),
    descent = function() {
      model <- model_factors(optimiser = "descent", iterations = 1e7, tolerance = 0)
      call("fit", model, sim_skating)
    },
    bracket = function() {
      call("simulate_bracket", fit(model_elo(), sim_tennis), sprintf("Player %02d", 1:32), n = 2e9)
    }
  )
  for (job in jobs) {
    started <- withr::local_tempfile()
    session$call(function(prepare, started) {
      work <- prepare()
      tryCatch(interrupt = function(condition) "interrupted", {
        file.create(started)
        eval(work)
      })
    }, list(rlang::set_env(job, globalenv()), started))
    while (session$poll_process(50) == "timeout" && !file.exists(started)) next
    Sys.sleep(0.5)
    session$interrupt()
    session$poll_process(60000)
    expect_equal(session$read()$result, "interrupted")
  }
  expect_true(session$run(function() fit(model_gp(), sim_tennis)$converged))
})

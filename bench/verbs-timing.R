# Times the cases of bench-verbs.R in a child process, which can fail or be stopped without ending
# the run.

# In the child ------------------------------------------------------------------------------------

# An environment in which each of `expressions` is evaluated when first needed.
lazy_scope <- function(expressions, parent) {
  scope <- new.env(parent = parent)
  for (name in names(expressions)) {
    do.call(delayedAssign, list(name, expressions[[name]], scope, scope))
  }
  scope
}

cpu_seconds <- function() sum(proc.time()[c("user.self", "sys.self")])

# A subject keeps its inputs until the next one starts.
subject_scope <- function(shape, subject) {
  world <- once(shape, lazy_scope(c(inputs, shape = list(shapes[[shape]])), globalenv()))
  if (!identical(run_state$subject, c(shape, subject))) {
    run_state$subject <- c(shape, subject)
    run_state$scope <- lazy_scope(subjects[[subject]]$inputs, world)
  }
  run_state$scope
}

time_case <- function(shape, subject, code) {
  scope <- subject_scope(shape, subject)
  run <- function() {
    read <- if (identical(code[[1]], quote(`<-`))) code[[3]] else code
    mget(all.vars(read), scope, inherits = TRUE, ifnotfound = list(NULL))
    set.seed(1)
    start <- cpu_seconds()
    eval(code, scope)
    cpu_seconds() - start
  }
  note <- ""
  tryCatch(
    withCallingHandlers(
      list(seconds = suppressMessages(run()), status = "timed", note = note),
      skillcast_warning_convergence = function(warning) note <<- "did not converge"
    ),
    skillcast_error_too_large = function(error) untimed("refused", error),
    error = function(error) untimed("failed", error)
  )
}

untimed <- function(status, error = NULL) {
  note <- if (is.null(error)) "" else strtrim(gsub("\\s+", " ", conditionMessage(error)), 90)
  list(seconds = NA_real_, status = status, note = note)
}

# In the parent -----------------------------------------------------------------------------------

# The child of the moment, or a new one if that has ended.
child_process <- function() {
  if (!is.null(run_state$child) && run_state$child$is_alive()) {
    return(run_state$child)
  }
  child <- run_state$child <- callr::r_session$new()
  child$run(args = list(tempfile()), function(cache) {
    library(skillcast)
    options(skillcast.threads = 1)
    # The loaders read simulated files from here.
    Sys.setenv(SKILLCAST_DATA = cache)
    for (file in c("bench/helpers.R", paste0("bench/verbs-", c("data", "cases", "timing"), ".R"))) {
      source(file)
    }
  })
  child
}

# The cap is on processor time, so a busy machine does not trip it.
run_capped <- function(case, cap) {
  child <- child_process()
  used <- function() sum(child$get_cpu_times()[c("user", "system")])
  start <- used()
  child$call(function(...) time_case(...), list(case$shape, case$subject, case$code[[1]]))
  while (child$poll_process(500) != "ready") {
    if (used() - start > cap) {
      child$kill()
      return(untimed("too slow"))
    }
  }
  reply <- child$read()
  if (is.null(reply$error)) reply$result else untimed("failed", reply$error)
}

# One subject's `cases`, with their `seconds`, `status` and `note`. They end if its fit fails.
time_cases <- function(cases, cap) {
  times <- NULL
  for (case in split(cases, seq_len(nrow(cases)))) {
    found <- run_capped(case, cap)
    times <- rbind(times, cbind(case[names(case) != "code"], found))
    if (case$verb == "fit" && found$status != "timed") break
  }
  times
}

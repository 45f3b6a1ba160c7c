# Tasks that run under the user's future::plan(). Callers split work by its size alone, and tasks
# share no state, so results are identical under every plan.

#' `lapply()`, on the plan's workers if it has any
#'
#' @param tasks A list or vector, without names.
#' @param name The label of the progress bar.
#' @param random Whether tasks draw random numbers. Each then gets a seed from the user's stream.
#' @noRd
map_tasks <- function(tasks, f, name, random = FALSE) {
  seeds <- if (random) sample.int(.Machine$integer.max, length(tasks))
  if (length(tasks) <= 1) {
    return(lapply(tasks, run_task, f, seeds))
  }
  if (has_parallel_plan()) {
    return(map_on_workers(tasks, strip_closure(f), seeds))
  }
  update_progress <- new_progress(name, length(tasks))
  lapply(seq_along(tasks), function(i) {
    value <- run_task(tasks[[i]], f, seeds[i])
    update_progress()
    value
  })
}

has_parallel_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

map_on_workers <- function(tasks, f, seeds) {
  rlang::check_installed("future.apply", "to run tasks under a parallel `future::plan()`.")
  # The default limit guards against accidental exports, but a large fit is exported on purpose.
  rlang::local_options(future.globals.maxSize = getOption("future.globals.maxSize", Inf))
  worker_options <- list(
    skillcast.threads = getOption("skillcast.threads", 1L), cli.progress_show_after = Inf,
    # cli formats a warning where it is raised, so a worker needs this session's format.
    cli.unicode = cli::is_utf8_output(), cli.width = cli::console_width(),
    cli.condition_width = getOption("cli.condition_width")
  )
  future.apply::future_lapply(
    lapply(seq_along(tasks), function(i) list(task = tasks[[i]], seed = seeds[i])),
    run_worker_task,
    task_function = f, worker_options = worker_options,
    future.globals = FALSE, future.packages = "skillcast",
    # Each chunk exports `f` again, so four per worker trade that cost against load balance.
    future.scheduling = 4
  )
}

run_worker_task <- function(input, task_function, worker_options) {
  rlang::local_options(!!!worker_options)
  run_task(input$task, task_function, input$seed)
}

run_task <- function(task, f, seed) {
  if (!is.null(seed)) {
    rng_state <- globalenv()$.Random.seed
    on.exit(restore_rng_state(rng_state))
    set.seed(seed, "Mersenne-Twister", "Inversion", "Rejection")
  }
  strip_closure(f)(task)
}

#' `.Random.seed` also encodes `RNGkind()`
#' @noRd
restore_rng_state <- function(rng_state) {
  if (is.null(rng_state)) {
    rm(".Random.seed", envir = globalenv())
  } else {
    rlang::env_poke(globalenv(), ".Random.seed", rng_state)
  }
}

#' Copy a closure with only the variables that it references
#'
#' The original holds its enclosing frame and, through `call`, the callers' frames, all of which
#' future would serialise. The copy also has its own mutable state, such as a warm start.
#'
#' @param ancestors The `original` and `copy` of each closure being copied, to end recursion.
#' @noRd
strip_closure <- function(f, ancestors = list()) {
  enclosure <- environment(f)
  if (is.null(enclosure) || identical(enclosure, topenv(enclosure))) {
    return(f)
  }
  ancestor <- Find(function(pair) identical(pair$original, f), ancestors)
  if (!is.null(ancestor)) {
    return(ancestor$copy)
  }
  copy <- f
  environment(copy) <- new.env(parent = topenv(enclosure))
  ancestors <- c(ancestors, list(list(original = f, copy = copy)))
  free_names <- setdiff(all.names(body(f)), names(formals(f)))
  values <- mget(intersect(free_names, list_local_names(enclosure)), enclosure, inherits = TRUE)
  values <- lapply(values, function(x) if (is.function(x)) strip_closure(x, ancestors) else x)
  if (is.environment(values[["call"]])) values["call"] <- list(rlang::error_call(values$call))
  list2env(values, environment(copy))
  copy
}

list_local_names <- function(env) {
  if (!identical(env, topenv(env))) c(names(env), list_local_names(parent.env(env)))
}

# Single-field edits of nested lists, for test-core-validation.R and tools/fuzz-fits.R.

# Replaces one random element and keeps the storage type, so that the value reaches range checks.
replace_element <- function(x, value, integer_value = value) {
  if (length(x) == 0 || !typeof(x) %in% c("integer", "double")) {
    return(x)
  }
  values <- unclass(x)
  values[sample.int(length(x), 1)] <- if (is.integer(x)) as.integer(integer_value) else value
  `class<-`(values, oldClass(x))
}

field_edits <- list(
  na = function(x) if (is.list(x) || length(x) == 0) NA else replace(x, sample(length(x), 1), NA),
  nan = function(x) replace_element(x, NaN, NA),
  infinite = function(x) if (is.numeric(x)) replace_element(x + 0, Inf) else x,
  negative = function(x) replace_element(x, -3),
  zero = function(x) replace_element(x, 0),
  large = function(x) replace_element(x, 99),
  huge = function(x) replace_element(x, 1e300, .Machine$integer.max - 1),
  other_value = function(x) {
    if (is.character(x)) replace(x, 1, "unknown") else if (is.logical(x)) !x else rev(x)
  },
  null = function(x) NULL,
  empty = function(x) x[0],
  shortened = function(x) if (is.matrix(x)) x[, -1, drop = FALSE] else x[-length(x)],
  lengthened = function(x) if (is.matrix(x)) cbind(x, x) else c(x, x),
  wrong_type = function(x) if (is.character(x)) seq_along(x) else rep("text", max(length(x), 1)),
  wrong_dim = function(x) if (is.matrix(x)) x[-1, , drop = FALSE] else matrix(x, 1)
)

# The index path of every element of a nested list, inner lists included, named as R code reads it.
list_field_paths <- function(x, path = integer(), label = "") {
  if (!is.list(x)) {
    return(list())
  }
  field_names <- rlang::names2(x)
  labels <- paste0(
    label, ifelse(nzchar(field_names), paste0("$", field_names), sprintf("[[%d]]", seq_along(x)))
  )
  do.call(c, lapply(seq_along(x), function(i) {
    c(
      stats::setNames(list(c(path, i)), labels[i]),
      list_field_paths(.subset2(x, i), c(path, i), labels[i])
    )
  }))
}

# Bypasses replacement methods, which would reject a data frame column of another length.
edit_field <- function(x, path, edit) {
  fields <- unclass(x)
  field <- fields[[path[1]]]
  fields[path[1]] <- list(if (length(path) == 1) edit(field) else edit_field(field, path[-1], edit))
  `class<-`(fields, oldClass(x))
}

# A table with the `field`, its `path` and the `edit`, for every field and edit.
list_edits <- function(x) {
  paths <- list_field_paths(x)
  paths <- rep(paths, each = length(field_edits))
  data.frame(field = names(paths), path = I(unname(paths)), edit = names(field_edits))
}

# `x` after the edit; or `NULL` if the edit does not apply to that field, or changes nothing.
apply_edit <- function(x, path, edit) {
  edited <- tryCatch(
    suppressWarnings(edit_field(x, path, field_edits[[edit]])),
    error = function(error) x
  )
  if (!identical(edited, x)) edited
}

# Each saved `fit` with its `newdata`, and one by gradient descent, which the fixture lacks.
load_fuzz_cases <- function(path) {
  cases <- lapply(readRDS(path), `[`, c("fit", "newdata"))
  model <- model_factors(optimiser = "descent", iterations = 5, biases = TRUE, sequential = TRUE)
  cases$descent <- list(fit = fit(model, cases$mean$fit$data), newdata = cases$mean$newdata)
  cases
}

# Functions of a fit that between them pass all of its state to the core.
list_fit_queries <- function(fit, newdata) {
  entrants <- utils::head(rank_competitors(fit)$competitor, 4)
  covariates <- if (inherits(fit, "skillcast_fit_gp") && "surface" %in% names(newdata)) {
    data.frame(surface = "clay", age = 25)
  }
  entries <- data.frame(c(list(competitor = entrants), covariates))
  if ("partner" %in% names(newdata)) entries <- newdata[1:4, c("competitor", "partner")]
  queries <- list(
    rank_competitors = function(fit) rank_competitors(fit),
    predict = function(fit) stats::predict(fit, newdata),
    update = function(fit) stats::update(fit, newdata),
    logLik = function(fit) stats::logLik(fit),
    logLik_other_solver = function(edited) {
      stats::logLik(edited, solver = setdiff(c("exact", "propagation"), fit$solver))
    },
    vcov = function(fit) stats::vcov(fit),
    skill_history = function(fit) skill_history(fit, entrants[1]),
    summary = function(fit) summary(fit),
    level_correlation = function(fit) level_correlation(fit),
    simulate_event = function(fit) simulate_event(fit, entries, n = 5),
    simulate_bracket = function(fit) simulate_bracket(fit, entries, n = 5),
    simulate_season = function(fit) simulate_season(fit, entries, n = 5)
  )
  Filter(function(query) classify_result(query(fit)) == "value", queries)
}

# The arguments of the first call of each `cpp_*()` function that `code` makes, by function name.
record_core_calls <- function(code) {
  namespace <- asNamespace("skillcast")
  wrappers <- mget(ls(namespace, pattern = "^cpp_"), namespace)
  calls <- list()
  recorders <- Map(function(name, wrapper) {
    function(...) {
      arguments <- stats::setNames(list(...), names(formals(wrapper)))
      if (is.null(calls[[name]])) calls[[name]] <<- arguments
      wrapper(...)
    }
  }, names(wrappers), wrappers)
  rlang::env_binding_unlock(namespace, names(wrappers))
  on.exit({
    list2env(wrappers, namespace)
    rlang::env_binding_lock(namespace, names(wrappers))
  })
  list2env(recorders, namespace)
  suppressMessages(code)
  calls
}

# The calls of the core that it takes to fit and query a case of `load_fuzz_cases()`.
list_core_calls <- function(case) {
  record_core_calls({
    list_fit_queries(case$fit, case$newdata)
    if (inherits(case$fit, "skillcast_fit_gp")) sample_kernel(kernel_brownian(sd = 1), 1:3)
  })
}

# "core_error" is an exception of the core without a class, and "r_error" is one of R code.
classify_result <- function(code) {
  tryCatch(
    {
      suppressMessages(suppressWarnings(code))
      "value"
    },
    error = function(error) {
      text <- error$message
      if (inherits(error, "skillcast_error")) {
        "classed_error"
      } else if (any(grepl("cannot allocate|memory (exhausted|limit)|bad_alloc", text))) {
        "allocation_error"
      } else if (inherits(error, "C++Error")) {
        "core_error"
      } else {
        "r_error"
      }
    }
  )
}

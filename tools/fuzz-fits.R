# Edits one field at a time of each kind of fit, of its model, and of the arguments that it passes
# to the core. Every query then runs on the edited object in a child process.
# It fails if a child crashes or times out, or if an exception of the core has no class.
#
#   Rscript tools/fuzz-fits.R [pattern of object names] [proportion of edits] [seed] [CSV file]
#
# It uses the installed package, and needs fork(). `make fuzz` also limits each process's memory.

library(skillcast)
source("tests/testthat/helper-fuzz.R")

arguments <- commandArgs(trailingOnly = TRUE)
get_argument <- function(index, default) {
  if (index <= length(arguments) && nzchar(arguments[index])) arguments[index] else default
}
pattern <- get_argument(1, ".")
proportion <- as.numeric(get_argument(2, 1))
seed <- as.integer(get_argument(3, 1))
output_file <- get_argument(4, NULL)
timeout_seconds <- 60
batch_size <- 40

# Backtraces would take most of the time.
options(width = 150, skillcast.threads = 1, `rlang:::disable_trace_capture` = TRUE)
invisible(mem.maxVSize(1024))
# Loads the code that formats errors once, and not in every child.
invisible(classify_result(model_elo(-1)))

# From least to most severe.
result_levels <- c(
  "value", "classed_error", "r_error", "allocation_error", "core_error", "timeout", "crash"
)

# The most severe result of the queries, named by the first query that had it.
run_queries <- function(object, queries) {
  results <- vapply(queries, function(query) classify_result(query(object)), "")
  results[which.max(match(results, result_levels))]
}

# The result for each object. A fork costs as much as several edits, so one child runs them all,
# and only after a crash or timeout does each get a child of its own.
run_in_child <- function(objects, queries) {
  job <- parallel::mcparallel(unlist(lapply(objects, run_queries, queries)), silent = TRUE)
  output <- suppressWarnings(parallel::mccollect(job, wait = FALSE, timeout = timeout_seconds))
  if (is.character(output[[1]]) && !inherits(output[[1]], "try-error")) {
    return(output[[1]])
  }
  if (is.null(output)) {
    tools::pskill(job$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(job))
  }
  if (length(objects) == 1) {
    return(c(any = if (is.null(output)) "timeout" else "crash"))
  }
  results <- unlist(lapply(objects, function(object) run_in_child(list(object), queries)))
  if (!is.null(output) && !"crash" %in% results) {
    # One of these edits corrupted memory, and a later one crashed.
    results <- c(whole_batch = "crash", results[-1])
  }
  results
}

# One row for each edit, with its `result` and `query`.
fuzz_object <- function(name, object, queries) {
  if (!grepl(pattern, name)) {
    return(NULL)
  }
  set.seed(seed)
  edits <- list_edits(object)
  edits <- edits[stats::runif(nrow(edits)) < proportion, ]
  batches <- split(edits, (seq_len(nrow(edits)) - 1) %/% batch_size)
  results <- do.call(rbind, lapply(batches, function(batch) {
    objects <- Map(function(path, edit) apply_edit(object, path, edit), batch$path, batch$edit)
    is_edited <- !vapply(objects, is.null, NA)
    if (any(is_edited)) {
      result <- run_in_child(unname(objects[is_edited]), queries)
      data.frame(
        object = name, batch[is_edited, c("field", "edit")], query = names(result),
        result = unname(result)
      )
    }
  }))
  message(name, ": ", NROW(results), " edits, ", sum(results$result == "crash"), " crashes")
  results
}

fuzz_case <- function(name, case) {
  fit_model <- function(model) predict(fit(model, case$fit$data), case$newdata)
  fuzz_call <- function(wrapper, arguments) {
    call_core <- function(arguments) do.call(wrapper, arguments, envir = asNamespace("skillcast"))
    fuzz_object(paste(name, wrapper), arguments, list(call = call_core))
  }
  calls <- list_core_calls(case)
  rbind(
    fuzz_object(paste(name, "fit"), case$fit, list_fit_queries(case$fit, case$newdata)),
    fuzz_object(paste(name, "model"), fitted_model(case$fit), list(fit = fit_model)),
    do.call(rbind, unname(Map(fuzz_call, names(calls), calls)))
  )
}

cases <- load_fuzz_cases("tests/testthat/fixtures/saved-fits-2.rds")
results <- do.call(rbind, unname(Map(fuzz_case, names(cases), cases)))
if (!is.null(output_file)) utils::write.csv(results, output_file, row.names = FALSE)

print(table(factor(results$result, result_levels), dnn = NULL))
print(results[results$result %in% utils::tail(result_levels, 4), ], row.names = FALSE)
if (any(results$result %in% c("core_error", "timeout", "crash"))) quit(status = 1)

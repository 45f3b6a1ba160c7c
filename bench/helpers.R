# What the benchmarks share: data, timing, and the table of results.

# A quick run checks that the benchmarks work, on too little data to judge a target.
quick <- !Sys.getenv("QUICK") %in% c("", "0")
sized <- function(full, reduced) if (quick) reduced else full

# The peers have one thread.
options(skillcast.threads = 1)

run_state <- new.env()

# Evaluates `code` only the first time in a run that `key` is asked for.
once <- function(key, code) {
  if (!exists(key, run_state, inherits = FALSE)) run_state[[key]] <- code
  run_state[[key]]
}

# Data and models ---------------------------------------------------------------------------------

real_data <- function(...) {
  directory <- Sys.getenv("SKILLCAST_DATA")
  if (!dir.exists(directory)) {
    stop(
      "The benchmarks need real results. Set SKILLCAST_DATA to a directory that has ",
      "paper_matches.csv and tennis_atp/.",
      call. = FALSE
    )
  }
  path <- file.path(directory, ...)
  if (!file.exists(path)) stop("The benchmarks need ", path, ".", call. = FALSE)
  path
}

# The matches of Ingram (2019), from the start of a season to the end of 2017.
paper_matches <- function(from) {
  rows <- utils::read.csv(real_data("paper_matches.csv"))
  rows <- rows[rows$season %in% from:2017, ]
  rows <- utils::tail(rows, sized(nrow(rows), nrow(rows) %/% 6))
  as_matches(rows, winner = "winner", loser = "loser", time = "date")
}

tour_seasons <- sized(1968:2018, 2014:2018)

tour_matches <- function() {
  real_data("tennis_atp")
  once("tour matches", tennis_matches(tour_seasons))
}

# Matches as PlayerRatings takes them, with a period for each day of play.
daily_games <- function(matches) {
  data.frame(
    period = match(matches$time, sort(unique(matches$time))),
    first = matches$first, second = matches$second, result = matches$result
  )
}

# The paper's optimum for the Matern 3/2 kernel.
paper_optimum <- list(sd = 0.882, lengthscale = 1587)

paper_model <- function(...) {
  model_gp(do.call(kernel_matern32, paper_optimum), control = gp_control(...))
}

# Timing ------------------------------------------------------------------------------------------

# The `value` of `code`, and its median time in `seconds`. Slow code is run once, and fast code
# until it has used `budget` seconds.
timed <- function(code, budget = sized(8, 0.5), most = 25) {
  code <- substitute(code)
  caller <- parent.frame()
  seconds <- numeric()
  while (sum(seconds) < budget && length(seconds) < most) {
    gc()
    start <- Sys.time()
    # Such as the message that some players never meet the rest.
    value <- suppressMessages(eval(code, caller), classes = "skillcast_message")
    seconds <- c(seconds, as.double(Sys.time() - start, units = "secs"))
  }
  list(value = value, seconds = stats::median(seconds))
}

# One fit by the paper's method, whose value is the log marginal likelihood.
timed_paper_fit <- function(from) {
  matches <- paper_matches(from)
  loadNamespace("Matrix")
  once(paste("paper fit", from), timed(paper_evidence(matches, paper_optimum)))
}

# Our fit, with variances, of every tour match.
timed_tour_fit <- function() {
  matches <- tour_matches()
  once("tour fit", timed(fit(paper_model("propagation"), matches)))
}

# Results -----------------------------------------------------------------------------------------

with_commas <- function(x) format(x, big.mark = ",", scientific = FALSE)

format_seconds <- function(x) {
  if (x < 1) paste(signif(1000 * x, 3), "ms") else paste(signif(x, 3), "s")
}

record <- function(work, measured, met, target, baseline = "", baseline_time = "", ratio = "") {
  result <- if (quick || is.na(met)) "not judged" else if (met) "met" else "MISSED"
  row <- data.frame(work, measured, baseline, baseline_time, ratio, target, result)
  run_state$results <- rbind(run_state$results, row)
  cat(work, ": ", measured, if (nzchar(ratio)) c(" against ", baseline_time), "\n", sep = "")
}

# A target of being `target` times as fast as the baseline `against`.
record_speed <- function(work, seconds, against, baseline_seconds, target) {
  ratio <- baseline_seconds / seconds
  record(
    work, format_seconds(seconds), ratio >= target, paste0(">= ", signif(target, 3), "x"),
    against, format_seconds(baseline_seconds), paste0(signif(ratio, 3), "x")
  )
}

# A target for something other than time. Give one of `at_least` and `at_most`.
record_limit <- function(work, value, unit = "", at_least = -Inf, at_most = Inf, digits = 2) {
  target <- if (is.finite(at_most)) paste("<=", at_most) else paste(">=", at_least)
  met <- value >= at_least && value <= at_most
  record(work, trimws(paste(round(value, digits), unit)), met, trimws(paste(target, unit)))
}

# A target that each of `percents` lies between two bounds.
record_range <- function(work, percents, at_least, at_most) {
  measured <- paste(paste(unique(round(range(percents), 1)), collapse = " to "), "%")
  met <- all(percents >= at_least & percents <= at_most)
  record(work, measured, met, paste(at_least, "to", at_most, "%"))
}

# A target for the log loss of a backtest's last model.
record_log_loss <- function(work, tested, at_most) {
  scores <- summary(tested)
  shown <- c("model", "n", "pairs", "log_loss", "log_loss_diff", "log_loss_diff_se", "calibration")
  print(scores[intersect(shown, names(scores))], digits = 4, row.names = FALSE)
  loss <- scores$log_loss[nrow(scores)]
  record_limit(paste0(work, ", log loss"), loss, at_most = at_most, digits = 4)
}

print_results <- function() {
  results <- run_state$results
  if (!is.null(results)) {
    cat("\nThe ratio is the baseline's time over ours.\n\n")
    print(results, right = FALSE, row.names = FALSE)
    cat("\n", toString(paste(table(results$result), names(table(results$result)))), "\n", sep = "")
  }
  if (quick) cat("This was a quick run, at a reduced size.\n")
}

# The machine -------------------------------------------------------------------------------------

# A field of one of Linux's files in /proc, or NA on other systems.
proc_field <- function(file, field) {
  path <- file.path("/proc", file)
  lines <- if (file.exists(path)) readLines(path) else character()
  sub("^[^:]*:\\s*", "", lines[startsWith(lines, field)][1])
}

proc_gigabytes <- function(file, field) {
  as.double(sub(" kB", "", proc_field(file, field))) * 1024 / 1e9
}

print_machine <- function() {
  session <- utils::sessionInfo()
  cpu <- proc_field("cpuinfo", "model name")
  facts <- c(
    CPU = paste0(if (is.na(cpu)) R.version$arch else cpu, ", ", parallel::detectCores(), " cores"),
    Memory = paste(round(proc_gigabytes("meminfo", "MemTotal")), "GB"),
    System = session$running, R = R.version.string, BLAS = session$BLAS, LAPACK = session$LAPACK,
    Threads = Sys.getenv("OMP_NUM_THREADS", "not limited")
  )
  writeLines(paste(format(paste0(names(facts), ":")), facts))
}

# Time for each match, and peak memory, on far more matches than the tour has.

# A fresh process, so that the peak is that of loading the data and fitting it, and nothing else.
fit_in_fresh_process <- function(loading) {
  callr::r(args = list(loading), function(loading) {
    library(skillcast)
    source("bench/helpers.R")
    matches <- eval(loading)
    fitted <- timed(fit(paper_model("propagation"), matches), most = 1)
    stopifnot(fitted$value$converged)
    peak <- proc_gigabytes("self/status", "VmHWM")
    list(count = nrow(matches), seconds = fitted$seconds, peak = peak)
  })
}

measure_scale <- function(kind, loading, gigabytes) {
  tour_pace <- timed_tour_fit()$seconds / nrow(tour_matches())
  found <- fit_in_fresh_process(loading)
  size <- paste(with_commas(found$count), kind, "matches")
  record_speed(
    paste("Fit with variances,", size), found$seconds,
    "the tour fit's pace", tour_pace * found$count,
    target = 1 / 3
  )
  record_limit(paste("Peak memory,", size), found$peak, "GB", at_most = gigabytes)
}

save_simulated_tour <- function(path) {
  set.seed(1)
  matches <- sample_matches(
    paper_model()$kernel,
    competitors = sized(1e5, 2e3), matches = sized(1e7, 2e5), from = "2000-01-01", days = 20 * 365
  )
  saveRDS(matches, path, compress = FALSE)
}

every_level <- c("tour", "challenger", "futures")
measure_scale("ATP", call("tennis_matches", tour_seasons, levels = every_level), gigabytes = 1)

path <- tempfile(fileext = ".rds")
save_simulated_tour(path)
gc()
measure_scale("simulated", call("readRDS", path), gigabytes = 8)
unlink(path)

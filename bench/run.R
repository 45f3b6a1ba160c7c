# Runs the benchmarks named as arguments, or else every bench-*.R. Use `make bench`, which builds
# the package and holds everything to one thread.
#
# A bench-*.R file calls record_speed() or record_limit() for each of its targets. An
# experiment-*.R file is long, so it runs only when named, and prints its own results.

library(skillcast)
options(width = 160, warn = 1)
for (file in c("bench/helpers.R", Sys.glob("bench/baseline-*.R"))) source(file)

choose_files <- function(wanted) {
  files <- list.files("bench", "^(bench|experiment)-.*\\.R$", full.names = TRUE)
  names(files) <- gsub("^[a-z]+-|\\.R$", "", basename(files))
  if (!all(wanted %in% names(files))) {
    stop("ONLY must be among: ", toString(names(files)), ".", call. = FALSE)
  }
  if (length(wanted) > 0) files[wanted] else files[startsWith(basename(files), "bench-")]
}

files <- choose_files(commandArgs(trailingOnly = TRUE))
invisible(real_data())
print_machine()
for (name in names(files)) {
  cat("\n== ", name, "\n", sep = "")
  source(files[[name]], local = new.env())
}
print_results()

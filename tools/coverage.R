# Prints the line coverage of the package in a directory, and fails if that of R or of C++ is
# too low. The lines that no test runs are written to missed.txt there.

least_percent <- 90

# Unoptimised or counted, Eigen would make the tests many times slower.
options(covr.flags = c(
  CXX17FLAGS = "-O1 --coverage -fprofile-update=prefer-atomic -fprofile-exclude-files=^/",
  LDFLAGS = "--coverage"
))

# A line of R counts if all of it ran. One of C++ counts if it ran in any file or template.
tally_lines <- function(coverage) {
  r <- covr::tally_coverage(coverage, by = "line")
  r <- r[startsWith(r$filename, "R/"), ]
  cpp <- as.data.frame(coverage)
  cpp <- cpp[startsWith(cpp$filename, "src/"), ]
  cpp$line <- cpp$first_line
  list(
    R = stats::aggregate(value ~ line + filename, r, min),
    "C++" = stats::aggregate(value ~ line + filename, cpp, max)
  )
}

percent <- function(counts) 100 * mean(counts > 0)

directory <- commandArgs(trailingOnly = TRUE)
# Child processes leave their counts elsewhere: one that is killed would leave half a file.
run_tests <- bquote(withr::with_envvar(c(COVERAGE_DIR = tempdir()), testthat::test_dir(
  .(file.path(directory, "tests", "testthat")),
  reporter = "check", package = "skillcast", load_package = "installed"
)))
lines <- tally_lines(covr::package_coverage(directory, type = "none", code = deparse(run_tests)))

every_line <- do.call(rbind, lines)
missed <- every_line[every_line$value == 0, ]
text <- mapply(
  \(file, line) readLines(file.path(directory, file))[line], missed$filename, missed$line
)
writeLines(paste0(missed$filename, ":", missed$line, ":", text), file.path(directory, "missed.txt"))

by_file <- sort(tapply(every_line$value, every_line$filename, percent))
writeLines(sprintf("%5.1f%%  %s", by_file, names(by_file))[by_file < least_percent])
totals <- vapply(lines, \(language) percent(language$value), 0)
writeLines(sprintf("%s: %.1f%% of %d lines", names(totals), totals, vapply(lines, nrow, 0L)))
cat("The lines that were missed are in", file.path(directory, "missed.txt"), "\n")
if (any(totals < least_percent)) stop("Coverage is under ", least_percent, "%.", call. = FALSE)

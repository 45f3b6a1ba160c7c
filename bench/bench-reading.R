# Reading, converting and diagnosing ten times as many rows should take about ten times as long.

saved_results <- function(size) {
  set.seed(1)
  word <- function() paste(sample(letters, 7, replace = TRUE), collapse = "")
  names <- replicate(size %/% 250, paste(word(), word()))
  home <- sample(length(names), size, replace = TRUE)
  away <- (home + sample(length(names) - 1, size, replace = TRUE) - 1) %% length(names) + 1
  days <- format(as.Date("1990-01-01") + 0:9999, "%d/%m/%Y")
  path <- tempfile(fileext = ".csv")
  data.table::fwrite(file = path, list(
    date = days[sort(sample(length(days), size, replace = TRUE))],
    home = names[home], away = names[away], home_goals = stats::rpois(size, 1.5),
    away_goals = stats::rpois(size, 1.1), odds = round(1 + stats::rexp(size), 2)
  ))
  path
}

seconds_for <- function(size) {
  path <- saved_results(size)
  on.exit(unlink(path))
  read <- timed(read_results(path), budget = 3)
  converted <- timed(as_matches(read$value), budget = 1)
  stopifnot(nrow(converted$value) == size)
  diagnosed <- timed(diagnose_results(converted$value), budget = 2)
  c(read_results = read$seconds, as_matches = converted$seconds, diagnose = diagnosed$seconds)
}

sizes <- sized(c(5e4, 5e5, 5e6), c(5e3, 5e4))
seconds <- vapply(sizes, seconds_for, double(3))
colnames(seconds) <- with_commas(as.integer(sizes))
print(signif(seconds, 3))
for (i in seq_along(sizes)[-1]) {
  work <- paste("Read and check", with_commas(sizes[i]), "rows, against a tenth of them")
  record_limit(work, sum(seconds[, i]) / sum(seconds[, i - 1]), "times as long", at_most = 15)
}

# The path of a real data file. The test is skipped where there is none.
find_real_data <- function(...) {
  path <- file.path(Sys.getenv("SKILLCAST_DATA"), ...)
  is_present <- nzchar(Sys.getenv("SKILLCAST_DATA")) && all(file.exists(path))
  testthat::skip_if_not(is_present, "no real data")
  path
}

# The matches among the busiest players. An exact fit costs the square of their number.
subset_tour <- function(players = 24) {
  tour <- skillcast::sim_tennis
  busiest <- names(sort(-table(c(tour$first, tour$second))))[seq_len(players)]
  tour[tour$first %in% busiest & tour$second %in% busiest, ]
}

# Two threads against one, on every ATP match. The runs take turns, so that both meet the same
# conditions.

real_data("tennis_atp")
matches <- tennis_matches(tour_seasons, levels = c("tour", "challenger", "futures"))

fit_on <- function(threads) {
  before <- options(skillcast.threads = threads)
  on.exit(options(before))
  timed(fit(paper_model("propagation"), matches), most = 1)
}

rounds <- lapply(seq_len(sized(9, 1)), function(round) {
  fits <- lapply(1:2, fit_on)
  if (!identical(fits[[1]]$value, fits[[2]]$value)) stop("The two fits differ.", call. = FALSE)
  c(fits[[1]]$seconds, fits[[2]]$seconds)
})
seconds <- apply(simplify2array(rounds), 1, stats::median)
record_speed(
  paste("Two threads, identical fit of", with_commas(nrow(matches)), "matches"), seconds[2],
  "one thread", seconds[1],
  target = 1.5
)

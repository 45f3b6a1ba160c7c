# The mode and the exact marginal likelihood, against the paper's method.

compare_with_paper <- function(from, target) {
  matches <- paper_matches(from)
  ours <- timed(logLik(fit(paper_model("exact", variances = FALSE), matches)))
  paper <- timed_paper_fit(from)
  cat(
    sprintf(
      "Log marginal likelihood: %.4f, and %.4f by the paper's method\n", ours$value, paper$value
    )
  )
  # The paper's jitter moves the marginal likelihood by less than this.
  if (abs(ours$value - paper$value) > 0.01) {
    stop("The two marginal likelihoods disagree.", call. = FALSE)
  }
  work <- paste("Exact marginal likelihood,", with_commas(nrow(matches)), "matches")
  record_speed(work, ours$seconds, "the paper's method", paper$seconds, target)
}

compare_with_paper(from = 2016, target = 200)
compare_with_paper(from = 2013, target = 400)

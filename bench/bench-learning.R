# Learning the six hyperparameters of the paper's surface kernel. The paper needed 200 fits for
# this; the baseline is one.

matches <- paper_matches(from = 2016)
kernel <- kernel_matern32() * kernel_rbf("surface")
ours <- timed(fit(model_gp(kernel, control = gp_control(inference = "laplace")), matches))

record_speed(
  paste("Learn six hyperparameters,", with_commas(nrow(matches)), "matches"), ours$seconds,
  "the paper's method", timed_paper_fit(from = 2016)$seconds,
  target = 5
)
record_speed(
  "The same by expectation propagation, the default", timed(fit(model_gp(kernel), matches))$seconds,
  "the paper's method", timed_paper_fit(from = 2016)$seconds,
  target = 5
)
log_lik <- as.double(logLik(ours$value, solver = "exact"))
record_limit("Exact log marginal likelihood of the learned fit", log_lik, at_least = -3325.6)

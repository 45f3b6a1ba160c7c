muffle_messages <- function(code) suppressMessages(code, classes = "skillcast_message")

fixed_kernel <- kernel_matern32(sd = 0.9, lengthscale = 1500)

fit_gp <- function(data, kernel = fixed_kernel, solver = "auto", ...,
                   control = gp_control(solver)) {
  muffle_messages(fit(model_gp(kernel, ..., control = control), data))
}

# Everyone's latent skill and marginal sd, in order of name.
get_all_skills <- function(fitted, ...) {
  ranking <- rank_competitors(fitted, ..., active_within = Inf, relative = FALSE, scale = "latent")
  ranking[order(ranking$competitor), ]
}

new_wins <- function(winner, loser, ...) {
  as_matches(data.frame(first = winner, second = loser, result = 1, ...))
}

load_paper_matches <- function(seasons) {
  rows <- read.csv(find_real_data("paper_matches.csv"))
  as_matches(rows[rows$season %in% seasons, ], winner = "winner", loser = "loser", time = "date")
}

paper_kernels <- list(
  matern32 = kernel_matern32(sd = 0.882, lengthscale = 1587),
  matern32_plus_12 = kernel_matern32(sd = 0.687, lengthscale = 2961) +
    kernel_matern12(sd = 0.571, lengthscale = 2385),
  matern32_surface = kernel_matern32(sd = 0.897, lengthscale = 1575) *
    kernel_rbf(
      "surface", lengthscale = c(clay = 2.57, grass = 2.31, hard = 7.47, indoor_hard = 2.08)
    ),
  matern52 = kernel_matern52(sd = 0.882, lengthscale = 1587),
  rbf = kernel_rbf(sd = 0.882, lengthscale = 1000)
)

expect_within <- function(actual, expected, limit) {
  expect_length(actual, length(expected))
  expect_lt(max(abs(as.double(actual) - as.double(expected))), limit)
}

# The pattern is sought in the message before it is wrapped, which is much the quicker.
expect_skillcast_error <- function(code, kind, regexp = NULL) {
  error <- expect_error(code, class = paste0("skillcast_error_", kind))
  if (!is.null(regexp)) expect_match(paste(c(error$message, error$body), collapse = "\n"), regexp)
  invisible(error)
}

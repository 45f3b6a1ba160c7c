# The default prior takes competitors to be independent. Where groups of them are weakly linked, as
# in chains and divisions, it shrinks the differences between the groups even if the data measures
# them. A Hausman test detects that, and a wide constant for established competitors removes it.

#' The others keep the learned prior, which pulls on their opponents too, so they must be few
#' @noRd
min_tested_proportion <- 0.9

#' The sd of the constant term that a learned fit needs, or `NULL` if it needs none
#'
#' @param refit_wider A function of that sd, which gives the fit with the term and with variances.
#' @noRd
choose_trend_sd <- function(fit, refit_wider, call) {
  is_tested <- find_tested_competitors(fit)
  if (mean(is_tested) < min_tested_proportion) {
    return(NULL)
  }
  ratings <- read_final_skills(fit, FALSE, call)$mean -
    compute_prior_mean(fit$state$prepared_model, fit$index$competitors)
  if (is_well_mixed(fit, ratings)) {
    return(NULL)
  }
  read_tested <- function(fit) {
    # The others can have nearly their prior variance, so they must not be in the reference mean.
    fit$index$activity$last[!is_tested] <- NA
    skills <- lapply(read_final_skills(fit, TRUE, call), `[`, is_tested)
    list(mean = skills$mean - mean(skills$mean), variance = mean(skills$sd^2))
  }
  sds <- stats::sd(ratings) * 2^(1:5)
  learned <- read_tested(if (has_variances(fit)) fit else refit_wider(0))
  widest <- read_tested(refit_wider(max(sds)))
  compute_shrinkage <- function(skills) mean((widest$mean - skills$mean)^2)
  # If a prior is right, the expected shrinkage equals the decrease in the variance. The threshold
  # is low because a false positive costs only precision, and a false negative coverage.
  compute_expected <- function(skills) widest$variance - skills$variance
  if (compute_shrinkage(learned) <= max(1.25 * compute_expected(learned), learned$variance / 2)) {
    return(NULL)
  }
  # The sd at which the two are equal maximises the marginal likelihood of the groups' differences.
  # Only a few of those inform it, so it is doubled to allow for its own error.
  is_wide_enough <- function(sd) {
    skills <- read_tested(refit_wider(sd))
    compute_shrinkage(skills) <= max(compute_expected(skills), 0.02 * widest$variance)
  }
  2 * (Find(is_wide_enough, sds[1:3]) %||% sds[4])
}

#' Whether each competitor is in the largest connected component and has enough results
#'
#' None is if sides have several members: only the prior separates members who appear together.
#' @noRd
find_tested_competitors <- function(fit) {
  index <- fit$index
  kind <- fit$state$prepared_model$kind
  has_teams <- length(index$competitor_index) > index$count * if (kind == "matches") 2 else 1
  kind != "scores" & !has_teams & index$activity$matches >= min_established_count &
    index$activity$component == which.max(tabulate(index$activity$component))
}

#' Whether repeated averaging over opponents reduces `ratings` to a constant
#'
#' If so they have no component that varies slowly over the schedule, and the test needs no refit.
#' @noRd
is_well_mixed <- function(fit, ratings) {
  problem <- fit$state$problem
  competitor_index <- compute_competitor_index(
    problem$points$process_index, count_process_types(fit$state$prepared_model$outcome)
  )
  block_sizes <- rep_len(problem$design$columns, problem$design$count)
  point_counts <- tabulate(competitor_index, length(ratings))
  opponent_counts <- pmax(rep(block_sizes, block_sizes) - 1, 1)
  point_order <- order(competitor_index)
  sum_runs <- function(x, run_lengths) diff(c(0, cumsum(x)[cumsum(run_lengths)]))
  tolerance <- 0.01 * stats::var(ratings)
  for (step in 1:8) {
    values <- ratings[competitor_index]
    opponent_means <- (rep(sum_runs(values, block_sizes), block_sizes) - values) / opponent_counts
    ratings <- sum_runs(opponent_means[point_order], point_counts) / point_counts
    if (!isTRUE(sum((ratings - mean(ratings))^2) > tolerance)) {
      return(TRUE)
    }
  }
  FALSE
}

#' @export
inform_caveats.skillcast_fit_gp <- function(fit) {
  NextMethod()
  if (!is.null(fit$search$trend_sd)) {
    inform(
      c(
        "Weakly linked groups of competitors differ by more than the default prior allows.",
        i = "To keep those differences, the kernel has a further
             {.code kernel_linear(\".established\", sd = {format_number(fit$search$trend_sd)})}.",
        i = "Competitors with {min_established_count} results or more are then hardly shrunk. To
             prevent that, give a {.arg kernel}."
      ),
      "trend"
    )
  }
}

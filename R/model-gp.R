#' The Gaussian-process rating model
#'
#' Each competitor's skill is an independent Gaussian process with the covariance `kernel`. A
#' match's result depends on the difference of the two skills, through `outcome`; a score is a skill
#' plus an event's effect. This is the model of Ingram (2019); [gp_control()] says how it is fitted.
#' `model_gp()` only specifies it; [fit()] learns whatever hyperparameters it leaves out.
#'
#' The default kernel is `kernel_matern12() + kernel_brownian()`: form that returns to average, and
#' change that lasts. For scores it is `kernel_constant() + kernel_matern12()`, and for data
#' without times `kernel_constant()`.
#'
#' That prior would shrink the differences between weakly linked groups, such as divisions, or the
#' early and late entrants of a leaderboard. Where nearly everyone has 30 results and those show
#' such differences, a message says so, and the default kernel gains a wide constant for those who
#' have that many: `kernel_linear(".established")`.
#'
#' @param kernel A kernel, such as [kernel_matern32()], or `NULL` for the default.
#' @param outcome An outcome, such as [outcome_win()]. `NULL` allows for draws if the training data
#'   has any, and is [outcome_score()] for scores and [outcome_race()] for races.
#' @param effects A one-sided formula of [effects that all competitors share][shared_effects].
#'   `NULL` means `~ home` where the data has that, and otherwise none.
#' @param initial Starting ratings on the Elo scale: a data frame with `competitor` and `rating`,
#'   such as an earlier ranking, or a named numeric vector. Each is its competitor's prior mean, to
#'   which the rating returns in a long absence. Everyone else's is 1500. For scores they are in
#'   points, and everyone else's is the mean score.
#' @param weights `NULL`, a column's name, or a one-sided formula such as `~ !retired`: how much
#'   each row counts. A weight of 2 counts it twice, and 0 not at all. Forecasts do not read it.
#' @param fill `NULL`, or a named list of what to use where a covariate is missing or has no column:
#'   one value, or [carried()]. It serves in fitting and in forecasts. The effect of a covariate
#'   that then never varies is left out. A name that the model does not read is an error.
#' @param cluster `NULL`, or the name of a column, such as `"voter"`. Rows that share its value may
#'   be dependent, as the votes of one person with tastes of their own are. The ratings stay the
#'   same, and every interval widens to a cluster-robust (sandwich) one, but never narrows. That
#'   needs many clusters, say 20 or more for each competitor.
#' @param control Settings from [gp_control()].
#' @param ... Must be empty.
#' @returns A model, for [fit()][fit.skillcast_model].
#' @references Ingram, M. (2019). Gaussian process priors for dynamic paired comparison modelling.
#'   \doi{10.48550/arXiv.1902.07378}
#' @examples
#' model_gp()
#' model_gp(kernel_matern32(lengthscale = 1500) * kernel_levels("surface"), effects = ~ s(age))
#' @export
model_gp <- function(kernel = NULL, outcome = NULL, effects = NULL, initial = NULL,
                     control = gp_control(), ..., weights = NULL, fill = NULL, cluster = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  if (!is.null(kernel)) check_kernel(kernel)
  if (!is.null(outcome)) check_outcome(outcome)
  check_class(control, "skillcast_gp_control", "the result of {.fn gp_control}")
  check_fill(fill)
  if (!is.null(cluster)) check_string(cluster)
  structure(
    list(
      weights = if (!is.null(weights)) as_row_value(weights, "weights", call), fill = fill,
      cluster = cluster, kernel = kernel, outcome = outcome,
      effects = if (!is.null(effects)) parse_effects(effects, call),
      initial = as_initial(initial, call), control = control
    ),
    class = c("skillcast_model_gp", "skillcast_model_timed", "skillcast_model")
  )
}

choose_default_kernel <- function(span, kind) {
  if (span == 0) {
    return(kernel_constant())
  }
  if (kind == "scores") {
    return(kernel_constant() + kernel_matern12())
  }
  kernel_matern12() + kernel_brownian()
}

#' Numerical settings for a Gaussian-process fit
#'
#' @section Inference:
#' The posterior of the skills is approximated by a normal distribution, in one of two ways.
#'
#' * `"laplace"` expands it at its mode, as Ingram (2019) does. Where competitors have few results,
#'   its marginal likelihood is biased, and learned sds come out too small.
#' * `"ep"`, expectation propagation, matches its means and variances, and has no such bias. It
#'   takes about twice as long. For scores and normal margins, both are exact.
#' * `"auto"` is `"ep"` if the model has a hyperparameter to learn, and otherwise `"laplace"`.
#'   [fitted_model()] and [update()][update.skillcast_fit] keep the method that a fit used.
#'
#' @section Solvers:
#' A solver gives the variances and the marginal likelihood. Under Laplace, all give the same
#' ratings; under EP, nearly so.
#'
#' * `"exact"` factorises the posterior precision. Its cost grows with the square of the number of
#'   competitors who are active at once.
#' * `"propagation"` treats competitors as independent, at a cost in proportion to the number of
#'   matches. It is accurate where many competitors mix well. It is overconfident where team-mates
#'   recur, where groups are weakly linked, and among few who meet often.
#' * `"sampling"` corrects propagation with 64 to 512 draws from the posterior, on any data and at
#'   a cost that is still about linear. Each sd then has a sampling error of 2% to 9%. The draws are
#'   the same on every run, and do not use R's random numbers. They add up to 160 MB to a fit,
#'   or more where competitors have few results each.
#' * `"auto"` is exact where that is cheap. Otherwise it tests propagation against a few draws, and
#'   keeps it if its sds are within 4% on average. If they are not, it is exact where that takes at
#'   most three times as long as sampling. The search for hyperparameters is chosen in the same
#'   way, by the bias of propagation's gradient.
#'
#' A [backtest()] under `"auto"` refits exactly where that is cheap, and otherwise by propagation.
#' The marginal likelihood can differ more between solvers than between kernels, so compare fits
#' with [AIC()][AIC.skillcast_fit].
#'
#' @param solver `"auto"`, `"exact"`, `"propagation"` or `"sampling"`.
#' @param inference `"auto"`, `"laplace"` or `"ep"`.
#' @param variances `TRUE` or `FALSE`. Without variances, ratings have no `sd` and forecasts use
#'   the ratings as if they were certain.
#' @param priors `TRUE` or `FALSE`: whether learned hyperparameters have weak priors. They are flat
#'   over plausible values, and keep small data sets sensible. With up to 1,000 rows, intervals then
#'   include the hyperparameters' uncertainty. `FALSE` maximises the marginal likelihood alone, as
#'   Ingram (2019) does. Its reported value never includes them.
#' @param tolerance A positive number. Newton's method stops within about this many posterior sds of
#'   the mode, and EP within 10 times this, and propagation when its sites change by 100 times this.
#' @param max_steps The maximum number of Newton steps, and of EP's, a whole number. A fit that
#'   needs more warns, and has `converged = FALSE`.
#' @param ... Must be empty.
#' @returns Settings for [model_gp()].
#' @examples
#' model_gp(control = gp_control(solver = "exact", priors = FALSE))
#' @export
gp_control <- function(solver = "auto", variances = TRUE, ..., inference = "auto", priors = TRUE,
                       tolerance = 1e-8, max_steps = 100) {
  check_no_dots(...)
  check_choice(solver, c("auto", "exact", "propagation", "sampling"))
  check_flag(variances)
  check_choice(inference, c("auto", "laplace", "ep"))
  check_flag(priors)
  check_positive(tolerance)
  check_count(max_steps)
  structure(
    list(
      solver = solver, variances = variances, inference = inference, priors = priors,
      tolerance = tolerance, max_steps = as.integer(max_steps)
    ),
    class = "skillcast_gp_control"
  )
}

#' @export
format.skillcast_gp_control <- function(x, ...) paste("Control: ", format_settings(x, format))

#' @export
print.skillcast_gp_control <- function(x, ...) print_lines(x, format(x))

#' @export
format.skillcast_model_gp <- function(x, ...) {
  default <- "chosen from the data"
  label_lines <- function(name, lines) {
    paste0(format(c(name, rep("", length(lines) - 1)), width = 10), lines)
  }
  c(
    label_lines("Kernel:", if (is.null(x$kernel)) default else format(x$kernel)),
    label_lines("Outcome:", if (is.null(x$outcome)) default else format(x$outcome)),
    label_lines("Effects:", if (is.null(x$effects)) default else format_effects(x$effects)),
    if (!is.null(x$weights)) {
      label_lines("Weights:", x$weights[["column"]] %||% deparse1(x$weights$expression))
    },
    if (!is.null(x$cluster)) label_lines("Cluster:", x$cluster),
    if (!is.null(x$fill)) label_lines("Fill:", format_settings(x$fill, format)),
    if (!is.null(x$initial)) label_lines("Initial:", format_count(nrow(x$initial), "rating"))
  )
}

#' @export
print.skillcast_model_gp <- function(x, ...) {
  print_lines(x, c("Gaussian-process rating model", format(x)))
}

abort_no_teams <- function(call) {
  abort("Only {.fn model_gp} takes partners, and only in matches and races.", "argument", call)
}

cases <- load_fuzz_cases(test_path("fixtures", "saved-fits-2.rds"))
core_calls <- withr::with_seed(1, lapply(cases, list_core_calls))

# Runs `classify(edited)` on a random sample of the edits of `x`, and names each result by its edit.
classify_edits <- function(x, edit_count, classify) {
  edits <- list_edits(x)
  edits <- edits[sample(nrow(edits), min(edit_count, nrow(edits))), ]
  results <- Map(function(path, edit) {
    edited <- apply_edit(x, path, edit)
    if (!is.null(edited)) classify(edited)
  }, edits$path, edits$edit)
  unlist(stats::setNames(results, paste(edits$field, edits$edit)))
}

# Expects that `query` raises a format error once `assignment` has edited `fit`.
expect_invalid_field <- function(case_name, assignment, regexp, query = predict) {
  scope <- rlang::env(fit = cases[[case_name]]$fit)
  eval(substitute(assignment), scope)
  expect_skillcast_error(
    muffle_messages(query(scope$fit, cases[[case_name]]$newdata)), "format", regexp
  )
}

test_that("the recorded calls cover every function of the core", {
  recorded <- unlist(lapply(core_calls, names), use.names = FALSE)
  expect_setequal(recorded, ls(asNamespace("skillcast"), pattern = "^cpp_"))
})

test_that("every function of the core raises a classed error outside with_core_errors()", {
  for (name in ls(asNamespace("skillcast"), pattern = "^cpp_")) {
    arguments <- lapply(formals(name), function(default) emptyenv())
    expect_skillcast_error(do.call(name, arguments), "format", "must be")
  }
})

test_that("an edited argument of the core gives a value or one of the core's own exceptions", {
  withr::local_seed(1)
  calls <- do.call(c, unname(core_calls))
  results <- unlist(Map(function(name, arguments) {
    # The bare routine, since formatting thousands of errors would take most of the time.
    routine <- get(paste0("_skillcast_", name), asNamespace("skillcast"))
    classify_edits(arguments, 25, function(edited) {
      tryCatch(
        {
          do.call(.Call, c(list(routine), unname(edited)))
          "value"
        },
        error = function(error) class(error)[1]
      )
    })
  }, names(calls), calls))
  exceptions <- paste0(
    "skillcast::", c("InvalidInput", "TooLarge", "NumericalFailure", "Divergence")
  )
  expect_equal(names(results)[!results %in% c("value", exceptions)], character())
  expect_gt(sum(results == "skillcast::InvalidInput"), 1000)
})

test_that("an edit of the state of a fit never gives an unclassed exception of the core", {
  withr::local_seed(1)
  results <- unlist(lapply(cases, function(case) {
    state <- case$fit$state
    state <- state[names(state) %in% c("core_parameters", "posterior", "history", "terms")]
    classify_edits(state, 8, function(edited) {
      case$fit$state[names(edited)] <- edited
      classify_result(predict(case$fit, case$newdata))
    })
  }))
  expect_equal(names(results)[results %in% c("core_error", "allocation_error")], character())
  expect_gt(sum(results == "classed_error"), 20)
})

test_that("the error names the field, the expected value and the user's call", {
  error <- expect_invalid_field(
    "gp_exact", fit$state$posterior$effect_mean[1] <- NA_real_,
    "posterior\\$effect_mean\\[1\\]` must be a finite number, not NA"
  )
  expect_match(rlang::call_name(error$call), "^(query|predict)")
  expect_invalid_field(
    "gp_exact", fit$state$core_parameters$kernel$factors[[1]]$inputs <- NA_integer_,
    "factors\\[\\[1\\]\\]\\$inputs` must be a whole number from 0 to 1, not NA"
  )
  expect_invalid_field(
    "gp_exact", fit$state$problem$points$process_index[5] <- 6L,
    "process_index\\[5\\]` must be .* 0 to 5, not 6"
  )
  expect_invalid_field(
    "gp_exact", fit$state$posterior$factor <- 1, "factor` must be of type double and length 59"
  )
  expect_invalid_field(
    "gp_exact", fit$state$posterior$solver$kept_processes[2] <- 0L, "distinct processes"
  )
  expect_invalid_field(
    "gp_exact", fit$state$problem$points$process_count <- 2e9, "process_count` must be"
  )
  expect_invalid_field("gp_exact", fit$state$problem$points$inputs[2, ] <- 2, "from 0 to 1, not 2")
  expect_invalid_field(
    "gp_propagation", fit$state$posterior$solver$solver_cache[] <- -1, "solver_cache\\["
  )
  expect_invalid_field(
    "gp_goals", fit$state$prepared_model$outcome$spec$draw_odds <- 0, "draws` must be"
  )
  expect_invalid_field("glicko2", fit$state$history[2, ] <- NaN, "ratings\\[2\\]")
})

test_that("an unknown kind, link, solver or system is an error", {
  expect_invalid_field(
    "gp_exact", fit$state$core_parameters$kernel$factors[[1]]$kind <- "{x}",
    'kind` must be one of .*"\\{x\\}"'
  )
  expect_invalid_field(
    "gp_exact", fit$state$prepared_model$outcome$spec$link <- "log", '"logit", "probit"'
  )
  expect_invalid_field(
    "gp_exact", fit$state$posterior$solver$name <- "ep", '"exact", "propagation"'
  )
  expect_invalid_field(
    "elo", fit$state$core_parameters$system <- "Elo", '"elo", "glicko", "glicko2"'
  )
  arguments <- core_calls$gp_draw$cpp_simulate_bracket
  arguments$rule$kind <- "coin"
  expect_skillcast_error(do.call(cpp_simulate_bracket, arguments), "format", "rule\\$kind")
})

test_that("a variance query checks the values of every point that its solver reads", {
  for (case_name in c("gp_exact", "gp_dense")) {
    arguments <- core_calls[[case_name]]$cpp_query_moments
    points <- arguments$problem$points
    arguments$queries <- list(points = take_points(points, 1), design = build_identity_design(1L))
    other_point <- which(points$process_index != points$process_index[1])[3]
    arguments$problem$points$inputs[1, other_point] <- NaN
    expect_skillcast_error(do.call(cpp_query_moments, arguments), "format", "inputs\\[")
  }
})

test_that("a forecast checks the coefficients of the competitors that it reads", {
  withr::local_seed(1)
  matches <- sample_matches(competitors = 200, matches = 2000)
  fitted <- muffle_messages(fit(model_gp(kernel_constant(sd = 1)), matches))
  fitted$state$posterior$coefficients[1] <- Inf
  expect_skillcast_error(predict(fitted, matches[1, ]), "format", "coefficients\\[1\\]")
})

test_that("sizes past the memory limit raise skillcast_error_too_large before any allocation", {
  sampler <- new_sampler(numeric(100))
  noise <- list(direction = 1, gumbel = 0, sd = 1)
  expect_skillcast_error(cpp_simulate_event(sampler, noise, 2e9), "too_large")
  expect_skillcast_error(cpp_forecast_goals(matrix(0, 1, 5), 1, 1e6), "too_large")
})

test_that("a numerical failure keeps its C++ class, and with_core_errors() adds the hint", {
  sampler <- new_sampler(rep(1e300, 4))
  season <- list(
    start = matrix(0, 2, 4), team = 0:1, played = matrix(0, 3, 0), points = c(0, 1, 3),
    criteria = 0:1
  )
  rule <- list(kind = "goals", rate = 1, draws = 1)
  error <- expect_skillcast_error(cpp_simulate_season(sampler, rule, season, 1), "numerical")
  expect_s3_class(error, "skillcast::NumericalFailure")
  expect_skillcast_error(
    with_core_errors(cpp_simulate_season(sampler, rule, season, 1)), "numerical", "log-odds"
  )
})

test_that("a played match without scores adds its points and no score difference", {
  season <- list(
    start = matrix(0, 4, 4), team = 0:3, played = cbind(c(1, NA, NA), c(1, 2, 0)),
    points = c(0, 1, 3), criteria = 0:1
  )
  rule <- list(kind = "goals", rate = 1, draws = 1)
  places <- cpp_simulate_season(new_sampler(numeric()), rule, season, 3)$outcomes
  expect_equal(places, matrix(c(2, 3, 1, 4), 4, 3))
})

test_that("an invalid skillcast.threads is an argument error outside with_core_errors() too", {
  withr::local_options(skillcast.threads = "two")
  expect_skillcast_error(cpp_forecast_goals(matrix(0, 256, 5), 1, 0), "argument", "threads")
})

read_fixture <- function(format) {
  readRDS(test_path("fixtures", sprintf("saved-fits-%d.rds", format)))
}
current_cases <- read_fixture(fit_format)

query_fit <- function(case) {
  suppressMessages(list(
    ranking = skillcast::rank_competitors(case$fit),
    forecast = stats::predict(case$fit, case$newdata),
    updated = skillcast::rank_competitors(stats::update(case$fit, case$newdata))
  ))
}

for (format in seq_len(fit_format)) {
  title <- paste("a fit in format", format, "gives the numbers that it gave when saved")
  test_each(title, read_fixture(format), function(case) {
    expect_equal(case$fit$format, format)
    actual <- query_fit(case)
    actual$forecast <- actual$forecast[names(case$forecast)]
    expect_equal(actual, case[c("ranking", "forecast", "updated")], tolerance = 1e-6)
    expect_output(print(summary(case$fit)), case$ranking$competitor[1])
  })
}

timed_fits <- Filter(\(case) inherits(case$fit, "skillcast_fit_timed"), read_fixture(1))
test_each("an upgraded fit recovers the model that it was fitted with", timed_fits, function(case) {
  refitted <- muffle_messages(fit(get_specification(upgrade_fit(case$fit)), case$fit$data))
  expect_equal(coef(refitted), coef(case$fit), tolerance = 1e-3)
})

test_each("an upgraded fit has standard errors", timed_fits, function(case) {
  expect_equal(rownames(suppressWarnings(confint(case$fit))), names(coef(case$fit)))
})

test_that("an upgraded fit has the training values of the summaries in its effects", {
  released <- readRDS(test_path("fixtures", "saved-summary-1.rds"))
  current <- fit(fitted_model(released), released$data)
  expect_equal(predict(released, sim_tennis[400, ]), predict(current, sim_tennis[400, ]))
})

test_that("every kind of fit, saved and opened in a new process, forecasts and updates alike", {
  skip_if_not_installed("callr")
  refitted <- lapply(current_cases, function(case) {
    list(fit = muffle_messages(fit(fitted_model(case$fit), case$fit$data)), newdata = case$newdata)
  })
  file <- withr::local_tempfile()
  saveRDS(refitted, file, refhook = function(x) stop("A fit holds a reference."))
  elsewhere <- callr::r(
    function(file, read) lapply(readRDS(file), read),
    list(file, rlang::set_env(query_fit, baseenv()))
  )
  expect_equal(elsewhere, lapply(refitted, query_fit), tolerance = 1e-12)
})

test_that("every function rejects a fit in a newer format", {
  methods <- getNamespaceInfo("skillcast", "S3methods")
  exports <- mget(getNamespaceExports("skillcast"), asNamespace("skillcast"), inherits = TRUE)
  takes_fit <- Filter(function(f) identical(names(formals(f))[1], "fit"), exports)
  internal <- setdiff(ls(asNamespace("skillcast")), names(exports))
  public <- !methods[, 1] %in% c("$", internal, names(takes_fit))
  for (case in current_cases[c("gp_goals", "glicko", "factors")]) {
    newer <- structure(list(format = fit_format + 1L), class = class(case$fit))
    method_names <- methods[public & methods[, 2] %in% class(newer), 3]
    queries <- c(takes_fit, lapply(method_names, get, asNamespace("skillcast")))
    for (query in queries) expect_skillcast_error(query(newer), "format", "newer version")
  }
})

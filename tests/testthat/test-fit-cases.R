# Situations that trip up users of rating packages, for every model that each applies to.
cases <- list_model_cases()
timed <- Filter(function(case) case$timed, cases)
data <- sample_scored_matches(1)
fits <- lapply(cases, function(case) c(case, list(fitted = case$fit(data))))
match_fits <- Filter(function(case) case$kind == "matches", fits)

build_query <- function(case, names) {
  pairs <- case$kind == "matches"
  if (pairs) data.frame(first = names, second = "a") else data.frame(competitor = names)
}

test_that("with no settings, a Gaussian process forecasts as well as tuned Elo, in any unit", {
  rounds <- transform(sim_tennis, time = as.numeric(time - min(time)) %/% 7 + 1)
  for (tour in list(sim_tennis, rounds)) {
    tested <- backtest(list(gp = model_gp(), elo = model_elo()), tour, from = tour$time[2000])
    loss <- with(summary(tested), setNames(log_loss, model))
    expect_lt(loss[["gp"]], loss[["elo"]])
  }
})

test_each("tiny data, with or without times, gives finite ratings", cases, function(case) {
  tiny <- list(
    new_scored_matches("a", "b"), new_scored_matches("a", "b", time = as.Date("2020-01-01")),
    new_scored_matches("a", letters[2:9], 1:4, time = 1:8),
    new_scored_matches("a", "b", c(1, 4, 3, 2), time = c(1, 1, 2, 2))
  )
  for (rows in tiny) {
    fitted <- expect_no_warning(case$fit(rows))
    ranking <- rank_competitors(fitted)
    expect_true(all(is.finite(ranking$rating)))
    expect_equal(ranking$rank[ranking$competitor == "a"], 1)
    if (case$timed) expect_equal(sum(ranking$rank == 1), 1)
    if (case$gp && case$kind != "scores") {
      expect_true(all(ranking$sd > 10))
      expect_lt(predict(fitted, rows[1, 1:2])$prob_first, 0.9999)
    }
  }
})

# A mean compares scores directly, so it needs no link between competitors.
test_each("unlinked components are reported", cases[names(cases) != "scores.mean"], \(case) {
  apart <- case$convert(new_scored_matches(c("a", "a", "{x}", "{x}"), c("b", "b", "y", "y"), 1:4))
  expect_message(fitted <- fit(case$model, apart), class = "skillcast_message_pools")
  expect_true(all(is.finite(rank_competitors(fitted)$rating)))
})

test_each("a newcomer is flagged, and a near miss pointed out as text", cases, function(case) {
  fitted <- case$fit(new_scored_matches(c("a", "{Federer}"), c("{Federer}", "b"), 1:2))
  expect_message(
    forecast <- predict(fitted, build_query(case, c("{federer}", "b"))),
    "meant to be \"{Federer}\"",
    fixed = TRUE, class = "skillcast_message_unseen"
  )
  expect_equal(forecast[[grep("^unseen", names(forecast))[1]]], c(TRUE, FALSE))
})

test_each("a backtest treats a newcomer as predict() does", match_fits, function(case) {
  later <- new_scored_matches("New", "a", time = max(data$time) + 7, id = 0)
  tested <- backtest(case$model, as_matches(rbind(data, later)), from = later$time)
  forecast <- muffle_messages(predict(case$fitted, later))
  expect_within(tested$prob_first, forecast$prob_first, 1e-3)
  expect_true(tested$unseen_first)
})

test_each("whoever retired is off the ranking unless requested", cases, function(case) {
  career <- new_scored_matches("Veteran", "a", 1:8, time = as.Date("2010-01-01") + 1:8, id = -(1:8))
  fitted <- case$fit(rbind(career, data))
  expect_false("Veteran" %in% rank_competitors(fitted)$competitor)
  expect_true("Veteran" %in% rank_competitors(fitted, active_within = Inf)$competitor)
  if (case$timed && has_variances(fitted)) {
    sd <- skill_history(fitted, "Veteran", at = c("2010-01-09", "2020-10-01"), relative = FALSE)$sd
    expect_gt(sd[2], sd[1])
  }
})

test_each("a huge upset after a 50-year gap overflows nothing", timed, function(case) {
  time <- as.Date("1970-01-01") + c(1:200, 18500)
  rows <- new_scored_matches("a", "b", c(rep(9:10, 100), 0), c(numeric(200), 90), time = time)
  fitted <- expect_no_warning(case$fit(rows))
  expect_true(all(is.finite(get_rating_matrix(fitted, c("a", "b")))))
  probability <- predict(fitted, rows[c(200, 201), c("time", "first", "second")])$prob_first
  expect_true(all(probability >= 0 & probability <= 1) && probability[1] > 0.5)
})

test_each("200,000 games between two equals leave them equal", match_fits, function(case) {
  rows <- new_scored_matches(
    "a", "b", 0:1, 1:0, time = as.Date("2020-01-01") + seq_len(2e5) %/% 100
  )
  fitted <- expect_no_warning(fit(fitted_model(case$fitted), as_matches(rows)))
  ratings <- get_rating_matrix(fitted, c("a", "b"))[, "rating"]
  # Elo's last game always moves it, by less than its k.
  expect_within(ratings, c(1500, 1500), max(coef(fitted)["k"], 3, na.rm = TRUE))
  expect_within(mean(ratings), 1500, 0.01)
})

# A factor can explain one large score by the event, so factor models make no such promise.
unfactored <- fits[!names(fits) %in% paste0("scores.", c("hybrid", "factors", "ensemble"))]
test_each("a wider win never gains less rating", unfactored, function(case) {
  differences <- vapply(c(1, 2, 4, 8), function(goals) {
    win <- case$convert(new_scored_matches("a", "h", goals, time = max(data$time) + 1, id = 0))
    -diff(get_rating_matrix(muffle_messages(update(case$fitted, win)), c("a", "h"))[, "rating"])
  }, 0)
  expect_gt(min(diff(differences)), -1e-6)
})

test_each("an update skips the rows that it holds, and equals a refit", cases, function(case) {
  rows <- rbind(data, new_scored_matches("New", "a", time = max(data$time) + 7, id = 0))
  fitted <- case$fit(data[1:110, ])
  expect_skillcast_error(update(fitted, case$convert(rows)), "overlap")
  expect_message(
    updated <- update(fitted, case$convert(rows), overlap = "skip"),
    paste(if (case$kind == "matches") 11 else 22, "rows and 1 new competitor")
  )
  model <- if (case$timed) fitted_model(fitted) else fitted$model
  refitted <- muffle_messages(fit(model, case$convert(rows)))
  expect_equal(get_rating_matrix(updated), get_rating_matrix(refitted), tolerance = 1e-6)
})

test_each("a promoted team can start below the rest", match_fits, function(case) {
  model <- fitted_model(case$fitted)
  model$initial <- as_initial(c(Promoted = 1350), NULL)
  fitted <- muffle_messages(fit(model, as_matches(data)))
  expect_equal(get_rating_matrix(fitted, "Promoted")[[1]], 1350)
  probabilities <- muffle_messages(head_to_head(fitted, c("Promoted", "New", "e")))
  expect_lt(probabilities["Promoted", "e"], probabilities["New", "e"])
})

test_each("ids are found whether they come as numbers, text or factors", cases, function(case) {
  number <- function(x) 1e5 * match(x, letters)
  rows <- transform(data, first = number(first), second = number(second))
  fitted <- case$fit(rows)
  expect_setequal(rank_competitors(fitted)$competitor, paste0(1:8, "00000"))
  for (id in list(2e5, 200000L, "200000", factor("200000"))) {
    queries <- build_query(case, id)
    if (case$kind == "matches") queries$second <- 1e5
    expect_no_message(predict(fitted, queries))
    expect_equal(rank_competitors(fitted, competitors = id)$competitor, "200000")
  }
})

# Cases with the same classes and kind of data reach the same methods.
list_dispatch_classes <- function(case) list(class(case$model), class(case$fitted), case$kind)
distinct <- fits[!duplicated(lapply(fits, list_dispatch_classes))]
test_each("a misspelt argument is an error in every function", distinct, function(case) {
  rows <- case$convert(data)
  calls <- list(
    list(fit, case$model, rows), list(predict, case$fitted, rows), list(update, case$fitted, rows),
    list(backtest, case$model, rows, from = "2020-02-01"), list(rank_competitors, case$fitted),
    list(summary, case$fitted), list(coef, case$fitted), list(search_trace, case$fitted)
  )
  if (case$timed) {
    readers <- list(skill_history, logLik, vcov, confint, fitted_model)
    plays <- list(simulate_bracket, simulate_season, head_to_head)
    calls <- c(calls, lapply(readers, list, case$fitted), lapply(plays, list, case$fitted, 1:2))
  }
  for (call in calls) {
    expect_skillcast_error(do.call(call[[1]], c(call[-1], mispelt = 1)), "argument", "mispelt")
  }
})

test_that("a misspelt argument is an error in every specification", {
  pattern <- "^(model|kernel|outcome|search|gp)_"
  names <- setdiff(grep(pattern, getNamespaceExports("skillcast"), value = TRUE), "search_trace")
  skip_if_not_installed("DiceKriging")
  for (name in names) expect_error(do.call(name, list(mispelt = 1)), "mispelt", label = name)
})

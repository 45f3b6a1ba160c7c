test_that("predict() keeps its rows in order, and flags a newcomer, who gets the mean rating", {
  season <- get_skating_season()
  competitors <- unique(season$competitor)
  entries <- data.frame(
    competitor = c(competitors[2], "New {x}", competitors[1], competitors[2]),
    event = c("next", "next", "2022 US", "next"), time = as.Date("2022-03-26")
  )
  for (model in list_score_models()) {
    fitted <- fit(model, season)
    expect_message(forecast <- predict(fitted, entries), "mean", class = "skillcast_message_unseen")
    expect_named(forecast, c("time", "competitor", "event", "score", "unseen"))
    expect_equal(forecast[names(entries)], entries)
    expect_equal(forecast$unseen, c(FALSE, TRUE, FALSE, FALSE))
    ratings <- get_named_ratings(fitted)
    expect_equal(forecast$score[2], mean(ratings))
    expect_equal(forecast$score[1], forecast$score[4])
    expect_equal(predict(fitted, data.frame(competitor = names(ratings)))$score, unname(ratings))
    expect_equal(nrow(predict(fitted, entries[0, ])), 0)
  }
})

test_that("fits are plain data that print, summarise and refit to the same numbers", {
  season <- get_skating_season()
  extra_models <- list(
    model_ensemble(method = "stack"),
    model_factors(optimiser = "descent", sequential = TRUE, early_stopping = TRUE)
  )
  for (model in c(list_score_models(), extra_models)) {
    fitted <- fit(model, season)
    kind <- sub("model", "fit", class(model)[1])
    expect_s3_class(fitted, c(kind, "skillcast_fit_scores", "skillcast_fit"), exact = TRUE)
    expect_true(all(rapply(unclass(fitted), is.atomic)))
    expect_output(print(model), "one season")
    expect_output(print(summary(fitted)), rank_competitors(fitted)$competitor[1])
    expect_type(coef(fitted), "double")
    expect_equal(rank_competitors(refit_model(fitted, season, NULL)), rank_competitors(fitted))
    other <- refit_model(fitted, get_skating_season(2021), NULL)
    expect_identical(other$model, fitted$model)
    expect_equal(nobs(other), nrow(get_skating_season(2021)))
  }
})

test_that("rankings filter, and unsupported arguments raise errors", {
  season <- get_skating_season()
  fitted <- fit(model_additive(), season)
  ranking <- rank_competitors(fitted, min_matches = 4)
  expect_named(
    ranking, c("rank", "competitor", "rating", "sd", "lower", "upper", "matches", "last_played")
  )
  expect_setequal(ranking$competitor, names(which(table(season$competitor) >= 4)))
  last <- tapply(season$time, season$competitor, max)
  expect_equal(as.double(ranking$last_played), as.double(last[ranking$competitor]))
  expect_equal(rank_competitors(fitted, competitors = ranking$competitor[3:2])$rank, 1:2)
  expect_equal(nrow(rank_competitors(fitted, min_matches = 99)), 0)

  expect_error(rank_competitors(fitted, competitors = "X"), class = "skillcast_error_competitor")
  expect_error(rank_competitors(fitted, "2022-01-01"), class = "skillcast_error_argument")
  expect_error(rank_competitors(fitted, rank_by = 1), class = "skillcast_error_argument")
  expect_error(rank_competitors(fitted, surface = "ice"), class = "skillcast_error_argument")
  expect_error(skill_history(fitted), "model_gp", class = "skillcast_error_unsupported")
})

test_that("several seasons are reported, and inactive competitors are not ranked", {
  expect_silent(fit(model_mean(), get_skating_season()))
  expect_message(fitted <- fit(model_mean(), sim_skating), class = "skillcast_message_seasons")
  expect_output(print(fitted), "one season")
  recent <- sim_skating$competitor[sim_skating$time >= max(sim_skating$time) - 365]
  expect_setequal(rank_competitors(fitted)$competitor, recent)
  expect_setequal(rank_competitors(fitted, active_within = Inf)$competitor, sim_skating$competitor)
  expect_message(fit(model_mean(), sim_skating[-1]), class = "skillcast_message_seasons")
})

test_that("lower-is-better scores reverse the ranking and leave the ratings unchanged", {
  season <- get_skating_season()
  for (model in list_score_models()) {
    high <- rank_competitors(fit(model, season))
    low <- rank_competitors(fit(model, as_scores(season, lower_is_better = TRUE)))
    expect_equal(low$competitor, rev(high$competitor))
    expect_equal(low$rating, rev(high$rating))
  }
})

test_that("one score each, one row, and equal scores give finite ratings in the right order", {
  single <- new_test_scores(
    letters[1:6], rep(c("x", "y"), each = 3), c(230, 200, 170, 220, 210, 190)
  )
  for (model in list_score_models()) {
    ratings <- get_named_ratings(fit_quietly(model, single))
    expect_true(all(diff(ratings[1:3]) < 0) && all(diff(ratings[4:6]) < 0))
    expect_equal(get_named_ratings(fit(model, single[1, ])), c(a = 230), tolerance = 1e-4)
    equal_scores <- new_test_scores(rep(letters[1:4], 3), rep(1:3, each = 4), 200)
    expect_equal(unname(get_named_ratings(fit(model, equal_scores))), rep(200, 4), tolerance = 1e-3)
  }
  expect_equal(unname(get_named_ratings(fit_quietly(model_additive(), single))), single$score)
})

test_that("an event with one entrant changes no rating difference", {
  scores <- sample_test_scores(8)
  extended <- rbind(scores, new_test_scores("c1", "exhibition", 500))
  expect_equal(
    diff(get_named_ratings(fit(model_additive(), extended))),
    diff(get_named_ratings(fit(model_additive(), scores)))
  )
})

test_that("connected components are reported, and rated as in separate fits", {
  first_component <- sample_test_scores(1)
  other <- transform(
    sample_test_scores(2), competitor = toupper(competitor), event = toupper(event)
  )
  other$score <- other$score + 20
  both <- rbind(first_component, other)
  expect_message(fitted <- fit(model_additive(), both), class = "skillcast_message_pools")
  expect_output(print(fitted), "2 that no result links")
  separate_ratings <- unlist(lapply(list(first_component, other), function(x) {
    get_named_ratings(fit(model_additive(), x))
  }))
  expect_equal(get_named_ratings(fitted)[names(separate_ratings)], separate_ratings)
})

test_that("each round of an event counts, and tied competitors share a rank", {
  rounds <- new_test_scores(c("a", "a", "b", "b", "c"), "open", c(70, 72, 71, 71, 75),
    lower_is_better = TRUE
  )
  for (model in list(model_mean(), model_additive())) {
    ranking <- rank_competitors(fit(model, rounds))
    expect_equal(ranking$rank, c(1, 1, 3))
    expect_equal(ranking$rating, c(71, 71, 75))
    expect_equal(ranking$matches, c(2, 2, 1))
  }
  tied_scores <- new_test_scores(rep(c("a", "b", "c"), 2), rep(1:2, each = 3), c(9, 9, 5, 8, 8, 6))
  for (model in list(model_hybrid(), model_factors(), model_ensemble())) {
    expect_equal(rank_competitors(fit(model, tied_scores))$rank, c(1, 1, 3))
  }
})

test_that("a fitted model of scores gives the same fit again, without a search", {
  season <- sim_skating[sim_skating$season == 2022, ]
  for (model in list(model_additive(learned()), model_hybrid(), model_ensemble())) {
    fitted <- fit(model, season)
    refitted <- fit(fitted_model(fitted), season)
    expect_null(refitted$search)
    expect_equal(rank_competitors(refitted), rank_competitors(fitted))
  }
})

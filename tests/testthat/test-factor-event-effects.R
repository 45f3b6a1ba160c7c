# Half of a table in which competitor i has the skill i / 2, and events differ by `event_step`.
sample_event_scores <- function(seed, event_step) {
  withr::local_seed(seed)
  table <- expand.grid(competitor = 1:30, event = 1:10)
  table$score <- table$competitor / 2 + event_step * table$event + rnorm(300)
  as_scores(table[sample(300, 150), ])
}

compute_tau <- function(fitted) {
  ratings <- get_named_ratings(fitted)
  kendall_tau(ratings, as.integer(names(ratings)))
}

test_that("the hybrid and the default ensemble rank well however much events differ", {
  for (event_step in c(0, 1, 2, 7, 100)) {
    scores <- sample_event_scores(event_step, event_step)
    for (model in list(model_hybrid(), model_ensemble())) {
      expect_gt(compute_tau(fit(model, scores)), 0.88)
    }
  }
})

test_that("the structure changes only for large event effects, and only by default", {
  get_member_names <- function(...) names(fitted_model(fit(...))$models)
  scores <- sample_event_scores(1, 7)
  expect_equal(get_member_names(model_ensemble(), scores), c("additive", "hybrid"))
  expect_length(get_member_names(model_ensemble(), get_skating_season()), 3)
  expect_length(get_member_names(model_ensemble(list(model_mean(), model_additive())), scores), 2)
  expect_length(get_member_names(model_ensemble(method = "stack", weights = 1:3), scores), 3)
  expect_true(fit(model_hybrid(), scores)$model$biases)
  expect_false(fit(model_hybrid(), get_skating_season())$model$biases)
})

test_that("an update adapts once the data shows that events differ", {
  scores <- sample_event_scores(2, 7)
  for (model in list(model_hybrid(), model_ensemble())) {
    initial <- fit(model, scores[scores$event == "1", ])
    updated <- muffle_messages(update(initial, scores[scores$event != "1", ]))
    expect_gt(compute_tau(updated), 0.88)
    expect_equal(get_named_ratings(fit(fitted_model(updated), scores)), get_named_ratings(updated))
  }
})

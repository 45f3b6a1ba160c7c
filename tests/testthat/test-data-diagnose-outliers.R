test_that("an outlying score is found, among goals or among events of different scales", {
  league <- sim_league
  league$second_score[9] <- 41
  expect_identical(find_problem_rows(league, "wild_score"), list(9L))
  scores <- data.frame(competitor = letters[1:10], event = rep(1:3, each = 10), score = 141:170)
  scores$score[c(3, 21:30)] <- c(5530, 9001:9010)
  expect_identical(find_problem_rows(as_scores(scores), "wild_score"), list(3L))
})

test_that("an outlying date is found in any row order, and an off-season is not an outlier", {
  for (rows in list(1:3, 200:202, nrow(sim_league) - 2:0)) {
    league <- sim_league
    league$time[rows] <- min(league$time) - 365
    expect_equal(find_problem_rows(league, "stray_date"), list(rows))
    expect_equal(find_problem_rows(league[order(league$time), ], "stray_date"), list(1:3))
  }
  league <- sim_league
  late_row <- nrow(league) - 50
  league$time[late_row] <- league$time[late_row] - 365
  expect_equal(find_problem_rows(league, "stray_date"), list(late_row))
  expect_equal(find_problem_rows(league[rev(seq_len(nrow(league))), ], "stray_date"), list(51))
  withr::local_seed(1)
  expect_length(find_problem_rows(sim_league[sample(nrow(sim_league)), ], "stray_date"), 0)
  expect_length(find_problem_rows(rbind(sim_league, sim_league), "stray_date"), 0)
})

test_that("the typing errors in real files are found", {
  find_real_data("skate_predict", "scores", c("trimmed_male.csv", "trimmed_female.csv"))
  ladies <- skating_scores("ladies", clean = FALSE)
  expect_identical(find_problem_rows(ladies, "wild_score"), list(which(ladies$score == 5530)))
  suggestions <- rbind(
    suggest_aliases(ladies), suggest_aliases(skating_scores("men", clean = FALSE))
  )
  expect_setequal(c(suggestions$from, suggestions$to), c(names(skating_aliases), skating_aliases))

  skip_if_not_installed("readxl")
  for (files in list("2013.xlsx", c("2012.xls", "2013.xlsx"))) {
    matches <- as_tennis_matches(read_results(find_real_data("tennis-data", files)))
    outlier_rows <- unlist(find_problem_rows(matches, "stray_date"))
    expect_setequal(
      matches$tournament[outlier_rows], c("China Open", "Rakuten Japan Open Tennis Championships")
    )
  }
})

test_that("a table reports omitted rows and columns, and prints in full with n = Inf", {
  withr::local_options(width = 200)
  tokenize_output <- function(x) strsplit(trimws(capture.output(x)), " +")
  plain <- as.data.frame(sim_league)
  output <- paste(capture.output(print(sim_league, width = 30)), collapse = "")
  expect_match(gsub("[# ]+", " ", output), "650 more rows.*8 more variables: result ")
  expect_equal(tokenize_output(print(sim_league, n = Inf)), tokenize_output(plain))
  expect_equal(tokenize_output(sim_league[1:30, ]), tokenize_output(plain[1:30, ]))
  expect_output(print(sim_league[0, ]), "0 rows")
  nested <- sim_skating[1:2, ]
  nested$grades <- matrix(1:4, 2)
  expect_match(capture.output(nested)[3], " 2 +4$")
  expect_error(print(sim_league, n = -1), class = "skillcast_error_argument")
})

test_that("digits, width = Inf and options of print.data.frame() take effect", {
  ranking <- rank_competitors(fit(model_mean(), new_test_scores(c("A", "B"), "final", c(pi, 1))))
  expect_output(print(ranking, digits = 7), " 3.141593 ", fixed = TRUE)
  expect_output(print(ranking, digits = 3), " 3.14 ", fixed = TRUE)
  expect_output(print(sim_league, width = Inf), "second_promoted\n")
  expect_equal(
    capture.output(print(ranking, row.names = FALSE)),
    capture.output(print(as.data.frame(ranking), row.names = FALSE, digits = 5))
  )
})

test_that("the main figure prints whatever the length of the names", {
  tour <- sim_tennis[1:300, ]
  for (side in c("first", "second")) tour[[side]] <- paste(tour[[side]], strrep("x", 80))
  fitted <- fit(model_elo(k = 20), tour)
  entrants <- unique(tour$first)[1:8]
  tables <- list(
    rating = skill_history(fitted), win = simulate_bracket(fitted, entrants, n = 10),
    win = simulate_season(fitted, entrants, n = 10),
    prob_first = backtest(model_elo(k = 20), tour, tour$time[290])
  )
  for (index in seq_along(tables)) {
    header <- capture.output(print(tables[[index]], width = 50))[1]
    expect_match(header, paste0(" ", names(tables)[index], "$"))
    expect_lt(nchar(header), 50)
  }
})

test_that("truncated names and ratings with a large offset stay distinct", {
  scores <- new_test_scores(paste(strrep("x", 60), 1:2), "final", 1e12 + c(7, 3))
  lines <- capture.output(print(rank_competitors(fit(model_mean(), scores)), width = 40))
  expect_match(lines[2], "x 1 1000000000007$")
  expect_match(lines[3], "x 2 1000000000003$")
})

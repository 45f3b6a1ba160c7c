# Each result counts once, and a correction replaces it.

match_edits <- list(
  corrected = function(data, row) replace_cells(data, row, first_score = data$first_score[row] + 9),
  moved = function(data, row) replace_cells(data, row, time = data$time[row] + 1),
  renamed = function(data, row) replace_cells(data, row, first = toupper(data$first[row])),
  deleted = function(data, row) data[-row, ]
)

replace_cells <- function(data, row, ...) {
  values <- list(...)
  data[row, names(values)] <- values
  data
}

test_each("a result counts once, however often it is supplied", list_model_cases(), \(case) {
  data <- sample_scored_matches(11, 60)
  fitted <- case$fit(data[1:50, ])
  convert_rows <- function(rows) muffle_messages(case$convert(rows))
  expect_skillcast_error(update(fitted, convert_rows(data)), "overlap")
  expected <- get_rating_matrix(muffle_messages(update(fitted, convert_rows(data[51:60, ]))))
  for (overlap in c("skip", "replace")) {
    updated <- muffle_messages(update(fitted, convert_rows(swap_sides(data, 1:20)), overlap))
    expect_equal(nobs(updated), nrow(convert_rows(data)))
    expect_within(get_rating_matrix(updated), expected, 1e-3 * sd(expected[, "rating"]))
  }
  expect_error(case$fit(rbind(data, data)), class = "skillcast_error")
  if (case$kind == "matches") {
    expect_equal(
      get_rating_matrix(case$fit(rbind(data, swap_sides(data)))), get_rating_matrix(case$fit(data))
    )
  }
})

test_each("an edit is an error under skip, and replace applies it", list_model_cases(), \(case) {
  data <- sample_scored_matches(12, 60)
  fitted <- case$fit(data)
  model <- fitted_model(fitted)
  row <- withr::with_seed(1, sample(which(data$first_score < data$second_score)[-(1:3)], 1))
  for (edit in match_edits) {
    edited <- muffle_messages(case$convert(edit(data, row)))
    expect_skillcast_error(update(fitted, edited, overlap = "skip"), "overlap", "replace")
    expected <- get_rating_matrix(muffle_messages(fit(model, edited)))
    actual <- get_rating_matrix(muffle_messages(update(fitted, edited, overlap = "replace")))
    expect_within(actual, expected, 1e-4 * sd(expected[, "rating"]))
  }
})

build_golf_rows <- function(...) {
  data.frame(
    player = c("Ana", "Bo", "Ana", "Bo"), year = c(2023, 2023, 2024, 2024), course = "Links",
    strokes = c(71, 74, 69, 70), ...
  )
}

convert_golf_rows <- function(rows = build_golf_rows(), event = c("year", "course"), ...) {
  muffle_messages(as_scores(rows, competitor = "player", event = event, score = "strokes", ...))
}

test_that("columns are renamed and ordered, and an event may be several columns", {
  day <- c("2023-07-01", "2023-07-01", "2024-07-01", "2024-07-01")
  scores <- convert_golf_rows(build_golf_rows(day = day), time = "day")
  expect_s3_class(scores, c("skillcast_scores", "data.frame"), exact = TRUE)
  expect_named(scores, c("time", "competitor", "event", "score", "year", "course"))
  expect_equal(scores$event, paste(c(2023, 2023, 2024, 2024), "Links"))
  expect_equal(scores$time, as.Date(day))
  expect_identical(as_scores(scores), scores)
  expect_equal(
    convert_golf_rows(build_golf_rows(day = as.Date(day)), "day", time = "day")$event, day
  )
})

test_that("an event that recurs every year raises an error, however the years are given", {
  recurring_class <- "skillcast_error_recurring_event"
  expect_error(
    convert_golf_rows(event = "course"), 'c\\("year",\\s+"course"\\)', class = recurring_class
  )
  expect_error(convert_golf_rows(event = "course", time = "year"), class = recurring_class)
  dated <- build_golf_rows(day = as.Date("2023-12-30") + c(0, 0, 360, 360))
  expect_error(convert_golf_rows(dated, "course", time = "day"), class = recurring_class)
  dated$day <- as.Date("2023-12-30") + 0:3
  expect_equal(unique(convert_golf_rows(dated, "course", time = "day")$event), "Links")

  seasons <- lapply(split(build_golf_rows(), build_golf_rows()$year), convert_golf_rows, "course")
  expect_error(fit(model_mean(), do.call(rbind, seasons)), class = recurring_class)
})

test_that("the direction survives the usual operations", {
  low_scores <- convert_golf_rows(lower_is_better = TRUE)
  par <- data.frame(course = "Links", par = 72)
  copies <- list(
    low_scores[2:3, ], low_scores[c("competitor", "event", "score")], low_scores[1:2, 1:3],
    subset(low_scores, year == 2024),
    rbind(low_scores, low_scores), merge(low_scores, par),
    transform(low_scores, score = score - 72), split(low_scores, low_scores$year)[[1]],
    as_scores(low_scores), as.data.frame(low_scores), utils::head(low_scores, 2)
  )
  for (table in copies) expect_equal(get_score_direction(check_scores(table, NULL)), -1)
  expect_equal(get_score_direction(convert_golf_rows(lower_is_better = FALSE)), 1)
  expect_equal(low_scores[, "score"], build_golf_rows()$strokes)
})

test_that("a direction that is lost or mixed is an error", {
  low_scores <- convert_golf_rows(lower_is_better = TRUE)
  direction_class <- "skillcast_error_direction"
  undirected_scores <- merge(data.frame(course = "Links", par = 72), low_scores)
  expect_error(fit(model_mean(), undirected_scores), "as_scores", class = direction_class)
  expect_error(
    rbind(low_scores, convert_golf_rows(lower_is_better = FALSE)), class = direction_class
  )
  expect_error(check_scores(low_scores, NULL, direction = 1), class = direction_class)
  expect_equal(get_score_direction(check_scores(undirected_scores, NULL, direction = -1)), -1)
})

test_that("invalid cells are reported by row", {
  expect_row_error(new_test_scores(c("a", "b", "c"), "e", c(1, NA, 3)), "score", 2)
  expect_row_error(new_test_scores(c("a", "b", "c"), "e", c(1, 2, Inf)), "score", 3)
  expect_row_error(new_test_scores(c("a", "b", "c"), "e", c("1", "WD", "3")), "score", 2)
  expect_row_error(new_test_scores(c("a", " ", "c"), "e", 1:3), "competitor", 2)
  colliding_events <- data.frame(competitor = "a", x = c("p q", "p"), y = c("r", "q r"), score = 1)
  expect_row_error(as_scores(colliding_events, event = c("x", "y")), "event", 2)
})

test_that("invalid arguments raise an error", {
  expect_error(as_scores(build_golf_rows()), class = "skillcast_error_column")
  expect_error(convert_golf_rows(build_golf_rows()[0, ]), class = "skillcast_error_empty")
  expect_error(
    convert_golf_rows(build_golf_rows(seen = Sys.Date())), "as_scores",
    class = "skillcast_error_time"
  )
  expect_error(convert_golf_rows(lower = TRUE), class = "skillcast_error_argument")
  expect_error(convert_golf_rows(lower_is_better = NA), class = "skillcast_error_argument")
  expect_error(convert_golf_rows(event = "player"), class = "skillcast_error_argument")
  expect_error(convert_golf_rows(time_format = "dmy"), class = "skillcast_error_argument")
})

test_that("one name in two encodings is one competitor", {
  name <- "Zo\u00eb"
  scores <- new_test_scores(c(name, iconv(name, "UTF-8", "latin1")), c("a", "b"), c(1, 3))
  expect_equal(rank_competitors(fit(model_mean(), scores))$rating, 2)
})

test_that("names are indexed in order of appearance", {
  names <- withr::with_seed(1, as.character(sample(3000, 10000, replace = TRUE)))
  indexed <- cpp_index_names(names)
  expect_equal(indexed$index + 1, match(names, unique(names)))
  expect_equal(indexed$first + 1, which(!duplicated(names)))
})

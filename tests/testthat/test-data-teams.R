doubles <- data.frame(
  w1 = c("Ana", "Bo", "Cy"), w2 = c(" Bo", "", NA), w3 = c("Ed", "NA", NA),
  l1 = c("Cy", "Di", "Ana")
)
as_doubles <- function(data = doubles) as_matches(data, winner = c("w1", "w2", "w3"), loser = "l1")

test_that("partners are cleaned, packed to the left and paired", {
  matches <- as_doubles()
  expect_identical(as.list(matches), list(
    first = doubles$w1, second = doubles$l1, first_partner = c("Bo", "NA", NA),
    second_partner = rep(NA_character_, 3), first_partner_2 = c("Ed", NA, NA),
    second_partner_2 = rep(NA_character_, 3), result = c(1, 1, 1)
  ))
  expect_identical(as_matches(matches), matches)
  expect_identical(check_matches(matches, NULL), matches)
  expect_named(as_doubles(doubles[3, ]), c("first", "second", "result"))
  swapped <- as_matches(matches, first = "second", second = "first")
  expect_identical(swapped$second_partner, matches$first_partner)
})

test_that("a repeated or missing member is an error with its rows", {
  expect_row_error(as_doubles(transform(doubles, w2 = c("Ana", "Di", NA))), "self_match", 1:2)
  expect_row_error(as_doubles(transform(doubles, w1 = c("", "Bo", "Cy"))), "competitor", 1)
  expect_error(
    as_matches(doubles, winner = c("w1", "l1"), loser = "l1"),
    class = "skillcast_error_argument"
  )
})

test_that("`sep` splits teams, in results and in fixtures", {
  teams <- new_small_table(first = c("Ana | Di", "Bo | ", "Cy"))
  matches <- as_matches(teams, sep = " | ")
  expect_identical(matches$first, c("Ana", "Bo", "Cy"))
  expect_identical(matches$first_partner, c("Di", NA, NA))
  expect_identical(attr(check_matches(as_matches(matches), NULL), "sep"), " | ")
  expect_identical(check_fixtures(teams, NULL, "|")$first_partner, c("Di", NA, NA))
  expect_equal(nrow(check_fixtures(teams[0, ], NULL, "|")), 0)
  partnered <- cbind(teams, first_partner = "Ed")
  expect_identical(check_fixtures(partnered, NULL, "|")$first[1], "Ana | Di")
  expect_row_error(
    as_matches(new_small_table(first = c("Di", "/", "Ed")), sep = "/"), "competitor", 2
  )
  expect_error(as_matches(teams, sep = ""), class = "skillcast_error_argument")
})

test_that("columns named as partners are members, so doubles never become singles", {
  pairs <- new_small_table(first_partner = "Di", second_partner = c("Ed", NA, "Flo"))
  expect_identical(as_matches(pairs), check_matches(pairs, NULL))
  swapped <- as_matches(pairs, first = "second", second = "first")
  expect_identical(swapped$second_partner, rep("Di", 3))
  won <- data.frame(winner = "Ana", loser = "Bo", winner_partner = "Cy", loser_partner = "Di")
  matches <- as_matches(won, winner = "winner", loser = "loser")
  expect_identical(c(matches$first_partner, matches$second_partner), c("Cy", "Di"))
  crews <- data.frame(competitor = c("Ana", "Bo"), partner = c("Cy", "Di"), event = 1, place = 1:2)
  expect_identical(as_races(crews)$partner, crews$partner)
})

test_that("members that the user lists are the only ones", {
  listed <- new_small_table(mate = "Di", first_partner = "Acme")
  expect_message(
    matches <- as_matches(listed, first = c("first", "mate")),
    class = "skillcast_message_renamed"
  )
  expect_identical(matches$first_partner, rep("Di", 3))
})

test_that("a single partner column gets its pair, and members are in numerical order", {
  fixtures <- check_fixtures(new_small_table(second_partner_3 = c(7, NA, 1e5)), NULL)
  expect_identical(fixtures$second_partner, c("7", NA, "100000"))
  expect_identical(fixtures$first_partner, rep(NA_character_, 3))
  members <- build_member_names("first", 12)
  expect_identical(list_member_columns(rlang::set_names(rev(members)), "first"), members)
})

test_that("partners of unplayed fixtures leave no empty columns behind", {
  season <- new_small_table(first = c("Ana", "Bo", "Cy/Di"), result = c(1, 0, NA))
  matches <- suppressMessages(as_matches(season, sep = "/"))
  expect_named(matches, names(season))
  expect_identical(unplayed_fixtures(matches)$first_partner, "Di")
})

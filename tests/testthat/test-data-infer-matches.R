test_that("sides, scores and dates are inferred from common column names, and reported", {
  layouts <- list(
    c("Date", "White", "Black", "White score", "Black score"),
    c("game_date", "team1", "team2", "score1", "score2"),
    c("DATE", "Player A", "Player B", "Points A", "Points B")
  )
  expected <- as_matches(new_small_table(result = NULL, first_score = 1:3, second_score = 2))
  for (column_names in layouts) {
    data <- rlang::set_names(as.data.frame(expected)[-4], column_names)
    expect_message(
      matches <- as_matches(data), column_names[2], class = "skillcast_message_columns"
    )
    expect_identical(matches, expected)
  }
  winner_matches <- muffle_messages(
    as_matches(data.frame(Loser_Name = "Bo", Winner_Name = "Ana", Date = 20180115))
  )
  expected <- list(time = as.Date("2018-01-15"), first = "Ana", second = "Bo", result = 1)
  expect_identical(as.list(winner_matches), expected)
  expect_silent(as_matches(new_small_table()))
})

test_that("home and away set `get_home_columns`, except on neutral ground or with home = NULL", {
  data <- data.frame(HomeTeam = "A", AwayTeam = "B", FTR = c("H", "A"), Neutral = c(FALSE, TRUE))
  get_home_columns <- function(...) {
    unlist(muffle_messages(as_matches(data, ...))[c("first_home", "second_home")])
  }
  expect_equal(unname(get_home_columns()), c(1, 0, 0, 0))
  expect_equal(unname(get_home_columns(neutral = NULL)), c(1, 1, 0, 0))
  expect_equal(
    unname(get_home_columns(first = "AwayTeam", second = "HomeTeam", result = "FTR")), c(0, 0, 1, 0)
  )
  expect_null(muffle_messages(as_matches(data, home = NULL))$first_home)
})

test_that("the home side's result is never given to sides that the user has swapped", {
  data <- data.frame(home = "A", away = "B", FTR = "H")
  expect_error(as_matches(data, first = "away", second = "home"), class = "skillcast_error_column")
})

test_that("teams in one column are split if their members also play separately", {
  ladder <- data.frame(winner = c("Ana & Bo", "Cy", "Bo"), loser = c("Cy&Di", "Ana", "Di"))
  expect_message(matches <- as_matches(ladder), 'sep = "&"')
  expect_identical(matches$second_partner, c("Di", NA, NA))
  expect_identical(muffle_messages(as_matches(ladder, sep = NULL))$first, ladder$winner)

  doubles <- data.frame(winner = c("Ana/Bo", "Bo/Cy"), loser = c("Cy/Di", "Di/Ana"))
  expect_identical(muffle_messages(as_matches(doubles))$first_partner, c("Bo", "Cy"))
})

test_that("names that only resemble teams are not split", {
  for (names in list(
    c("Brighton & Hove", "Dagenham & Redbridge", "Brighton"), c("acme/big", "acme/small", "big"),
    c("Serbia and Montenegro", "Serbia", "Montenegro"), c("Ames, Ana", "Bell, Ana", "Ames, Bo"),
    c("bot+", "big+", "bot", "big")
  )) {
    expect_identical(
      muffle_messages(as_matches(data.frame(winner = names, loser = "Zed")))$first, names
    )
  }
})

test_that("partners' columns are inferred from their names", {
  for (column_names in list(
    c("Winner", "Winner partner", "Loser", "Loser partner"),
    c("Winner 1", "Winner 2", "Loser 1", "Loser 2"),
    c("Player 1", "Partner 1", "Player 2", "Partner 2")
  )) {
    data <- stats::setNames(data.frame("Ana", "Bo", "Cy", "Di"), column_names)
    if (column_names[1] == "Player 1") data$result <- 1
    expect_message(matches <- as_matches(data), paste0('c\\("', column_names[1]))
    expect_identical(c(matches$first_partner, matches$second_partner), c("Bo", "Di"))
  }
  sets <- data.frame(winner = "Ana", loser = "Bo", winner2 = 6, loser2 = 3)
  expect_null(muffle_messages(as_matches(sets))$first_partner)
})

test_that("numbered players raise an error if the column names do not determine two sides", {
  four_players <- data.frame(
    player1 = "Ana", player2 = "Bo", player3 = "Cy", player4 = "Di", result = 1
  )
  expect_skillcast_error(as_matches(four_players), "column", "two sides")
  six_players <- data.frame(t(letters[1:6]))
  names(six_players) <- outer(c("winner", "loser"), 1:3, paste)
  expect_skillcast_error(as_matches(six_players), "column", "two sides")
})

test_that("one club's wins and losses are not read as the home side's", {
  games <- data.frame(
    Home = c("Us", "Hull"), Away = c("York", "Us"), HG = c(2, 0), AG = c(0, 3), Result = "W"
  )
  expect_skillcast_error(muffle_messages(as_matches(games)), "result", "row 2")
  by_scores <- muffle_messages(as_matches(games, first_score = "HG", second_score = "AG"))
  expect_identical(by_scores$result, c(1, 0))
  expect_identical(muffle_messages(as_matches(games, result = "Result"))$result, c(1, 1))
  shoot_out <- replace(games, "AG", 0)
  expect_identical(muffle_messages(as_matches(shoot_out))$result, c(1, 1))
})

test_that("a row that is marked as a draw is not read as a win", {
  games <- data.frame(Winner = c("Ana", "Bo"), Loser = "Cy")
  for (column in list(list(Draw = c(FALSE, TRUE)), list(Result = c("Win", "Draw")))) {
    expect_skillcast_error(muffle_messages(as_matches(cbind(games, column))), "result", "row 2")
  }
  matches <- muffle_messages(as_matches(cbind(games, Draw = c("Main", "Plate"))))
  expect_identical(matches$result, c(1, 1))
})

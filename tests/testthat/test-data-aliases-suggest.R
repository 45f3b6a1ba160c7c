test_that("two sources' spellings are linked", {
  links <- c(
    "Del Potro J.M." = "Juan Martin del Potro", "Bautista R." = "Roberto Bautista Agut",
    "Ramos-Vinolas A." = "Albert Ramos", "Kuznetsov An." = "Andrey Kuznetsov",
    "R. Nadal" = "Rafael Nadal", "FEDERER, Roger" = "Roger Federer",
    "Ga\u00ebl Monfils" = "Gael Monfils", "Yulia Lipnitskaya" = "Julia Lipnitskaia",
    "Novak Djokovich" = "Novak Djokovic", "Pablo Carreno" = "Pablo Carreno Busta"
  )
  suggestions <- suggest_aliases(c(names(links), "Rafael Nadal"), c(links, "Alex Kuznetsov"))
  expect_setequal(suggestions$from, names(links))
  expect_identical(suggestions$to, unname(links[suggestions$from]))
})

test_that("different people are not linked, and tied candidates give NA", {
  distinct_names <- c(
    "Iran", "Iraq", "Zverev A.", "Zverev M.", "Competitor 11", "Competitor 12", "007", "7",
    "+", "-", "Guinea", "Equatorial Guinea", "Gomez J.M.", "Juan Pablo Gomez"
  )
  expect_identical(nrow(suggest_aliases(distinct_names)), 0L)
  expect_identical(nrow(suggest_aliases("Ana", "Ana")), 0L)
  suggestions <- suggest_aliases("Ash A.", c("Ana Ash", "Abe Ash"))
  expect_identical(c(suggestions$to, suggestions$others), c(NA, "Abe Ash; Ana Ash"))
  opponents <- data.frame(first = "Karolina Pliskova", second = "Carolina Pliskova", result = 1)
  expect_identical(nrow(suggest_aliases(opponents)), 0L)
  expect_error(suggest_aliases(list()), class = "skillcast_error_argument")
})

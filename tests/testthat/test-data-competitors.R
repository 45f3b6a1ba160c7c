clean_ids <- function(x) as_competitor(x, "player", NULL)

test_that("ids of every type are kept as written", {
  expect_identical(clean_ids(c("007", "7", "NA", "{x}")), c("007", "7", "NA", "{x}"))
  expect_identical(clean_ids(c(100000L, 7L, 100000L)), c("100000", "7", "100000"))
  expect_identical(clean_ids(c(1e5, 2.5, 1e15 + 1)), c("100000", "2.5", "1000000000000001"))
  expect_identical(clean_ids(factor(c("b", "a", "b"), c("a", "", "b"))), c("b", "a", "b"))
  expect_identical(clean_ids(I(c(one = "a"))), "a")
  expect_identical(clean_ids(character()), character())
})

test_that("whitespace is trimmed from the ends of a name, and nothing else changes", {
  expect_identical(
    clean_ids(c(" Ana", "Ana\u00a0", "Ana\t", "ana  B")), c("Ana", "Ana", "Ana", "ana  B")
  )
})

test_that("one name in two encodings is one name, in UTF-8", {
  name <- "Ren\u00e9"
  clean <- clean_ids(c(name, iconv(name, "UTF-8", "latin1")))
  expect_identical(lapply(clean, charToRaw), rep(list(charToRaw(name)), 2))
})

test_that("missing, blank, wrongly encoded and rounded ids raise errors with their rows", {
  expect_row_error(clean_ids(c("a", NA, " ", "a", "")), "competitor", c(2, 3, 5))
  expect_row_error(clean_ids(factor(c("a", NA))), "competitor", 2)
  expect_row_error(clean_ids(c(1, NaN, NA)), "competitor", 2:3)
  expect_row_error(clean_ids(c(1, 2^60, Inf)), "competitor", 2:3)
  invalid_utf8 <- "Ren\xe9"
  Encoding(invalid_utf8) <- "UTF-8"
  expect_row_error(clean_ids(c("a", invalid_utf8)), "encoding", 2)
})

test_that("a column that cannot contain names raises an error", {
  expect_error(clean_ids(list("a", "b")), class = "skillcast_error_column")
  expect_error(clean_ids(Sys.Date()), class = "skillcast_error_column")
})

test_that("combining accents and no-break spaces are normalised", {
  spellings <- c("Zo\u00eb Ash", "Zoe\u0308 Ash", "Zo\u00eb\u00a0Ash")
  expect_identical(as_competitor(spellings, "name", NULL), rep(spellings[1], 3))
})

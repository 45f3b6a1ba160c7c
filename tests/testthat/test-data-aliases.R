test_that("aliases are a vector or a table, and apply to partners, chains and fixtures", {
  data <- new_small_table(first_partner = "Di", result = c(1, 0, NA))
  table <- data.frame(from = c("Di", "Dy", "Ana", "Bo"), to = c("Dy", "Diana", "Anna", NA))
  for (aliases in list(table, c(Di = "Diana", Ana = "Anna"))) {
    for (input in list(data, muffle_messages(as_matches(data)))) {
      matches <- muffle_messages(as_matches(input, aliases = aliases))
      expect_identical(c(matches$first, matches$first_partner), c("Anna", "Bo", "Diana", "Diana"))
      expect_identical(unplayed_fixtures(matches)$second, "Anna")
    }
  }
  expect_identical(
    as_matches(new_small_table(), aliases = table[0, ]), as_matches(new_small_table())
  )
})

test_that("malformed, conflicting or cyclic aliases raise errors", {
  convert_with_aliases <- function(aliases) as_matches(new_small_table(), aliases = aliases)
  expect_error(convert_with_aliases("Ana"), class = "skillcast_error_argument")
  expect_error(convert_with_aliases(data.frame(a = 1)), class = "skillcast_error_column")
  expect_error(convert_with_aliases(c(Ana = "X", Ana = "Y")), class = "skillcast_error_aliases")
  expect_error(convert_with_aliases(c(Ana = "X", X = "Ana")), class = "skillcast_error_aliases")
  expect_error(
    convert_with_aliases(c(Ana = "X", X = "Y", Y = "Ana")), class = "skillcast_error_aliases"
  )
  expect_row_error(convert_with_aliases(c(Ana = "Bo")), "self_match", 1)
  expect_message(convert_with_aliases(c(Anna = "Ana")), class = "skillcast_message_aliases")
})

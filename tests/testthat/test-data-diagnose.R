test_that("valid results have no findings", {
  small <- new_small_table()
  for (x in list(sim_league, small, small[1, ], new_small_table(time = NULL))) {
    expect_output(print(diagnose_results(x)), "Nothing looks wrong")
  }
  expect_error(diagnose_results("results.csv"), class = "skillcast_error_argument")
})

test_that("a repeated match is found whichever side is first", {
  repeated <- rbind(
    new_small_table(), new_small_table(first = "Bo", second = "Ana", result = 0)[1, ]
  )
  expect_identical(find_problem_rows(repeated, "duplicate_rows"), list(4L))
  expect_length(find_problem_rows(transform(repeated, result = 1), "duplicate_rows"), 0)
  expect_identical(find_problem_rows(sim_skating[c(1:30, 5), ], "duplicate_rows"), list(31L))
})

test_that("disconnected components are found, with their rows", {
  disconnected <- rbind(new_small_table(first = "Di", second = "Ed")[3, ], new_small_table())
  expect_identical(find_problem_rows(disconnected, "pools"), list(1L))
  races <- data.frame(competitor = c("A", "D", "B", "E", "B", "C"), event = c(1, 2, 1, 2, 3, 3))
  expect_identical(find_problem_rows(cbind(races, place = 1), "pools"), list(c(2L, 4L)))
})

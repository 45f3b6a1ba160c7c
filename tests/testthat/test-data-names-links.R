test_that("results tell namesakes apart, and link what spelling cannot", {
  reference <- data.frame(
    time = as.Date("2024-03-01") + c(-200, 0, 7, 14), result = 1,
    first = c("Abe Ash", "Ana Ash", "Alexandr Dolgov", "Bo Birch"), second = "Cy Cedar"
  )
  new <- transform(reference[2:3, ], first = c("Ash A.", "Dolgov O."), time = time + 1)
  aliases <- suggest_aliases(new, fit(model_elo(20), reference))
  expect_identical(aliases$to, c("Ana Ash", "Alexandr Dolgov"))
  expect_identical(nrow(suggest_aliases(transform(new, time = time + 4000), reference)), 0L)
})

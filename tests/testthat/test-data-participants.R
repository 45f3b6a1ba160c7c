ladder <- withr::with_seed(1, {
  players <- replicate(30, sample(letters[1:6], 4))
  players[3:4, 1:10] <- NA
  players[4, 11:13] <- NA
  rows <- data.frame(
    time = 10 * sample(0:3, 30, replace = TRUE), first = players[1, ], second = players[2, ],
    first_partner = players[3, ], second_partner = players[4, ], result = rbinom(30, 1, 0.5)
  )
  as_matches(rows, first = c("first", "first_partner"), second = c("second", "second_partner"))
})

test_that("doubles mixed with singles equal the dense calculation", {
  points <- with(ladder, data.frame(who = c(first, second, first_partner, second_partner), time))
  design <- (t(c(1, -1, 1, -1)) %x% diag(30))[, !is.na(points$who)]
  points <- points[!is.na(points$who), ]
  oracle <- approximate_laplace(points, function(f) {
    sum(dbinom(ladder$result, 1, plogis(design %*% f), log = TRUE))
  })
  fitted <- expect_laplace(ladder, points, oracle, effects = ~0)
  expected <- integrate_probability(
    design %*% oracle$mean, diag(design %*% oracle$covariance %*% t(design))
  )
  expect_within(predict(fitted, ladder)$prob_first, expected, 1e-5)
})

test_that("teams in one column can be forecast, and added without counting any twice", {
  joined <- with(ladder[14:30, ], data.frame(
    time, first = paste0(first, "/", first_partner), second = paste0(second, "/", second_partner),
    result
  ))
  fitted <- fit_gp(as_matches(joined[1:10, ], sep = "/"), form_kernel)
  expect_equal(predict(fitted, joined), predict(fitted, ladder[14:30, ]))
  expect_message(updated <- update(fitted, joined, overlap = "skip"), "Added 7 rows and 0 new")
  expect_equal(get_all_skills(updated), get_all_skills(fit_gp(ladder[14:30, ], form_kernel)))
})

test_that("a new partner is flagged, and only a Gaussian process takes partners", {
  fixture <- data.frame(first = "a", first_partner = "z", second = "b", second_partner = "c")
  expect_message(forecast <- predict(fit_gp(ladder), fixture), "\"z\"")
  expect_equal(c(forecast$unseen_first, forecast$unseen_second), c(TRUE, FALSE))
  expect_skillcast_error(fit(model_elo(), ladder), "argument", "partners")
})

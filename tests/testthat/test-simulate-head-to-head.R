test_that("each cell is the forecast for its row against its column", {
  fitted <- fit_gp(sim_tennis[1:600, ], fixed_kernel * kernel_levels("surface", correlation = 0.5))
  names <- c("Player 09", "Player 02", "New <b>")
  expect_message(
    probabilities <- head_to_head(fitted, names, surface = "clay"),
    class = "skillcast_message_unseen"
  )
  expect_equal(dimnames(probabilities), list(names, names))
  cells <- which(!is.na(probabilities), arr.ind = TRUE)
  fixtures <- data.frame(
    first = names[cells[, 1]], second = names[cells[, 2]], surface = "clay", first_home = 0,
    second_home = 0
  )
  expect_equal(probabilities[cells], muffle_messages(predict(fitted, fixtures))$prob_first)
  expect_equal(nrow(cells), 6)

  expect_skillcast_error(head_to_head(fitted, names[1], surface = "clay"), "empty")
  expect_skillcast_error(head_to_head(fitted, names[1:2], surfce = "clay"), "argument", "surfce")
})

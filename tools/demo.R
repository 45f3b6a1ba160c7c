# Prints a ranking and a forecast. It reads only seasons that are in the cache, so it never
# downloads.

library(skillcast)

# The latest ATP seasons in the cache: at most three, with no gap.
cached_seasons <- function(directory) {
  files <- list.files(directory, "^atp_matches_[0-9]{4}\\.csv$")
  seasons <- sort(as.integer(gsub("\\D", "", files)), decreasing = TRUE)
  rev(utils::head(seasons[seasons == seasons[1] - seq_along(seasons) + 1], 3))
}

directory <- file.path(skillcast:::get_cache_directory(), "tennis_atp")
seasons <- cached_seasons(directory)
if (length(seasons) > 0) {
  cat("\nData: real ATP matches of ", toString(seasons), ", from ", directory, ".\n", sep = "")
  cat("Collected by Jeff Sackmann / Tennis Abstract; licence CC BY-NC-SA 4.0.\n\n")
  matches <- tennis_matches(seasons)
  matches <- matches[matches$level == "tour", ]
} else {
  cat(
    "\nData: sim_tennis, a simulated tour, because ", directory, " has no ATP season.\n", sep = ""
  )
  cat("To download real ones, run skillcast::tennis_matches(2016:2018) in R.\n\n")
  matches <- sim_tennis
}

fitted <- fit(model_gp(), matches)
print(fitted)

ranking <- rank_competitors(fitted, min_matches = 10)
cat("\nThe top ten:\n")
print(utils::head(ranking, 10), digits = 3, row.names = FALSE)

final <- data.frame(first = ranking$competitor[1], second = ranking$competitor[2])
# A neutral venue, for data that records who is at home.
final[c("first_home", "second_home")] <- 0
forecast <- predict(fitted, final)
cat(sprintf(
  "\nForecast: %s beats %s with probability %.1f%%.\n",
  forecast$first, forecast$second, 100 * forecast$prob_first
))

# Draws the README's figure from real ATP results. Run it from the root, with the package installed.

library(skillcast)

fitted <- fit(model_gp(kernel_matern32()), tennis_matches(2000:2018))
players <- c("Roger Federer", "Rafael Nadal", "Novak Djokovic", "Andy Murray")
ggplot2::ggsave(
  "man/figures/README-careers.png", autoplot(fitted, players),
  width = 7.5, height = 3.8, dpi = 120, bg = "white"
)

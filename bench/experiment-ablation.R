# What each part of model_tennis() gains. Each model lacks one part, learns on 2010-15, and
# forecasts the tour matches of 2016-17 with a refit every week.

real_data("tennis_atp")
matches <- tennis_matches(sized(2010, 2015):2017, levels = c("tour", "challenger"))

whole <- model_tennis()
changed <- function(...) {
  parts <- names(list(...))
  replace(whole, parts, model_gp(...)[parts])
}
lasting <- kernel_constant() * kernel_levels("surface")
career <- kernel_matern32(lengthscale = learned(5000))
form <- kernel_matern12(lengthscale = learned(60))
games <- ~ (first_games - second_games) / (first_games + second_games)
five_sets <- outcome_win(scale_on = "best_of")
one_scale <- whole
one_scale$outcome$with <- outcome_win()

models <- list(
  whole = whole,
  "both margins" = changed(outcome = five_sets),
  "serve points" = changed(outcome = outcome_margin(games, with = five_sets)),
  "five sets" = one_scale,
  surface = changed(kernel = career + form),
  career = changed(kernel = lasting + form),
  form = changed(kernel = lasting + career),
  age = changed(effects = ~ log1p(.played) + log(rank)),
  experience = changed(effects = ~ age + I(age^2) + log(rank)),
  rank = changed(effects = ~ age + I(age^2) + log1p(.played)),
  "no weight on retirements" = changed(weights = NULL)
)

validate <- function(model, matches) {
  counted <- matches$season >= 2016 & matches$level == "tour"
  tested <- backtest(
    model, matches, min(matches$time[counted]),
    evaluate = counted, refit_every = sized(7, 365)
  )
  -log(tested$prob_first)
}
losses <- lapply(models, validate, matches)
losses$Challengers <- validate(whole, matches[matches$level %in% c("tour", "special"), ])

print(round(digits = 4, t(vapply(losses, function(loss) {
  gain <- loss - losses$whole
  c(without_it = mean(loss), gain = mean(gain), se = stats::sd(gain) / sqrt(length(gain)))
}, numeric(3)))))

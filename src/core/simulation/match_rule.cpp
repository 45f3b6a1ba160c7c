#include "core/simulation/match_rule.h"

#include "core/baselines/rating_system.h"

namespace skillcast {
namespace {

double compute_logit(double p) { return std::log(p / (1 - p)); }

double draw_noise(Link link) {
  return link == Link::kLogit ? compute_logit(draw_uniform()) : draw_normal();
}

int classify_result(double x, double threshold) {
  return static_cast<int>(x > threshold) - static_cast<int>(x < -threshold);
}

double draw_noisy_difference(const ResultDistribution& distribution,
                             const Vector& sampled_predictors, Index first, Index second) {
  return distribution.scale[first] * (sampled_predictors[first] - sampled_predictors[second]) +
         draw_noise(distribution.link);
}

}  // namespace

MatchRule make_result_rule(const ResultDistribution& result) {
  return [=](const Vector& sampled_predictors, Index first, Index second) -> MatchResult {
    return {classify_result(draw_noisy_difference(result, sampled_predictors, first, second),
                            result.threshold)};
  };
}

MatchRule make_margin_rule(const ResultDistribution& result) {
  return [=](const Vector& sampled_predictors, Index first, Index second) -> MatchResult {
    const double skill_difference =
        draw_noisy_difference(result, sampled_predictors, first, second);
    const int sign = classify_result(skill_difference, result.threshold);
    return {sign, sign == 0 ? 0 : skill_difference / result.scale[first]};
  };
}

MatchRule make_joint_rule(const ResultDistribution& result, const MarginDistribution& margin) {
  return [=](const Vector& sampled_predictors, Index first, Index second) -> MatchResult {
    const int sign = classify_result(
        draw_noisy_difference(result, sampled_predictors, first, second), result.threshold);
    return {sign, margin.coefficient * (sampled_predictors[first] - sampled_predictors[second]) +
                      margin.bonus * sign + margin.scale * draw_noise(margin.link)};
  };
}

MatchRule make_goals_rule(double rate, double draw_odds_ratio) {
  // Rejection sampling needs many attempts only where the odds exclude a nearly certain result.
  constexpr int kMaxAttempts = 1'000'000;
  return [=](const Vector& sampled_predictors, Index first, Index second) -> MatchResult {
    const double skill_difference =
        (sampled_predictors[2 * first] - sampled_predictors[2 * second]) / 2;
    const double openness = sampled_predictors[2 * first + 1] + sampled_predictors[2 * second + 1];
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
      const double scored = draw_poisson(rate * std::exp(openness + skill_difference));
      const double conceded = draw_poisson(rate * std::exp(openness - skill_difference));
      const double acceptance_probability =
          scored == conceded ? draw_odds_ratio : 1 / draw_odds_ratio;
      if (acceptance_probability >= 1 || draw_uniform() < acceptance_probability) {
        return {classify_result(scored - conceded, 0), scored - conceded, scored, conceded};
      }
    }
    throw NumericalFailure("No simulated score has a positive probability at these draw odds.");
  };
}

// Glickman's formula treats a match's logistic noise as normal, adds the errors of the two ratings,
// and treats the sum as logistic again. Doing the same to each draw keeps its probabilities.
MatchRule make_rating_rule(const VectorMap& mean, const VectorMap& variance, double threshold) {
  constexpr auto kNoiseVariance = static_cast<double>(EIGEN_PI * EIGEN_PI / 3);
  const RatingSystem rating_system({});
  return [=](const Vector& sampled_predictors, Index first, Index second) -> MatchResult {
    const double skill_difference = rating_system.predict_log_odds(
        {mean[first], variance[first], 0}, {mean[second], variance[second], 0}, 0);
    const double error =
        sampled_predictors[first] - mean[first] - (sampled_predictors[second] - mean[second]);
    const double standardised_error =
        (error + std::sqrt(kNoiseVariance) * draw_normal()) /
        std::sqrt(variance[first] + variance[second] + kNoiseVariance);
    const double noise = compute_logit(compute_normal_cdf(standardised_error));
    return {
        classify_result(compute_ordinal_predictor(skill_difference, threshold) + noise, threshold)};
  };
}

}  // namespace skillcast

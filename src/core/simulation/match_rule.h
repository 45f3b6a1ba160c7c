#pragma once
#include "core/likelihoods/links.h"
#include "core/simulation/sampler.h"

// How one match is played, once a run's sampled predictors are drawn. Views must outlive the rule.

namespace skillcast {

/// A match as its first side sees it. What a rule does not simulate is 0.
struct MatchResult {
  int sign;  ///< 1 for a win, 0 for a draw and -1 for a loss.
  double margin = 0;
  double scored = 0;
  double conceded = 0;
};

/// Plays the sides numbered `first` and `second`.
using MatchRule =
    std::function<MatchResult(const Vector& sampled_predictors, Index first, Index second)>;

/// The result is the sign of scale * skill_difference + noise, and a draw if that is within the
/// threshold.
struct ResultDistribution {
  Link link;
  double threshold;
  VectorMap scale;  ///< (sides) The first side's is used.
};

/// Given the result, margin = coefficient * skill_difference + bonus * sign + scale * noise.
struct MarginDistribution {
  Link link;
  double scale;
  double coefficient;
  double bonus;
};

[[nodiscard]] MatchRule make_result_rule(const ResultDistribution& result);

/// The noisy skill difference is itself the margin.
[[nodiscard]] MatchRule make_margin_rule(const ResultDistribution& result);

[[nodiscard]] MatchRule make_joint_rule(const ResultDistribution& result,
                                        const MarginDistribution& margin);

/// Poisson goals. Each side has two sampled predictors in a row: its skill, then its openness.
/// @param draw_odds_ratio Multiplies the odds of a draw.
[[nodiscard]] MatchRule make_goals_rule(double rate, double draw_odds_ratio);

/// Elo and Glicko. Over many runs, a match has exactly the probabilities of Glickman's formula.
/// @param mean,variance (sides) Those of the sampled predictors, which are independent.
[[nodiscard]] MatchRule make_rating_rule(const VectorMap& mean, const VectorMap& variance,
                                         double threshold);

}  // namespace skillcast

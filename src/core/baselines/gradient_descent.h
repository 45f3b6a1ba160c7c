#pragma once
#include "core/baselines/score_terms.h"

namespace skillcast {

/// `rate` is too large, and the objective increased.
struct Divergence : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Batch gradient descent on half the objective. Every term steps at once, from the old values.
/// @param held_out Triplets whose error is only recorded; may be empty.
[[nodiscard]] ScoreFit fit_by_descent(const ScoreTriplets& triplets, const ScoreTriplets& held_out,
                                      const ScoreTerms& start, const FactorSettings& settings,
                                      double rate);

}  // namespace skillcast

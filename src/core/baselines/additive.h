#pragma once
#include "core/baselines/score_terms.h"

namespace skillcast {

/// The connected component of each competitor and event, counted from 0.
struct ScoreComponents {
  IntVector competitors;
  IntVector events;
  int count;
};

[[nodiscard]] ScoreComponents find_components(const ScoreTriplets& triplets);

/// Each competitor's mean score, as a baseline and biases.
[[nodiscard]] ScoreFit fit_means(const ScoreTriplets& triplets);

/// Minimises |score - b - u[competitor] - v[event]|^2 + penalty (|u|^2 + |v|^2), by conjugate
/// gradients. Without a penalty, all connected components have one mean event bias.
/// @param anchors Empty, or a competitor and an event whose biases are held at zero.
[[nodiscard]] ScoreFit fit_additive(const ScoreTriplets& triplets, double penalty,
                                    const std::vector<int>& anchors);

}  // namespace skillcast

#pragma once
#include "core/baselines/score_terms.h"

namespace skillcast {

/// The triplets, grouped by competitor or by event. The other side is the partner.
struct GroupedTriplets {
  GroupedTriplets(const IntVectorMap& groups, Index count, const IntVectorMap& partners,
                  const VectorMap& scores);

  std::vector<Index> start;  ///< (count + 1) Where each group's triplets begin.
  IntVector partner;         ///< (n)
  Vector score;              ///< (n)
};

/// Half a sweep of alternating least squares: with the `partners` fixed, sets each of the `groups`
/// to its ridge regression. Without biases, the baseline is solved for along with them.
/// It costs O(n K^2 + count K^3). The penalties must be positive.
/// @returns The sum of squared residuals afterwards.
double solve_side(const GroupedTriplets& triplets, const SideTerms& partners,
                  const FactorSettings& settings, SideTerms& groups, double& baseline);

}  // namespace skillcast

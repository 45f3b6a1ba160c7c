#pragma once
#include <cstdint>

#include "core/baselines/score_terms.h"

namespace skillcast {

/// Alternating least squares. The factors come in canonical form: each side's are orthogonal, both
/// sides' have the same norms, the largest is first, and the events' sum to zero or more.
/// The penalties must be positive.
[[nodiscard]] ScoreFit fit_by_als(const ScoreTriplets& triplets, Index factors,
                                  const FactorSettings& settings, std::uint32_t seed);

}  // namespace skillcast

#pragma once
#include "core/inference/solver.h"

// One process's posterior at new latent points needs only that process's own observed points.

namespace skillcast {

/// k' A' a at each queried point, for each column a of `coefficients` (predictors, columns).
[[nodiscard]] Matrix compute_marginal_means(const Observations& observed,
                                            const MatrixView& coefficients,
                                            const LatentPoints& queried);

/// The variance at each queried point, given a site precision for each observed latent point.
[[nodiscard]] Vector compute_marginal_variances(const Observations& observed,
                                                const VectorView& sites,
                                                const LatentPoints& queried);

}  // namespace skillcast

#pragma once
#include "core/inference/linear_system.h"

namespace skillcast {

/// Draws from the posterior, compared with propagation. Each ratio is 1 where that is exact.
struct PropagationAccuracy {
  /// The mean over processes of the drawn variance over the propagated one. Skills are measured
  /// from the mean of their contemporaries in the same connected component, as ratings are.
  double variance_ratio;
  /// Propagation's total leverage, which is the derivative of log |B| in the log of K's scale.
  double total_leverage;
  /// The drawn total over propagation's.
  double leverage_ratio;
};

struct AccuracySettings {
  Index type_count;    ///< Of processes. Each type has its own mean.
  Index window_count;  ///< The number of periods in which the skills are compared.
  /// The standard error that `leverage_ratio` should reach, if a few draws can.
  double leverage_error;
};

/// @param sites (points) The solver cache of propagation.
[[nodiscard]] PropagationAccuracy measure_propagation(LinearSystem& system, const Vector& sites,
                                                      const AccuracySettings& settings);

}  // namespace skillcast

#pragma once
#include <functional>

#include "core/support/types.h"

namespace skillcast {

// The host program defines these three, so that its seed governs every simulation.
double draw_uniform();  ///< Strictly between 0 and 1.
double draw_normal();
double draw_poisson(double mean);

/// Normally distributed predictors, as `mean` + T x for a sparse T. The sources x are independent
/// and standard normal, except that the first few are multiplied by `matrix_sqrt`.
struct Sampler {
  using Run = std::function<void(Index run, const Vector& sampled_predictors)>;

  /// Runs that are drawn at once: one product with many is several times faster than one for each.
  static constexpr Index kBatch = 64;

  VectorMap mean;         ///< (sampled predictors)
  MatrixMap matrix_sqrt;  ///< Square, with at most `sources` rows.
  Index sources;
  IntVectorMap predictor_index;  ///< (terms) The row of each entry of T.
  IntVectorMap source_index;     ///< (terms) Its column.
  VectorMap weight;              ///< (terms) Its value.

  /// Calls `play` once for each run, with new sampled predictors.
  void for_each_run(Index runs, const Run& play) const;
};

}  // namespace skillcast

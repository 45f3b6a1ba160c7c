#pragma once
#include <vector>

#include "core/inference/linear_system.h"

// A deviation is a function k(., points) c of the inputs. The outer products of some deviations are
// a covariance of low rank, which `Posterior` adds to the solver's.

namespace skillcast {

/// A diagonal T with T >= W' W: the absolute row sums of W' W.
[[nodiscard]] Vector compute_bounding_sites(const BlockDiagonal& whitened);

/// Deviations, stored on a subset of the latent points.
///
/// Each is the posterior mean of independent processes, given sites of precision T and some
/// information. Points of one process with the same inputs can then be merged, by adding their
/// sites. Past a memory budget, so are a few consecutive points that differ only in time.
class Deviations {
 public:
  /// @param sites (points) T, which must be positive.
  Deviations(const Prior& prior, const Vector& sites, Index count);

  /// Several threads may set different columns at once.
  /// @param information (points) Each site's precision times its mean.
  void set_information(Index column, const Vector& information);

  /// (kept points, count) The coefficients c. Call it once, after every column is set.
  [[nodiscard]] Matrix solve(double tolerance);

  [[nodiscard]] const std::vector<Index>& get_kept_points() const { return kept_points_; }

 private:
  [[nodiscard]] Vector merge_points(const Vector& values) const;

  const Prior& prior_;
  std::vector<Index> kept_points_;
  IntVector kept_index_;  ///< (points) Each one's position in `kept_points_`.
  Vector sites_;
  Matrix columns_;
};

struct CovarianceFactor {
  std::vector<Index> kept_points;
  Matrix coefficients;  ///< (kept points, deviations)
  Matrix effects;       ///< (effects, deviations) In the whitened effects.
};

/// Deviations whose covariance is an unbiased estimate of the posterior's, less that of independent
/// processes with the `bounding_sites`. The latter is exact, which about halves the sampling error.
[[nodiscard]] CovarianceFactor sample_covariance(LinearSystem& system, const Vector& bounding_sites,
                                                 Index count);

/// The rows of a fit, in clusters whose members are dependent.
struct Clusters {
  IntVectorMap index;         ///< (blocks) From 0.
  Vector residuals;           ///< (predictors) inv(L) times the gradient of the log-likelihood.
  Matrix effect_projections;  ///< (predictors, effects) inv(L) times the effect response.
};

/// Deviations whose covariance is the excess of the cluster-robust (sandwich) covariance over the
/// model's.
/// @param max_count Further clusters share a deviation, with random signs.
[[nodiscard]] CovarianceFactor estimate_cluster_covariance(LinearSystem& system,
                                                           const Clusters& clusters,
                                                           Index max_count);

}  // namespace skillcast

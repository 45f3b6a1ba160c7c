#pragma once
#include <utility>
#include <vector>

#include "core/inference/solver.h"

namespace skillcast {

/// The connected component of each queried latent point. Empty if no component mean is unknown.
struct Components {
  IntVectorMap index;  ///< (points) From 0, or -1 for a process without observations.
  IntVectorMap sizes;  ///< (components) The number of competitors in each.
  bool is_relative;    ///< Whether single skills are measured from the mean of all competitors.
};

/// Functions of the queries. For a query with the effects' basis x, column j has the value
///   k(query, points) A' `coefficients`(j) + x' `effects`(j).
struct PosteriorFunctions {
  Observations observed;
  MatrixView coefficients;  ///< (predictors, columns)
  MatrixView effects;       ///< (effects, columns)

  /// @param basis (rows, effects) Or empty, for zeros.
  [[nodiscard]] Matrix evaluate(const Queries& queries, const MatrixView& basis, Index first,
                                Index count) const;
};

/// A covariance of low rank: the outer products of some functions, each less a multiple of the
/// posterior mean. It comes from shared effects, sampling, clusters or uncertain hyperparameters.
struct DeviationSet {
  PosteriorFunctions functions;
  Vector mean_weights;  ///< (columns)
};

/// Blocks of single skills at one time. The first of each are measured from a weighted mean of all.
struct Contrasts {
  Partition queried;  ///< The number that are measured in each block.
  Partition members;
  VectorMap weights;  ///< (points)
};

struct Moments {
  Vector mean;
  Vector variance;
};

/// The solver's covariance of latent points at one time, without the deviations.
struct PointCovariance {
  Matrix joint;                 ///< (points, points) Empty if processes are independent.
  Vector independent_variance;  ///< Replaces `joint`: the part that each process has alone.
  Vector component_variance;    ///< Replaces `joint`: the part that a component shares; or empty.
};

/// Answers queries of the posterior. Its covariance is the solver's, plus that of the deviations,
/// plus that of any component means that the solver omits.
class Posterior {
 public:
  /// @param mean Has one column.
  Posterior(const Solver& solver, PosteriorFunctions mean, std::vector<DeviationSet> deviations)
      : solver_(solver), mean_(std::move(mean)), deviations_(std::move(deviations)) {}

  [[nodiscard]] Moments compute_moments(const Queries& queries, const MatrixView& basis,
                                        const Components& components) const;

  /// The variance of each contrast. `queries` has a row for each member.
  [[nodiscard]] Vector compute_contrast_variances(const Queries& queries, const MatrixView& basis,
                                                  const Contrasts& contrasts) const;

  /// (rows, deviations)
  [[nodiscard]] Matrix compute_deviations(const Queries& queries, const MatrixView& basis) const;

  /// @param type_count The number of process types. Only type 0, the skill, has a common mean.
  [[nodiscard]] PointCovariance compute_covariance(const LatentPoints& points,
                                                   const Components& components,
                                                   Index type_count) const;

 private:
  /// Calls `visit` with a few columns of `compute_deviations()` at a time, which bounds the memory.
  void for_each_deviation_batch(const Queries& queries, const MatrixView& basis,
                                const std::function<void(const Matrix&)>& visit) const;
  [[nodiscard]] Vector compute_solver_variances(const Queries& queries) const;
  [[nodiscard]] Vector compute_point_variances(const LatentPoints& points) const;
  [[nodiscard]] Vector compute_solver_contrasts(const LatentPoints& points,
                                                const Contrasts& contrasts) const;
  [[nodiscard]] Matrix compute_joint_covariance(const LatentPoints& points) const;
  [[nodiscard]] double compute_component_variance(const LatentPoints& points, Index latent_point,
                                                  double variance) const;
  void add_component_variances(const Queries& queries, const Components& components,
                               Vector& variances) const;

  const Solver& solver_;
  PosteriorFunctions mean_;
  std::vector<DeviationSet> deviations_;
};

}  // namespace skillcast

#pragma once
#include <memory>

#include "core/inference/solver.h"
#include "glue_kernel.h"

namespace skillcast::glue {

/// Reads the shapes and the processes. `CheckedKernel` checks the values of the inputs.
/// @param observed For the latent points of a query, the observed points; otherwise null.
[[nodiscard]] LatentPoints read_points(const Field& latent_points,
                                       const LatentPoints* observed = nullptr);

[[nodiscard]] BlockDiagonal read_design(const Field& design, const LatentPoints& latent_points);

/// The number of values in a Hessian factor, which has a square block for each of `rows`.
[[nodiscard]] Index count_factor_values(const Partition& rows);

/// The kernel, latent points and design of a problem, with every value checked.
struct TrainingProblem {
  explicit TrainingProblem(const Field& problem);

  LatentPoints latent_points;
  CheckedKernel kernel;
  BlockDiagonal design;
};

/// The solver for `cpp_approximate_posterior()`, which has no solver cache yet.
[[nodiscard]] std::unique_ptr<Solver> read_training_solver(const Field& solver,
                                                           const Kernel& kernel,
                                                           const LatentPoints& latent_points);

/// A fit's observations, and queries of its posterior.
///
/// Most queries read only the latent points of the queried processes, and a scan of every value
/// would cost as much as the forecast. So shapes and indexes are checked in full, and values where
/// they are read.
class PosteriorQuery {
 public:
  PosteriorQuery(const Field& problem, const Field& queries);

  [[nodiscard]] Queries get_queries() const { return {query_points_, query_design_}; }
  /// Without the Hessian factor, which only variances need.
  [[nodiscard]] Observations get_observations() const;
  [[nodiscard]] Observations read_observations(const Field& factor) const;
  [[nodiscard]] MatrixMap read_coefficients(const Field& coefficients) const;
  [[nodiscard]] std::unique_ptr<Solver> read_solver(const Field& solver) const;

 private:
  Field inputs_;
  LatentPoints latent_points_;
  CheckedKernel kernel_;
  BlockDiagonal design_;
  LatentPoints query_points_;
  BlockDiagonal query_design_;
  std::vector<Index> point_indexes_;  ///< The observed points of the queried processes.
};

}  // namespace skillcast::glue

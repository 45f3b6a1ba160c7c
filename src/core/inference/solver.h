#pragma once
#include <functional>
#include <memory>
#include <vector>

#include "core/inference/linear_system.h"

namespace skillcast {

/// log |B| for B = I + W K W', where W = L' A is the whitened design. Shared effects are not in it.
struct LogDeterminant {
  double value = 0;
  /// The largest relative change in a site in the last sweep of an iterative solver.
  double change = 0;
  /// What the solver needs to give variances quickly. Only the solver that made it can read it.
  Vector solver_cache;
  /// The diagonal blocks of I - inv(B), if they were requested.
  BlockDiagonal leverage;
  /// The derivatives in the kernel's parameters at fixed W, if they were requested. Expectation
  /// propagation needs them only after its last iteration. W must not have changed.
  std::function<Vector()> compute_gradient;
};

struct DeterminantRequest {
  bool leverage;
  bool gradient;          ///< Needs `leverage`.
  VectorView warm_start;  ///< The solver cache of a similar problem; or empty.
  double tolerance;       ///< The `change` at which an iterative solver stops.
};

/// The observations behind a posterior, with the likelihood replaced by Gaussian sites.
struct Observations {
  const Kernel& kernel;
  LatentPoints latent_points;
  const BlockDiagonal& design;
  VectorView factor;  ///< The values of L.
  /// The points of the queried processes, in order. Only their inputs are known to be valid.
  const std::vector<Index>& queried_points;
  /// A solver calls this before it reads any other input, or `factor`. It throws if one is invalid.
  std::function<void()> check_all_values;

  [[nodiscard]] BlockDiagonal get_hessian_factor() const {
    return {design.rows(), design.rows(), factor};
  }
};

/// Linear functions of the skills to query: each row of `design` is one. The latent points of a
/// block share one time, and blocks come in any order. Process indexes past the observed ones have
/// only the prior.
struct Queries {
  LatentPoints latent_points;
  const BlockDiagonal& design;
};

/// Computes the log-determinant and the posterior variances.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Throws `TooLarge` where `compute_log_determinant()` would not fit in memory.
  virtual void check_size(const Prior& /*prior*/, const BlockDiagonal& /*design*/,
                          bool /*leverage*/) const {}

  [[nodiscard]] virtual LogDeterminant compute_log_determinant(
      LinearSystem& system, const DeterminantRequest& request) const = 0;

  /// Whether its covariances between processes are 0.
  [[nodiscard]] virtual bool has_independent_processes() const { return false; }

  /// Whether its variances lack that of each connected component's mean, which `Posterior` adds.
  [[nodiscard]] virtual bool omits_component_means() const { return false; }

  /// The posterior variance of each query, with the shared effects held fixed.
  [[nodiscard]] virtual Vector compute_variances(const Observations& observed,
                                                 const Queries& queries) const = 0;
};

struct SolverSettings {
  /// From an earlier `LogDeterminant`, for `compute_variances()`.
  VectorMap solver_cache;
  /// The processes whose final joint state the exact solver keeps in its solver cache.
  IntVectorMap kept_processes;
  /// What the sampling solver multiplies propagation's leverage by.
  double leverage_ratio = 1;
};

/// Gaussian belief propagation, at linear cost. It treats processes as independent.
[[nodiscard]] std::unique_ptr<Solver> make_propagation_solver(const SolverSettings& settings);

/// Propagation, with the gradient of log |B| from draws of the posterior. The value is still
/// propagation's. For variances, its cache is the bounding sites of `sample_covariance()`.
[[nodiscard]] std::unique_ptr<Solver> make_sampling_solver(const SolverSettings& settings);

/// The exact solver for a Markov kernel: a block Cholesky factorisation in time order.
[[nodiscard]] std::unique_ptr<Solver> make_frontal_solver(const SolverSettings& settings);

/// The exact solver for any other kernel: one dense Cholesky factorisation.
[[nodiscard]] std::unique_ptr<Solver> make_dense_solver();

}  // namespace skillcast

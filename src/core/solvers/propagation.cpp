#include <algorithm>
#include <cmath>
#include <utility>

#include "core/inference/marginals.h"
#include "core/inference/solver.h"
#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// The Cholesky factor of M = I + W C W' for one observation, where C holds its latent points'
/// cavities.
Matrix factorise_cavity_covariance(const MatrixMap& weights, const double* cavity) {
  Matrix lower = Matrix::Identity(weights.rows(), weights.rows());
  dense::add_outer_product(weights * VectorMap(cavity, weights.cols()).cwiseSqrt().asDiagonal(),
                           lower);
  dense::factorise_cholesky(lower);
  return lower;
}

/// M for an observation of one row.
double compute_cavity_variance(const double* weights, const double* cavity, Index count) {
  double variance = 1;
  for (Index j = 0; j < count; ++j) variance += weights[j] * weights[j] * cavity[j];
  return variance;
}

/// Sets the sites of some observations to their messages to each latent point, with the other
/// points integrated out at their cavity variances.
/// @returns The largest relative change from `sites` to `next`.
double update_sites(const BlockDiagonal& whitened, Index first, Index end, const double* cavities,
                    const double* sites, double* next) {
  double change = 0;
  const auto set_site = [&](Index latent_point, double site) {
    if (std::abs(site - sites[latent_point]) > change * site) {
      change = std::max(change,
                        std::abs(site - sites[latent_point]) / std::max(site, sites[latent_point]));
    }
    next[latent_point] = site;
  };
  for (Index i = first; i < end; ++i) {
    const Index start = whitened.columns().start(i);
    const Index count = whitened.columns().size(i);
    const double* cavity = cavities + start;
    if (whitened.rows().size(i) == 1) {
      const double* weights = whitened.data(i);
      const double variance = compute_cavity_variance(weights, cavity, count);
      for (Index j = 0; j < count; ++j) {
        const double square = weights[j] * weights[j];
        set_site(start + j, square / (variance - square * cavity[j]));
      }
      continue;
    }
    Matrix solved = whitened.block(i).transpose();
    dense::solve_right_transposed(factorise_cavity_covariance(whitened.block(i), cavity), solved);
    for (Index j = 0; j < count; ++j) {
      const double precision = solved.row(j).squaredNorm();
      set_site(start + j, precision / (1 - precision * cavity[j]));
    }
  }
  return change;
}

double update_sites(const BlockDiagonal& whitened, const Vector& cavities, const Vector& sites,
                    Vector& next) {
  const auto update = [&](Index first, Index size) {
    return update_sites(whitened, first, first + size, cavities.data(), sites.data(), next.data());
  };
  const std::vector<double> changes =
      map_chunks(whitened.count(), whitened.get_chunk_size(4 * kHeavyChunk), update);
  return *std::max_element(changes.begin(), changes.end());
}

/// One observation's part in the log-determinant. It also sets its block of any `leverage`.
double compute_bethe_term(const BlockDiagonal& whitened, Index i, const Vector& sites,
                          const SmootherResult& smoothed, BlockDiagonal& leverage) {
  const Index start = whitened.columns().start(i);
  const double* cavity = smoothed.cavity.data() + start;
  double ratio = 1;
  for (Index j = start; j < whitened.columns().end(i); ++j) {
    ratio *= smoothed.pivot[j] / (1 + sites[j] * smoothed.cavity[j]);
  }
  if (whitened.rows().size(i) == 1) {
    const double variance =
        compute_cavity_variance(whitened.data(i), cavity, whitened.columns().size(i));
    if (leverage.count() > 0) leverage.block(i)(0, 0) = 1 - 1 / variance;
    return std::log(ratio * variance);
  }
  const Matrix lower = factorise_cavity_covariance(whitened.block(i), cavity);
  if (leverage.count() > 0) {
    leverage.block(i) =
        Matrix::Identity(lower.rows(), lower.rows()) - dense::invert_from_cholesky(lower);
  }
  return std::log(ratio) + dense::compute_log_determinant(lower);
}

class PropagationSolver final : public Solver {
 public:
  explicit PropagationSolver(const SolverSettings& settings)
      : solver_cache_(settings.solver_cache) {}

  /// The value is Bethe's: each process's log |I + T K|, plus each observation's
  /// log |M| - sum(log(1 + site * cavity)). It is stationary in the sites, so its derivatives are
  /// those at fixed sites.
  [[nodiscard]] LogDeterminant compute_log_determinant(
      LinearSystem& system, const DeterminantRequest& request) const override {
    const BlockDiagonal& whitened = system.get_whitened_design();
    const Prior& prior = system.get_predictors().prior;
    constexpr int kMaxSweeps = 500;
    const Index point_count = whitened.columns().total();
    Vector sites = Vector::Zero(point_count);
    Vector next(point_count);
    update_sites(whitened, sites, sites, next);
    const Index cached_count = std::min(point_count, request.warm_start.size());
    next.head(cached_count) =
        next.head(cached_count).cwiseMin(request.warm_start.head(cached_count));

    LogDeterminant result;
    SmootherResult smoothed;
    for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
      poll_interrupt();
      sites.swap(next);
      prior.smooth(sites, smoothed);
      result.change = update_sites(whitened, smoothed.cavity, sites, next);
      if (result.change <= request.tolerance) break;
    }

    if (request.leverage) {
      result.leverage = {whitened.rows(), whitened.rows()};
      result.compute_gradient = [&prior, next] {
        return prior.differentiate_site_determinant(next);
      };
    }
    result.value = sum_chunks(
        whitened.count(), whitened.get_chunk_size(2 * kHeavyChunk), [&](Index first, Index size) {
          double sum = 0;
          for (Index i = first; i < first + size; ++i) {
            sum += compute_bethe_term(whitened, i, sites, smoothed, result.leverage);
          }
          return sum;
        });
    result.solver_cache = std::move(next);
    return result;
  }

  [[nodiscard]] bool has_independent_processes() const override { return true; }
  [[nodiscard]] bool omits_component_means() const override { return true; }

  [[nodiscard]] Vector compute_variances(const Observations& observed,
                                         const Queries& queries) const override {
    if (solver_cache_.size() != observed.latent_points.size()) {
      throw std::invalid_argument("`solver_cache` needs one site for each latent point.");
    }
    BlockDiagonal squares = queries.design;
    squares.values() = squares.values().cwiseAbs2();
    return squares * compute_marginal_variances(observed, solver_cache_, queries.latent_points);
  }

 private:
  VectorMap solver_cache_;  ///< The site precisions.
};

}  // namespace

std::unique_ptr<Solver> make_propagation_solver(const SolverSettings& settings) {
  return std::make_unique<PropagationSolver>(settings);
}

}  // namespace skillcast

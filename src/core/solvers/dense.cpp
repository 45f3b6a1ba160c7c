#include <algorithm>
#include <cmath>
#include <utility>

#include "core/inference/dense_prior.h"
#include "core/inference/linear_system.h"
#include "core/inference/solver.h"
#include "core/linalg/dense.h"
#include "core/solvers/process_columns.h"

namespace skillcast {
namespace {

Matrix factorise_system(const DensePrior& prior, const BlockDiagonal& whitened) {
  Matrix lower = Matrix::Identity(whitened.rows().total(), whitened.rows().total());
  Eigen::Ref<Matrix> rows = lower;
  ProcessColumns columns;
  for (const DensePrior::Block& block : prior.get_blocks()) {
    columns.assign(whitened, block.members);
    const Matrix covariance = block.covariance.compute_dense_matrix();
    for (Index j = 0; j < covariance.cols(); ++j) {
      for (Index i = 0; i < covariance.rows(); ++i) {
        columns.add_covariance(i, j, covariance(i, j), rows);
      }
    }
  }
  dense::factorise_cholesky(lower);
  return lower;
}

Vector differentiate_log_determinant(const DensePrior& prior, const BlockDiagonal& whitened,
                                     const MatrixView& inverse) {
  return prior.differentiate_trace([&](const DensePrior::Block& block) {
    ProcessColumns columns;
    columns.assign(whitened, block.members);
    Matrix weights(block.members.size(), block.members.size());
    for (Index j = 0; j < weights.cols(); ++j) {
      for (Index i = 0; i < weights.rows(); ++i)
        weights(i, j) = columns.project_block(i, j, inverse);
    }
    return weights;
  });
}

/// The prior covariance of some blocks of queries with the whitened observations, and their prior
/// variances.
struct QueryCovariance {
  Matrix with_observations;
  Vector variances;

  QueryCovariance(const DensePrior& prior, const Observations& observed,
                  const BlockDiagonal& whitened, const Queries& queries, Index first, Index end) {
    const Partition& rows = queries.design.rows();
    const LatentPoints& queried = queries.latent_points;
    with_observations.setZero(rows.start(end) - rows.start(first), whitened.rows().total());
    variances.setZero(with_observations.rows());
    ProcessColumns columns;
    for (Index block = first; block < end; ++block) {
      const MatrixMap weights = queries.design.block(block);
      const Index first_row = rows.start(block) - rows.start(first);
      const Index start = queries.design.columns().start(block);
      for (Index j = 0; j < weights.cols(); ++j) {
        const int process_index = queried.process_index[start + j];
        for (Index i = 0; i < weights.cols(); ++i) {
          if (queried.process_index[start + i] != process_index) continue;
          variances.segment(first_row, weights.rows()) +=
              observed.kernel.evaluate(queried.get_inputs(start + i),
                                       queried.get_inputs(start + j)) *
              weights.col(i).cwiseProduct(weights.col(j));
        }
        if (process_index >= observed.latent_points.process_count) continue;
        const std::vector<Index>& members = prior.get_blocks()[process_index].members;
        const Matrix covariance = compute_cross_covariance(observed.kernel, observed.latent_points,
                                                           members, queried, {start + j});
        columns.assign(whitened, members);
        for (Index i = 0; i < covariance.rows(); ++i) {
          columns.for_each_entry(i, [&](Index row, double weight) {
            with_observations.col(row).segment(first_row, weights.rows()) +=
                weight * covariance(i) * weights.col(j);
          });
        }
      }
    }
  }
};

class DenseSolver final : public Solver {
 public:
  void check_size(const Prior& /*prior*/, const BlockDiagonal& design,
                  bool leverage) const override {
    check_memory_limit((leverage ? 3 : 1) * std::pow(design.rows().total(), 2));
  }

  [[nodiscard]] LogDeterminant compute_log_determinant(
      LinearSystem& system, const DeterminantRequest& request) const override {
    const BlockDiagonal& whitened = system.get_whitened_design();
    const auto& prior = dynamic_cast<const DensePrior&>(system.get_predictors().prior);
    const Matrix lower = factorise_system(prior, whitened);
    LogDeterminant result;
    result.value = dense::compute_log_determinant(lower);
    if (!request.leverage) return result;

    Matrix inverse = dense::invert_from_cholesky(lower);
    result.leverage = {whitened.rows(), whitened.rows()};
    set_leverage(inverse, 0, whitened.count(), result.leverage);
    result.compute_gradient = [&prior, &whitened, inverse = std::move(inverse)] {
      return differentiate_log_determinant(prior, whitened, inverse);
    };
    return result;
  }

  [[nodiscard]] Vector compute_variances(const Observations& observed,
                                         const Queries& queries) const override {
    constexpr Index kBatch = 256;
    constexpr double kFlopsPerEntryOfK = 200;  // Some 50 products, each limited by memory.
    observed.check_all_values();
    const DensePrior prior(observed.kernel, observed.latent_points);
    const Index size = observed.design.rows().total();
    SkillSystem skills(prior, observed.design, observed.get_hessian_factor());
    LinearSystem& system = skills.system;

    // The factor is too large to keep in a fit, and a few solves are cheaper than making it again.
    const Partition& rows = queries.design.rows();
    double entries = 0;
    for (const DensePrior::Block& block : prior.get_blocks()) {
      entries += std::pow(block.members.size(), 2);
    }
    const bool is_iterative =
        static_cast<double>(rows.total()) * entries * kFlopsPerEntryOfK < std::pow(size, 3) / 3;
    const Matrix lower =
        is_iterative ? Matrix() : factorise_system(prior, system.get_whitened_design());

    Vector variances(rows.total());
    for (Index first = 0; first < rows.count();) {
      poll_interrupt();
      const Index end = rows.find(std::min(rows.start(first) + kBatch, rows.total()) - 1) + 1;
      QueryCovariance batch(prior, observed, system.get_whitened_design(), queries, first, end);
      if (is_iterative) {
        for (Index i = 0; i < batch.variances.size(); ++i) {
          const Vector covariance = batch.with_observations.row(i);
          system.set_right_hand_side(covariance);
          batch.variances[i] -= covariance.dot(system.solve(1e-9));
        }
      } else {
        dense::solve_right_transposed(lower, batch.with_observations);
        batch.variances -= batch.with_observations.rowwise().squaredNorm();
      }
      variances.segment(rows.start(first), batch.variances.size()) = batch.variances;
      first = end;
    }
    if (!system.has_converged()) throw NumericalFailure("A variance did not converge.");
    return variances;
  }
};

}  // namespace

std::unique_ptr<Solver> make_dense_solver() { return std::make_unique<DenseSolver>(); }

}  // namespace skillcast

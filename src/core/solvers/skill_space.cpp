#include "core/solvers/skill_space.h"

#include <Eigen/Cholesky>
#include <cmath>

#include "core/inference/schedule.h"
#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {

SkillSpace::SkillSpace(const StateSpace& space) : space_(space) {
  // Five matrices of this many skills fill the memory limit.
  constexpr std::size_t kMaxSkills = 10'000;
  constexpr Index kMaxTableSize = 100 * kMaxSkills;
  const LatentPoints& points = space.latent_points;
  const Index pattern_count = space.loadings.cols();
  if (!space.kernel.ignores_time() || pattern_count * points.process_count > kMaxTableSize) return;

  // Each entry is first a latent point, and then a skill.
  Eigen::MatrixXi table = Eigen::MatrixXi::Constant(pattern_count, points.process_count, -1);
  for (int i = 0; i < points.size(); ++i) table(space.pattern[i], points.process_index[i]) = i;
  std::vector<Index> sizes(points.process_count);
  for (Index k = 0; k < table.size(); ++k) {
    if (table(k) < 0) continue;
    ++sizes[k / pattern_count];
    skill_points_.push_back(table(k));
    table(k) = static_cast<int>(skill_points_.size()) - 1;
  }
  if (skill_points_.size() > kMaxSkills) return;
  skills_ = Partition(sizes);
  skill_index_ = IntVector::NullaryExpr(
      points.size(), [&](Index i) { return table(space.pattern[i], points.process_index[i]); });
}

bool SkillSpace::is_cheaper_than_sweep(const BlockDiagonal& design) const {
  if (skills_.count() == 0) return false;
  const LatentPoints& points = space_.latent_points;
  const double state_count =
      describe_schedule(points.process_index, points.process_count, design.columns())
          .active_set_size *
      static_cast<double>(space_.kernel.get_state_size());
  // A row of a sweep has a fixed cost of about as many operations.
  constexpr double kRowCost = 15'000;
  return std::pow(skills_.total(), 3) <
         static_cast<double>(design.rows().total()) * (state_count * state_count + kRowCost);
}

Matrix SkillSpace::sum_precision(const BlockDiagonal& whitened) const {
  Matrix precision = Matrix::Zero(skills_.total(), skills_.total());
  for (Index block = 0; block < whitened.count(); ++block) {
    const MatrixMap weights = whitened.block(block);
    const int* skill = skill_index_.data() + whitened.columns().start(block);
    for (Index j = 0; j < weights.cols(); ++j) {
      for (Index i = 0; i < weights.cols(); ++i) {
        precision(skill[i], skill[j]) += weights.col(i).dot(weights.col(j));
      }
    }
  }
  return precision;
}

/// R, by pivoting, since a process's block of K may be singular.
BlockDiagonal SkillSpace::factorise_prior() const {
  BlockDiagonal factor(skills_, skills_);
  for (Index k = 0; k < skills_.count(); ++k) {
    const Index start = skills_.start(k);
    if (skills_.size(k) == 0) continue;
    const Eigen::LDLT<Matrix> pivoted(
        Matrix::NullaryExpr(skills_.size(k), skills_.size(k), [&](Index i, Index j) {
          return space_.kernel.evaluate(get_inputs(start + i), get_inputs(start + j));
        }));
    factor.block(k) =
        pivoted.transpositionsP().transpose() *
        (Matrix(pivoted.matrixL()) * pivoted.vectorD().cwiseMax(0).cwiseSqrt().asDiagonal());
  }
  return factor;
}

BlockDiagonal SkillSpace::compute_leverage(const BlockDiagonal& whitened,
                                           const Matrix& covariance) const {
  BlockDiagonal leverage(whitened.rows(), whitened.rows());
  for_each_chunk(
      whitened.count(), whitened.get_chunk_size(4 * kHeavyChunk), [&](Index first, Index count) {
        Matrix part;
        Matrix product;
        for (Index block = first; block < first + count; ++block) {
          const MatrixMap weights = whitened.block(block);
          const int* skill = skill_index_.data() + whitened.columns().start(block);
          part = Matrix::NullaryExpr(weights.cols(), weights.cols(), [&](Index i, Index j) {
            return covariance(skill[i], skill[j]);
          });
          product = weights.lazyProduct(part);
          leverage.block(block) = product.lazyProduct(weights.transpose());
        }
      });
  return leverage;
}

/// The gradient of trace(`information` K).
Vector SkillSpace::differentiate_trace(const Matrix& information) const {
  Vector gradient = Vector::Zero(space_.kernel.count_parameters());
  for (Index k = 0; k < skills_.count(); ++k) {
    for (Index j = skills_.start(k); j < skills_.end(k); ++j) {
      for (Index i = skills_.start(k); i < skills_.end(k); ++i) {
        space_.kernel.add_gradient(get_inputs(i), get_inputs(j), information(i, j), gradient);
      }
    }
  }
  return gradient;
}

/// G `information` G', where G is the covariance of the kept states with the skills.
Vector SkillSpace::reduce_states(const Matrix& information,
                                 const IntVectorMap& kept_processes) const {
  const Index size = space_.kernel.get_state_size();
  const auto multiply_right = [&](const Matrix& x) {
    Matrix product = Matrix::Zero(x.rows(), size * kept_processes.size());
    for (Index k = 0; k < kept_processes.size(); ++k) {
      for (Index i = skills_.start(kept_processes[k]); i < skills_.end(kept_processes[k]); ++i) {
        product.middleCols(k * size, size).noalias() +=
            x.col(i) *
            space_.cross_covariances.col(space_.pattern[skill_points_[i]]).head(size).transpose();
      }
    }
    return product;
  };
  const Matrix reduction = multiply_right(multiply_right(information).transpose());
  return VectorMap(reduction.data(), reduction.size());
}

LogDeterminant SkillSpace::compute_log_determinant(const BlockDiagonal& whitened,
                                                   const DeterminantRequest& request,
                                                   const IntVectorMap& kept_processes) const {
  const BlockDiagonal prior_factor = factorise_prior();
  Matrix information = sum_precision(whitened);
  Matrix half = prior_factor.multiply_transposed_by(information).transpose();
  Matrix lower = prior_factor.multiply_transposed_by(half);
  lower.diagonal().array() += 1;
  dense::factorise_cholesky(lower);
  LogDeterminant result;
  result.value = dense::compute_log_determinant(lower);
  if (request.leverage) {
    result.leverage = compute_leverage(
        whitened, prior_factor.multiply_by(
                      prior_factor.multiply_by(dense::invert_from_cholesky(lower)).transpose()));
  }
  if (!request.gradient && kept_processes.size() == 0) return result;

  // W' inv(B) W, by Woodbury's identity.
  dense::solve_right_transposed(lower, half);
  dense::add_product(-1, half, half, information);
  result.solver_cache = reduce_states(information, kept_processes);
  if (request.gradient) {
    result.compute_gradient = [gradient = differentiate_trace(information)] { return gradient; };
  }
  return result;
}

}  // namespace skillcast

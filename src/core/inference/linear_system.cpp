#include "core/inference/linear_system.h"

#include <cmath>
#include <utility>

#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Rows in a chunk of a tall matrix.
Index get_chunk_rows(const MatrixView& tall) { return 2 * kLightChunk / (tall.cols() + 2); }

/// X' x, for a tall X.
Vector project_vector(const MatrixView& tall, const Vector& x) {
  if (tall.cols() == 0) return {};
  return sum_chunks(x.size(), get_chunk_rows(tall), [&](Index start, Index size) -> Vector {
    return tall.middleRows(start, size).transpose() * x.segment(start, size);
  });
}

/// Adds X X' x to `sum`.
void add_effects(const MatrixView& effects, const Vector& x, Vector& sum) {
  if (effects.cols() == 0) return;
  const Vector weights = project_vector(effects, x);
  for_each_chunk(x.size(), get_chunk_rows(effects), [&](Index start, Index size) {
    sum.segment(start, size).noalias() += effects.middleRows(start, size) * weights;
  });
}

double compute_dot_product(const Vector& x, const Vector& y) {
  return sum_chunks(x.size(), kLightChunk, [&](Index start, Index size) {
    return x.segment(start, size).dot(y.segment(start, size));
  });
}

}  // namespace

Vector Predictors::multiply_covariance(const Vector& x) const {
  Vector at_points(design.columns().total());
  design.multiply_transposed(x, at_points);
  Vector result = design * prior.multiply(at_points);
  add_effects(effects, x, result);
  return result;
}

Matrix apply_woodbury(const Matrix& x, Matrix& y) {
  Matrix lower = dense::compute_cross_product(x, y);
  lower.diagonal().array() += 1;
  dense::factorise_cholesky(lower);
  dense::solve_right_transposed(lower, y);
  return lower;
}

void LinearSystem::set_factor(const BlockDiagonal& factor) {
  factor.multiply_transposed(predictors_.design, whitened_);
  effects_ = factor.multiply_transposed_by(predictors_.effects);
  corrected_ = false;
  // A preconditioner costs several products to refresh, and serves until L has moved this far.
  constexpr double kMaxRelativeChange = 0.05;
  const Vector& values = factor.values();
  const auto excess = [&](Index start, Index size) {
    const auto segment = values.segment(start, size);
    return (segment - preconditioned_for_.segment(start, size)).squaredNorm() -
           kMaxRelativeChange * kMaxRelativeChange * segment.squaredNorm();
  };
  stale_ = stale_ || sum_chunks(values.size(), kLightChunk, excess) > 0;
  if (stale_) preconditioned_for_ = values;
}

void LinearSystem::prepare_preconditioner() {
  if (!preconditioner_) preconditioner_ = predictors_.prior.make_preconditioner(whitened_);
  if (std::exchange(stale_, false)) preconditioner_->refresh();
}

// Effects give B its largest eigenvalues by far, so their part must never be out of date.
void LinearSystem::prepare_correction() {
  if (std::exchange(corrected_, true)) return;
  correction_.resize(effects_.rows(), effects_.cols());
  run_tasks(effects_.cols(), effects_.rows() > 4 * kHeavyChunk, [&](Index k) {
    Vector column = effects_.col(k);
    preconditioner_->whiten(column);
    correction_.col(k) = column;
  });
  effect_squared_norms_ = correction_.colwise().squaredNorm();
  apply_woodbury(correction_, correction_);
}

double LinearSystem::compute_squared_norm(const Vector& whitened) const {
  return std::max(
      compute_dot_product(whitened, whitened) - project_vector(correction_, whitened).squaredNorm(),
      0.0);
}

double LinearSystem::set_right_hand_side(Vector x) {
  prepare_preconditioner();
  // A stale correction only overestimates the norm, and no solve may follow.
  if (correction_.rows() == 0) prepare_correction();
  work_.residual = std::move(x);
  preconditioner_->whiten(work_.residual);
  return std::sqrt(compute_squared_norm(work_.residual));
}

Vector LinearSystem::solve(double tolerance) {
  prepare_correction();
  Vector solution = Vector::Zero(work_.residual.size());
  run_conjugate_gradients(true, tolerance * tolerance * compute_squared_norm(work_.residual), work_,
                          solution);
  return solution;
}

Vector LinearSystem::solve_without_effects(Vector x, double tolerance) {
  Vector solution = Vector::Zero(x.size());
  Workspace work{std::move(x), {}, {}, {}};
  preconditioner_->whiten(work.residual);
  run_conjugate_gradients(false, tolerance * tolerance * work.residual.squaredNorm(), work,
                          solution);
  return solution;
}

Matrix LinearSystem::solve_effects(const MatrixView& guess, double tolerance) {
  if (effects_.cols() == 0) return effects_;
  prepare_preconditioner();
  if (correction_.rows() == 0) prepare_correction();
  Matrix solved = guess;
  run_tasks(effects_.cols(), effects_.rows() > kHeavyChunk / 4, [&](Index k) {
    Workspace work{effects_.col(k), {}, {}, {}};
    const bool has_guess = !guess.col(k).isZero(0);
    if (has_guess) {
      const Vector skills =
          predictors_.prior.multiply(whitened_.multiply_transposed_by(guess.col(k)));
      work.residual -= guess.col(k) + whitened_ * skills;
    }
    preconditioner_->whiten(work.residual);
    if (has_guess && !(work.residual.squaredNorm() < effect_squared_norms_[k])) {
      solved.col(k).setZero();
      preconditioner_->whiten(work.residual = effects_.col(k));
    }
    run_conjugate_gradients(false, tolerance * tolerance * effect_squared_norms_[k], work,
                            solved.col(k));
  });
  return solved;
}

void LinearSystem::run_conjugate_gradients(bool with_effects, double max_squared_norm,
                                           Workspace& work, Eigen::Ref<Vector> solution) {
  constexpr int kMaxIterations = 2000;
  const Index rows = solution.size();
  const MatrixView effects = effects_.leftCols(with_effects ? effects_.cols() : 0);
  const MatrixView correction = (with_effects ? correction_ : effects_).leftCols(effects.cols());
  const auto addend = [&](const Vector& z, Vector& sum) { add_effects(effects, z, sum); };
  for (Vector* vector : {&work.direction, &work.product, &work.image}) vector->resize(rows);

  double square = compute_dot_product(work.residual, work.residual);
  double previous = 0;
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    const Vector projection = project_vector(correction, work.residual);
    const double current = square - projection.squaredNorm();
    if (current <= max_squared_norm || current <= 0) return;
    for_each_chunk(rows, get_chunk_rows(correction), [&](Index start, Index size) {
      auto direction = work.direction.segment(start, size);
      if (iteration == 0) direction.setZero();
      direction = work.residual.segment(start, size) +
                  (iteration == 0 ? 0 : current / previous) * direction;
      if (projection.size() > 0) {
        direction.noalias() -= correction.middleRows(start, size) * projection;
      }
    });
    previous = current;

    poll_interrupt();
    ++products_;
    preconditioner_->multiply(work.direction, addend, work.image, work.product);
    const double step = current / compute_dot_product(work.direction, work.product);
    if (!std::isfinite(step)) throw NumericalFailure("The skills overflowed.");
    square = sum_chunks(rows, kLightChunk / 2, [&](Index start, Index size) {
      solution.segment(start, size) += step * work.image.segment(start, size);
      return (work.residual.segment(start, size) -= step * work.product.segment(start, size))
          .squaredNorm();
    });
  }
  converged_ = false;
}

}  // namespace skillcast

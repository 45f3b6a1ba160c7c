#include "core/kernels/process_covariance.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// Products of smaller entries would be subnormal, and slow.
double flush_to_zero(double value) { return std::abs(value) < 1e-100 ? 0 : value; }

/// Cholesky's method, pivoting on the largest residual variance.
/// @returns Whether `cholesky_factor` reached K within a third as many columns as latent points.
bool find_low_rank(const Kernel& kernel, const LatentPoints& latent_points,
                   const std::vector<Index>& members, Matrix& cholesky_factor) {
  constexpr double kNegligible = 1e-13;
  const auto size = static_cast<Index>(members.size());
  const auto get_covariance = [&](Index i, Index j) {
    return kernel.evaluate(latent_points.get_inputs(members[i]),
                           latent_points.get_inputs(members[j]));
  };
  Vector residual_variances =
      Vector::NullaryExpr(size, [&](Index i) { return get_covariance(i, i); });
  const Vector tolerances = kNegligible * residual_variances;
  cholesky_factor.resize(size, size / 3);
  for (Index rank = 0; rank < cholesky_factor.cols(); ++rank) {
    Index pivot = 0;
    if (rank > 0 && (residual_variances.array() <= tolerances.array()).all()) {
      cholesky_factor.conservativeResize(size, rank);
      return true;
    }
    const double variance = residual_variances.maxCoeff(&pivot);
    if (!(variance > 0)) return false;
    Vector column = Vector::NullaryExpr(size, [&](Index i) { return get_covariance(i, pivot); });
    column.noalias() -=
        cholesky_factor.leftCols(rank) * cholesky_factor.row(pivot).head(rank).transpose();
    cholesky_factor.col(rank) = (column / std::sqrt(variance)).unaryExpr(&flush_to_zero);
    residual_variances -= cholesky_factor.col(rank).cwiseAbs2();
    residual_variances[pivot] = 0;
  }
  return false;
}

}  // namespace

Matrix compute_cross_covariance(const Kernel& kernel, const LatentPoints& left,
                                const std::vector<Index>& rows, const LatentPoints& right,
                                const std::vector<Index>& columns) {
  Matrix covariance(rows.size(), columns.size());
  for (Index j = 0; j < covariance.cols(); ++j) {
    for (Index i = 0; i < covariance.rows(); ++i) {
      covariance(i, j) = kernel.evaluate(left.get_inputs(rows[i]), right.get_inputs(columns[j]));
    }
  }
  return covariance;
}

ProcessCovariance::ProcessCovariance(const Kernel& kernel, const LatentPoints& latent_points,
                                     const std::vector<Index>& members) {
  check_memory_limit(std::pow(members.size(), 2));
  low_rank_ = find_low_rank(kernel, latent_points, members, values_);
  if (low_rank_) return;
  const auto size = static_cast<Index>(members.size());
  values_.resize(size, size);
  for (Index j = 0; j < size; ++j) {
    for (Index i = j; i < size; ++i) {
      values_(i, j) = values_(j, i) = flush_to_zero(kernel.evaluate(
          latent_points.get_inputs(members[i]), latent_points.get_inputs(members[j])));
    }
  }
}

Matrix ProcessCovariance::compute_dense_matrix() const {
  if (!low_rank_) return values_;
  Matrix full = Matrix::Zero(values_.rows(), values_.rows());
  dense::add_outer_product(values_, full);
  return full;
}

Vector ProcessCovariance::multiply_by(const Vector& x) const {
  if (x.size() == 0) return x;
  if (low_rank_) return values_ * (values_.transpose() * x);
  return values_.selfadjointView<Eigen::Lower>() * x;
}

Vector ProcessCovariance::draw_skills(const Vector& normals) const {
  if (low_rank_ || values_.isZero(0)) return values_ * normals.head(values_.cols());
  Matrix lower = values_;
  lower.diagonal().array() += kNugget * lower.diagonal().maxCoeff();
  dense::factorise_cholesky(lower);
  lower.triangularView<Eigen::StrictlyUpper>().setZero();
  return lower * normals;
}

ProcessPosterior::ProcessPosterior(const ProcessCovariance& covariance, const Vector& sites)
    : covariance_(covariance), sites_(sites), site_sqrt_(sites.cwiseSqrt()) {
  lower_ = site_sqrt_.asDiagonal() * covariance.values_;
  if (covariance.low_rank_) {
    lower_ = dense::compute_cross_product(lower_, lower_);
  } else {
    lower_ = lower_ * site_sqrt_.asDiagonal();
  }
  lower_.diagonal().array() += 1;
  dense::factorise_cholesky(lower_);
}

Matrix ProcessPosterior::compute_posterior_sqrt() const {
  Matrix cholesky_factor = covariance_.values_;
  dense::solve_right_transposed(lower_, cholesky_factor);
  return cholesky_factor;
}

Vector ProcessPosterior::get_pivots() const {
  Vector pivots = Vector::Ones(sites_.size());
  pivots.head(lower_.rows()) = lower_.diagonal().cwiseAbs2();
  return pivots;
}

Vector ProcessPosterior::compute_cavity_variances() const {
  if (covariance_.low_rank_) {
    const Eigen::ArrayXd variances = compute_posterior_sqrt().rowwise().squaredNorm();
    return (variances / (1 - sites_.array() * variances)).max(0);
  }
  // The diagonal of inv(I + R K R) is 1 / (1 + site * cavity).
  const Eigen::ArrayXd diagonal = dense::invert_transposed(lower_).rowwise().squaredNorm();
  return (sites_.array() > 0).select((1 / diagonal - 1).max(0) / sites_.array(), 0);
}

Matrix ProcessPosterior::compute_information() const {
  if (!covariance_.low_rank_) {
    return site_sqrt_.asDiagonal() * dense::invert_from_cholesky(lower_) * site_sqrt_.asDiagonal();
  }
  const Matrix weighted_sqrt = sites_.asDiagonal() * compute_posterior_sqrt();
  Matrix information = sites_.asDiagonal();
  dense::add_product(-1, weighted_sqrt, weighted_sqrt, information);
  return information;
}

Vector ProcessPosterior::compute_variance_reduction(const Matrix& cross_covariance) const {
  Matrix scaled = cross_covariance * site_sqrt_.asDiagonal();
  if (!covariance_.low_rank_) {
    dense::solve_right_transposed(lower_, scaled);
    return scaled.rowwise().squaredNorm();
  }
  // It is the least value of |scaled - w U' R|^2 + |w|^2, in which nothing cancels.
  Matrix coefficients =
      dense::multiply_matrices(scaled, site_sqrt_.asDiagonal() * covariance_.values_);
  dense::solve_right_transposed(lower_, coefficients);
  dense::solve_right(lower_, coefficients);
  dense::add_product(-1, coefficients, site_sqrt_.asDiagonal() * covariance_.values_, scaled);
  return scaled.rowwise().squaredNorm() + coefficients.rowwise().squaredNorm();
}

}  // namespace skillcast

#include "core/likelihoods/race_ties.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// A symmetric matrix with rows that sum to 1, which averages over similar tied entrants.
Matrix build_averaging_matrix(const RaceLikelihood& likelihood, const Vector& mean,
                              const Vector& variance) {
  constexpr double kMaxDistance = 0.1;
  Matrix weights = Matrix::Zero(mean.size(), mean.size());
  for (const RaceLikelihood::TieGroup& group : likelihood.get_tie_groups()) {
    for (Index j = group.start; j < group.end; ++j) {
      for (Index i = group.start; i < group.end; ++i) {
        const double squared_distance =
            std::pow(mean[i] - mean[j], 2) + std::pow(variance[i] - variance[j], 2);
        weights(i, j) =
            std::pow(std::max(1 - squared_distance / (kMaxDistance * kMaxDistance), 0.0), 2);
      }
    }
  }
  const Eigen::ArrayXd totals = weights.colwise().sum();
  for (Index j = 0; j < mean.size(); ++j) weights.col(j).array() /= totals.max(totals[j]);
  weights.diagonal().array() += 1 - weights.colwise().sum().eval().transpose().array();
  return weights;
}

}  // namespace

void symmetrise_ties(RaceLikelihood& likelihood, const Vector& mean, const Vector& variance,
                     RaceSite& site) {
  const Index size = likelihood.size();
  if (static_cast<Index>(likelihood.get_tie_groups().size()) == size) return;
  const Matrix weights = build_averaging_matrix(likelihood, mean, variance);
  if (weights.diagonal().minCoeff() == 1) return;
  const auto average_both_sides = [&](const Matrix& x) {
    return dense::multiply_matrices(weights, dense::multiply_matrices(x, weights));
  };

  likelihood.evaluate_points(mean, Matrix::Zero(1, size));
  const Vector gradient = likelihood.get_gradients().transpose();
  site.gradient = gradient + weights.lazyProduct(site.gradient - gradient);

  // Only the entries off the diagonal are averaged, since each row sums to 0.
  const Matrix hessian = likelihood.average_negative_hessian(Vector::Ones(1));
  Matrix difference = site.precision - hessian;
  difference.diagonal().setZero();
  difference = average_both_sides(difference).array() /
               (1 - dense::multiply_matrices(weights, weights).array());
  difference.diagonal().setZero();
  difference.diagonal() = -difference.colwise().sum().eval();
  site.precision = hessian + difference;
}

}  // namespace skillcast

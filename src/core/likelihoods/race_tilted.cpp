#include "core/likelihoods/race_tilted.h"

#include <algorithm>
#include <cmath>

#include "core/likelihoods/race_cubature.h"
#include "core/likelihoods/race_ties.h"
#include "core/linalg/dense.h"

namespace skillcast {
namespace {

constexpr Index kMaxWeightedSize = 3;

/// The covariance of the predictors minus their mean, which the ridge leaves ill-determined.
Matrix centre_covariance(Matrix covariance) {
  covariance.rowwise() -= covariance.colwise().mean().eval();
  covariance.colwise() -= covariance.rowwise().mean().eval();
  return covariance;
}

/// A with A A' = the covariance of the predictors minus the first one. Only differences matter, so
/// it has one column fewer than rows. Entrants with the same skills make the covariance singular.
Matrix factorise_differences(const Matrix& covariance) {
  const Index size = covariance.rows();
  Matrix root = Matrix::Zero(size, size - 1);
  for (Index j = 1; j < size; ++j) {
    auto column = root.col(j - 1).tail(size - j);
    column = (covariance.col(j) - covariance.col(0)).tail(size - j).array() +
             (covariance(0, 0) - covariance(0, j));
    const double min_pivot = 1e-9 * std::abs(column[0]);
    column.noalias() -=
        root.bottomLeftCorner(size - j, j - 1) * root.row(j).head(j - 1).transpose();
    column *= column[0] > min_pivot ? 1 / std::sqrt(column[0]) : 0;
  }
  return root;
}

/// L L' in sorted order, without its ridge.
Matrix compute_site_precision(const RaceLikelihood& likelihood, const MatrixView& lower) {
  Matrix product = Matrix::Zero(lower.rows(), lower.rows());
  dense::add_outer_product(lower, product);
  Matrix precision = likelihood.gather_matrix(product);
  precision.diagonal() -= precision.colwise().sum().eval();
  return precision;
}

Matrix append_negation(const Matrix& x) {
  Matrix result(2 * x.rows(), x.cols());
  result << x, -x;
  return result;
}

Matrix clamp_offsets(const Matrix& offsets) {
  return offsets.cwiseMin(RaceLikelihood::kMaxOffset).cwiseMax(-RaceLikelihood::kMaxOffset);
}

/// The nodes of q, with or without the weights exp(r).
struct TiltedNodes {
  Matrix offsets;        ///< (nodes, entrants) From the mean of q.
  Vector probabilities;  ///< (nodes)
  Matrix deviations;     ///< (nodes, entrants) grad r - E[grad r].
  Vector gradient;       ///< The site's gradient + E[grad r].
  double value;          ///< log E_q[exp(r)] with the weights, and E_q[r] without.
};

TiltedNodes evaluate_nodes(RaceLikelihood& likelihood, const Vector& mean, const Matrix& root,
                           const RaceSite& site, bool is_weighted) {
  const auto rule = likelihood.size() == 2 ? select_line_rule(root(1, 0), site.precision(1, 1))
                                           : get_cubature_rule(root.cols());
  const Matrix half_offsets =
      clamp_offsets(dense::multiply_matrices(rule->nodes, root.transpose()));
  TiltedNodes nodes;
  nodes.offsets = append_negation(half_offsets);
  nodes.deviations = append_negation(dense::multiply_matrices(half_offsets, site.precision));
  likelihood.evaluate_points(mean, nodes.offsets);
  Eigen::ArrayXd remainders = likelihood.get_values();
  for (Index i = 0; i < mean.size(); ++i) {
    remainders +=
        nodes.offsets.col(i).array() * (nodes.deviations.col(i).array() / 2 - site.gradient[i]);
  }
  nodes.probabilities = rule->weights.replicate<2, 1>();
  if (is_weighted) {
    const double max_remainder = remainders.maxCoeff();
    nodes.probabilities.array() *= (remainders - max_remainder).exp();
    const double total = nodes.probabilities.sum();
    nodes.probabilities /= total;
    nodes.value = max_remainder + std::log(total);
  } else {
    nodes.value = nodes.probabilities.dot(remainders.matrix());
  }
  nodes.deviations += likelihood.get_gradients();
  nodes.gradient = nodes.probabilities.transpose().lazyProduct(nodes.deviations);
  nodes.deviations.rowwise() -= nodes.gradient.transpose();
  return nodes;
}

/// Adds var(r) / 2 to the value, and its derivative in the mean to the gradient.
/// Near a fixed point r is mostly cubic, so that var(r) = E[grad r' S grad r] / 3.
void add_remainder_variance(RaceLikelihood& likelihood, const Vector& mean,
                            const Matrix& covariance, TiltedNodes& nodes) {
  // The likelihood vanishes where r is very negative, so outlying gradients are shrunk.
  constexpr double kMaxSquaredDeviation = 25;
  const Eigen::ArrayXXd shrinkage =
      (1 + (nodes.deviations.cwiseAbs2() *
            (covariance.diagonal() / kMaxSquaredDeviation).eval().asDiagonal())
               .array())
          .inverse();
  nodes.deviations.array() *= shrinkage;
  Matrix directions = dense::multiply_matrices(nodes.deviations, covariance);
  nodes.value +=
      1.0 / 6 *
      nodes.probabilities.transpose().lazyProduct(directions.cwiseProduct(nodes.deviations)).sum();
  directions.array() *= shrinkage * (2 * shrinkage - 1);
  // A difference of gradients gives each node's Hessian-vector product in O(n).
  constexpr double kStep = 1e-3;
  const Matrix gradients = likelihood.get_gradients();
  likelihood.evaluate_points(mean, clamp_offsets(nodes.offsets + kStep * directions));
  nodes.gradient += 1 / (3 * kStep) *
                    nodes.probabilities.transpose()
                        .lazyProduct(likelihood.get_gradients() - gradients)
                        .transpose();
}

/// X with X X' = cov(grad r), from the variances alone, since too few nodes make the covariances
/// noisy. Each entrant contributes an independent term along its column of `hessian`.
Matrix approximate_deviation_root(const TiltedNodes& nodes, const Matrix& hessian) {
  const auto size = static_cast<double>(hessian.rows());
  const Eigen::ArrayXd diagonal = hessian.diagonal().array() + 1e-100;
  Eigen::ArrayXd ratios =
      nodes.probabilities.transpose().lazyProduct(nodes.deviations.cwiseAbs2()).transpose();
  ratios *= (size - 1) / size / diagonal;
  // `hessian` - X X' is positive semi-definite if no ratio exceeds 1/2.
  ratios /= (1 + (2 * ratios).square().square()).sqrt().sqrt();
  return hessian * (ratios / diagonal).sqrt().matrix().asDiagonal();
}

}  // namespace

double match_race_moments(RaceLikelihood& likelihood, const SiteMarginals& sites, Index race,
                          const Eigen::Ref<Vector>& gradient, const Eigen::Ref<Matrix>& lower) {
  const Index size = likelihood.size();
  const Index start = sites.factor.rows().start(race);
  const Vector mean = likelihood.gather_vector(sites.mean.segment(start, gradient.size()));
  const RaceSite site{likelihood.gather_vector(sites.gradient.segment(start, gradient.size())),
                      compute_site_precision(likelihood, sites.factor.block(race))};
  const Matrix covariance = centre_covariance(likelihood.gather_matrix(
      compute_race_covariance(sites.factor.block(race), sites.leverage.block(race))));
  const bool is_weighted = size <= kMaxWeightedSize;
  TiltedNodes nodes =
      evaluate_nodes(likelihood, mean, factorise_differences(covariance), site, is_weighted);

  // By Stein's identity, the new site's precision is E[W] - cov(grad r).
  const Matrix hessian = likelihood.average_negative_hessian(nodes.probabilities);
  Matrix deviation_root;
  if (!is_weighted) {
    add_remainder_variance(likelihood, mean, covariance, nodes);
    deviation_root = approximate_deviation_root(nodes, hessian);
  } else {
    deviation_root =
        nodes.deviations.transpose() * nodes.probabilities.cwiseSqrt().eval().asDiagonal();
  }
  RaceSite matched{nodes.gradient, -hessian};
  dense::add_outer_product(deviation_root, matched.precision);
  matched.precision *= -1;
  symmetrise_ties(likelihood, mean, covariance.diagonal(), matched);

  // The convergence test would divide the rounding error of the sum by the ridge.
  Index largest = 0;
  hessian.diagonal().maxCoeff(&largest);
  matched.gradient[largest] -= matched.gradient.sum();
  likelihood.scatter_vector(matched.gradient, gradient);
  // Far from a fixed point the nodes can miss the tilted distribution, and overstate cov(grad r).
  if (!likelihood.factorise_hessian(matched.precision, lower) &&
      !likelihood.factorise_hessian(hessian, lower)) {
    throw NumericalFailure("The site precision of a race is not positive definite.");
  }
  return nodes.value;
}

}  // namespace skillcast

#include "core/likelihoods/race_cubature.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <random>

#include "core/likelihoods/quadrature.h"
#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// The product of `dimension` copies of a symmetric rule whose nodes are in increasing order.
CubatureRule build_product_rule(const std::vector<QuadratureNode>& line, Index dimension) {
  const auto line_size = static_cast<Index>(line.size());
  Index count = 1;
  for (Index j = 0; j < dimension; ++j) count *= line_size;
  // Node k is the negation of node count - 1 - k.
  const Index pair_count = (count + 1) / 2;
  CubatureRule rule{Matrix(pair_count, dimension), Vector::Ones(pair_count)};
  for (Index k = 0; k < pair_count; ++k) {
    for (Index j = 0, digits = k; j < dimension; ++j, digits /= line_size) {
      rule.nodes(k, j) = line[digits % line_size].z;
      rule.weights[k] *= line[digits % line_size].weight;
    }
  }
  if (count % 2 == 1) rule.weights[pair_count - 1] /= 2;
  return rule;
}

/// Box-Muller, because the output of `std::normal_distribution` differs between libraries.
Matrix generate_normal_nodes(Index count, Index dimension) {
  constexpr double kTwoPi = 6.283185307179586;
  std::mt19937 generator;  // NOLINT: the nodes must be the same in every run.
  const auto generate_uniform = [&] { return (static_cast<double>(generator()) + 0.5) / 0x1p32; };
  Matrix nodes(count, dimension);
  for (Index k = 0; k < nodes.size(); ++k) {
    const double radius = std::sqrt(-2 * std::log(generate_uniform()));
    nodes(k) = radius * std::cos(kTwoPi * generate_uniform());
  }
  return nodes;
}

/// Makes the mean of z z' over the rows z the identity.
void whiten_nodes(Matrix& nodes) {
  Matrix lower = dense::compute_cross_product(nodes, nodes) / static_cast<double>(nodes.rows());
  dense::factorise_cholesky(lower);
  dense::solve_right_transposed(lower, nodes);
}

/// One step of gradient descent on the squared error of the tensor of fourth moments, which is
/// mean((z' y)^4) - 6 mean(|z|^4) + a constant, over the rows z and y.
void reduce_fourth_moment_error(Matrix& nodes) {
  const auto count = static_cast<double>(nodes.rows());
  Matrix gram = Matrix::Zero(nodes.rows(), nodes.rows());
  dense::add_outer_product(nodes, gram);
  const Eigen::ArrayXd squared_norms = gram.diagonal();
  const Matrix gradient = dense::multiply_matrices(gram.array().cube().matrix(), nodes) / count -
                          (3 * squared_norms).matrix().asDiagonal() * nodes;
  const double max_squared_norm = squared_norms.maxCoeff();
  nodes -= gradient / (8 * std::pow(max_squared_norm, 3) / count + 6 * max_squared_norm);
}

/// The mean of |z|^4 over the rows z, relative to the normal's.
double compute_radial_kurtosis(const Matrix& nodes) {
  return nodes.rowwise().squaredNorm().array().square().mean() /
         static_cast<double>(nodes.cols() * (nodes.cols() + 2));
}

/// One Newton step towards the same kurtosis on each axis as in the average direction. A race is
/// least Gaussian along its axes.
void match_axis_kurtosis(Matrix& nodes) {
  const double kurtosis = 3 * std::min(compute_radial_kurtosis(nodes), 1.0);
  for (Index j = 0; j < nodes.cols(); ++j) {
    auto z = nodes.col(j).array();
    const double fourth_moment = z.square().square().mean();
    const Eigen::ArrayXd direction = z.cube() - fourth_moment * z;
    z += (kurtosis - fourth_moment) / (4 * direction.square().mean()) * direction;
  }
}

/// Equally weighted nodes with nearly the normal's fourth moments, and one at the origin.
CubatureRule build_moment_matched_rule(Index dimension) {
  constexpr Index kMinPairCount = 63;
  constexpr int kStepCount = 200;
  const Index count = std::max(kMinPairCount, dimension + dimension / 8);
  Matrix nodes = generate_normal_nodes(count, dimension);
  whiten_nodes(nodes);
  // With more dimensions, the errors of the many moments average out.
  for (int step = 0; step < kStepCount && count == kMinPairCount; ++step) {
    reduce_fourth_moment_error(nodes);
    whiten_nodes(nodes);
  }
  constexpr int kAxisStepCount = 12;
  constexpr Index kMaxAdjustedDimension = 300;  // Each step has cubic cost.
  for (int step = 0; step < kAxisStepCount && dimension <= kMaxAdjustedDimension; ++step) {
    match_axis_kurtosis(nodes);
    whiten_nodes(nodes);
  }
  // Moving weight to the origin raises the mean of |z|^4 to its true value.
  const double outer_weight = std::min(compute_radial_kurtosis(nodes), 1.0);
  CubatureRule rule{Matrix::Zero(count + 1, dimension),
                    Vector::Constant(count + 1, outer_weight / static_cast<double>(2 * count))};
  rule.nodes.topRows(count) = nodes / std::sqrt(outer_weight);
  rule.weights[count] = (1 - outer_weight) / 2;
  return rule;
}

CubatureRule build_rule(Index dimension) {
  if (dimension == 2) return build_product_rule(get_gauss_hermite_nodes(8), dimension);
  if (dimension == 3) return build_product_rule(get_gauss_hermite_nodes(5), dimension);
  return build_moment_matched_rule(dimension);
}

}  // namespace

std::shared_ptr<const CubatureRule> select_line_rule(double sd, double precision) {
  std::vector<QuadratureNode> buffer;
  const double leverage = std::clamp(sd * sd * precision, 0.0, 1.0);
  return std::make_shared<const CubatureRule>(
      build_product_rule(select_tilted_nodes(sd, leverage, buffer), 1));
}

std::shared_ptr<const CubatureRule> get_cubature_rule(Index dimension) {
  constexpr Index kMaxCachedValues = 1 << 22;
  static std::mutex mutex;
  static std::map<Index, std::shared_ptr<const CubatureRule>> cache;
  static Index cached_value_count = 0;
  const std::lock_guard lock(mutex);
  if (const auto entry = cache.find(dimension); entry != cache.end()) return entry->second;
  if (cached_value_count > kMaxCachedValues) {
    cache.clear();
    cached_value_count = 0;
  }
  auto rule = std::make_shared<const CubatureRule>(build_rule(dimension));
  cached_value_count += rule->nodes.size();
  return cache[dimension] = rule;
}

}  // namespace skillcast

#include "core/likelihoods/quadrature.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/support/types.h"

namespace skillcast {

// Golub and Welsch (1969): the nodes are the eigenvalues of the Hermite recurrence.
const std::vector<QuadratureNode>& get_gauss_hermite_nodes(int count) {
  static const std::vector<std::vector<QuadratureNode>> kRules = [] {
    std::vector<std::vector<QuadratureNode>> rules(kMaxGaussHermiteNodes + 1);
    rules[1] = {{0, 1}};
    for (int size = 2; size <= kMaxGaussHermiteNodes; ++size) {
      Eigen::SelfAdjointEigenSolver<Matrix> solver;
      solver.computeFromTridiagonal(Vector::Zero(size),
                                    Vector::LinSpaced(size - 1, 1, size - 1).cwiseSqrt());
      for (int k = 0; k < size; ++k) {
        rules[size].push_back({solver.eigenvalues()[k], std::pow(solver.eigenvectors()(0, k), 2)});
      }
    }
    return rules;
  }();
  return kRules[count];
}

void fill_trapezoid_nodes(double step, int half_count, std::vector<QuadratureNode>& nodes) {
  nodes.resize(2 * half_count + 1);
  // The density at consecutive nodes has a geometric ratio, which saves an exponential for each.
  double ratio = std::exp(-step * step / 2);
  const double ratio_decay = ratio * ratio;
  double density = 1;
  double total = -1;
  for (int k = 0; k <= half_count; ++k, density *= ratio, ratio *= ratio_decay) {
    nodes[half_count - k] = {-step * k, density};
    nodes[half_count + k] = {step * k, density};
    total += 2 * density;
  }
  for (QuadratureNode& node : nodes) node.weight /= total;
}

const std::vector<QuadratureNode>& select_tilted_nodes(double width, double leverage,
                                                       std::vector<QuadratureNode>& buffer) {
  // The tails of the tilted distribution can be as wide as the cavity's.
  const double tail_ratio = 1 / std::sqrt(std::max(1 - leverage, 0.25));
  constexpr std::array kMaxWidths{0.0, 0.08, 0.22, 0.38, 0.52, 0.65, 0.76, 0.86, 0.95, 1.03};
  for (std::size_t k = 0; k < kMaxWidths.size(); ++k) {
    if (width * tail_ratio <= kMaxWidths[k])
      return get_gauss_hermite_nodes(static_cast<int>(k) + 1);
  }
  constexpr double kMaxHalfCount = 200;
  const double half_range = 5 * tail_ratio;
  const double step = std::max(half_range / kMaxHalfCount, 0.9 / std::max(width, 1.0));
  fill_trapezoid_nodes(step, static_cast<int>(std::ceil(half_range / step)), buffer);
  return buffer;
}

const std::vector<QuadratureNode>& get_normal_nodes() {
  static const std::vector<QuadratureNode> kNodes = [] {
    std::vector<QuadratureNode> nodes;
    fill_trapezoid_nodes(0.8, 6, nodes);
    return nodes;
  }();
  return kNodes;
}

}  // namespace skillcast

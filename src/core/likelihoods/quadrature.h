#pragma once
#include <vector>

// Rules that average a smooth function of a standard normal variable.

namespace skillcast {

struct QuadratureNode {
  double z;
  double weight;
};

constexpr int kMaxGaussHermiteNodes = 12;

/// Exact to degree 2 `count` - 1, which suits a function that varies slowly.
/// @param count From 1 to `kMaxGaussHermiteNodes`.
[[nodiscard]] const std::vector<QuadratureNode>& get_gauss_hermite_nodes(int count);

/// Sets `nodes` to the trapezoid rule, with `half_count` nodes on each side of 0.
void fill_trapezoid_nodes(double step, int half_count, std::vector<QuadratureNode>& nodes);

/// The fewest nodes that give one predictor's tilted moments to about 1e-6. They are symmetric.
/// @param width    The predictor's posterior sd, times the likelihood's nonlinearity.
/// @param leverage The site's precision over the posterior's, from 0 to 1.
/// @param buffer   Holds the result if it is not a stored rule.
[[nodiscard]] const std::vector<QuadratureNode>& select_tilted_nodes(
    double width, double leverage, std::vector<QuadratureNode>& buffer);

/// The trapezoid rule with thirteen nodes.
[[nodiscard]] const std::vector<QuadratureNode>& get_normal_nodes();

}  // namespace skillcast

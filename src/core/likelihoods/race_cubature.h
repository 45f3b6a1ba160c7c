#pragma once
#include <memory>

#include "core/support/types.h"

namespace skillcast {

/// A rule that averages a function of a standard normal vector. Each node stands for itself and
/// its negation, so every odd moment is exact. So is the covariance.
struct CubatureRule {
  Matrix nodes;    ///< (pairs, dimension)
  Vector weights;  ///< (pairs) Of each node in the pair, so they sum to 1/2.
};

/// The rule of `TiltedRow` for a logistic term of one predictor.
/// @param sd        Of the predictor's posterior.
/// @param precision Of its site.
[[nodiscard]] std::shared_ptr<const CubatureRule> select_line_rule(double sd, double precision);

/// A rule that depends on `dimension` alone. One that also changed with the variances would make
/// the sites discontinuous, by its error, and they might then have no fixed point.
/// @param dimension At least 2.
[[nodiscard]] std::shared_ptr<const CubatureRule> get_cubature_rule(Index dimension);

}  // namespace skillcast

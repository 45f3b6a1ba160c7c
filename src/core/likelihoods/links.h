#pragma once
#include <algorithm>
#include <cmath>

#include "core/likelihoods/row_outcome.h"

// The logistic and normal distributions, and their convolution.

namespace skillcast {

constexpr double kLogSqrtTwoPi = 0.91893853320467274;
constexpr double kLogisticSd = 1.8137993642342178;  ///< pi / sqrt(3).

enum class Link { kLogit, kProbit };

inline double compute_normal_cdf(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

/// As `expand_log_logistic()`, but it leaves a logarithm to the caller, in `factor`.
inline Expansion expand_log_logistic_factored(double z) {
  const double odds = std::exp(-std::abs(z));
  const double max_probability = 1 / (1 + odds);
  const double complement = (z > 0 ? odds : 1) * max_probability;
  const double negative_hessian = odds * max_probability * max_probability;
  return {std::min(z, 0.0), complement, negative_hessian, negative_hessian * (2 * complement - 1),
          max_probability};
}

inline Expansion expand_log_logistic(double z) {
  const Expansion term = expand_log_logistic_factored(z);
  return {term.value + std::log(term.factor), term.gradient, term.negative_hessian,
          term.negative_third_derivative};
}

[[nodiscard]] Expansion expand_log_normal_cdf(double z);

/// The mean of the logistic function of a normal variable, to about 1e-9.
[[nodiscard]] double integrate_logistic_normal(double mean, double sd);

}  // namespace skillcast

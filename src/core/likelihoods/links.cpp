#include "core/likelihoods/links.h"

#include <array>

namespace skillcast {

Expansion expand_log_normal_cdf(double z) {
  const double log_density = -z * z / 2 - kLogSqrtTwoPi;
  double value = 0;
  double gradient = 0;
  if (z > -30) {
    value = std::log(compute_normal_cdf(z));
    gradient = std::exp(log_density - value);
  } else {
    // The distribution function is about to underflow: use Laplace's continued fraction.
    gradient = -z;
    for (int k = 8; k > 0; --k) gradient = k / gradient - z;
    value = log_density - std::log(gradient);
  }
  const double negative_hessian = gradient * (z + gradient);
  return {value, gradient, negative_hessian, gradient - negative_hessian * (z + 2 * gradient)};
}

// The trapezoid rule converges geometrically here, provided that it runs over the narrower of the
// two distributions.
double integrate_logistic_normal(double mean, double sd) {
  constexpr int kNodes = 13;
  constexpr double kStep = 0.5;
  static const std::array<double, kNodes + 1> kWeights = [] {
    std::array<double, kNodes + 1> weights{};
    for (int k = 0; k <= kNodes; ++k) {
      weights[k] = kStep * std::exp(-std::pow(k * kStep, 2) / 2 - kLogSqrtTwoPi);
    }
    return weights;
  }();

  if (sd == 0) return 1 / (1 + std::exp(-mean));
  double total = 0;
  if (sd < 1.75) {
    const double ratio = std::exp(kStep * sd);
    const double inverse = 1 / ratio;
    double up = std::exp(-mean);
    double down = up;
    total = kWeights[0] / (1 + up);
    for (int k = 1; k <= kNodes; ++k) {
      up *= ratio;
      down *= inverse;
      total += kWeights[k] * (1 / (1 + up) + 1 / (1 + down));
    }
    return total;
  }
  constexpr double kWideStep = 0.75;
  for (int k = -32; k <= 32; ++k) {
    const double z = k * kWideStep;
    total +=
        kWideStep * expand_log_logistic(z).negative_hessian * compute_normal_cdf((mean - z) / sd);
  }
  return total;
}

}  // namespace skillcast

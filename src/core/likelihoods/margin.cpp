#include "core/likelihoods/margin.h"

#include <utility>

namespace skillcast {

Margin::Margin(Link noise_link, const VectorView& parameters, const VectorMap& value,
               std::vector<VectorMap> covariates)
    : noise_link_(noise_link),
      noise_sd_(parameters[0]),
      log_noise_sd_(std::log(noise_sd_)),
      coefficient_(parameters[1]),
      covariates_(std::move(covariates)),
      remainder_(value) {
  Index next = 2;
  for (const VectorMap& covariate : covariates_) remainder_ -= parameters[next++] * covariate;
}

Expansion Margin::expand_standard_density(double error) const {
  if (noise_link_ == Link::kProbit) return {-error * error / 2 - kLogSqrtTwoPi, -error, 1, 0};
  // The density is k F(z) F(-z) with z = k error, and log F(-z) = log F(z) - z.
  constexpr double k = kLogisticSd;
  static const double log_k = std::log(k);
  const Expansion half = expand_log_logistic_factored(k * error);
  return {2 * half.value - k * error + log_k, k * (2 * half.gradient - 1),
          2 * k * k * half.negative_hessian, 2 * k * k * k * half.negative_third_derivative,
          half.factor * half.factor};
}

void Margin::add_expansion(Index row, double d, Expansion& total) const {
  if (std::isnan(remainder_[row])) return;
  const Expansion term = expand_standard_density((remainder_[row] - coefficient_ * d) / noise_sd_);
  const double gain = coefficient_ / noise_sd_;
  total.value += term.value - log_noise_sd_;
  total.factor *= term.factor;
  total.gradient -= gain * term.gradient;
  total.negative_hessian += gain * gain * term.negative_hessian;
  total.negative_third_derivative -= gain * gain * gain * term.negative_third_derivative;
}

void Margin::add_gradient(Index row, double d, const Sensitivity& sensitivity,
                          double* parameter_gradient) const {
  if (std::isnan(remainder_[row])) return;
  const double error = (remainder_[row] - coefficient_ * d) / noise_sd_;
  const Expansion term = expand_standard_density(error);
  const double gain = coefficient_ / noise_sd_;
  const double error_derivative = sensitivity.apply(term.gradient, gain * term.negative_hessian,
                                                    gain * gain * term.negative_third_derivative);
  const double gain_derivative =
      sensitivity.apply(0, -term.gradient, 2 * gain * term.negative_hessian);
  parameter_gradient[0] -=
      (sensitivity.to_value + error * error_derivative + gain * gain_derivative) / noise_sd_;
  parameter_gradient[1] += (gain_derivative - d * error_derivative) / noise_sd_;
  parameter_gradient += 2;
  for (const VectorMap& covariate : covariates_) {
    *parameter_gradient++ -= covariate[row] * error_derivative / noise_sd_;
  }
}

}  // namespace skillcast

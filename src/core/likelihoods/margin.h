#pragma once
#include <vector>

#include "core/likelihoods/links.h"

namespace skillcast {

/// A measured number: coefficient * d, plus a linear term in what else the row observed, plus noise
/// that is normal or logistic. The parameters are the noise's sd, that coefficient, and the term's
/// coefficients.
class Margin final : public RowLikelihood {
 public:
  /// @param value      (rows) NaN where it is missing.
  /// @param covariates Each (rows). A row in which one is NaN is missing too.
  Margin(Link noise_link, const VectorView& parameters, const VectorMap& value,
         std::vector<VectorMap> covariates);

  [[nodiscard]] Index count_parameters() const override {
    return 2 + static_cast<Index>(covariates_.size());
  }
  [[nodiscard]] double get_hessian_scale() const override {
    return (coefficient_ / noise_sd_) * (coefficient_ / noise_sd_);
  }
  [[nodiscard]] double get_nonlinearity() const override {
    return noise_link_ == Link::kLogit ? kLogisticSd * std::abs(coefficient_) / noise_sd_ : 0;
  }
  void add_expansion(Index row, double d, Expansion& total) const override;
  void add_gradient(Index row, double d, const Sensitivity& sensitivity,
                    double* parameter_gradient) const override;

 private:
  /// The log density of noise whose sd is 1.
  [[nodiscard]] Expansion expand_standard_density(double error) const;

  Link noise_link_;
  double noise_sd_;
  double log_noise_sd_;
  double coefficient_;
  std::vector<VectorMap> covariates_;
  Vector remainder_;  ///< The value less its linear term.
};

}  // namespace skillcast

#include "core/inference/perturbation.h"
#include "core/inference/solver.h"

namespace skillcast {
namespace {

/// The gradient of log |B| is trace(W' inv(B) W dK). Each draw estimates it with the variance that
/// the data's own score has, so `kDraws` add about 6% to the hyperparameters' standard errors.
Vector sample_determinant_gradient(LinearSystem& system) {
  constexpr Index kDraws = 8;
  const Prior& prior = system.get_predictors().prior;
  Matrix gradients(prior.get_kernel().count_parameters(), kDraws);
  for_each_perturbation(system, kDraws, [&](Index k, const Perturbation& draw) {
    gradients.col(k) = prior.differentiate_bilinear_form(draw.coefficients, draw.coefficients);
  });
  return gradients.rowwise().mean();
}

class SamplingSolver final : public Solver {
 public:
  explicit SamplingSolver(const SolverSettings& settings)
      : propagation_(make_propagation_solver(settings)), leverage_ratio_(settings.leverage_ratio) {}

  // A drawn leverage for each row would put sampling error into the ratings themselves.
  [[nodiscard]] LogDeterminant compute_log_determinant(
      LinearSystem& system, const DeterminantRequest& request) const override {
    LogDeterminant result = propagation_->compute_log_determinant(system, request);
    result.leverage.values() *= leverage_ratio_;
    result.compute_gradient = [&system] { return sample_determinant_gradient(system); };
    return result;
  }

  [[nodiscard]] bool has_independent_processes() const override { return true; }

  [[nodiscard]] Vector compute_variances(const Observations& observed,
                                         const Queries& queries) const override {
    return propagation_->compute_variances(observed, queries);
  }

 private:
  std::unique_ptr<Solver> propagation_;
  double leverage_ratio_;
};

}  // namespace

std::unique_ptr<Solver> make_sampling_solver(const SolverSettings& settings) {
  return std::make_unique<SamplingSolver>(settings);
}

}  // namespace skillcast

#pragma once
#include "core/likelihoods/outcome.h"

namespace skillcast {

class RaceLikelihood;

/// Plackett-Luce: each place goes to one of the entrants who are left, in proportion to exp(d).
/// Tied entrants leave together, by Efron's rule. It has no parameters.
class RaceOutcome final : public Outcome {
 public:
  /// @param races   The entrants of each race.
  /// @param place   (entrants) Infinite for one who is behind all finishers; NaN to leave one out.
  /// @param weights (entrants) The same within a race; or empty, for 1 each.
  /// @param sign    1, or -1 to choose by exp(-d), where `place` counts from the back.
  RaceOutcome(Partition races, const VectorMap& place, const VectorMap& weights, double sign);

  double expand_log_likelihood(const Vector& predictor, Vector& gradient,
                               BlockDiagonal& factor) const override;
  [[nodiscard]] Vector differentiate_log_determinant(const Vector& predictor,
                                                     const BlockDiagonal& leverage) const override;
  [[nodiscard]] Vector compute_parameter_gradient(const Vector& /*predictor*/,
                                                  const BlockDiagonal& /*leverage*/,
                                                  const Vector& /*shift*/) const override {
    return {};
  }
  [[nodiscard]] bool is_gaussian() const override { return false; }
  double match_moments(const SiteMarginals& sites, Vector& gradient,
                       BlockDiagonal& factor) const override;
  [[nodiscard]] Vector compute_tilted_gradient(const SiteMarginals& /*sites*/) const override {
    return {};
  }

 private:
  [[nodiscard]] RaceLikelihood make_likelihood(Index race) const;

  Partition races_;
  VectorMap place_;
  VectorMap weights_;
  double sign_;
};

/// (entrants, 2) Each one's probability of winning and expected place, for independent normal
/// predictors. `sign` is that of the `RaceOutcome`.
[[nodiscard]] Matrix forecast_races(const Partition& races, const VectorView& mean,
                                    const VectorView& variance, double sign);

}  // namespace skillcast

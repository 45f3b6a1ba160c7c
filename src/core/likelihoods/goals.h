#pragma once
#include "core/likelihoods/row_outcome.h"

namespace skillcast {

/// One side's goals: a Poisson count whose mean is rate * exp(d). The one parameter is the rate.
class Goals final : public RowLikelihood {
 public:
  /// @param goals (rows) Whole numbers.
  Goals(double rate, const VectorMap& goals);

  [[nodiscard]] Index count_parameters() const override { return 1; }
  [[nodiscard]] double get_nonlinearity() const override { return 2; }
  void add_expansion(Index row, double d, Expansion& total) const override;
  void add_gradient(Index row, double d, const Sensitivity& sensitivity,
                    double* parameter_gradient) const override;

 private:
  double rate_;
  VectorMap goals_;
  Vector constants_;  ///< By number of goals: the part of the log-likelihood that has no d.
};

/// Forecasts of matches whose two log means are jointly normal.
struct GoalForecast {
  Matrix probabilities;  ///< (matches, 3) A win, a draw and a loss.
  Matrix goals;          ///< (matches, 2) Each side's expected goals.
  Matrix scorelines;     ///< (size * size, matches) Each score below `size`, the first's fastest.
};

/// @param moments (matches, 5) The two means, the two variances and the covariance.
/// @param draw_odds_ratio Multiplies the odds of a draw, given the two means.
[[nodiscard]] GoalForecast forecast_goals(const MatrixView& moments, double draw_odds_ratio,
                                          Index size);

}  // namespace skillcast

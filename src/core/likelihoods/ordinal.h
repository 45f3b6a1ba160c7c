#pragma once
#include "core/likelihoods/links.h"

namespace skillcast {

/// Wins, draws and losses. With F the link's distribution function,
///   P(win) = F(scale * d - threshold),  P(loss) = F(-scale * d - threshold).
/// A threshold of 0 rules out draws, and the logit link then gives Bradley-Terry. Fitting draws
/// needs the logit link. The parameters are the threshold, then a scale for each group of rows.
class Ordinal final : public RowLikelihood {
 public:
  /// @param result (rows) 1, 0.5 or 0. Forecasts do not read it.
  /// @param group  (rows) Counted from 0; or empty, for one group.
  Ordinal(Link link, const VectorView& parameters, const VectorMap& result,
          const IntVectorMap& group);

  [[nodiscard]] Index count_parameters() const override { return 1 + scales_.size(); }
  [[nodiscard]] double get_nonlinearity() const override {
    return (link_ == Link::kLogit ? 1 : kLogisticSd) * scales_.maxCoeff();
  }
  void add_expansion(Index row, double d, Expansion& total) const override;
  void add_expansions(Index row, const double* d, Index count, Expansion* totals) const override;
  void add_gradient(Index row, double d, const Sensitivity& sensitivity,
                    double* parameter_gradient) const override;

  /// (rows, 3) The probabilities of a win, a draw and a loss, averaged over Gaussian predictors.
  [[nodiscard]] Matrix forecast(const VectorView& mean, const VectorView& variance) const;

 private:
  [[nodiscard]] Index get_group(Index row) const { return group_.size() > 0 ? group_[row] : 0; }

  template <class Visitor>
  void for_each_term(Index row, double d, const Visitor& visit) const;

  Link link_;
  double threshold_;
  double log_draw_factor_;
  Vector scales_;
  VectorMap result_;
  IntVectorMap group_;
};

}  // namespace skillcast

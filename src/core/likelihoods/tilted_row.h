#pragma once
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/likelihoods/quadrature.h"
#include "core/likelihoods/row_outcome.h"

namespace skillcast {

/// One row's tilted distribution, on quadrature nodes of its posterior q.
///
/// The remainder r is the log-likelihood minus the log site. It is small near a fixed point, so few
/// nodes suffice. The moments come from its derivatives, by Stein's identity: unlike differences of
/// precisions, those stay accurate as the variance of q tends to 0.
class TiltedRow {
 public:
  /// @param nonlinearity See `RowLikelihood::get_nonlinearity()`.
  explicit TiltedRow(double nonlinearity) : nonlinearity_(nonlinearity) {}

  /// @param expand Takes predictors, their count, and an `Expansion` to set for each.
  /// @returns log E_q[exp(r)].
  template <class Expand>
  double assign(const SiteMarginals& sites, Index row, const Expand& expand) {
    const double leverage = std::clamp(sites.leverage.values()[row], 0.0, 1.0);
    mean_ = sites.mean[row];
    gradient_ = sites.gradient[row];
    precision_ = std::pow(sites.factor.values()[row], 2);
    sd_ = std::sqrt(leverage / precision_);
    const std::vector<QuadratureNode>& rule =
        select_tilted_nodes(nonlinearity_ * sd_, leverage, trapezoid_);

    nodes_.resize(rule.size());
    predictors_.resize(rule.size());
    terms_.resize(rule.size());
    for (std::size_t k = 0; k < rule.size(); ++k) predictors_[k] = mean_ + sd_ * rule[k].z;
    expand(predictors_.data(), static_cast<Index>(rule.size()), terms_.data());
    double max_remainder = -std::numeric_limits<double>::infinity();
    for (std::size_t k = 0; k < rule.size(); ++k) {
      const double offset = sd_ * rule[k].z;
      const Expansion& term = terms_[k];
      nodes_[k] = {offset, rule[k].weight * term.factor,
                   term.value - (gradient_ - precision_ * offset / 2) * offset,
                   term.gradient - gradient_ + precision_ * offset,
                   term.negative_hessian - precision_};
      max_remainder = std::max(max_remainder, nodes_[k].remainder);
    }
    total_weight_ = 0;
    for (Node& node : nodes_) {
      node.weight *= std::exp(node.remainder - max_remainder);
      total_weight_ += node.weight;
    }
    return max_remainder + std::log(total_weight_);
  }

  /// Calls `visit(predictor, probability)`.
  template <class Visitor>
  void for_each_node(const Visitor& visit) const {
    for (const Node& node : nodes_) {
      if (node.weight > 0) visit(mean_ + node.offset, node.weight / total_weight_);
    }
  }

  /// The `gradient` and `negative_hessian` of the site that gives q the tilted mean and variance.
  [[nodiscard]] Expansion match_moments() const {
    double gradient = 0;
    double second_moment = 0;
    for (const Node& node : nodes_) {
      if (node.weight == 0) continue;
      gradient += node.weight * node.gradient;
      second_moment += node.weight * (node.negative_hessian - node.gradient * node.gradient);
    }
    gradient /= total_weight_;
    const double precision = second_moment / total_weight_ + gradient * gradient;
    // Far from a fixed point the nodes can miss the tilted distribution, so the step is bounded.
    constexpr double kMinRatio = 0.1;
    const double variance_ratio = std::max(1 - sd_ * sd_ * precision, kMinRatio);
    return {0, gradient_ + gradient / variance_ratio,
            std::max(precision_ + precision / variance_ratio, kMinRatio * precision_)};
  }

 private:
  struct Node {
    double offset;  ///< From the mean of q.
    double weight;
    double remainder;
    double gradient;          ///< Of the remainder.
    double negative_hessian;  ///< Of the remainder.
  };

  double nonlinearity_;
  double mean_ = 0;
  double sd_ = 0;
  double gradient_ = 0;   ///< Of the site.
  double precision_ = 0;  ///< Of the site.
  double total_weight_ = 0;
  std::vector<Node> nodes_;
  std::vector<double> predictors_;
  std::vector<Expansion> terms_;
  std::vector<QuadratureNode> trapezoid_;
};

}  // namespace skillcast

#pragma once
#include <memory>
#include <vector>

#include "core/likelihoods/outcome.h"

namespace skillcast {

/// Newton's method divides by the square root of the negative Hessian, which underflows at an
/// extreme predictor and is zero in a row of no weight. This floor is relative to
/// `RowLikelihood::get_hessian_scale()`.
constexpr double kMinNegativeHessian = 1e-12;

/// A log-likelihood of one number, with its first derivative and its negated second and third.
struct Expansion {
  double value = 0;
  double gradient = 0;
  double negative_hessian = 0;
  double negative_third_derivative = 0;
  /// From 1/2 to 1 for each term. `value` lacks its log, since one log can serve many rows.
  double factor = 1;
};

/// The derivatives of the log marginal likelihood in a row's value, gradient and negative Hessian.
struct Sensitivity {
  double to_value;
  double to_gradient;
  double to_negative_hessian;

  /// The change in the log marginal likelihood, given the changes in those three.
  [[nodiscard]] double apply(double value, double gradient, double negative_hessian) const {
    return to_value * value + to_gradient * gradient + to_negative_hessian * negative_hessian;
  }
};

/// Something that is observed in each row and depends on its one predictor, d.
class RowLikelihood {
 public:
  virtual ~RowLikelihood() = default;
  [[nodiscard]] virtual Index count_parameters() const = 0;
  /// The typical negative Hessian of one row, which has the unit of 1 / d^2.
  [[nodiscard]] virtual double get_hessian_scale() const { return 1; }
  /// The inverse of the distance in d over which the negative Hessian changes: 1 for a logistic
  /// term, and 0 if it is constant. It sets the spacing of quadrature nodes.
  [[nodiscard]] virtual double get_nonlinearity() const { return 1; }
  virtual void add_expansion(Index row, double d, Expansion& total) const = 0;
  /// `add_expansion()` at the `count` nodes of a quadrature. Overriding it saves a call for each.
  virtual void add_expansions(Index row, const double* d, Index count, Expansion* totals) const {
    for (Index k = 0; k < count; ++k) add_expansion(row, d[k], totals[k]);
  }
  virtual void add_gradient(Index row, double d, const Sensitivity& sensitivity,
                            double* parameter_gradient) const = 0;
};

/// An outcome of one predictor for each observation: the weighted sum of some log-likelihoods, such
/// as a win's and its margin's. Its parameters are those of each part in turn.
class RowOutcome final : public Outcome {
 public:
  /// @param weights (rows) Not negative; or empty, for 1 each.
  RowOutcome(std::vector<std::shared_ptr<const RowLikelihood>> parts, const VectorMap& weights);

  double expand_log_likelihood(const Vector& predictor, Vector& gradient,
                               BlockDiagonal& factor) const override;
  [[nodiscard]] Vector differentiate_log_determinant(const Vector& predictor,
                                                     const BlockDiagonal& leverage) const override;
  [[nodiscard]] Vector compute_parameter_gradient(const Vector& predictor,
                                                  const BlockDiagonal& leverage,
                                                  const Vector& shift) const override;
  [[nodiscard]] bool is_gaussian() const override { return nonlinearity_ == 0; }
  double match_moments(const SiteMarginals& sites, Vector& gradient,
                       BlockDiagonal& factor) const override;
  [[nodiscard]] Vector compute_tilted_gradient(const SiteMarginals& sites) const override;

 private:
  [[nodiscard]] double get_weight(Index row) const {
    return weights_.size() > 0 ? weights_[row] : 1;
  }
  [[nodiscard]] Expansion expand_row(Index row, double d) const;
  void expand_nodes(Index row, const double* d, Index count, Expansion* totals) const;
  void apply_weight(double weight, Expansion& sum) const;
  [[nodiscard]] Index count_parameters() const;
  void add_gradient(Index row, double d, const Sensitivity& sensitivity,
                    Vector& parameter_gradient) const;

  std::vector<std::shared_ptr<const RowLikelihood>> parts_;
  VectorMap weights_;
  double min_negative_hessian_ = 0;
  double nonlinearity_ = 0;
};

}  // namespace skillcast

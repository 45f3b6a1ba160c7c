#pragma once
#include <memory>
#include <string>
#include <vector>

#include "core/support/types.h"

namespace skillcast {

struct FactorSpec {
  std::string kind;
  std::vector<int> inputs;  ///< The rows of `LatentPoints::inputs` that it reads.
  bool follows_time;        ///< Whether its input is non-decreasing over a process's points.
  double sd;
  Vector parameters;
};

/// One basic kernel without its sd. `x` and `y` are the inputs of two latent points.
///
/// A factor with a finite state also has the form
///   k(x, y) = loading(x)' T(time of x - time of y) cross(y),  where x is not before y.
/// `cross` is the covariance of the state with the skill. The transition is
/// T(gap) = exp(rate * gap * (N - I)), where N has ones just above the diagonal.
class Factor {
 public:
  virtual ~Factor() = default;

  [[nodiscard]] virtual double evaluate(const double* x, const double* y) const = 0;
  /// Adds `weight` times the derivative of `evaluate()` in each parameter.
  virtual void add_gradient(const double* /*x*/, const double* /*y*/, double /*weight*/,
                            double* /*gradient*/) const {}

  /// The size of the state, or 0 if it has no finite state.
  [[nodiscard]] virtual int get_state_size() const { return 0; }
  /// Must not depend on the parameters, nor on row 0 of the inputs.
  [[nodiscard]] virtual double get_loading(const double* /*x*/, int /*state*/) const { return 1; }
  /// Must not depend on row 0 of the inputs.
  [[nodiscard]] virtual double get_cross_covariance(const double* /*x*/, int /*state*/) const {
    return 1;
  }
  virtual void add_cross_covariance_gradient(const double* /*x*/, int /*state*/, double /*weight*/,
                                             double* /*gradient*/) const {}
  [[nodiscard]] virtual double get_rate() const { return 0; }
  /// Adds `weight` times the derivative of log `get_rate()` in each parameter.
  virtual void add_rate_gradient(double /*weight*/, double* /*gradient*/) const {}
};

[[nodiscard]] std::unique_ptr<Factor> make_factor(const FactorSpec& spec);

}  // namespace skillcast

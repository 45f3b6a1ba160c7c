#include "core/baselines/additive.h"

#include <cmath>

#include "core/support/disjoint_set.h"

namespace skillcast {
namespace {

constexpr double kTolerance = 1e-12;

/// The unknowns are one vector: the competitors' biases, the events', and last the baseline.
class AdditiveDesign {
 public:
  explicit AdditiveDesign(const ScoreTriplets& triplets) : triplets_(triplets) {}

  Index size() const { return triplets_.competitors + triplets_.events + 1; }

  /// X x.
  Vector multiply(const Vector& x) const {
    Vector values(triplets_.size());
    for (Index i = 0; i < triplets_.size(); ++i) {
      values[i] = x[triplets_.competitor[i]] + x[triplets_.competitors + triplets_.event[i]] +
                  x[size() - 1];
    }
    return values;
  }

  /// X' values.
  Vector multiply_transposed(const Vector& values) const {
    Vector x = Vector::Zero(size());
    for (Index i = 0; i < triplets_.size(); ++i) {
      x[triplets_.competitor[i]] += values[i];
      x[triplets_.competitors + triplets_.event[i]] += values[i];
    }
    x[size() - 1] = values.sum();
    return x;
  }

  /// X' X x, in one pass.
  Vector multiply_normal_matrix(const Vector& x) const {
    Vector product = Vector::Zero(size());
    // Neighbouring triplets usually share an event, whose sum then stays in a register.
    for (Index i = 0; i < triplets_.size();) {
      const int event = triplets_.event[i];
      const double shared = x[triplets_.competitors + event] + x[size() - 1];
      double sum = 0;
      for (; i < triplets_.size() && triplets_.event[i] == event; ++i) {
        const double value = x[triplets_.competitor[i]] + shared;
        product[triplets_.competitor[i]] += value;
        sum += value;
      }
      product[triplets_.competitors + event] += sum;
    }
    product[size() - 1] = product.segment(triplets_.competitors, triplets_.events).sum();
    return product;
  }

  Vector count_triplets() const { return multiply_transposed(Vector::Ones(triplets_.size())); }

  ScoreFit make_fit(const Vector& x, double centre, bool converged) const {
    const double squares = ((triplets_.score - multiply(x)).array() - centre).square().sum();
    ScoreTerms terms{
        centre + x[size() - 1],
        {x.head(triplets_.competitors), Matrix(0, triplets_.competitors)},
        {x.segment(triplets_.competitors, triplets_.events), Matrix(0, triplets_.events)}};
    return {terms, {std::sqrt(squares / static_cast<double>(triplets_.size()))}, {}, converged};
  }

 private:
  const ScoreTriplets& triplets_;
};

/// The data cannot compare two connected components, so their mean event biases are set equal.
void centre_components(const ScoreTriplets& triplets, ScoreTerms& terms) {
  const ScoreComponents components = find_components(triplets);
  Vector component_mean = Vector::Zero(components.count);
  Vector events = Vector::Zero(components.count);
  for (Index e = 0; e < triplets.events; ++e) {
    component_mean[components.events[e]] += terms.events.bias[e];
    events[components.events[e]] += 1;
  }
  component_mean.array() /= events.array();
  for (Index e = 0; e < triplets.events; ++e) {
    terms.events.bias[e] -= component_mean[components.events[e]];
  }
  Vector& bias = terms.competitors.bias;
  for (Index c = 0; c < triplets.competitors; ++c) {
    bias[c] += component_mean[components.competitors[c]];
  }
  const double mean = bias.mean();
  terms.baseline += mean;
  bias.array() -= mean;
}

}  // namespace

ScoreComponents find_components(const ScoreTriplets& triplets) {
  DisjointSet components(triplets.competitors + triplets.events);
  for (Index i = 0; i < triplets.size(); ++i) {
    components.merge_sets(triplets.competitor[i], triplets.competitors + triplets.event[i]);
  }
  const IntVector component = components.label_components();
  return {component.head(triplets.competitors), component.tail(triplets.events),
          component.maxCoeff() + 1};
}

ScoreFit fit_means(const ScoreTriplets& triplets) {
  const AdditiveDesign design(triplets);
  const double centre = triplets.score.mean();
  Vector x = design.multiply_transposed(triplets.score.array() - centre)
                 .cwiseQuotient(design.count_triplets().cwiseMax(1));
  x.tail(triplets.events + 1).setZero();
  return design.make_fit(x, centre, true);
}

ScoreFit fit_additive(const ScoreTriplets& triplets, double penalty,
                      const std::vector<int>& anchors) {
  const AdditiveDesign design(triplets);
  const double centre = triplets.score.mean();
  Vector ridge = Vector::Constant(design.size(), penalty);
  ridge[design.size() - 1] = 0;
  // An unknown whose preconditioner is zero never leaves its start.
  Vector scaling = (design.count_triplets() + ridge).cwiseInverse();
  if (!anchors.empty()) scaling[anchors[0]] = scaling[triplets.competitors + anchors[1]] = 0;

  const Vector centred = triplets.score.array() - centre;
  Vector x = Vector::Zero(design.size());
  Vector residual = design.multiply_transposed(centred);
  Vector direction = scaling.cwiseProduct(residual);
  double error = residual.dot(direction);
  const double max_error = kTolerance * kTolerance * centred.squaredNorm();
  if (!std::isfinite(max_error)) throw NumericalFailure("The scores are too large to square.");
  for (Index step = 0; error > max_error && step < 100 + 10 * design.size(); ++step) {
    poll_interrupt();
    const Vector product = design.multiply_normal_matrix(direction) + ridge.cwiseProduct(direction);
    const double step_size = error / direction.dot(product);
    x += step_size * direction;
    residual -= step_size * product;
    const double previous = error;
    error = residual.dot(scaling.cwiseProduct(residual));
    direction = scaling.cwiseProduct(residual) + (error / previous) * direction;
  }

  ScoreFit fit = design.make_fit(x, centre, error <= max_error);
  if (penalty == 0) {
    centre_components(triplets, fit.terms);
    if (!anchors.empty()) {
      const double competitor = fit.terms.competitors.bias[anchors[0]];
      const double event = fit.terms.events.bias[anchors[1]];
      fit.terms.competitors.bias.array() -= competitor;
      fit.terms.events.bias.array() -= event;
      fit.terms.baseline += competitor + event;
    }
  }
  return fit;
}

}  // namespace skillcast

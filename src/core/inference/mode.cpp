#include "core/inference/mode.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/threads.h"

namespace skillcast {
namespace {

/// The function that the mode maximises.
struct Objective {
  const Predictors& predictors;
  const Outcome& outcome;
  const VectorView& tilt;
};

/// A candidate for the mode, with the likelihood expanded around it.
struct Candidate {
  Vector coefficients;
  Vector predictor;
  Vector gradient;
  BlockDiagonal factor;
  double objective = 0;

  explicit Candidate(const Predictors& predictors)
      : coefficients(Vector::Zero(predictors.offset.size())),
        predictor(predictors.offset),
        gradient(predictor.size()),
        factor(predictors.design.rows(), predictors.design.rows()) {}

  /// The gradient less the coefficients, which vanishes at the mode.
  [[nodiscard]] Vector compute_residual() const {
    Vector excess(gradient.size());
    for_each_chunk(gradient.size(), kLightChunk, [&](Index start, Index size) {
      excess.segment(start, size) = (gradient - coefficients).segment(start, size);
    });
    return excess;
  }

  void evaluate(const Objective& function) {
    const Predictors& predictors = function.predictors;
    const double penalty = sum_chunks(gradient.size(), kLightChunk, [&](Index start, Index size) {
      return coefficients.segment(start, size)
          .dot((predictor - predictors.offset).segment(start, size));
    });
    objective = function.outcome.expand_log_likelihood(predictor, gradient, factor) - penalty / 2;
    if (function.tilt.size() == 0) return;
    objective += function.tilt.dot(predictor);
    gradient += function.tilt;
  }
};

/// Moves `current` by the longest of `step`, `step` / 2, ... that does not lower the objective.
/// @returns The number of halvings, which is `max_halvings` + 1 if it did not move.
int search_line(const Objective& function, const Vector& step, int max_halvings, Candidate& current,
                Candidate& trial) {
  // Near the mode, a true gain is smaller than the rounding error of the sum.
  const double rounding_error = 1e-10 * (1 + std::abs(current.objective));
  const Vector change = function.predictors.multiply_covariance(step);
  int halvings = 0;
  for (; halvings <= max_halvings; ++halvings) {
    const double step_size = std::ldexp(1.0, -halvings);
    for_each_chunk(step.size(), kLightChunk, [&](Index start, Index size) {
      trial.coefficients.segment(start, size) =
          (current.coefficients + step_size * step).segment(start, size);
      trial.predictor.segment(start, size) =
          (current.predictor + step_size * change).segment(start, size);
    });
    trial.evaluate(function);
    if (trial.objective >= current.objective - rounding_error) {
      std::swap(current, trial);
      break;
    }
  }
  return halvings;
}

}  // namespace

Mode find_mode(LinearSystem& system, const Outcome& outcome, const VectorView& start,
               const VectorView& tilt, const ModeSettings& settings) {
  constexpr int kMaxHalvings = 20;
  constexpr double kMinTolerance = 1e-10;
  const Predictors& predictors = system.get_predictors();
  const Objective function{predictors, outcome, tilt};
  Candidate current(predictors);
  Candidate trial(predictors);
  current.evaluate(function);
  if (start.size() > 0) search_line(function, start, 0, current, trial);

  Mode mode;
  double max_tolerance = 0.03;
  double tolerance = 0;
  double previous = 0;
  for (;; ++mode.steps) {
    system.set_factor(current.factor);
    // The Newton step is inv(I + W G) (gradient - a) = L inv(B) residual, and the residual's size
    // is the Newton decrement. As B >= I, its plain norm is a bound that costs less.
    Vector residual = current.factor.solve_lower(current.compute_residual());
    double distance = residual.norm();
    if (distance > settings.tolerance) distance = system.set_right_hand_side(std::move(residual));
    if (!std::isfinite(distance)) throw NumericalFailure("The likelihood is not finite.");
    if (mode.steps == 0) mode.initial_distance = distance;
    const double goal = std::max(settings.tolerance, settings.reduction * mode.initial_distance);
    mode.converged = distance <= goal;
    if (mode.converged || mode.steps == settings.max_steps) break;

    // The tolerance follows the quadratic model's accuracy in the last step (Eisenstat-Walker).
    const double forcing_term = previous > 0 ? std::pow(distance / previous, 2) : 1;
    const double sufficient_tolerance = goal / (2 * distance);
    previous = distance;
    tolerance =
        std::max(std::min(std::max({forcing_term, tolerance * tolerance, sufficient_tolerance}),
                          max_tolerance),
                 kMinTolerance);
    const Vector step = current.factor * system.solve(tolerance);
    if (search_line(function, step, kMaxHalvings, current, trial) > 0) {
      max_tolerance /= 10;
    }
  }
  mode.coefficients = std::move(current.coefficients);
  mode.predictor = std::move(current.predictor);
  mode.factor = std::move(current.factor);
  mode.objective = current.objective;
  return mode;
}

}  // namespace skillcast

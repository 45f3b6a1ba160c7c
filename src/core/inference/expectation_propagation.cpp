#include <algorithm>
#include <cmath>
#include <limits>

#include "core/inference/approximation.h"

namespace skillcast {
namespace {

/// The mode of the likelihood with the earlier tilt is the earlier mean, if nothing has changed.
/// Otherwise Newton's method has a line search, which makes it the safer way to move far.
Mode find_initial_sites(LinearSystem& system, const Outcome& outcome, const WarmStart& start,
                        const ModeSettings& settings) {
  Mode mode = find_mode(system, outcome, start.coefficients, start.tilt, settings);
  if (start.factor_shift.size() > 0) {
    const Index count = std::min(start.factor_shift.size(), mode.factor.values().size());
    auto values = mode.factor.values().head(count);
    // The bound keeps the diagonal of L positive.
    values += start.factor_shift.head(count).cwiseMax(-0.9 * values.cwiseAbs());
    system.set_factor(mode.factor);
  }
  return mode;
}

}  // namespace

// All sites are updated at once. Their gradients at the mean are the coefficients by definition, so
// an inexact solve only changes the sites, and the next iteration corrects it.
Approximation propagate_expectations(LinearSystem& system, const Outcome& outcome,
                                     const Solver& solver, const WarmStart& start,
                                     const InferenceSettings& settings) {
  constexpr double kSolveTolerance = 0.05;
  constexpr double kMaxStalledDistance = 1e-5;
  constexpr double kMaxTolerance = 0.05;
  const Predictors& predictors = system.get_predictors();
  // The distance is a norm over all skills, so with more rows each skill's error is smaller.
  const double size =
      std::sqrt(std::max(static_cast<double>(predictors.offset.size()) / 1000, 1.0));
  const double reduction = start.tilt.size() > 0 ? settings.site_reduction : 0;
  double tolerance = std::min(settings.site_tolerance * size / 10, kMaxTolerance);
  Approximation result;
  Mode& mode = result.mode;
  // The first pass may be the only one if there is a reduction, so the mode must then be accurate.
  mode = find_initial_sites(
      system, outcome, start,
      {reduction > 0 ? tolerance : 0.1 * size, settings.max_steps, reduction / 20});
  tolerance = std::max(tolerance, reduction * mode.initial_distance);
  result.effect_solves = start.effect_solves;
  result.determinant.solver_cache = start.solver_cache;
  const SiteMarginals sites{mode.predictor, mode.coefficients, mode.factor,
                            result.determinant.leverage};

  Vector gradient(mode.predictor.size());
  BlockDiagonal factor = mode.factor;
  double factor_change = reduction > 0 ? 0 : 1;
  double previous = std::numeric_limits<double>::infinity();
  Vector previous_change;
  double step_size = 1;
  for (int iteration = 0;; ++iteration, ++mode.steps) {
    // The variances need to be only as accurate as the sites that they come from.
    const double log_determinant =
        result.factorise(system, solver,
                         {true, settings.gradient, result.determinant.solver_cache,
                          std::max(settings.site_tolerance, factor_change)},
                         std::max(settings.effect_tolerance, std::min(factor_change, 0.03)));
    result.log_marginal_likelihood =
        outcome.match_moments(sites, gradient, factor) -
        (mode.coefficients.dot(mode.predictor - predictors.offset) + log_determinant) / 2;
    if (!std::isfinite(result.log_marginal_likelihood)) {
      throw NumericalFailure("The log marginal likelihood is not finite.");
    }
    factor_change = (factor.values() - mode.factor.values()).norm() / factor.values().norm();
    const double distance =
        std::max(factor_change,
                 system.set_right_hand_side(mode.factor.solve_lower(gradient - mode.coefficients)));
    // Rounding error, or a switch between quadrature rules, can keep the sites from settling.
    const bool is_stalled = distance > 0.95 * previous &&
                            std::max(distance, result.determinant.change) <= kMaxStalledDistance;
    mode.converged = is_stalled || (distance <= tolerance &&
                                    result.determinant.change <= settings.site_tolerance);
    if (mode.converged || iteration == settings.max_steps) break;

    // Simultaneous updates can overshoot. A slow but steady approach needs no damping.
    const Vector change = factor.values() - mode.factor.values();
    const bool oscillates = distance > 0.7 * previous && change.dot(previous_change) < 0;
    step_size = oscillates ? step_size / 2 : std::min(1.5 * step_size, 1.0);
    previous = distance;
    previous_change = change;
    mode.factor.values() += step_size * change;
    system.set_factor(mode.factor);
    system.set_right_hand_side(mode.factor.solve_lower(step_size * (gradient - mode.coefficients)));
    const Vector step = mode.factor * system.solve(kSolveTolerance);
    mode.coefficients += step;
    mode.predictor += predictors.multiply_covariance(step);
  }

  if (settings.gradient) result.differentiate_prior(predictors, Vector::Zero(gradient.size()));
  if (settings.outcome_gradient) result.outcome_gradient = outcome.compute_tilted_gradient(sites);
  // The latest sites are the better warm start.
  result.tilt = gradient;
  result.factor_shift = factor.values();
  outcome.expand_log_likelihood(mode.predictor, gradient, factor);
  result.tilt -= gradient;
  result.factor_shift -= factor.values();
  return result;
}

}  // namespace skillcast

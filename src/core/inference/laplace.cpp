#include <cmath>

#include "core/inference/approximation.h"

namespace skillcast {

Approximation compute_laplace(LinearSystem& system, const Outcome& outcome, const Solver& solver,
                              const WarmStart& start, const InferenceSettings& settings) {
  Approximation result;
  Mode& mode = result.mode;
  mode = find_mode(system, outcome, start.coefficients, Vector(),
                   {settings.tolerance, settings.max_steps});
  result.effect_solves = start.effect_solves;
  const double log_determinant = result.factorise(
      system, solver,
      {settings.gradient, settings.gradient, start.solver_cache, settings.site_tolerance},
      settings.effect_tolerance);
  result.log_marginal_likelihood = mode.objective - log_determinant / 2;
  if (!std::isfinite(result.log_marginal_likelihood)) {
    throw NumericalFailure("The log marginal likelihood is not finite.");
  }
  mode.converged = mode.converged && result.determinant.change <= settings.site_tolerance;
  if (!settings.gradient) return result;

  // A parameter moves the mode by inv(I + G W) (dG a + G dgradient), and so moves log |B|.
  const BlockDiagonal& leverage = result.determinant.leverage;
  const Predictors& predictors = system.get_predictors();
  Vector adjoint = outcome.differentiate_log_determinant(mode.predictor, leverage) / -2;
  system.set_right_hand_side(mode.factor.solve_lower(adjoint));
  adjoint = mode.factor * system.solve(settings.tolerance);
  result.differentiate_prior(predictors, adjoint);
  if (settings.outcome_gradient) {
    result.outcome_gradient = outcome.compute_parameter_gradient(
        mode.predictor, leverage, predictors.multiply_covariance(adjoint));
  }
  return result;
}

}  // namespace skillcast

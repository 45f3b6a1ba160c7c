#pragma once
#include "core/inference/mode.h"
#include "core/inference/solver.h"

// Both methods of inference replace each observation's likelihood by a Gaussian site. They differ
// only in how they choose it.

namespace skillcast {

/// A Gaussian approximation of the posterior.
struct Approximation {
  Mode mode;  ///< The mean and the sites. It has `converged` only if every iteration has.
  LogDeterminant determinant;  ///< Any `leverage` includes the part of the shared effects.
  double log_marginal_likelihood = 0;
  Vector tilt;  ///< (predictors) The sites' gradient minus the likelihood's; or empty, for 0.

  /// (effects, effects) C, where C C' is the posterior covariance of the shared effects.
  Matrix effect_covariance_sqrt;
  /// (predictors, effects) How the coefficients fall as the effects move along each column of C.
  Matrix effect_response;
  /// (predictors, effects) inv(B) L' X, without the effects in B.
  Matrix effect_solves;

  // Derivatives of the log marginal likelihood, if they were requested.
  Vector kernel_gradient;
  Vector outcome_gradient;
  Vector effect_gradient;  ///< In the log of each effect's prior sd.

  /// Sets the `determinant` and the effects' fields, from the `effect_solves` of a similar fit.
  ///
  /// Shared effects touch every row, so the solver excludes them: they are eliminated by a Schur
  /// complement, at one solve each.
  /// @param system Set to the factor of `mode`.
  /// @returns log |B|, with the effects in B.
  double factorise(LinearSystem& system, const Solver& solver, const DeterminantRequest& request,
                   double effect_tolerance);

  /// Sets the gradients in the kernel's parameters and the effects' sds.
  /// @param adjoint (predictors) The coefficients of the part that acts through the mode.
  void differentiate_prior(const Predictors& predictors, const Vector& adjoint);
};

/// Fields of the `Approximation` of a similar problem, which may lack the last rows.
struct WarmStart {
  VectorMap coefficients;  ///< Padded with zeros; or empty.
  VectorMap tilt;          ///< Padded with zeros; or empty.
  VectorMap factor;        ///< The values of L, unpadded.
  VectorMap solver_cache;
  MatrixMap effect_solves;  ///< Padded with zeros.
};

struct InferenceSettings {
  bool gradient;
  bool outcome_gradient;    ///< If not, `outcome_gradient` is left empty.
  double tolerance;         ///< Of the mode, and of the solve for the gradient.
  double effect_tolerance;  ///< Of the solves for the effects. The error is quadratic in it.
  double site_tolerance;    ///< Of the iterations on sites.
  /// Expectation propagation also stops at this proportion of its first distance from a fixed
  /// point.
  double site_reduction;
  int max_steps;
};

/// Each site is the likelihood's expansion at the mode. The gradient's implicit part, through the
/// mode, costs one more solve.
[[nodiscard]] Approximation compute_laplace(LinearSystem& system, const Outcome& outcome,
                                            const Solver& solver, const WarmStart& start,
                                            const InferenceSettings& settings);

/// Expectation propagation (Minka, 2001): each site matches the moments of its tilted distribution.
/// The marginal likelihood is stationary in the sites, so its gradient has no implicit part.
[[nodiscard]] Approximation propagate_expectations(LinearSystem& system, const Outcome& outcome,
                                                   const Solver& solver, const WarmStart& start,
                                                   const InferenceSettings& settings);

}  // namespace skillcast

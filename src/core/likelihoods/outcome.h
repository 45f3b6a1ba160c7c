#pragma once
#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// Each observation's Gaussian site, and the posterior q of its predictors under all the sites.
/// The site's log is gradient' (d - mean) - |L' (d - mean)|^2 / 2. The observation's tilted
/// distribution is q times its likelihood, over its site.
struct SiteMarginals {
  const Vector& mean;
  const Vector& gradient;
  const BlockDiagonal& factor;    ///< L.
  const BlockDiagonal& leverage;  ///< L' cov(d) L.
};

/// The likelihood of the observations, given their linear predictors d. An observation is a block
/// of predictors, and its log-likelihood must be concave in them.
///
/// The negative Hessian W is given as a factor: W = L L'. The leverage is the
/// diagonal blocks of L' cov(d) L = I - inv(B), which is what links W to log |B|.
class Outcome {
 public:
  virtual ~Outcome() = default;

  /// @param gradient (predictors) Receives the gradient of the log-likelihood.
  /// @param factor Receives L, with lower-triangular blocks. They may be singular.
  /// @returns The log-likelihood.
  virtual double expand_log_likelihood(const Vector& predictor, Vector& gradient,
                                       BlockDiagonal& factor) const = 0;

  /// The derivative of log |B| in each predictor: trace(cov(d) dW/dd).
  [[nodiscard]] virtual Vector differentiate_log_determinant(
      const Vector& predictor, const BlockDiagonal& leverage) const = 0;

  /// The derivative in the outcome's own parameters, at fixed predictors, of
  ///   log-likelihood - log |B| / 2 + shift' gradient.
  [[nodiscard]] virtual Vector compute_parameter_gradient(const Vector& predictor,
                                                          const BlockDiagonal& leverage,
                                                          const Vector& shift) const = 0;

  /// Whether the log-likelihood is quadratic, so that the Laplace approximation is exact.
  [[nodiscard]] virtual bool is_gaussian() const = 0;

  /// Sets `gradient` and `factor` to the sites that give q its tilted means and covariances.
  /// @returns The sum over observations of log E_q[likelihood / site].
  virtual double match_moments(const SiteMarginals& sites, Vector& gradient,
                               BlockDiagonal& factor) const = 0;

  /// The derivative of the value of `match_moments()` in the outcome's own parameters.
  [[nodiscard]] virtual Vector compute_tilted_gradient(const SiteMarginals& sites) const = 0;
};

}  // namespace skillcast

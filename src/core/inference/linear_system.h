#pragma once
#include <atomic>

#include "core/inference/prior.h"

namespace skillcast {

/// The linear predictors d = offset + A f + X b, with skills f ~ N(0, K) and shared effects
/// b ~ N(0, I). Their prior covariance is G = A K A' + X X'.
struct Predictors {
  const Prior& prior;
  const BlockDiagonal& design;  ///< A. Observations are in time order.
  MatrixView effects;           ///< X, (predictors, effects).
  VectorView offset;

  /// G x.
  [[nodiscard]] Vector multiply_covariance(const Vector& x) const;
};

/// B = I + L' G L, for a Hessian factor L. It is never formed, and K is never inverted.
/// Solves are by conjugate gradients on F B F', where F is the prior's `Preconditioner`.
class LinearSystem {
 public:
  explicit LinearSystem(const Predictors& predictors) : predictors_(predictors) {}

  /// Sets L, which must be done before anything else.
  void set_factor(const BlockDiagonal& factor);

  [[nodiscard]] const Predictors& get_predictors() const { return predictors_; }
  /// L' A.
  [[nodiscard]] const BlockDiagonal& get_whitened_design() const { return whitened_; }
  /// L' X.
  [[nodiscard]] const Matrix& get_whitened_effects() const { return effects_; }

  /// Takes x as the right-hand side of the next `solve()`.
  /// @returns An estimate of its size, sqrt(x' inv(B) x).
  double set_right_hand_side(Vector x);

  /// inv(B) x.
  /// @param tolerance Bounds the size of the residual, relative to that of x.
  [[nodiscard]] Vector solve(double tolerance);

  /// inv(B) L' X, with the effects left out of B.
  /// @param guess The same from a similar fit; or zeros.
  [[nodiscard]] Matrix solve_effects(const MatrixView& guess, double tolerance);

  /// Must follow `set_factor()` and precede `solve_without_effects()`.
  void prepare_preconditioner();

  /// inv(B) x, with the effects left out of B. Several threads may call it at once.
  [[nodiscard]] Vector solve_without_effects(Vector x, double tolerance);

  /// The number of products with B so far.
  [[nodiscard]] int get_product_count() const { return products_; }
  /// Whether every solve reached its tolerance.
  [[nodiscard]] bool has_converged() const { return converged_; }

 private:
  /// The vectors of one solve. All but `image` are preconditioned by F.
  struct Workspace {
    Vector residual;
    Vector direction;
    Vector product;
    Vector image;  ///< F' times the direction.
  };

  void prepare_correction();
  [[nodiscard]] double compute_squared_norm(const Vector& whitened) const;
  /// Adds to `solution` until the squared size of the residual falls to `max_squared_norm`.
  void run_conjugate_gradients(bool with_effects, double max_squared_norm, Workspace& work,
                               Eigen::Ref<Vector> solution);

  const Predictors& predictors_;
  BlockDiagonal whitened_;
  Matrix effects_;
  std::unique_ptr<Preconditioner> preconditioner_;
  bool stale_ = true;
  Vector preconditioned_for_;    ///< The values of L when the preconditioner was refreshed.
  Matrix correction_;            ///< C, where I - C C' is the inverse of I + F L' X X' L F'.
  bool corrected_ = false;       ///< Whether C is for the present L.
  Vector effect_squared_norms_;  ///< The squared norm of each column of F L' X, as of C.
  Workspace work_;
  std::atomic<int> products_{0};
  std::atomic<bool> converged_{true};
};

/// The system of a problem with neither shared effects nor an offset.
struct SkillSystem {
  SkillSystem(const Prior& prior, const BlockDiagonal& design, const BlockDiagonal& factor)
      : no_effects(design.rows().total(), 0),
        predictors{prior, design, no_effects, no_offset},
        system(predictors) {
    system.set_factor(factor);
  }

  Matrix no_effects;
  Vector no_offset;
  Predictors predictors;
  LinearSystem system;
};

/// Overwrites Y with Y inv(U)', where U U' = I + X' Y.
/// With Y = inv(M) X, the new Y gives inv(M + X X') = inv(M) - Y Y'.
/// @returns U.
Matrix apply_woodbury(const Matrix& x, Matrix& y);

}  // namespace skillcast

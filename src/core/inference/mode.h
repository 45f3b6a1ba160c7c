#pragma once
#include "core/inference/linear_system.h"
#include "core/likelihoods/outcome.h"

namespace skillcast {

/// The posterior mode, in observation space: the skills are K A' a, and the effects X' a.
struct Mode {
  Vector coefficients;          ///< a, which at the mode equals the gradient of the log-likelihood.
  Vector predictor;             ///< d = offset + G a.
  BlockDiagonal factor;         ///< L at d.
  double objective = 0;         ///< The log-likelihood minus a' G a / 2.
  double initial_distance = 0;  ///< From the start to the mode, in posterior sds.
  int steps = 0;
  bool converged = false;
};

struct ModeSettings {
  /// No linear function of the skills is further from the mode than about this many of its sds.
  double tolerance;
  int max_steps;
  double reduction = 0;  ///< It also stops at this proportion of the initial distance.
};

/// Newton's method, with inexact solves and step halving. It leaves `system` at the mode.
/// @param start (predictors) Coefficients of a similar fit; or empty.
/// @param tilt  (predictors) The log-likelihood gains the term tilt' d; or empty.
[[nodiscard]] Mode find_mode(LinearSystem& system, const Outcome& outcome, const VectorView& start,
                             const VectorView& tilt, const ModeSettings& settings);

}  // namespace skillcast

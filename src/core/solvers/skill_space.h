#pragma once
#include <vector>

#include "core/inference/solver.h"
#include "core/kernels/state_space.h"

namespace skillcast {

/// The exact factorisation for a kernel that does not decay with time.
///
/// A process then has one skill for each pattern of inputs, however many rows it has. With K = R R'
/// and W' W summed over those skills, |B| = |I + R' W' W R|, so the rows cost only a sum.
class SkillSpace {
 public:
  explicit SkillSpace(const StateSpace& space);

  /// Whether it applies, and costs less than a sweep in time order.
  [[nodiscard]] bool is_cheaper_than_sweep(const BlockDiagonal& design) const;

  /// The solver cache is the prior minus the posterior covariance of `kept_processes`' states.
  [[nodiscard]] LogDeterminant compute_log_determinant(const BlockDiagonal& whitened,
                                                       const DeterminantRequest& request,
                                                       const IntVectorMap& kept_processes) const;

 private:
  [[nodiscard]] Matrix sum_precision(const BlockDiagonal& whitened) const;
  [[nodiscard]] BlockDiagonal factorise_prior() const;
  [[nodiscard]] BlockDiagonal compute_leverage(const BlockDiagonal& whitened,
                                               const Matrix& covariance) const;
  [[nodiscard]] Vector differentiate_trace(const Matrix& information) const;
  [[nodiscard]] Vector reduce_states(const Matrix& information,
                                     const IntVectorMap& kept_processes) const;
  [[nodiscard]] const double* get_inputs(Index skill) const {
    return space_.latent_points.get_inputs(skill_points_[skill]);
  }

  const StateSpace& space_;
  Partition skills_;                 ///< Those of each process. Empty if it does not apply.
  std::vector<Index> skill_points_;  ///< (skills) A latent point of each.
  IntVector skill_index_;            ///< (points)
};

}  // namespace skillcast

#pragma once
#include <cstdint>
#include <functional>

#include "core/inference/linear_system.h"

// Draws from the posterior, given the shared effects, by perturbing the data and solving
// (Papandreou and Yuille, 2010). Only their covariance matters, so the noise is random signs. Those
// are hashes of indexes: a draw is the same on every call, and under any number of threads.

namespace skillcast {

/// An endless sequence of 1 and -1.
class RandomSigns {
 public:
  /// Each use has its own stream for each draw, so that all are independent.
  enum class Use { kSkills, kRows, kCouplings, kClusters };

  RandomSigns(Use use, Index draw_index);
  [[nodiscard]] double draw_sign();
  [[nodiscard]] Vector draw_signs(Index count);

 private:
  std::uint64_t counter_;
};

struct Perturbation {
  /// (points) W' inv(B) (W f + e), for skills f from the prior and standard noise e. Its covariance
  /// is W' inv(B) W.
  Vector coefficients;
  /// (points) f - K times `coefficients`, which has the covariance of the posterior.
  Vector skills;
};

/// The tolerance of a solve that puts the skills within a few percent of their posterior sds.
[[nodiscard]] double choose_draw_tolerance(const LinearSystem& system);

/// Calls `visit(draw_index, draw)` for each of `count` draws, on several threads.
void for_each_perturbation(LinearSystem& system, Index count,
                           const std::function<void(Index, const Perturbation&)>& visit);

}  // namespace skillcast

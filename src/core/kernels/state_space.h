#pragma once
#include <vector>

#include "core/kernels/kernel.h"
#include "core/kernels/latent_points.h"

namespace skillcast {

/// A Markov kernel at a set of latent points. For two points of one process, with i not before j,
///   K(i, j) = h_i' T_i T_(i-1) ... T_(j+1) g_j,
/// where h is the kernel's loading, g its cross covariance, and T_i the transition from the
/// process's previous point. Few gaps and covariates are distinct, so points hold indexes into
/// small tables.
struct StateSpace {
  StateSpace(const Kernel& kernel, const LatentPoints& latent_points);

  const Kernel& kernel;
  LatentPoints latent_points;
  Index
      size;  ///< The kernel's state size, padded with unused states to a size that is compiled in.
  Index bands;
  IntVector transition_index;  ///< (points) The column of `transitions`.
  IntVector pattern;           ///< (points) The column of `loadings` and `cross_covariances`.
  Matrix transitions;          ///< (size * bands, gaps)
  Matrix loadings;             ///< (size, patterns)
  Matrix cross_covariances;    ///< (size, patterns)
  std::vector<Index> pattern_points;  ///< (patterns) A point that has the pattern.
};

}  // namespace skillcast

#pragma once
#include "core/inference/prior.h"
#include "core/kernels/state_operations.h"

namespace skillcast {

/// A prior whose every operation is linear in the number of latent points.
///
/// Each pass runs through the points in their own order, with a small table of processes' states.
/// So memory is read in sequence, and neighbouring points do not wait for each other. Filters carry
/// the prior minus the posterior covariance: a process starts at zero, and no process noise is
/// formed.
class MarkovPrior final : public Prior {
 public:
  MarkovPrior(const Kernel& kernel, const LatentPoints& latent_points)
      : Prior(kernel, latent_points), space_(kernel, latent_points) {}

  [[nodiscard]] Vector multiply(const VectorView& x) const override;
  void smooth(const VectorView& sites, SmootherResult& result) const override;
  [[nodiscard]] std::unique_ptr<Preconditioner> make_preconditioner(
      const BlockDiagonal& whitened) const override;
  [[nodiscard]] Vector differentiate_bilinear_form(const MatrixView& left,
                                                   const MatrixView& right) const override;
  [[nodiscard]] Vector differentiate_site_determinant(const VectorView& sites) const override;
  [[nodiscard]] Vector draw_skills(const VectorView& normals) const override;

  [[nodiscard]] const StateSpace& get_state_space() const { return space_; }

 private:
  /// Whether one pass costs more than starting a thread.
  [[nodiscard]] bool should_parallelise() const;

  StateSpace space_;
  // Kept for `smooth()`, which is called many times in a row, and by one thread at a time.
  mutable Matrix covariances_;
  mutable std::vector<std::vector<int>> partitions_;
};

}  // namespace skillcast

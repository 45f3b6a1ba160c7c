#pragma once
#include <vector>

#include "core/inference/prior.h"
#include "core/kernels/process_covariance.h"

namespace skillcast {

[[nodiscard]] Vector gather_elements(const VectorView& x, const std::vector<Index>& members);

/// A prior for any kernel, at a cost that is at most cubic in each process's number of latent
/// points.
class DensePrior final : public Prior {
 public:
  struct Block {
    std::vector<Index> members;
    ProcessCovariance covariance;
  };

  DensePrior(const Kernel& kernel, const LatentPoints& latent_points);

  [[nodiscard]] Vector multiply(const VectorView& x) const override;
  void smooth(const VectorView& sites, SmootherResult& result) const override;
  [[nodiscard]] std::unique_ptr<Preconditioner> make_preconditioner(
      const BlockDiagonal& whitened) const override;
  [[nodiscard]] Vector differentiate_bilinear_form(const MatrixView& left,
                                                   const MatrixView& right) const override;
  [[nodiscard]] Vector differentiate_site_determinant(const VectorView& sites) const override;
  [[nodiscard]] Vector draw_skills(const VectorView& normals) const override;

  [[nodiscard]] const std::vector<Block>& get_blocks() const { return blocks_; }

  /// The gradient of trace(M K), where `weights` gives each process's block of a symmetric M.
  /// Several threads may call `weights` at once.
  [[nodiscard]] Vector differentiate_trace(
      const std::function<Matrix(const Block&)>& weights) const;

 private:
  /// Calls `visit` with each block's number, on several threads.
  void for_each_block(const std::function<void(Index)>& visit) const;

  std::vector<Block> blocks_;
  bool is_parallel_;
};

}  // namespace skillcast

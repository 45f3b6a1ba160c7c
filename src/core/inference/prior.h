#pragma once
#include <memory>
#include <utility>

#include "core/inference/preconditioner.h"
#include "core/kernels/kernel.h"
#include "core/kernels/latent_points.h"
#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// The marginals of each latent point, given its process's prior and sites. A site is a Gaussian
/// pseudo-observation of one point; T is the diagonal matrix of their precisions.
struct SmootherResult {
  Vector cavity;  ///< (points) The variance given every site but the point's own.
  Vector pivot;   ///< (points) Their product is |I + T K|.

  void resize(Index point_count) {
    cavity.resize(point_count);
    pivot.resize(point_count);
  }
};

/// The covariance K of the skills at a set of latent points. Processes are independent, so K has
/// one block for each. The kernel and the points must outlive the prior.
class Prior {
 public:
  Prior(const Kernel& kernel, LatentPoints latent_points)
      : kernel_(kernel), latent_points_(std::move(latent_points)) {}
  virtual ~Prior() = default;

  [[nodiscard]] const Kernel& get_kernel() const { return kernel_; }
  [[nodiscard]] const LatentPoints& get_points() const { return latent_points_; }

  /// One element of the diagonal of K.
  [[nodiscard]] double compute_variance(Index latent_point) const {
    const double* inputs = latent_points_.get_inputs(latent_point);
    return kernel_.evaluate(inputs, inputs);
  }

  /// K x.
  [[nodiscard]] virtual Vector multiply(const VectorView& x) const = 0;

  virtual void smooth(const VectorView& sites, SmootherResult& result) const = 0;

  /// For B = I + W K W', where `whitened` is W and must outlive it. It is yet to be refreshed.
  [[nodiscard]] virtual std::unique_ptr<Preconditioner> make_preconditioner(
      const BlockDiagonal& whitened) const = 0;

  /// The gradient in the kernel's parameters of trace(left' K right).
  [[nodiscard]] virtual Vector differentiate_bilinear_form(const MatrixView& left,
                                                           const MatrixView& right) const = 0;

  /// The gradient in the kernel's parameters of log |I + T K|.
  [[nodiscard]] virtual Vector differentiate_site_determinant(const VectorView& sites) const = 0;

  /// Turns standard normal numbers, one for each point, into a draw of the skills.
  [[nodiscard]] virtual Vector draw_skills(const VectorView& normals) const = 0;

 private:
  const Kernel& kernel_;
  LatentPoints latent_points_;
};

/// A `MarkovPrior` where the kernel has a state, and a `DensePrior` otherwise.
/// Each process's latent points must be in time order.
[[nodiscard]] std::unique_ptr<Prior> make_prior(const Kernel& kernel,
                                                const LatentPoints& latent_points);

}  // namespace skillcast

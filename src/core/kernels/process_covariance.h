#pragma once
#include <vector>

#include "core/kernels/kernel.h"
#include "core/kernels/latent_points.h"

namespace skillcast {

/// The kernel between the chosen latent points of two sets.
[[nodiscard]] Matrix compute_cross_covariance(const Kernel& kernel, const LatentPoints& left,
                                              const std::vector<Index>& rows,
                                              const LatentPoints& right,
                                              const std::vector<Index>& columns);

/// One process's block of K, for any kernel. A smooth kernel's block has a low rank, to rounding
/// error, and is then held as K = U U'. That makes its cost linear in the number of latent points.
class ProcessCovariance {
 public:
  ProcessCovariance() = default;
  ProcessCovariance(const Kernel& kernel, const LatentPoints& latent_points,
                    const std::vector<Index>& members);

  [[nodiscard]] Matrix compute_dense_matrix() const;
  [[nodiscard]] Vector multiply_by(const Vector& x) const;
  /// Turns standard normal numbers, one for each point, into a draw of the skills.
  [[nodiscard]] Vector draw_skills(const Vector& normals) const;

 private:
  friend class ProcessPosterior;

  bool low_rank_ = false;
  Matrix values_;  ///< U or K.
};

/// A process's skills given sites, whose precisions are the diagonal T.
class ProcessPosterior {
 public:
  /// The covariance must outlive it.
  ProcessPosterior(const ProcessCovariance& covariance, const Vector& sites);

  /// (points) Their product is |I + T K|.
  [[nodiscard]] Vector get_pivots() const;
  /// (points) The variance given every site but the latent point's own.
  [[nodiscard]] Vector compute_cavity_variances() const;
  /// inv(K + inv(T)).
  [[nodiscard]] Matrix compute_information() const;
  /// The reduction in variance that the sites give at other latent points.
  /// @param cross_covariance (others, points) Their covariance with the process's own.
  [[nodiscard]] Vector compute_variance_reduction(const Matrix& cross_covariance) const;

 private:
  /// U inv(L)', whose outer product is the posterior covariance at low rank.
  [[nodiscard]] Matrix compute_posterior_sqrt() const;

  const ProcessCovariance& covariance_;
  Vector sites_;
  Vector site_sqrt_;  ///< R, the square root of T.
  Matrix lower_;      ///< L, the Cholesky factor of I + U' T U or of I + R K R.
};

}  // namespace skillcast

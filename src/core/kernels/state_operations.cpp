#include "core/kernels/state_operations.h"

namespace skillcast {

StateGradient::StateGradient(const StateSpace& space)
    : space_(space),
      drift_(Matrix::Zero(space.size, 3)),
      cross_covariances_(Matrix::Zero(space.size, space.cross_covariances.cols())),
      rates_(Vector::Zero(space.size)) {
  for (Index i = 0; i < space.kernel.get_state_size(); ++i) {
    drift_.row(i) << -space.kernel.get_rate(i), space.kernel.get_superdiagonal(i), 0;
  }
}

Vector StateGradient::compute_total() const {
  const Kernel& kernel = space_.kernel;
  Vector gradient = Vector::Zero(kernel.count_parameters());
  for (Index k = 0; k < cross_covariances_.cols(); ++k) {
    kernel.add_cross_covariance_gradient(space_.latent_points.get_inputs(space_.pattern_points[k]),
                                         cross_covariances_.col(k).data(), gradient);
  }
  kernel.add_rate_gradient(rates_.data(), gradient);
  return gradient;
}

}  // namespace skillcast

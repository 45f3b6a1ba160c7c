#pragma once
#include <Eigen/Core>
#include <stdexcept>

namespace skillcast {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using IntVector = Eigen::VectorXi;
using VectorView = Eigen::Ref<const Vector>;
using MatrixView = Eigen::Ref<const Matrix>;
using VectorMap = Eigen::Map<const Vector>;
using MatrixMap = Eigen::Map<const Matrix>;
using IntVectorMap = Eigen::Map<const IntVector>;

/// Throws if the user has interrupted, or another thread has failed. Long loops call it.
void poll_interrupt();

/// The numbers overflowed, or rounding made a covariance matrix indefinite.
struct NumericalFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The work would need more than `kMemoryLimit`.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The most that any work of more than linear size may hold, in bytes.
constexpr double kMemoryLimit = 4e9;

inline void check_memory_limit(double count) {
  if (count * sizeof(double) > kMemoryLimit) throw TooLarge("It needs more than 4 GB of memory.");
}

}  // namespace skillcast

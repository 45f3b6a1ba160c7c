#pragma once
#include <vector>

#include "core/kernels/state_space.h"
#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// An incomplete Cholesky factorisation of B = I + W K W' over a range of observations.
///
/// The exact factorisation is a Kalman filter on the joint state of all processes. This filter
/// drops the covariances between processes, as Glicko does, so its cost is linear. F maps rows to
/// their standardised innovations, which are nearly uncorrelated. Conjugate gradients needs no
/// more.
///
/// Each pass starts from a table with a column for each process and leaves it as the next row range
/// needs it. Pointers are to the row range's first row.
class Filter {
 public:
  /// @param first, end The blocks of `whitened`, which is W.
  /// @param forward    Whether it runs with time. Only blocks of one row can be run against it.
  Filter(const StateSpace& space, const BlockDiagonal& whitened, Index first, Index end,
         bool forward);

  /// @param noise     The noise variance that the filter assumes for a row. The true value is 1.
  /// @param covariance_reduction (size * size, processes) The prior minus the posterior
  /// covariances.
  void factorise(double noise, Matrix& covariance_reduction);

  /// Makes F the identity instead. Needs blocks of one row.
  void make_identity();

  /// Runs against the filter's direction, and sets z = F' y. `sums` gathers what z adds to each
  /// process, so `partial` gets the part of B z that comes from each row and those after it.
  /// @param y May be null, for zeros.
  void run_backward(Matrix& sums, const double* y, double* z, double* partial) const;

  /// Runs in the filter's direction. It adds the rest of B z to x, and then sets x = F x.
  /// @param sums What z has added to each process, less the filter's estimate of that.
  /// @param z    May be null, for zeros.
  void run_forward(Matrix& sums, const double* z, double* x) const;

  /// The sum of the rows' predicted variances, without their noise. Needs blocks of one row.
  [[nodiscard]] double sum_predicted_variances() const {
    return (inverse_sds_.array().square().inverse() - 1).sum();
  }

  [[nodiscard]] Index get_first_row() const { return whitened_.rows().start(first_); }
  [[nodiscard]] Index rows() const { return whitened_.rows().start(end_) - get_first_row(); }

 private:
  class SingleRows;
  class MultipleRows;

  template <class DirectedStateSpace>
  void factorise_rows(DirectedStateSpace directed_space, double noise,
                      Matrix& covariance_reduction);
  void factorise_blocks(double noise, Matrix& covariance_reduction);
  template <class Body>
  void dispatch_layout(const Body& body) const;

  [[nodiscard]] Index get_first_point() const { return whitened_.columns().start(first_); }

  /// For a block of several rows, with the predicted covariance S = I + W C W' / noise.
  struct Block {
    Matrix inverse_cholesky;  ///< R, the inverse of its Cholesky factor.
    Matrix solved;            ///< R W.
  };

  const StateSpace& space_;
  const BlockDiagonal& whitened_;
  Index first_;
  Index end_;
  bool forward_;
  Eigen::MatrixXf gains_;  ///< (size, points) Single precision only affects F.
  Vector inverse_sds_;     ///< R, for blocks of one row. Their gains include R W.
  std::vector<Block> blocks_;
};

}  // namespace skillcast

#include <algorithm>
#include <cmath>

#include "core/inference/filter.h"
#include "core/kernels/directed_state_space.h"
#include "core/linalg/dense.h"

namespace skillcast {

Filter::Filter(const StateSpace& space, const BlockDiagonal& whitened, Index first, Index end,
               bool forward)
    : space_(space), whitened_(whitened), first_(first), end_(end), forward_(forward) {}

void Filter::factorise(double noise, Matrix& covariance_reduction) {
  gains_.resize(space_.size, whitened_.columns().start(end_) - get_first_point());
  if (!whitened_.has_single_rows()) return factorise_blocks(noise, covariance_reduction);
  inverse_sds_.resize(rows());
  dispatch_direction(space_, forward_, [&](const auto directed_space) {
    factorise_rows(directed_space, noise, covariance_reduction);
  });
}

void Filter::make_identity() {
  gains_.setZero(space_.size, whitened_.columns().start(end_) - get_first_point());
  inverse_sds_.setOnes(rows());
}

template <class DirectedStateSpace>
void Filter::factorise_rows(const DirectedStateSpace directed_space, double noise,
                            Matrix& covariance_reduction) {
  const Partition& columns = whitened_.columns();
  const int* process_index = space_.latent_points.process_index.data();
  const double* weight = whitened_.values().data();
  const Index point_offset = get_first_point();
  const double precision = 1 / noise;
  std::vector<double> covariances(directed_space.size() * columns.get_max_size());
  directed_space.for_each_index(first_, end_, [&](Index row) {
    const Index start = columns.start(row);
    double variance = 1;
    directed_space.for_each_index(start, columns.end(row), [&](Index i) {
      const typename DirectedStateSpace::State covariance =
          weight[i] * directed_space.predict(
                          i, directed_space.get_matrix(covariance_reduction, process_index[i]));
      directed_space.get_mutable_state(covariances.data(), i - start) = covariance;
      variance +=
          precision * std::max(weight[i] * directed_space.get_read_vector(i).dot(covariance), 0.0);
    });
    const double inverse_sd = inverse_sds_[row - first_] = 1 / std::sqrt(variance);
    directed_space.for_each_index(start, columns.end(row), [&](Index i) {
      const typename DirectedStateSpace::State gain =
          inverse_sd * directed_space.get_state(covariances.data(), i - start);
      const typename DirectedStateSpace::State scaled = precision * gain;
      double* square = directed_space.get_matrix(covariance_reduction, process_index[i]);
      directed_space.add_outer_product(scaled, gain, square);
      directed_space.leave_covariance(i, square);
      directed_space.store_floats(scaled, gains_.data(), i - point_offset);
    });
  });
}

// A process may appear many times in a block, as a club does in a race. Ignoring the covariance of
// those latent points would overestimate the update.
void Filter::factorise_blocks(double noise, Matrix& covariance_reduction) {
  const auto directed_space = make_forward(StateOperations<Eigen::Dynamic>(space_));
  blocks_.resize(end_ - first_);
  for (Index block = first_; block < end_; ++block) {
    poll_interrupt();
    const MatrixMap weights = whitened_.block(block);
    const Index start = whitened_.columns().start(block);
    const auto process_index = space_.latent_points.process_index.segment(start, weights.cols());
    const auto for_each_pair = [&](Index i, const auto& visit) {
      for (Index j = 0; j < process_index.size(); ++j) {
        if (process_index[j] == process_index[i]) visit(j);
      }
    };

    Matrix gains(space_.size, process_index.size());
    Matrix weighted_covariance = Matrix::Zero(weights.rows(), process_index.size());
    for (Index i = 0; i < process_index.size(); ++i) {
      gains.col(i) =
          directed_space.predict(
              start + i, directed_space.get_matrix(covariance_reduction, process_index[i])) /
          noise;
      for_each_pair(i, [&](Index j) {
        weighted_covariance.col(i) +=
            directed_space.get_read_vector(start + j).dot(gains.col(i)) * weights.col(j);
      });
    }
    Matrix lower = Matrix::Identity(weights.rows(), weights.rows());
    dense::add_product(1, weighted_covariance, weights, lower);
    dense::factorise_cholesky(lower);
    Block& factors = blocks_[block - first_];
    factors.inverse_cholesky = dense::invert_transposed(lower).transpose();
    factors.solved = dense::multiply_matrices(factors.inverse_cholesky, weights);

    for (Index i = 0; i < process_index.size(); ++i) {
      for_each_pair(i, [&](Index j) {
        Matrix::Map(directed_space.get_matrix(covariance_reduction, process_index[i]), space_.size,
                    space_.size)
            .noalias() += noise * factors.solved.col(i).dot(factors.solved.col(j)) * gains.col(i) *
                          gains.col(j).transpose();
      });
    }
    gains_.middleCols(start - get_first_point(), process_index.size()) = gains.cast<float>();
  }
}

}  // namespace skillcast

#include <algorithm>
#include <array>
#include <cmath>

#include "core/inference/filter.h"
#include "core/inference/markov_prior.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

Matrix make_zero_sums(const StateSpace& space) {
  return Matrix::Zero(space.size, space.latent_points.process_count);
}

Matrix make_zero_reduction(const StateSpace& space) {
  return Matrix::Zero(space.size * space.size, space.latent_points.process_count);
}

/// Under a wide prior, dropping the covariances between processes underestimates their variances.
/// Inflating the noise variance of the rows compensates.
double choose_noise_variance(const StateSpace& space, const BlockDiagonal& whitened) {
  // A block of several rows averages over more processes, so the underestimate is smaller.
  const double max_signal = whitened.has_single_rows() ? 1 : 8;
  const Vector variances = space.loadings.cwiseProduct(space.cross_covariances).colwise().sum();
  const double signal = sum_chunks(whitened.count(), kLightChunk, [&](Index first, Index count) {
    double sum = 0;
    for (Index block = first; block < first + count; ++block) {
      const double* weight = whitened.data(block);
      const Index rows = whitened.rows().size(block);
      for (Index i = whitened.columns().start(block); i < whitened.columns().end(block); ++i) {
        for (Index k = 0; k < rows; ++k) {
          sum += std::pow(*weight++, 2) * variances[space.pattern[i]];
        }
      }
    }
    return sum;
  });
  return std::max(1.0, signal / static_cast<double>(whitened.rows().total()) / max_signal);
}

/// One filter, from the first observation to the last.
class SequentialFilter final : public Preconditioner {
 public:
  SequentialFilter(const StateSpace& space, const BlockDiagonal& whitened)
      : space_(space), whitened_(whitened), filter_(space, whitened, 0, whitened.count(), true) {}

  void refresh() override {
    Matrix covariance_reduction = make_zero_reduction(space_);
    filter_.factorise(choose_noise_variance(space_, whitened_), covariance_reduction);
  }

  void whiten(Vector& x) const override {
    Matrix sums = make_zero_sums(space_);
    filter_.run_forward(sums, nullptr, x.data());
  }

  void multiply(const Vector& y, const Addend& addend, Vector& z, Vector& result) const override {
    Matrix sums = make_zero_sums(space_);
    filter_.run_backward(sums, y.data(), z.data(), result.data());
    addend(z, result);
    filter_.run_forward(sums.setZero(), z.data(), result.data());
  }

 private:
  const StateSpace& space_;
  const BlockDiagonal& whitened_;
  Filter filter_;
};

/// Two filters that run outward from the middle of the observations, so that two threads can share
/// the work. Each first crosses the same middle row range, to initialise its state. That
/// row range takes its innovations from the forward filter. Only F is approximated: the sums of K
/// are exchanged between the sides between the two passes.
class SplitFilter final : public Preconditioner {
 public:
  /// The middle row range is the blocks from `first` to `end`.
  SplitFilter(const StateSpace& space, const BlockDiagonal& whitened, Index first, Index end)
      : space_(space),
        whitened_(whitened),
        sides_{
            {{{space, whitened, first, end, true}, {space, whitened, end, whitened.count(), true}},
             {{space, whitened, first, end, false}, {space, whitened, 0, first, false}}}},
        middle_identity_(space, whitened, first, end, true) {
    middle_identity_.make_identity();
  }

  void refresh() override {
    const double noise = choose_noise_variance(space_, whitened_);
    run_tasks(2, true, [&](Index k) {
      Matrix covariance_reduction = make_zero_reduction(space_);
      sides_[k].middle.factorise(noise, covariance_reduction);
      sides_[k].outer.factorise(noise, covariance_reduction);
    });
  }

  void whiten(Vector& x) const override { run_outward(nullptr, nullptr, x); }

  void multiply(const Vector& y, const Addend& addend, Vector& z, Vector& result) const override {
    const Index middle = middle_identity_.get_first_row();
    std::array<Matrix, 2> sums;
    Matrix parts(middle_identity_.rows(), 2);
    run_tasks(2, true, [&](Index k) {
      const Index row = sides_[k].outer.get_first_row();
      Matrix side_sums = make_zero_sums(space_);
      sides_[k].outer.run_backward(side_sums, &y[row], &z[row], &result[row]);
      sums[k] = side_sums;
      Vector unused(middle_identity_.rows());
      sides_[k].middle.run_backward(side_sums, k == kLate ? &y[middle] : nullptr, &parts(0, k),
                                    unused.data());
    });
    const Vector combined = parts.rowwise().sum();
    middle_identity_.run_backward(sums[kLate], combined.data(), &z[middle], &result[middle]);
    middle_identity_.run_forward(sums[kEarly], &z[middle], &result[middle]);
    addend(z, result);
    run_outward(sums.data(), z.data(), result);
  }

 private:
  static constexpr Index kLate = 0;
  static constexpr Index kEarly = 1;

  struct Side {
    Filter middle;
    Filter outer;
  };

  /// @param sums What each side's z, and the middle's, adds to the other side.
  /// Both it and z are null where z is zero.
  void run_outward(const Matrix* sums, const double* z, Vector& x) const {
    Vector copy = x.segment(middle_identity_.get_first_row(), middle_identity_.rows());
    run_tasks(2, true, [&](Index k) {
      const Index row = sides_[k].outer.get_first_row();
      Matrix side_sums = make_zero_sums(space_);
      sides_[k].middle.run_forward(side_sums, nullptr,
                                   k == kLate ? &x[middle_identity_.get_first_row()] : copy.data());
      if (z != nullptr) side_sums += sums[1 - k];
      sides_[k].outer.run_forward(side_sums, z != nullptr ? z + row : nullptr, &x[row]);
    });
  }

  const StateSpace& space_;
  const BlockDiagonal& whitened_;
  std::array<Side, 2> sides_;
  Filter middle_identity_;  ///< The identity, so its passes only multiply by B.
};

/// Whether a filter that starts at `first` has nearly the same variances, after `end`, as one that
/// starts earlier. If so, the rows on either side are nearly independent given that range.
bool has_short_memory(const StateSpace& space, const BlockDiagonal& whitened, Index first,
                      Index end) {
  constexpr double kMaxVarianceRatio = 1.04;
  const Index length = end - first;
  const double noise = choose_noise_variance(space, whitened);
  std::array<double, 2> variance_sums{};
  run_tasks(2, true, [&](Index k) {
    Matrix covariance_reduction = make_zero_reduction(space);
    Filter(space, whitened, first - 2 * k * length, end, true)
        .factorise(noise, covariance_reduction);
    Filter after(space, whitened, end, end + length / 2, true);
    after.factorise(noise, covariance_reduction);
    variance_sums[k] = after.sum_predicted_variances();
  });
  return variance_sums[0] <= kMaxVarianceRatio * variance_sums[1];
}

}  // namespace

std::unique_ptr<Preconditioner> MarkovPrior::make_preconditioner(
    const BlockDiagonal& whitened) const {
  // Splitting adds about a fifth to the work, so it is used only for large fits.
  constexpr Index kMinRowsToSplit = 250'000;
  const Index count = whitened.count();
  const Index first = count / 2 - count / 40;
  const Index end = count / 2 + count / 40;
  if (count >= kMinRowsToSplit && whitened.has_single_rows() &&
      has_short_memory(space_, whitened, first, end)) {
    return std::make_unique<SplitFilter>(space_, whitened, first, end);
  }
  return std::make_unique<SequentialFilter>(space_, whitened);
}

}  // namespace skillcast

#include "core/kernels/state_space.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace skillcast {
namespace {

/// A direct-mapped cache that gives equal rows of doubles mostly the same index. It evicts a row on
/// a hash collision: a repeat costs only a little memory, and a full hash map is five times slower.
class RowCache {
 public:
  RowCache(Index width, Index expected)
      : width_(width),
        bits_(std::min(std::ilogb(static_cast<double>(expected + 1)) + 2, 16)),
        slots_(std::size_t{1} << bits_, -1) {}

  int find_or_insert(const double* row) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (Index k = 0; k < width_; ++k) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, row + k, sizeof bits);
      hash = (hash ^ bits ^ (bits >> 32) ^ (hash >> 29)) * kGoldenRatio;
    }
    int& slot = slots_[hash >> (64 - bits_)];
    if (slot < 0 || !std::equal(row, row + width_, at(slot))) {
      slot = count_++;
      rows_.insert(rows_.end(), row, row + width_);
    }
    return slot;
  }

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] const double* at(Index row_index) const {
    return rows_.data() + row_index * width_;
  }

 private:
  Index width_;
  int bits_;
  int count_ = 0;
  std::vector<int> slots_;
  std::vector<double> rows_;
};

Index round_state_size(Index size) {
  for (const Index compiled : {1, 2, 4, 8, 12}) {
    if (size <= compiled) return compiled;
  }
  return size;
}

}  // namespace

StateSpace::StateSpace(const Kernel& kernel, const LatentPoints& latent_points)
    : kernel(kernel),
      latent_points(latent_points),
      size(round_state_size(kernel.get_state_size())),
      bands(kernel.count_bands()),
      transition_index(latent_points.size()),
      pattern(latent_points.size()) {
  RowCache gaps(1, latent_points.size());
  RowCache patterns(latent_points.inputs.rows() - 1, latent_points.size());
  Vector previous =
      Vector::Constant(latent_points.process_count, std::numeric_limits<double>::infinity());
  for (Index latent_point = 0; latent_point < latent_points.size(); ++latent_point) {
    double& previous_time = previous[latent_points.process_index[latent_point]];
    const double elapsed_time = std::max(latent_points.get_time(latent_point) - previous_time, 0.0);
    previous_time = latent_points.get_time(latent_point);
    transition_index[latent_point] = gaps.find_or_insert(&elapsed_time);
    pattern[latent_point] = patterns.find_or_insert(latent_points.get_inputs(latent_point) + 1);
    if (patterns.count() > static_cast<Index>(pattern_points.size())) {
      pattern_points.push_back(latent_point);
    }
  }

  transitions.setZero(size * bands, gaps.count());
  for (Index k = 0; k < gaps.count(); ++k) {
    kernel.fill_transition(*gaps.at(k), transitions.col(k).data(), size);
  }
  loadings.setZero(size, patterns.count());
  cross_covariances.setZero(size, patterns.count());
  for (Index k = 0; k < patterns.count(); ++k) {
    kernel.get_loading(latent_points.get_inputs(pattern_points[k]), loadings.col(k).data());
    kernel.get_cross_covariance(latent_points.get_inputs(pattern_points[k]),
                                cross_covariances.col(k).data());
  }
}

}  // namespace skillcast

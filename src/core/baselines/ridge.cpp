#include "core/baselines/ridge.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/linalg/aligned_matrix.h"
#include "core/support/threads.h"

// A triplet is the row x = (partner's factors, 1, score - baseline - partner's bias). A group's sum
// of x x' holds its normal equations and their right side; eliminating the unknowns leaves the
// penalised error in the last corner. The systems are tiny, so several are solved at once, one in
// each lane.

namespace skillcast {
namespace {

/// This many rows fit in the L1 cache.
constexpr Index kChunk = 128;
constexpr Index kTripletsPerTask = 1 << 13;

constexpr int kTileRows = 4;

struct Workspace {
  const Index* start;
  const int* partner;
  const double* score;
  double* partner_rows;     ///< (partners, stride) x without the score.
  const double* penalties;  ///< (unknowns)
  double* chunk;            ///< (kChunk, stride)
  double* moments;          ///< (stride, stride) One group's sum of x x'.
  double* systems;          ///< (size, size, lanes) The lower triangle of a group in each lane.
  Index size;               ///< The length of x.
  Index stride;             ///< The same, padded.
  Index unknowns;           ///< How many of x's first columns are solved for.
};

/// Adds the chunk's terms to a tile of the moments, `kBlocks` vectors wide, held in registers.
template <int kWidth, int kBlocks>
SKILLCAST_SIMD_INLINE inline void add_tile(const Workspace& work, Index count, Index row,
                                           Index column) {
  constexpr int kSums = kTileRows * kBlocks;
  const Index stride = work.stride;
  double* tile = work.moments + row * stride + column;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the type's attributes.
  SimdRegister<kWidth> sums[kSums];
#pragma GCC unroll 12
  for (int k = 0; k < kSums; ++k) {
    sums[k] = as_registers<kWidth>(tile + k / kBlocks * stride)[k % kBlocks];
  }
  for (double* x = work.chunk; x != work.chunk + count * stride; x += stride) {
#pragma GCC unroll 12
    for (int k = 0; k < kSums; ++k) {
      sums[k] += x[row + k / kBlocks] * as_registers<kWidth>(x + column)[k % kBlocks];
    }
  }
#pragma GCC unroll 12
  for (int k = 0; k < kSums; ++k) {
    as_registers<kWidth>(tile + k / kBlocks * stride)[k % kBlocks] = sums[k];
  }
}

template <int kWidth>
SKILLCAST_SIMD_INLINE inline void add_triplets(const Workspace& work, Index from, Index count) {
  const Index blocks = work.stride / kWidth;
  for (Index i = 0; i < count; ++i) {
    double* row = work.partner_rows + work.partner[from + i] * work.stride;
    double* x = work.chunk + i * work.stride;
    for (Index b = 0; b < blocks; ++b) as_registers<kWidth>(x)[b] = as_registers<kWidth>(row)[b];
    x[work.size - 1] = row[work.size - 1] + work.score[from + i];
  }
  for (Index row = 0; row < work.size; row += kTileRows) {
    Index remaining_blocks = (row + kTileRows) / kWidth;
    for (; remaining_blocks >= 3; remaining_blocks -= 3) {
      add_tile<kWidth, 3>(work, count, row, (remaining_blocks - 3) * kWidth);
    }
    if (remaining_blocks == 2) add_tile<kWidth, 2>(work, count, row, 0);
    if (remaining_blocks == 1) add_tile<kWidth, 1>(work, count, row, 0);
  }
}

template <int kWidth>
SKILLCAST_SIMD_INLINE inline void build_system(const Workspace& work, Index group, Index lane) {
  std::fill_n(work.moments, work.stride * work.stride, 0.0);
  const Index end = work.start[group + 1];
  for (Index from = work.start[group]; from < end; from += kChunk) {
    add_triplets<kWidth>(work, from, std::min(kChunk, end - from));
  }
  for (Index i = 0; i < work.size; ++i) {
    const double* from = work.moments + i * work.stride;
    double* to = work.systems + i * work.size * kWidth + lane;
    for (Index j = 0; j <= i; ++j) to[kWidth * j] = from[j];
  }
}

/// L D L' elimination of the unknowns. Each later row then starts with the regression of its own
/// column on them, and ends with what is left of its cross-products.
template <int kWidth>
SKILLCAST_SIMD_INLINE inline void solve_systems(const Workspace& work) {
  const Index size = work.size;
  SimdRegister<kWidth>* a = as_registers<kWidth>(work.systems);
  for (Index k = 0; k < work.unknowns; ++k) {
    const SimdRegister<kWidth> inverse = 1 / (a[k * size + k] + work.penalties[k]);
    for (Index i = size - 1; i > k; --i) {
      const SimdRegister<kWidth> multiple = a[i * size + k] * inverse;
      for (Index j = k + 1; j <= i; ++j) a[i * size + j] -= multiple * a[j * size + k];
      a[i * size + k] = multiple;
    }
  }
  for (Index right = work.unknowns; right < size; ++right) {
    SimdRegister<kWidth>* x = a + right * size;
    for (Index k = work.unknowns - 1; k > 0; --k) {
      for (Index j = 0; j < k; ++j) x[j] -= x[k] * a[k * size + j];
    }
  }
}

/// Writes each group's rows after the unknowns' to its column of `solved`.
void solve_groups(const Workspace& shared, Index from, Index to, double* solved) {
  const SimdDispatcher run_vectorised;
  run_vectorised([=](auto width) SKILLCAST_SIMD_INLINE {
    constexpr int kWidth = decltype(width)::value;
    // Stores of vectors may alias anything but a local copy.
    const Workspace work = shared;
    const Index output_size = (work.size - work.unknowns) * work.size;
    const double* rows = work.systems + work.unknowns * work.size * kWidth;
    for (Index first = from; first < to; first += kWidth) {
      const Index count = std::min<Index>(kWidth, to - first);
      for (Index lane = 0; lane < kWidth; ++lane) {
        // Spare lanes repeat the last group.
        build_system<kWidth>(work, first + std::min(lane, count - 1), lane);
      }
      solve_systems<kWidth>(work);
      for (Index lane = 0; lane < count; ++lane) {
        double* column = solved + (first + lane) * output_size;
        for (Index k = 0; k < output_size; ++k) column[k] = rows[kWidth * k + lane];
      }
    }
  });
}

/// (size or 2 size, groups): the regression of the ones, unless they are an unknown, and then that
/// of the scores.
Matrix solve_regressions(const GroupedTriplets& triplets, const SideTerms& partners,
                         const FactorSettings& settings, double baseline) {
  const Index factors = partners.factors.rows();
  const Index size = factors + 2;
  const Index unknowns = factors + (settings.biases ? 1 : 0);
  AlignedMatrix rows(size, partners.bias.size());
  rows.topRows(factors) = partners.factors;
  rows.row(factors).setOnes();
  rows.row(factors + 1) = -(partners.bias.array() + baseline).transpose();
  Vector penalties = Vector::Constant(factors + 1, settings.penalty);
  penalties[factors] = settings.bias_penalty;

  const Index groups = static_cast<Index>(triplets.start.size()) - 1;
  const Index groups_per_task =
      pad_size(1 + groups * kTripletsPerTask / (triplets.score.size() + groups));
  Matrix solved((size - unknowns) * size, groups);
  for_each_chunk(groups, groups_per_task, [&](Index from, Index count) {
    poll_interrupt();
    AlignedMatrix chunk(size, kChunk);
    AlignedMatrix moments(size, rows.rows());
    AlignedMatrix systems(kMaxLanes, size * size);
    const Workspace work{triplets.start.data(),
                         triplets.partner.data(),
                         triplets.score.data(),
                         rows.data(),
                         penalties.data(),
                         chunk.data(),
                         moments.data(),
                         systems.data(),
                         size,
                         rows.rows(),
                         unknowns};
    solve_groups(work, from, from + count, solved.data());
  });
  return solved;
}

}  // namespace

GroupedTriplets::GroupedTriplets(const IntVectorMap& groups, Index count,
                                 const IntVectorMap& partners, const VectorMap& scores)
    : start(count + 1), partner(scores.size()), score(scores.size()) {
  for (Index i = 0; i < scores.size(); ++i) ++start[groups[i] + 1];
  std::partial_sum(start.begin(), start.end(), start.begin());
  std::vector<Index> next = start;
  for (Index i = 0; i < scores.size(); ++i) {
    const Index position = next[groups[i]]++;
    partner[position] = partners[i];
    score[position] = scores[i];
  }
}

double solve_side(const GroupedTriplets& triplets, const SideTerms& partners,
                  const FactorSettings& settings, SideTerms& groups, double& baseline) {
  const Index factors = partners.factors.rows();
  const Matrix solved = solve_regressions(triplets, partners, settings, baseline);
  const auto score_regression = solved.bottomRows(factors + 2);
  double error = score_regression.row(factors + 1).sum();
  groups.factors = score_regression.topRows(factors);
  if (settings.biases) {
    groups.bias = score_regression.row(factors).transpose();
  } else {
    const double cross = score_regression.row(factors).sum();
    const double shift = cross / solved.row(factors).sum();
    baseline += shift;
    groups.factors -= shift * solved.topRows(factors);
    error -= shift * cross;
  }
  if (!std::isfinite(error)) throw NumericalFailure("The least squares have no finite solution.");
  error -= settings.penalty * groups.factors.squaredNorm() +
           settings.bias_penalty * groups.bias.squaredNorm();
  return std::max(error, 0.0);
}

}  // namespace skillcast

#pragma once
#include <functional>
#include <vector>

#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// The observation counts, time spans and connectivity of the processes. Each vector has one entry
/// for each process.
struct Schedule {
  IntVector count;      ///< Its number of points.
  IntVector first;      ///< Its first block, or -1.
  IntVector last;       ///< Its last block, or -1.
  IntVector component;  ///< Its connected component, from 0.
  /// The root mean square, over blocks, of the size of the active set.
  double active_set_size = 0;
};

/// @param process_indexes (points)
/// @param columns  The latent points of each block.
[[nodiscard]] Schedule describe_schedule(const IntVectorMap& process_indexes, Index process_count,
                                         const Partition& columns);

/// The indexes 0 to `count` - 1, in stable order of `time(index)`.
[[nodiscard]] std::vector<Index> order_by_time(Index count,
                                               const std::function<double(Index)>& time);

/// For each queried process, its last latent point among the first `point_counts` points; or -1.
[[nodiscard]] IntVector find_latest_points(const IntVectorMap& process_index, Index process_count,
                                           const IntVectorMap& queried,
                                           const VectorMap& point_counts);

}  // namespace skillcast

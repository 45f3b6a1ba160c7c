#include "core/inference/schedule.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/support/disjoint_set.h"

namespace skillcast {

Schedule describe_schedule(const IntVectorMap& process_indexes, Index process_count,
                           const Partition& columns) {
  Schedule schedule{IntVector::Zero(process_count), IntVector::Constant(process_count, -1),
                    IntVector::Constant(process_count, -1), IntVector()};
  DisjointSet components(process_count);
  for (int block = 0; block < columns.count(); ++block) {
    for (Index i = columns.start(block); i < columns.end(block); ++i) {
      const int process_index = process_indexes[i];
      if (schedule.count[process_index]++ == 0) schedule.first[process_index] = block;
      schedule.last[process_index] = block;
      if (i > columns.start(block)) components.merge_sets(process_index, process_indexes[i - 1]);
    }
  }
  schedule.component = components.label_components();

  IntVector arrivals = IntVector::Zero(columns.count());
  for (int process_index = 0; process_index < process_count; ++process_index) {
    if (schedule.count[process_index] == 0) continue;
    ++arrivals[schedule.first[process_index]];
    --arrivals[schedule.last[process_index]];
  }
  double active_set_size = 0;
  double squares = 0;
  for (Index block = 0; block < arrivals.size(); ++block) {
    active_set_size += arrivals[block];
    squares += active_set_size * active_set_size;
  }
  schedule.active_set_size = std::sqrt(squares / static_cast<double>(columns.count()));
  return schedule;
}

std::vector<Index> order_by_time(Index count, const std::function<double(Index)>& time) {
  std::vector<double> times(count);
  for (Index i = 0; i < count; ++i) times[i] = time(i);
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (!std::is_sorted(times.begin(), times.end())) {
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return times[a] < times[b]; });
  }
  return order;
}

IntVector find_latest_points(const IntVectorMap& process_index, Index process_count,
                             const IntVectorMap& queried, const VectorMap& point_counts) {
  IntVector latest = IntVector::Constant(process_count, -1);
  IntVector latest_indexes(queried.size());
  int next = 0;
  for (const Index i : order_by_time(queried.size(), [&](Index j) { return point_counts[j]; })) {
    const Index end = std::min(static_cast<Index>(point_counts[i]), process_index.size());
    for (; next < end; ++next) latest[process_index[next]] = next;
    latest_indexes[i] = queried[i] < process_count ? latest[queried[i]] : -1;
  }
  return latest_indexes;
}

}  // namespace skillcast

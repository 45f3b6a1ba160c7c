#pragma once
#include <vector>

#include "core/support/types.h"

namespace skillcast {

/// A latent point is one process evaluated at one input: one for each process in each observation.
/// A process is one latent function, such as a competitor's skill. This is a view and holds no
/// data.
struct LatentPoints {
  IntVectorMap process_index;  ///< (points) From 0.
  MatrixMap inputs;            ///< (inputs, points) What the kernel reads. Row 0 is time.
  Index process_count;

  [[nodiscard]] Index size() const { return process_index.size(); }
  [[nodiscard]] double get_time(Index latent_point) const { return inputs(0, latent_point); }
  [[nodiscard]] const double* get_inputs(Index latent_point) const {
    return inputs.col(latent_point).data();
  }

  /// Each process's points, in order.
  [[nodiscard]] std::vector<std::vector<Index>> group_by_process() const {
    std::vector<std::vector<Index>> members(process_count);
    for (Index latent_point = 0; latent_point < size(); ++latent_point) {
      members[process_index[latent_point]].push_back(latent_point);
    }
    return members;
  }

  /// The latent points in `count` lists of about one length, each in order. No process is in two.
  [[nodiscard]] std::vector<std::vector<int>> partition_by_process(Index count) const {
    std::vector<Index> sizes(process_count);
    for (Index latent_point = 0; latent_point < size(); ++latent_point) {
      ++sizes[process_index[latent_point]];
    }
    // Processes of similar index are active at similar times, so partitions share few cache lines.
    std::vector<int> partition_index(process_count);
    for (Index k = 0, preceding_count = 0; k < process_count; preceding_count += sizes[k++]) {
      partition_index[k] =
          static_cast<int>((preceding_count + sizes[k] / 2) * count / (size() + 1));
    }
    std::vector<std::vector<int>> partitions(count);
    for (std::vector<int>& latent_points : partitions) {
      latent_points.reserve(size() / count + size() / 64);
    }
    for (int latent_point = 0; latent_point < size(); ++latent_point) {
      partitions[partition_index[process_index[latent_point]]].push_back(latent_point);
    }
    return partitions;
  }
};

/// Points copied from other sets. Processes are renumbered, so that a few latent points cost
/// little.
class LatentPointList {
 public:
  /// @param prototype Has as many inputs as every source, and at least as many processes.
  explicit LatentPointList(const LatentPoints& prototype)
      : input_count_(prototype.inputs.rows()), local_indexes_(prototype.process_count, -1) {}

  void add(const LatentPoints& source, Index latent_point) {
    int& local_index = local_indexes_[source.process_index[latent_point]];
    if (local_index < 0) local_index = process_count_++;
    process_index_.push_back(local_index);
    for (Index row = 0; row < input_count_; ++row) {
      inputs_.push_back(source.inputs(row, latent_point));
    }
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(process_index_.size()); }

  /// Valid until the next `add()`.
  [[nodiscard]] LatentPoints get_view() const {
    return {
        {process_index_.data(), size()}, {inputs_.data(), input_count_, size()}, process_count_};
  }

 private:
  Index input_count_;
  int process_count_ = 0;
  std::vector<int> local_indexes_;
  std::vector<int> process_index_;
  std::vector<double> inputs_;
};

}  // namespace skillcast

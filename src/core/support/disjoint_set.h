#pragma once
#include <algorithm>
#include <numeric>
#include <vector>

#include "core/support/types.h"

namespace skillcast {

/// A union-find structure, for the connected components of a graph.
class DisjointSet {
 public:
  explicit DisjointSet(Index node_count) : parent_(node_count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  void merge_sets(Index first, Index second) {
    const int a = find_root(first);
    const int b = find_root(second);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  /// Each node's connected component, numbered from 0 in order of their lowest nodes.
  [[nodiscard]] IntVector label_components() const {
    IntVector component(parent_.size());
    int count = 0;
    // A parent is never above its child, so it is numbered first.
    for (Index node = 0; node < component.size(); ++node) {
      component[node] = parent_[node] == node ? count++ : component[parent_[node]];
    }
    return component;
  }

 private:
  int find_root(Index node) {
    while (parent_[node] != node) node = parent_[node] = parent_[parent_[node]];
    return parent_[node];
  }

  std::vector<int> parent_;
};

}  // namespace skillcast

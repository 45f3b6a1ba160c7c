#pragma once
#include <vector>

#include "core/linalg/block_diagonal.h"

// Both exact solvers move between one process's latent points and the rows of B.

namespace skillcast {

/// The design's columns at some latent points of one process.
class ProcessColumns {
 public:
  /// @param map_row Maps a row index of the design to the row index of the result.
  template <class MapRow>
  void assign(const BlockDiagonal& design, const std::vector<Index>& latent_points,
              const MapRow& map_row) {
    columns_.clear();
    for (const Index latent_point : latent_points) {
      columns_.push_back(design.get_column(latent_point));
      columns_.back().first_row = map_row(columns_.back().first_row);
    }
  }
  void assign(const BlockDiagonal& design, const std::vector<Index>& latent_points) {
    assign(design, latent_points, [](Index row) { return row; });
  }

  /// Calls `visit(row, weight)` for each entry of the process's j-th column.
  template <class Visitor>
  void for_each_entry(Index j, const Visitor& visit) const {
    const BlockDiagonal::Column& column = columns_[j];
    for (Index k = 0; k < column.values.size(); ++k) visit(column.first_row + k, column.values[k]);
  }

  /// Adds W_i covariance W_j' to `rows`.
  void add_covariance(Index i, Index j, double covariance, Eigen::Ref<Matrix>& rows) const {
    for_each_entry(j, [&](Index column, double right) {
      const double scaled = covariance * right;
      for_each_entry(i, [&](Index row, double left) { rows(row, column) += left * scaled; });
    });
  }

  /// W_i' rows W_j.
  [[nodiscard]] double project_block(Index i, Index j, const MatrixView& rows) const {
    double total = 0;
    for_each_entry(j, [&](Index column, double right) {
      for_each_entry(i, [&](Index row, double left) { total += left * rows(row, column) * right; });
    });
    return total;
  }

 private:
  std::vector<BlockDiagonal::Column> columns_;
};

/// Fills the blocks `first` to `end` of the leverage from the part of inv(B) that covers them.
inline void set_leverage(const MatrixView& inverse, Index first, Index end,
                         BlockDiagonal& leverage) {
  for (Index i = first; i < end; ++i) {
    const Index start = leverage.rows().start(i) - leverage.rows().start(first);
    const Index size = leverage.rows().size(i);
    leverage.block(i) = Matrix::Identity(size, size) - inverse.block(start, start, size, size);
  }
}

}  // namespace skillcast

#pragma once
#include <algorithm>
#include <vector>

#include "core/support/types.h"

namespace skillcast {

/// Consecutive ranges that cover 0 to `total()`. Ranges of equal size take no memory.
class Partition {
 public:
  Partition() = default;
  Partition(Index count, Index size) : count_(count), stride_(size) {}
  explicit Partition(const std::vector<Index>& sizes);

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index start(Index range) const {
    return starts_.empty() ? range * stride_ : starts_[range];
  }
  [[nodiscard]] Index end(Index range) const { return start(range + 1); }
  [[nodiscard]] Index size(Index range) const { return end(range) - start(range); }
  [[nodiscard]] Index total() const { return start(count_); }
  [[nodiscard]] bool is_uniform() const { return starts_.empty(); }
  [[nodiscard]] bool has_uniform_size(Index size) const { return is_uniform() && stride_ == size; }
  [[nodiscard]] Index get_max_size() const;
  /// The range that holds `position`.
  [[nodiscard]] Index find(Index position) const;

 private:
  Index count_ = 0;
  Index stride_ = 0;
  std::vector<Index> starts_;
};

/// A matrix with one small dense block for each observation.
///
/// The design A is one: its rows are predictors, its columns are points, and a match is the block
/// (1, -1). The Hessian factor L is another, with square blocks. Single rows have fast paths.
class BlockDiagonal {
 public:
  BlockDiagonal() = default;
  /// Leaves the values unset.
  BlockDiagonal(Partition rows, Partition columns);
  /// @param values Every block, column by column; or one block that stands for all.
  BlockDiagonal(Partition rows, Partition columns, const VectorView& values);

  [[nodiscard]] Index count() const { return rows_.count(); }
  [[nodiscard]] const Partition& rows() const { return rows_; }
  [[nodiscard]] const Partition& columns() const { return columns_; }
  [[nodiscard]] const Vector& values() const { return values_; }
  [[nodiscard]] Vector& values() { return values_; }
  [[nodiscard]] bool has_single_rows() const { return rows_.has_uniform_size(1); }

  [[nodiscard]] const double* data(Index i) const { return values_.data() + offsets_.start(i); }
  [[nodiscard]] MatrixMap block(Index i) const {
    return {data(i), rows_.size(i), columns_.size(i)};
  }
  [[nodiscard]] Eigen::Map<Matrix> block(Index i) {
    return {values_.data() + offsets_.start(i), rows_.size(i), columns_.size(i)};
  }

  /// The part of a column that lies in its block.
  struct Column {
    Index first_row;
    VectorMap values;
  };
  [[nodiscard]] Column get_column(Index column) const;

  /// result = M x.
  void multiply(const VectorView& x, Eigen::Ref<Vector> result) const;
  /// result = M' x.
  void multiply_transposed(const VectorView& x, Eigen::Ref<Vector> result) const;
  /// result = M' N, where N has the same rows. `result` is empty, or has the shape already.
  void multiply_transposed(const BlockDiagonal& other, BlockDiagonal& result) const;
  /// M x.
  [[nodiscard]] Vector operator*(const VectorView& x) const;
  /// M X.
  [[nodiscard]] Matrix multiply_by(const MatrixView& x) const;
  /// M' X.
  [[nodiscard]] Matrix multiply_transposed_by(const MatrixView& x) const;
  /// Solves M y = x for lower-triangular blocks. A zero pivot gives a zero, so a singular M is
  /// fine where x lies in its range.
  [[nodiscard]] Vector solve_lower(Vector x) const;

  /// The approximate number of blocks that hold `entries` entries.
  [[nodiscard]] Index get_chunk_size(Index entries) const {
    return count() == 0 ? 1
                        : std::max<Index>(1, entries * count() /
                                                 (rows_.total() * columns_.total() / count() + 1));
  }

 private:
  /// Calls `visit` with each block's number, on several threads.
  template <class Visitor>
  void for_each_block(const Visitor& visit) const;

  Partition rows_;
  Partition columns_;
  Partition offsets_;
  Vector values_;
};

}  // namespace skillcast

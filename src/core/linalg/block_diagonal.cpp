#include "core/linalg/block_diagonal.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

Partition partition_values(const Partition& rows, const Partition& columns) {
  if (rows.is_uniform() && columns.is_uniform()) {
    return {rows.count(), rows.size(0) * columns.size(0)};
  }
  std::vector<Index> sizes(rows.count());
  for (Index i = 0; i < rows.count(); ++i) sizes[i] = rows.size(i) * columns.size(i);
  return Partition(sizes);
}

}  // namespace

Partition::Partition(const std::vector<Index>& sizes) : count_(static_cast<Index>(sizes.size())) {
  if (std::adjacent_find(sizes.begin(), sizes.end(), std::not_equal_to<>()) == sizes.end()) {
    stride_ = sizes.empty() ? 0 : sizes.front();
    return;
  }
  starts_.resize(count_ + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts_.begin() + 1);
}

Index Partition::get_max_size() const {
  Index largest = stride_;
  for (Index range = 0; !is_uniform() && range < count_; ++range) {
    largest = std::max(largest, size(range));
  }
  return largest;
}

Index Partition::find(Index position) const {
  if (is_uniform()) return position / stride_;
  return std::upper_bound(starts_.begin(), starts_.end(), position) - starts_.begin() - 1;
}

BlockDiagonal::BlockDiagonal(Partition rows, Partition columns)
    : rows_(std::move(rows)),
      columns_(std::move(columns)),
      offsets_(partition_values(rows_, columns_)),
      values_(offsets_.total()) {}

BlockDiagonal::BlockDiagonal(Partition rows, Partition columns, const VectorView& values)
    : rows_(std::move(rows)),
      columns_(std::move(columns)),
      offsets_(partition_values(rows_, columns_)),
      values_(values) {
  if (offsets_.has_uniform_size(values.size())) {
    offsets_ = {count(), 0};
  } else if (offsets_.total() != values.size()) {
    throw std::invalid_argument("The values do not fill the blocks.");
  }
}

BlockDiagonal::Column BlockDiagonal::get_column(Index column) const {
  const Index i = columns_.find(column);
  const Index height = rows_.size(i);
  return {rows_.start(i), {data(i) + height * (column - columns_.start(i)), height}};
}

template <class Visitor>
void BlockDiagonal::for_each_block(const Visitor& visit) const {
  for_each_chunk(count(), get_chunk_size(kLightChunk), [&](Index first, Index size) {
    for (Index i = first; i < first + size; ++i) visit(i);
  });
}

void BlockDiagonal::multiply(const VectorView& x, Eigen::Ref<Vector> result) const {
  if (has_single_rows() && columns_.has_uniform_size(2)) {
    for_each_block([&](Index i) { result[i] = data(i)[0] * x[2 * i] + data(i)[1] * x[2 * i + 1]; });
  } else if (has_single_rows() && columns_.has_uniform_size(1)) {
    for_each_block([&](Index i) { result[i] = *data(i) * x[i]; });
  } else if (has_single_rows()) {
    for_each_block([&](Index i) {
      result[i] = std::inner_product(data(i), data(i) + columns_.size(i),
                                     x.data() + columns_.start(i), 0.0);
    });
  } else {
    for_each_block([&](Index i) {
      result.segment(rows_.start(i), rows_.size(i)).noalias() =
          block(i) * x.segment(columns_.start(i), columns_.size(i));
    });
  }
}

void BlockDiagonal::multiply_transposed(const VectorView& x, Eigen::Ref<Vector> result) const {
  if (has_single_rows() && columns_.has_uniform_size(2)) {
    for_each_block(
        [&](Index i) { result.segment<2>(2 * i) = x[i] * Eigen::Vector2d::Map(data(i)); });
  } else if (has_single_rows() && columns_.has_uniform_size(1)) {
    multiply(x, result);
  } else if (has_single_rows()) {
    for_each_block([&](Index i) {
      for (Index k = 0; k < columns_.size(i); ++k) {
        result[columns_.start(i) + k] = x[i] * data(i)[k];
      }
    });
  } else {
    for_each_block([&](Index i) {
      result.segment(columns_.start(i), columns_.size(i)).noalias() =
          block(i).transpose() * x.segment(rows_.start(i), rows_.size(i));
    });
  }
}

void BlockDiagonal::multiply_transposed(const BlockDiagonal& other, BlockDiagonal& result) const {
  if (result.count() == 0) result = {columns_, other.columns_};
  if (has_single_rows() && columns_.has_uniform_size(1) && values_.size() == count()) {
    return other.multiply_transposed(values_, result.values_);
  }
  for_each_block(
      [&](Index i) { result.block(i) = dense::compute_cross_product(block(i), other.block(i)); });
}

Vector BlockDiagonal::operator*(const VectorView& x) const {
  Vector result(rows_.total());
  multiply(x, result);
  return result;
}

Matrix BlockDiagonal::multiply_by(const MatrixView& x) const {
  Matrix result(rows_.total(), x.cols());
  for (Index j = 0; j < x.cols(); ++j) multiply(x.col(j), result.col(j));
  return result;
}

Matrix BlockDiagonal::multiply_transposed_by(const MatrixView& x) const {
  Matrix result(columns_.total(), x.cols());
  for (Index j = 0; j < x.cols(); ++j) multiply_transposed(x.col(j), result.col(j));
  return result;
}

Vector BlockDiagonal::solve_lower(Vector x) const {
  const auto divide_by_pivot = [](double value, double pivot) {
    return pivot > 0 ? value / pivot : 0.0;
  };
  if (has_single_rows()) {
    for_each_block([&](Index i) { x[i] = divide_by_pivot(x[i], *data(i)); });
    return x;
  }
  for_each_block([&](Index i) {
    const MatrixMap lower = block(i);
    auto part = x.segment(rows_.start(i), lower.rows());
    for (Index j = 0; j < part.size(); ++j) {
      part[j] = divide_by_pivot(part[j] - lower.row(j).head(j).dot(part.head(j)), lower(j, j));
    }
  });
  return x;
}

}  // namespace skillcast

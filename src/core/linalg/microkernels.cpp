#include "core/linalg/microkernels.h"

#include <array>

#include "core/support/simd_vector.h"

namespace skillcast::dense {
namespace {

using Size = std::ptrdiff_t;

/// Three registers by four columns fill the sixteen registers that x86 has.
template <int kWidth>
void add_tile(const double* left, const double* right, Size depth, OutputBlock output) {
  using Column = SimdVector<3 * kWidth, kWidth>;
  std::array<Column, kTileColumns> sums{};
  for (Size k = 0; k < depth; ++k) {
    const Column x = Column::at(left + k * kTileRows);
    unroll<kTileColumns>([&](auto j) { sums[j] += right[k * kTileColumns + j] * x; });
  }
  unroll<kTileColumns>([&](auto j) {
    if (j >= output.columns) return;
    double* column = output.data + j * output.stride;
    if (output.rows >= Size{3} * kWidth) {
      Column::at(column) += sums[j];
    } else {
      const Column spilled = sums[j];
      for (int i = 0; i < output.rows; ++i) column[i] += spilled[i];
    }
  });
}

}  // namespace

void add_tiles(const double* left, const double* right, Size depth, OutputBlock output,
               Size diagonal) {
  SimdDispatcher()([=](auto width) {
    for (Size j = 0; j < output.columns; j += kTileColumns) {
      for (Size i = 0; i < output.rows; i += 3 * width) {
        if (j >= i + 3 * width + diagonal) continue;
        const Size row_offset = i % kTileRows;
        add_tile<width>(left + (i - row_offset) * depth + row_offset, right + j * depth, depth,
                        {output.data + i + j * output.stride, output.rows - i, output.columns - j,
                         output.stride});
      }
    }
  });
}

void solve_strips(const double* upper, Size size, double* x, Size strips) {
  SimdDispatcher()([=](auto width) {
    using Column = SimdVector<8 * width, width>;
    for (Size row = 0; row < strips * kStripRows; row += 8 * width) {
      double* strip = x + row / kStripRows * kStripRows * size + row % kStripRows;
      for (Size j = 0; j < size; ++j) {
        Column sum = Column::at(strip + j * kStripRows);
        for (Size k = 0; k < j; ++k) {
          sum = sum - upper[k + j * size] * Column::at(strip + k * kStripRows);
        }
        Column::at(strip + j * kStripRows) = upper[j + j * size] * sum;
      }
    }
  });
}

}  // namespace skillcast::dense

#include "core/linalg/dense.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/linalg/microkernels.h"
#include "core/support/threads.h"

namespace skillcast::dense {
namespace {

/// A panel of this many rows and this depth stays in a core's own cache.
constexpr Index kPanelRows = 96;
constexpr Index kDepth = 256;
/// Triangles are halved until they are this small.
constexpr Index kSmallTriangle = 64;

Index count_parts(Index size, Index part) { return (size + part - 1) / part; }

bool should_parallelise(Index rows, Index columns, Index depth) {
  return rows * columns * depth > 4'000'000;
}

/// X in strips of `kRows` rows, one after another.
template <Index kRows, class Source>
Matrix pack_strips(const Source& x) {
  Matrix strips(kRows, x.cols() * count_parts(x.rows(), kRows));
  for (Index row = 0, column = 0; row < x.rows(); row += kRows, column += x.cols()) {
    Eigen::Map<Eigen::Matrix<double, kRows, Eigen::Dynamic>> strip(&strips(0, column), kRows,
                                                                   x.cols());
    if (row + kRows <= x.rows()) {
      strip = x.template middleRows<kRows>(row);
    } else {
      strip.setZero().topRows(x.rows() - row) = x.bottomRows(x.rows() - row);
    }
  }
  return strips;
}

/// Adds `weight` X Y' to `sum`. With `lower`, the strict upper triangle is unspecified.
template <class Left, class Right>
void add_scaled(double weight, const Left& x, const Right& y, bool lower, MatrixRef sum) {
  if (x.size() == 0) return;
  if (y.rows() < kTileColumns) {
    for (Index j = 0; j < y.rows(); ++j) sum.col(j).noalias() += weight * x * y.row(j).transpose();
    return;
  }
  const Index panels = count_parts(x.rows(), kPanelRows);
  for (Index k = 0; k < x.cols(); k += kDepth) {
    const Index depth = std::min(kDepth, x.cols() - k);
    const Matrix right = pack_strips<kTileColumns>(weight * y.middleCols(k, depth));
    const bool is_parallel = should_parallelise(x.rows(), y.rows(), depth);
    run_tasks(panels, is_parallel, [&](Index panel) {
      if (is_parallel) poll_interrupt();
      // A triangle's longest panels come first, so that threads end together.
      const Index row = (panels - 1 - panel) * kPanelRows;
      const Index rows = std::min(kPanelRows, x.rows() - row);
      const Matrix left = pack_strips<kTileRows>(x.block(row, k, rows, depth));
      add_tiles(left.data(), right.data(), depth, {&sum(row, 0), rows, y.rows(), sum.outerStride()},
                lower ? row : y.rows());
    });
  }
}

void solve_small_triangle(const MatrixView& lower, MatrixRef x) {
  Matrix upper = lower.transpose();
  upper.diagonal() = lower.diagonal().cwiseInverse();
  run_tasks(
      count_parts(x.rows(), kPanelRows), should_parallelise(x.rows(), x.cols(), x.cols()),
      [&](Index k) {
        auto panel = x.middleRows(k * kPanelRows, std::min(kPanelRows, x.rows() - k * kPanelRows));
        Matrix strips = pack_strips<kStripRows>(panel);
        solve_strips(upper.data(), x.cols(), strips.data(), count_parts(panel.rows(), kStripRows));
        for (Index row = 0; row < panel.rows(); row += kStripRows) {
          const Index rows = std::min(kStripRows, panel.rows() - row);
          panel.middleRows(row, rows) =
              strips.block(0, row / kStripRows * x.cols(), rows, x.cols());
        }
      });
}

/// Copies the lower triangle to the upper, one cache line of rows at a time.
void mirror_lower(MatrixRef matrix) {
  constexpr Index kTile = 8;
  for (Index start = 0; start < matrix.rows(); start += kTile) {
    const Index width = std::min(kTile, matrix.rows() - start);
    if (start > 0) {
      matrix.block(0, start, start, width) = matrix.block(start, 0, width, start).transpose();
    }
    for (Index j = start; j < start + width; ++j) {
      for (Index i = start; i < j; ++i) matrix(i, j) = matrix(j, i);
    }
  }
}

/// About half of `size`, in whole tiles.
Index get_split_size(Index size) { return count_parts(size / 2, kTileRows) * kTileRows; }

}  // namespace

void factorise_cholesky(MatrixRef matrix) {
  if (matrix.size() == 0) return;
  if (matrix.rows() < kSmallTriangle / 2) {
    if (Eigen::LLT<MatrixRef>(matrix).info() != Eigen::Success || !matrix.diagonal().allFinite()) {
      throw NumericalFailure("A covariance matrix is not positive definite.");
    }
    return;
  }
  const Index half = get_split_size(matrix.rows());
  const Index remainder = matrix.rows() - half;
  factorise_cholesky(matrix.topLeftCorner(half, half));
  solve_right_transposed(matrix.topLeftCorner(half, half),
                         matrix.bottomLeftCorner(remainder, half));
  const MatrixView below = matrix.bottomLeftCorner(remainder, half);
  add_scaled(-1, below, below, true, matrix.bottomRightCorner(remainder, remainder));
  factorise_cholesky(matrix.bottomRightCorner(remainder, remainder));
}

double compute_log_determinant(const MatrixView& lower) {
  return 2 * lower.diagonal().array().log().sum();
}

void solve_right_transposed(const MatrixView& lower, MatrixRef x) {
  if (x.size() == 0) return;
  if (x.cols() <= kSmallTriangle) return solve_small_triangle(lower, x);
  const Index half = get_split_size(x.cols());
  const Index remainder = x.cols() - half;
  solve_right_transposed(lower.topLeftCorner(half, half), x.leftCols(half));
  add_product(-1, x.leftCols(half), lower.bottomLeftCorner(remainder, half),
              x.rightCols(remainder));
  solve_right_transposed(lower.bottomRightCorner(remainder, remainder), x.rightCols(remainder));
}

// Reading L' from its last entry to its first makes it lower triangular again.
void solve_right(const MatrixView& lower, MatrixRef x) {
  Matrix reversed = x.rowwise().reverse();
  solve_right_transposed(Matrix(lower.transpose().reverse()), reversed);
  x = reversed.rowwise().reverse();
}

Matrix invert_transposed(const MatrixView& lower) {
  const Index size = lower.rows();
  Matrix upper = Matrix::Identity(size, size);
  for (Index start = 0; start < size; start += 2 * kPanelRows) {
    const Index remainder = size - start;
    solve_right_transposed(
        lower.bottomRightCorner(remainder, remainder),
        upper.block(start, start, std::min(2 * kPanelRows, remainder), remainder));
  }
  return upper;
}

Matrix invert_from_cholesky(const MatrixView& lower) {
  const Matrix upper = invert_transposed(lower);
  Matrix inverse = Matrix::Zero(lower.rows(), lower.rows());
  for (Index start = 0; start < lower.rows(); start += kPanelRows) {
    const Index end = std::min(start + kPanelRows, lower.rows());
    const MatrixView columns = upper.block(0, start, end, end - start);
    add_scaled(1, columns, columns, true, inverse.topLeftCorner(end, end));
  }
  mirror_lower(inverse);
  return inverse;
}

void add_outer_product(const MatrixView& x, MatrixRef symmetric) {
  add_scaled(1, x, x, true, symmetric);
  mirror_lower(symmetric);
}

void add_product(double weight, const MatrixView& x, const MatrixView& y, MatrixRef sum) {
  add_scaled(weight, x, y, false, sum);
}

Matrix multiply_matrices(const MatrixView& x, const MatrixView& y) {
  Matrix result = Matrix::Zero(x.rows(), y.cols());
  add_scaled(1, x, y.transpose(), false, result);
  return result;
}

Matrix compute_cross_product(const MatrixView& x, const MatrixView& y) {
  Matrix result = Matrix::Zero(x.cols(), y.cols());
  add_scaled(1, x.transpose(), y.transpose(), false, result);
  return result;
}

}  // namespace skillcast::dense

#pragma once
#include "core/support/types.h"

// Every dense operation of cubic cost. Large ones use threads, and can be interrupted.

namespace skillcast::dense {

using MatrixRef = Eigen::Ref<Matrix>;

/// Overwrites the lower triangle of a positive definite matrix with its Cholesky factor L.
/// The upper triangle is then unspecified.
void factorise_cholesky(MatrixRef matrix);

/// log |L L'|.
[[nodiscard]] double compute_log_determinant(const MatrixView& lower);

/// X = X inv(L)'.
void solve_right_transposed(const MatrixView& lower, MatrixRef x);

/// X = X inv(L).
void solve_right(const MatrixView& lower, MatrixRef x);

/// inv(L)', which is upper triangular.
[[nodiscard]] Matrix invert_transposed(const MatrixView& lower);

/// inv(L L'), in full.
[[nodiscard]] Matrix invert_from_cholesky(const MatrixView& lower);

/// Adds X X' to a symmetric matrix that is stored in full.
void add_outer_product(const MatrixView& x, MatrixRef symmetric);

/// Adds `weight` X Y' to `sum`.
void add_product(double weight, const MatrixView& x, const MatrixView& y, MatrixRef sum);

/// X Y.
[[nodiscard]] Matrix multiply_matrices(const MatrixView& x, const MatrixView& y);

/// X' Y.
[[nodiscard]] Matrix compute_cross_product(const MatrixView& x, const MatrixView& y);

}  // namespace skillcast::dense

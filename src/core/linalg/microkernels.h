#pragma once
#include <cstddef>

// The two innermost loops of dense algebra. Eigen's own are compiled for the oldest processors,
// without AVX2.

namespace skillcast::dense {

constexpr std::ptrdiff_t kTileRows = 12;
constexpr std::ptrdiff_t kTileColumns = 4;
constexpr std::ptrdiff_t kStripRows = 32;

/// A matrix in memory, column by column.
struct OutputBlock {
  double* data;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  std::ptrdiff_t stride;
};

/// Adds X Y' to `output`.
/// @param left, right X and Y, cut into strips of `kTileRows` and of `kTileColumns` rows. A strip
///                    has `depth` columns, and the last is padded with zeros.
/// @param diagonal    Entries whose column exceeds their row by more than this may be left out.
void add_tiles(const double* left, const double* right, std::ptrdiff_t depth, OutputBlock output,
               std::ptrdiff_t diagonal);

/// X = X inv(L)', for `strips` matrices X of `kStripRows` rows that lie one after another.
/// @param upper (size, size) L', with the inverses of its diagonal.
void solve_strips(const double* upper, std::ptrdiff_t size, double* x, std::ptrdiff_t strips);

}  // namespace skillcast::dense

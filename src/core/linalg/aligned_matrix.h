#pragma once
#include <array>
#include <utility>
#include <vector>

#include "core/support/simd.h"
#include "core/support/types.h"

namespace skillcast {

/// A matrix of zeros whose columns are padded to whole vectors, none of which straddles two cache
/// lines. Eigen's own storage is aligned only for the narrower width.
class AlignedMatrix : public Eigen::Map<Matrix> {
 public:
  AlignedMatrix(Index rows, Index columns)
      : AlignedMatrix(std::vector<Block>(pad_size(rows) / kMaxLanes * columns), pad_size(rows),
                      columns) {}
  AlignedMatrix(const AlignedMatrix&) = delete;
  AlignedMatrix& operator=(const AlignedMatrix&) = delete;

 private:
  struct alignas(kMaxLanes * sizeof(double)) Block {
    std::array<double, kMaxLanes> values;
  };

  AlignedMatrix(std::vector<Block> storage, Index rows, Index columns)
      : Map(reinterpret_cast<double*>(storage.data()), rows, columns),
        storage_(std::move(storage)) {}

  std::vector<Block> storage_;
};

}  // namespace skillcast

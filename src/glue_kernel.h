#pragma once
#include "core/kernels/kernel.h"
#include "core/kernels/latent_points.h"
#include "glue_convert.h"

namespace skillcast::glue {

/// Only a query may use the code of a category that stands for the average of its levels.
enum class PointUse { kObserved, kQuery };

/// A kernel, with the range that its factors require of each input.
class CheckedKernel {
 public:
  /// @param input_count The number of rows in the inputs of its latent points.
  CheckedKernel(const Field& kernel, Index input_count);

  [[nodiscard]] const Kernel& get_kernel() const { return kernel_; }

  /// Checks the values of every latent point. Observed points must be in time order.
  /// @param inputs (inputs, points) As read from `field`.
  void check_inputs(const Field& field, const MatrixMap& inputs, PointUse use) const;
  /// The same, for only the observed latent points at the increasing `point_indexes`.
  void check_inputs(const Field& field, const MatrixMap& inputs,
                    const std::vector<Index>& point_indexes) const;

 private:
  struct InputRange {
    Index row;
    Range observed;
    Range query;
  };

  [[nodiscard]] Kernel read_kernel(const Field& kernel, Index input_count);
  [[nodiscard]] FactorSpec read_factor(const Field& factor, Index input_count);
  template <class GetIndex>
  void check_points(const Field& field, const MatrixMap& inputs, PointUse use, Index count,
                    const GetIndex& get_index) const;

  std::vector<InputRange> input_ranges_;  ///< Filled while `kernel_` is initialised.
  Kernel kernel_;
};

/// Reads (inputs, points), with at least the row of times. `CheckedKernel` checks the values.
[[nodiscard]] MatrixMap read_inputs(const Field& inputs, Index input_count, Index point_count);

}  // namespace skillcast::glue

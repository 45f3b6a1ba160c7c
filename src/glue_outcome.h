#pragma once
#include "core/likelihoods/ordinal.h"
#include "glue_convert.h"

namespace skillcast::glue {

[[nodiscard]] Link read_link(const Field& part);

/// 1 or -1.
[[nodiscard]] double read_sign(const Field& sign);

/// @param result (rows) Or empty, for a forecast.
[[nodiscard]] Ordinal read_ordinal(const Field& part, Index row_count, const VectorMap& result);

/// Reads a problem's `weights` and `outcome`: a race, or any number of likelihoods of single rows.
[[nodiscard]] std::unique_ptr<Outcome> read_outcome(const Field& problem, const Partition& rows);

}  // namespace skillcast::glue

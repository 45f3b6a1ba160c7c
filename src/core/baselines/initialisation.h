#pragma once
#include <cstdint>
#include <string>

#include "core/baselines/score_terms.h"

namespace skillcast {

/// Numbers uniform on [0, 1), the same as those of NumPy's `RandomState(seed)`.
[[nodiscard]] Vector draw_seeded_uniforms(Index count, std::uint32_t seed);

/// The start of the skating articles, whose results therefore repeat. Names draw in code-point
/// order: events one factor at a time, and competitors all their factors at once.
/// @param baseline_first The baseline, events and competitors draw in that order; or in reverse.
[[nodiscard]] ScoreTerms draw_initial_terms(const std::vector<std::string>& competitors,
                                            const std::vector<std::string>& events, Index factors,
                                            std::uint32_t seed, bool baseline_first);

}  // namespace skillcast

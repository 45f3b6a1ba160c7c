#include "core/baselines/initialisation.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace skillcast {
namespace {

/// The factor k of the i-th name in sorted order is `draws[i * name_step + k * factor_step]`.
SideTerms assign_draws(const double* draws, const std::vector<std::string>& names, Index factors,
                       Index name_step, Index factor_step) {
  const auto count = static_cast<Index>(names.size());
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return names[a] < names[b]; });
  SideTerms side{Vector::Zero(count), Matrix(factors, count)};
  for (Index i = 0; i < count; ++i) {
    for (Index k = 0; k < factors; ++k) {
      side.factors(k, order[i]) = draws[i * name_step + k * factor_step];
    }
  }
  return side;
}

}  // namespace

Vector draw_seeded_uniforms(Index count, std::uint32_t seed) {
  check_memory_limit(static_cast<double>(count));
  std::mt19937 generator(seed);
  Vector draws(count);
  for (Index i = 0; i < count; ++i) {
    const auto high = static_cast<double>(generator() >> 5U);
    const auto low = static_cast<double>(generator() >> 6U);
    draws[i] = (high * 0x1p26 + low) * 0x1p-53;
  }
  return draws;
}

ScoreTerms draw_initial_terms(const std::vector<std::string>& competitors,
                              const std::vector<std::string>& events, Index factors,
                              std::uint32_t seed, bool baseline_first) {
  const auto event_count = static_cast<Index>(events.size());
  const Index event_draw_count = factors * event_count;
  const Index competitor_draw_count = factors * static_cast<Index>(competitors.size());
  const Vector draws = draw_seeded_uniforms(1 + event_draw_count + competitor_draw_count, seed);
  const double* first = draws.data();
  ScoreTerms terms;
  terms.baseline = draws[baseline_first ? 0 : draws.size() - 1];
  terms.competitors = assign_draws(first + (baseline_first ? 1 + event_draw_count : 0), competitors,
                                   factors, factors, 1);
  terms.events = assign_draws(first + (baseline_first ? 1 : competitor_draw_count), events, factors,
                              1, event_count);
  return terms;
}

}  // namespace skillcast

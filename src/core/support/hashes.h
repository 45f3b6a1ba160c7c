#pragma once
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace skillcast {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): each input bit affects every output
/// bit.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

/// The indexes of the hashes that occur more than once, in order.
///
/// Two bit sets, which stay in cache, exclude about 95% of the unique hashes before the sort.
inline std::vector<int> find_repeated_hashes(const std::vector<std::uint64_t>& hashes) {
  std::size_t bit_count = 64;
  while (bit_count < 16 * hashes.size()) bit_count *= 2;
  std::vector<bool> is_seen(bit_count);
  std::vector<bool> is_shared(bit_count);
  for (const std::uint64_t hash : hashes) {
    const std::size_t bit = hash & (bit_count - 1);
    if (is_seen[bit]) is_shared[bit] = true;
    is_seen[bit] = true;
  }
  std::vector<std::pair<std::uint64_t, int>> candidates;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (is_shared[hashes[i] & (bit_count - 1)]) candidates.emplace_back(hashes[i], i);
  }
  std::sort(candidates.begin(), candidates.end());
  std::vector<int> indexes;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::uint64_t hash = candidates[i].first;
    if ((i > 0 && candidates[i - 1].first == hash) ||
        (i + 1 < candidates.size() && candidates[i + 1].first == hash)) {
      indexes.push_back(candidates[i].second);
    }
  }
  std::sort(indexes.begin(), indexes.end());
  return indexes;
}

}  // namespace skillcast

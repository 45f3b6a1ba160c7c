#pragma once
#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "core/support/types.h"

// Threads start and end within one call, so a fork finds none running. Work is cut by its size, and
// sums are added in a fixed order, so no result depends on the number of threads.

namespace skillcast {

/// What the host program defines. Only its own thread calls these.
namespace host {
/// Throws if the user has interrupted.
void poll_interrupt();
/// The maximum thread count that the user allows.
int get_max_threads();
}  // namespace host

/// The threads that `run_tasks()` may use. Inside a task it is 1.
[[nodiscard]] int get_thread_count();

/// Calls `task` with each of 0 to `count` - 1, in any order. If one throws, the rest are dropped
/// and the exception reaches the caller.
/// @param is_parallel Whether the work costs more than starting a thread, which takes up to 0.1 ms.
void run_tasks(Index count, bool is_parallel, const std::function<void(Index)>& task);

/// Items in a chunk, where each takes about a nanosecond, and where each takes tens.
constexpr Index kLightChunk = 1 << 16;
constexpr Index kHeavyChunk = 1 << 12;

/// Calls `body(start, size)` for the chunks that cover `total` items.
template <class Body>
void for_each_chunk(Index total, Index chunk, const Body& body) {
  if (total <= chunk) return body(Index{0}, total);
  run_tasks((total + chunk - 1) / chunk, total >= 4 * chunk,
            [&](Index k) { body(k * chunk, std::min(chunk, total - k * chunk)); });
}

/// What `body(start, size)` gives for each chunk, in order.
template <class Body>
[[nodiscard]] auto map_chunks(Index total, Index chunk, const Body& body) {
  std::vector<decltype(body(total, total))> parts(std::max<Index>((total + chunk - 1) / chunk, 1));
  for_each_chunk(total, chunk,
                 [&](Index start, Index size) { parts[start / chunk] = body(start, size); });
  return parts;
}

template <class Body>
[[nodiscard]] auto sum_chunks(Index total, Index chunk, const Body& body) {
  auto parts = map_chunks(total, chunk, body);
  for (std::size_t k = 1; k < parts.size(); ++k) parts.front() += parts[k];
  return std::move(parts.front());
}

}  // namespace skillcast

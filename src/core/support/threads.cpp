#include "core/support/threads.h"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>

namespace skillcast {
namespace {

/// Tasks that several threads take from, one at a time.
class TaskQueue {
 public:
  TaskQueue(Index count, const std::function<void(Index)>& task) : count_(count), task_(task) {}

  void run_pending() noexcept {
    try {
      for (Index k = next_++; k < count_ && !failed_; k = next_++) task_(k);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  [[nodiscard]] bool has_failed() const { return failed_; }
  /// Call it once every thread has been joined.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Index count_;
  const std::function<void(Index)>& task_;
  std::atomic<Index> next_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

thread_local const TaskQueue* current_queue = nullptr;
thread_local bool is_worker = false;

}  // namespace

void poll_interrupt() {
  if (current_queue != nullptr && current_queue->has_failed()) {
    throw std::runtime_error("A task failed.");
  }
  if (!is_worker) host::poll_interrupt();
}

int get_thread_count() {
  return current_queue == nullptr ? std::max(host::get_max_threads(), 1) : 1;
}

void run_tasks(Index count, bool is_parallel, const std::function<void(Index)>& task) {
  const Index threads = is_parallel ? std::min<Index>(count, get_thread_count()) : 1;
  if (threads <= 1) {
    for (Index k = 0; k < count; ++k) task(k);
    return;
  }
  TaskQueue queue(count, task);
  std::vector<std::thread> workers;
  workers.reserve(threads - 1);
  try {
    while (static_cast<Index>(workers.size()) < threads - 1) {
      workers.emplace_back([&queue] {
        is_worker = true;
        current_queue = &queue;
        queue.run_pending();
      });
    }
  } catch (const std::system_error&) {
    // The threads that did start run all the tasks.
  }
  current_queue = &queue;
  queue.run_pending();
  current_queue = nullptr;
  for (std::thread& worker : workers) worker.join();
  queue.rethrow_failure();
}

}  // namespace skillcast

#pragma once
#include <vector>

#include "core/kernels/latent_points.h"
#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// One process's part in a step. A slot is an index in the active set, or -1 if it is inactive.
struct ProcessUpdate {
  Index slot_before;
  Index slot_after;
  std::vector<Index> latent_points;
};

/// Consecutive blocks that are eliminated together.
struct Step {
  Index first;
  Index end;
  /// (rows) Each row's position in the step: observed rows come first, then the queries.
  std::vector<Index> row_positions;
  Index observed;  ///< The number of observed rows.
  Index slots_before;
  Index slots_after;
  /// The old slots of the processes without an observation in this step. They take the first slots
  /// after it.
  std::vector<Index> idle_slots;
  std::vector<ProcessUpdate> updates;
};

/// Cuts the blocks into steps, and tracks the active set: the processes with both earlier and later
/// observations.
class EliminationPlan {
 public:
  /// @param is_query (blocks) Which blocks are queries; or empty, if there are none.
  /// @param kept_processes Processes that stay in the active set to the end.
  EliminationPlan(const LatentPoints& latent_points, const BlockDiagonal& design,
                  std::vector<bool> is_query, const IntVectorMap& kept_processes, Index state_size);

  /// Throws `TooLarge` unless the active set fits in memory, with its history if that is stored.
  void check_size(bool stores_history) const;

  [[nodiscard]] bool is_done() const { return next_ == design_.count(); }
  [[nodiscard]] Step plan_next_step();
  /// The slot of a process after the latest step.
  [[nodiscard]] Index get_slot(int process_index) const { return slot_[process_index]; }

 private:
  [[nodiscard]] bool is_observed(Index block) const {
    return is_query_.empty() || !is_query_[block];
  }
  [[nodiscard]] Index choose_step_rows(Index slot_count) const;
  void assign_row_positions(Step& step) const;

  LatentPoints latent_points_;
  const BlockDiagonal& design_;
  std::vector<bool> is_query_;
  Index state_size_;
  std::vector<Index> last_point_;
  std::vector<Index> slot_;
  std::vector<Index> update_index_;
  std::vector<int> active_set_;
  Index next_ = 0;
};

}  // namespace skillcast

#include "core/solvers/elimination_plan.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skillcast {

EliminationPlan::EliminationPlan(const LatentPoints& latent_points, const BlockDiagonal& design,
                                 std::vector<bool> is_query, const IntVectorMap& kept_processes,
                                 Index state_size)
    : latent_points_(latent_points),
      design_(design),
      is_query_(std::move(is_query)),
      state_size_(state_size),
      last_point_(latent_points.process_count),
      slot_(latent_points.process_count, -1),
      update_index_(latent_points.process_count, -1) {
  for (Index latent_point = 0; latent_point < latent_points.size(); ++latent_point) {
    last_point_[latent_points.process_index[latent_point]] = latent_point;
  }
  for (Index k = 0; k < kept_processes.size(); ++k) {
    last_point_[kept_processes[k]] = latent_points.size();
  }
}

/// A step of m rows costs about n m per row for its own factor, and 40 n^2 / m per row to transform
/// an active set of n states. This m balances the two.
Index EliminationPlan::choose_step_rows(Index slot_count) const {
  const double balanced = std::sqrt(40 * static_cast<double>(slot_count * state_size_));
  return std::clamp<Index>(static_cast<Index>(balanced), 24, 384);
}

void EliminationPlan::check_size(bool stores_history) const {
  std::vector<bool> has_appeared(latent_points_.process_count);
  Index slot_count = 0;
  double largest = 0;
  double history = 0;
  for (Index block = 0; block < design_.count(); ++block) {
    for (Index i = design_.columns().start(block); i < design_.columns().end(block); ++i) {
      const int process_index = latent_points_.process_index[i];
      slot_count +=
          (has_appeared[process_index] ? 0 : 1) - (last_point_[process_index] == i ? 1 : 0);
      has_appeared[process_index] = true;
    }
    const auto rows = static_cast<double>(design_.rows().size(block));
    const auto step = static_cast<double>(choose_step_rows(slot_count));
    const auto states = static_cast<double>(slot_count * state_size_);
    largest = std::max(largest, states + rows + step);
    history += rows * (states + step + (is_query_.empty() ? states * states / step : 0));
  }
  check_memory_limit(4 * largest * largest + (stores_history ? history : 0));
}

void EliminationPlan::assign_row_positions(Step& step) const {
  const Partition& rows = design_.rows();
  for (Index block = step.first; block < step.end; ++block) {
    if (is_observed(block)) step.observed += rows.size(block);
  }
  Index next_observed = 0;
  Index next_query = step.observed;
  for (Index block = step.first; block < step.end; ++block) {
    for (Index k = 0; k < rows.size(block); ++k) {
      step.row_positions.push_back(is_observed(block) ? next_observed++ : next_query++);
    }
  }
}

Step EliminationPlan::plan_next_step() {
  const auto slot_count = static_cast<Index>(active_set_.size());
  Step step{next_, next_, {}, 0, slot_count, 0, {}, {}};
  const Index last_row = design_.rows().start(next_) + choose_step_rows(slot_count);
  while (!is_done() && design_.rows().start(next_) < last_row) ++next_;
  step.end = next_;
  assign_row_positions(step);

  const Index end_point = design_.columns().start(step.end);
  for (Index latent_point = design_.columns().start(step.first); latent_point < end_point;
       ++latent_point) {
    const int process_index = latent_points_.process_index[latent_point];
    if (update_index_[process_index] < 0) {
      update_index_[process_index] = static_cast<Index>(step.updates.size());
      step.updates.push_back({slot_[process_index], -1, {}});
    }
    step.updates[update_index_[process_index]].latent_points.push_back(latent_point);
  }

  std::vector<int> active_set;
  const auto assign_slot = [&](int process_index) {
    active_set.push_back(process_index);
    return slot_[process_index] = step.slots_after++;
  };
  for (const int process_index : active_set_) {
    if (update_index_[process_index] >= 0) continue;
    step.idle_slots.push_back(slot_[process_index]);
    assign_slot(process_index);
  }
  for (ProcessUpdate& update : step.updates) {
    const int process_index = latent_points_.process_index[update.latent_points.front()];
    update_index_[process_index] = -1;
    if (last_point_[process_index] >= end_point) update.slot_after = assign_slot(process_index);
  }
  active_set_ = std::move(active_set);
  return step;
}

}  // namespace skillcast

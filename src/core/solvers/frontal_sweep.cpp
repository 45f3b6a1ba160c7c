#include "core/solvers/frontal_sweep.h"

#include <utility>

#include "core/linalg/dense.h"

namespace skillcast {
namespace {

using State = StateOperations<Eigen::Dynamic>::State;

Index count_items(const std::vector<Index>& items) { return static_cast<Index>(items.size()); }

}  // namespace

Eigen::Map<Matrix> FrontalSweep::Buffer::reshape(Index rows, Index columns) {
  if (rows * columns > data_.size()) data_.resize(rows * columns * 5 / 4);
  rows_ = rows;
  columns_ = columns;
  return {data_.data(), rows, columns};
}

FrontalSweep::FrontalSweep(const StateSpace& space, const BlockDiagonal& design,
                           EliminationPlan& plan, Goal goal, Index observed_end)
    : space_(space),
      states_(space),
      size_(space.kernel.get_state_size()),
      design_(design),
      goal_(goal),
      variances_(Vector::Zero(goal == Goal::kVariances ? design.rows().total() : 0)) {
  // A query needs the backward pass only from the last observation to itself.
  bool storing = goal == Goal::kLeverage || goal == Goal::kGradient;
  while (!plan.is_done()) {
    poll_interrupt();
    Step step = plan.plan_next_step();
    storing = (storing || step.observed < count_rows(step)) && step.first < observed_end;
    step_forward(std::move(step), storing);
  }
}

MatrixView FrontalSweep::get_covariance_reduction() const {
  return result_.get_view().bottomRightCorner(active_state_count_, active_state_count_);
}

void FrontalSweep::load_columns(const Step& step, const ProcessUpdate& update) {
  columns_.assign(design_, update.latent_points, [&, first = get_first_row(step)](Index row) {
    return step.row_positions[row - first];
  });
}

void FrontalSweep::add_variances(const Step& step, const Vector& query_variances) {
  for (Index row = 0; row < count_rows(step); ++row) {
    const Index query = step.row_positions[row] - step.observed;
    if (query >= 0) variances_[get_first_row(step) + row] += query_variances[query];
  }
}

std::vector<FrontalSweep::Entry> FrontalSweep::build_state_map(const Step& step) {
  const Index rows = count_rows(step);
  std::vector<Entry> map;
  const auto add = [&](Index row, Index slot, const State& values, double weight) {
    for (Index k = 0; k < size_; ++k) {
      if (values[k] == 0) continue;
      map.push_back(
          {static_cast<int>(row), static_cast<int>(slot * size_ + k), weight * values[k]});
    }
  };
  const auto propagate_back = [&](const ProcessUpdate& update, Index from, State values) {
    for (Index j = from; j >= 0; --j) {
      values = states_.apply_transposed_transition(update.latent_points[j], values);
    }
    return values;
  };

  for (Index slot = 0; slot < count_items(step.idle_slots); ++slot) {
    for (Index k = 0; k < size_; ++k) {
      add(rows + slot * size_ + k, step.idle_slots[slot], State::Unit(space_.size, k), 1);
    }
  }
  for (const ProcessUpdate& update : step.updates) {
    if (update.slot_before < 0) continue;
    const Index count = count_items(update.latent_points);
    load_columns(step, update);
    for (Index j = 0; j < count; ++j) {
      const State loading = propagate_back(update, j, states_.get_loading(update.latent_points[j]));
      columns_.for_each_entry(
          j, [&](Index row, double weight) { add(row, update.slot_before, loading, weight); });
    }
    for (Index k = 0; update.slot_after >= 0 && k < size_; ++k) {
      add(rows + update.slot_after * size_ + k, update.slot_before,
          propagate_back(update, count - 1, State::Unit(space_.size, k)), 1);
    }
  }
  return map;
}

/// S M S', or S' M S, of the given size. It leaves M S' (or M S) in `half_product_` and the
/// transpose of that in `transposed_half_`. M may lie in `result_`.
Eigen::Map<Matrix> FrontalSweep::transform_congruent(const std::vector<Entry>& map, bool transposed,
                                                     Index size, const MatrixView& middle) {
  const auto multiply = [&](const MatrixView& x, Eigen::Map<Matrix> product) {
    // A column's first term overwrites it, which saves a pass over the whole matrix.
    std::vector<bool> is_initialised(size);
    for (const Entry& entry : map) {
      const Index to = transposed ? entry.column : entry.row;
      const auto term = entry.value * x.col(transposed ? entry.row : entry.column);
      if (is_initialised[to]) {
        product.col(to) += term;
      } else {
        product.col(to) = term;
      }
      is_initialised[to] = true;
    }
    for (Index to = 0; to < size; ++to) {
      if (!is_initialised[to]) product.col(to).setZero();
    }
    return product;
  };
  const Index inner = middle.rows();
  transposed_half_.reshape(size, inner) =
      multiply(middle, half_product_.reshape(inner, size)).transpose();
  return multiply(transposed_half_.get_view(), result_.reshape(size, size));
}

/// Adds W K W' to `covariance`, and G to `state_covariance`.
void FrontalSweep::add_prior(const Step& step, Eigen::Ref<Matrix> covariance,
                             Eigen::Ref<Matrix> state_covariance) {
  for (const ProcessUpdate& update : step.updates) {
    const Index count = count_items(update.latent_points);
    load_columns(step, update);
    for (Index j = 0; j < count; ++j) {
      State cross = states_.get_cross_covariance(update.latent_points[j]);
      columns_.add_covariance(j, j, states_.get_loading(update.latent_points[j]).dot(cross),
                              covariance);
      for (Index i = j + 1; i < count; ++i) {
        cross = states_.apply_transition(update.latent_points[i], cross);
        const double cross_covariance = states_.get_loading(update.latent_points[i]).dot(cross);
        columns_.add_covariance(i, j, cross_covariance, covariance);
        columns_.add_covariance(j, i, cross_covariance, covariance);
      }
      if (update.slot_after < 0) continue;
      columns_.for_each_entry(j, [&](Index row, double weight) {
        state_covariance.col(row).segment(update.slot_after * size_, size_) +=
            weight * cross.head(size_);
      });
    }
  }
}

void FrontalSweep::step_forward(Step step, bool store) {
  const Index rows = count_rows(step);
  std::vector<Entry> map = build_state_map(step);
  Matrix before = goal_ == Goal::kGradient ? Matrix(get_covariance_reduction()) : Matrix();
  const Index after = step.slots_after * size_;
  Eigen::Map<Matrix> joint =
      transform_congruent(map, false, rows + after, get_covariance_reduction());
  active_state_count_ = after;

  joint.leftCols(rows) *= -1;
  auto state_covariance = joint.bottomLeftCorner(after, rows);
  add_prior(step, joint.topLeftCorner(rows, rows), state_covariance);

  const Index observed_count = step.observed;
  const Index query_count = rows - observed_count;
  auto lower = joint.topLeftCorner(observed_count, observed_count);
  if (observed_count > 0) {
    lower.diagonal().array() += 1;
    dense::factorise_cholesky(lower);
    log_determinant_ += dense::compute_log_determinant(lower);
    dense::solve_right_transposed(lower,
                                  joint.bottomLeftCorner(query_count + after, observed_count));
    dense::add_outer_product(state_covariance.leftCols(observed_count),
                             joint.bottomRightCorner(after, after));
  }
  if (query_count > 0) {
    const auto query_gain = joint.block(observed_count, 0, query_count, observed_count);
    add_variances(step, joint.diagonal().segment(observed_count, query_count) -
                            query_gain.rowwise().squaredNorm());
    if (store) {
      dense::add_product(-1, state_covariance.leftCols(observed_count), query_gain,
                         state_covariance.rightCols(query_count));
    }
  }
  if (store) {
    records_.push_back(
        {std::move(step), std::move(map), lower, state_covariance, std::move(before)});
  }
}

/// Carries E back through one step. @returns [Z, -V' E; -E V, E], with zeros for queries.
Eigen::Map<Matrix> FrontalSweep::step_back(Record& record) {
  poll_interrupt();
  const Step& step = record.step;
  const Index rows = count_rows(step);
  const Index observed_count = step.observed;
  const Index after = step.slots_after * size_;
  Eigen::Map<Matrix> joint = joint_.reshape(rows + after, rows + after);
  joint.leftCols(rows).setZero();
  joint.topRightCorner(rows, after).setZero();
  auto information = joint.bottomRightCorner(after, after);
  if (&record == &records_.back()) {
    information.setZero();
  } else {
    information = get_covariance_reduction();
  }

  auto gain = record.covariance.leftCols(observed_count);
  dense::solve_right(record.lower, gain);
  const Matrix information_product = dense::multiply_matrices(information, record.covariance);
  joint.topLeftCorner(observed_count, observed_count) =
      dense::invert_from_cholesky(record.lower) +
      dense::compute_cross_product(gain, information_product.leftCols(observed_count));
  joint.bottomLeftCorner(after, observed_count) = -information_product.leftCols(observed_count);
  // Two empty blocks can start at one address, which Eigen's assertions report as aliasing.
  if (after > 0) {
    joint.topRightCorner(observed_count, after) =
        joint.bottomLeftCorner(after, observed_count).transpose();
  }
  add_variances(step, -record.covariance.cwiseProduct(information_product)
                           .rightCols(rows - observed_count)
                           .colwise()
                           .sum());
  active_state_count_ = step.slots_before * size_;
  transform_congruent(record.map, true, active_state_count_, joint);
  return joint;
}

/// With R = W' inv(B) W, gives each latent point its sums of R over its process's past and future.
/// Earlier steps enter through D, later ones through -E V, and this step's own points through Z.
void FrontalSweep::add_gradient(const Record& record, const MatrixView& joint,
                                StateGradient& gradient) {
  const Index rows = count_rows(record.step);
  const MatrixMap transposed_half = transposed_half_.get_view();
  for (const ProcessUpdate& update : record.step.updates) {
    const std::vector<Index>& latent_points = update.latent_points;
    load_columns(record.step, update);
    for (Index j = 0; j < count_items(latent_points); ++j) {
      State past = State::Zero(space_.size);
      State future = State::Zero(space_.size);
      columns_.for_each_entry(j, [&](Index row, double weight) {
        for (Index k = 0; k < size_; ++k) {
          if (update.slot_before >= 0) {
            past[k] -= weight * record.covariance_reduction.col(update.slot_before * size_ + k)
                                    .dot(transposed_half.col(row));
          }
          if (update.slot_after >= 0) {
            future[k] += weight * joint(rows + update.slot_after * size_ + k, row);
          }
        }
      });
      for (Index i = 0; i < j; ++i) {
        past = states_.apply_transition(latent_points[i], past) +
               columns_.project_block(i, j, joint) * states_.get_cross_covariance(latent_points[i]);
      }
      for (Index i = count_items(latent_points) - 1; i > j; --i) {
        future += columns_.project_block(i, j, joint) * states_.get_loading(latent_points[i]);
        future = states_.apply_transposed_transition(latent_points[i], future);
      }
      const double diagonal = columns_.project_block(j, j, joint);
      past = 2 * states_.apply_transition(latent_points[j], past) +
             diagonal * states_.get_cross_covariance(latent_points[j]);
      future = 2 * future + diagonal * states_.get_loading(latent_points[j]);
      gradient.add_past(states_, latent_points[j], past);
      gradient.add_future(states_, latent_points[j], future);
    }
  }
}

Vector FrontalSweep::differentiate(BlockDiagonal& leverage) {
  StateGradient gradient(space_);
  for (auto record = records_.rbegin(); record != records_.rend(); ++record) {
    const Eigen::Map<Matrix> joint = step_back(*record);
    set_leverage(joint, record->step.first, record->step.end, leverage);
    if (goal_ == Goal::kGradient) add_gradient(*record, joint, gradient);
  }
  return gradient.compute_total();
}

Vector FrontalSweep::compute_variances() {
  for (auto record = records_.rbegin(); record != records_.rend(); ++record) step_back(*record);
  return variances_;
}

}  // namespace skillcast

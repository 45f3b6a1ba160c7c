#include "core/inference/filter.h"

#include <type_traits>

#include "core/kernels/directed_state_space.h"

// The two passes carry states between latent points. What happens between a block's points and
// its rows is left to one of two classes, which the passes call in the order of their methods.

namespace skillcast {

/// Blocks of one row, whose arithmetic stays in registers.
class Filter::SingleRows {
 public:
  explicit SingleRows(const Filter& filter)
      : weight_(filter.whitened_.values().data()),
        inverse_sd_(filter.inverse_sds_.data()),
        first_(filter.first_) {}

  void begin_block(Index block) { row_ = block - first_, sum_ = 0; }
  void add_gain(Index /*latent_point*/, double value) { sum_ += value; }
  void solve(const double* y, double* z) {
    z_ = z[row_] = inverse_sd_[row_] * ((y != nullptr ? y[row_] : 0) - sum_);
    sum_ = 0;
  }
  void load(const double* z) { z_ = z != nullptr ? z[row_] : 0; }
  [[nodiscard]] double get_coefficient(Index latent_point) const {
    return weight_[latent_point] * z_;
  }
  void add_skill(Index latent_point, double value) { sum_ += weight_[latent_point] * value; }
  void store(double* partial) const { partial[row_] = z_ + sum_; }
  void compute_innovation(double* x) { sum_ = x[row_] = inverse_sd_[row_] * (x[row_] + sum_); }
  [[nodiscard]] double get_innovation(Index /*latent_point*/) const { return sum_; }

 private:
  const double* weight_;
  const double* inverse_sd_;
  Index first_;
  Index row_ = 0;
  double z_ = 0;
  double sum_ = 0;
};

/// Blocks of any size. Nothing that uses Eigen may be inlined into a pass.
class Filter::MultipleRows {
 public:
  explicit MultipleRows(const Filter& filter) : filter_(filter) {}

  __attribute__((noinline)) void begin_block(Index block) {
    block_ = block;
    start_ = filter_.whitened_.columns().start(block);
    point_inputs_.resize(weights().cols());
    point_outputs_.resize(weights().cols());
  }
  void add_gain(Index latent_point, double value) { point_inputs_[latent_point - start_] = value; }
  __attribute__((noinline)) void solve(const double* y, double* z) {
    rows_ = get_segment(y);
    rows_.noalias() -= get_block_factors().solved * map_vector(point_inputs_);
    get_segment(z).noalias() =
        get_block_factors().inverse_cholesky.triangularView<Eigen::Lower>().transpose() * rows_;
    load(z);
  }
  __attribute__((noinline)) void load(const double* z) {
    if (z == nullptr) return void(map_vector(point_outputs_).setZero());
    map_vector(point_outputs_).noalias() = weights().transpose() * (rows_ = get_segment(z));
  }
  [[nodiscard]] double get_coefficient(Index latent_point) const {
    return point_outputs_[latent_point - start_];
  }
  void add_skill(Index latent_point, double value) { add_gain(latent_point, value); }
  __attribute__((noinline)) void store(double* partial) {
    (get_segment(partial) = rows_).noalias() += weights() * map_vector(point_inputs_);
  }
  __attribute__((noinline)) void compute_innovation(double* x) {
    (rows_ = get_segment(x)).noalias() += weights() * map_vector(point_inputs_);
    get_segment(x).noalias() =
        get_block_factors().inverse_cholesky.triangularView<Eigen::Lower>() * rows_;
    map_vector(point_outputs_).noalias() = get_block_factors().solved.transpose() * get_segment(x);
  }
  [[nodiscard]] double get_innovation(Index latent_point) const {
    return get_coefficient(latent_point);
  }

 private:
  [[nodiscard]] MatrixMap weights() const { return filter_.whitened_.block(block_); }
  [[nodiscard]] const Block& get_block_factors() const {
    return filter_.blocks_[block_ - filter_.first_];
  }
  template <class Number>
  [[nodiscard]] Eigen::Map<std::conditional_t<std::is_const_v<Number>, const Vector, Vector>>
  get_segment(Number* x) const {
    return {x + filter_.whitened_.rows().start(block_) - filter_.get_first_row(), weights().rows()};
  }
  static Eigen::Map<Vector> map_vector(std::vector<double>& x) {
    return {x.data(), static_cast<Index>(x.size())};
  }

  const Filter& filter_;
  Index block_ = 0;
  Index start_ = 0;
  std::vector<double> point_inputs_;
  std::vector<double> point_outputs_;
  Vector rows_;
};

/// Calls `body(directed_space, rows, for_each_point)`, where `for_each_point(directed_space, block,
/// visit)` visits a block's latent points.
template <class Body>
void Filter::dispatch_layout(const Body& body) const {
  const Partition& columns = whitened_.columns();
  const auto visit_block = [&](const auto directed_space, Index block, const auto& visit) {
    directed_space.for_each_index(columns.start(block), columns.end(block), visit);
  };
  const auto visit_pair = [](const auto directed_space, Index block, const auto& visit) {
    unroll<2>([&](auto k) { visit(2 * block + (directed_space.is_forward ? k : 1 - k)); });
  };
  if (!whitened_.has_single_rows()) {
    MultipleRows rows(*this);
    return dispatch_state_size(
        space_, [&](const auto states) { body(make_forward(states), rows, visit_block); });
  }
  dispatch_direction(space_, forward_, [&](const auto directed_space) {
    SingleRows rows(*this);
    columns.has_uniform_size(2) ? body(directed_space, rows, visit_pair)
                                : body(directed_space, rows, visit_block);
  });
}

void Filter::run_backward(Matrix& sums, const double* y, double* z, double* partial) const {
  dispatch_layout(
      [=, table = sums.data()](const auto filtering, auto& rows, const auto& for_each_point) {
        const auto directed_space = filtering.reverse_direction();
        using State = typename decltype(directed_space)::State;
        const int* process_index = space_.latent_points.process_index.data();
        const float* gains = gains_.data();
        const Index point_offset = get_first_point();
        directed_space.for_each_index(first_, end_, [&](Index block) {
          rows.begin_block(block);
          for_each_point(directed_space, block, [&](Index i) {
            const State sum =
                directed_space.enter_state(i, directed_space.get_state(table, process_index[i]));
            if (directed_space.is_forward) {
              directed_space.get_mutable_state(table, process_index[i]) = sum;
            }
            rows.add_gain(i, directed_space.load_floats(gains, i - point_offset).dot(sum));
          });
          rows.solve(y, z);
          for_each_point(directed_space, block, [&](Index i) {
            const State sum = directed_space.get_state(table, process_index[i]) +
                              rows.get_coefficient(i) * directed_space.get_write_vector(i);
            rows.add_skill(i, directed_space.get_read_vector(i).dot(sum));
            directed_space.get_mutable_state(table, process_index[i]) =
                directed_space.leave_state(i, sum);
          });
          rows.store(partial);
        });
      });
}

void Filter::run_forward(Matrix& sums, const double* z, double* x) const {
  dispatch_layout(
      [=, table = sums.data()](const auto directed_space, auto& rows, const auto& for_each_point) {
        using State = typename decltype(directed_space)::State;
        const int* process_index = space_.latent_points.process_index.data();
        const float* gains = gains_.data();
        const Index point_offset = get_first_point();
        directed_space.for_each_index(first_, end_, [&](Index block) {
          rows.begin_block(block);
          rows.load(z);
          for_each_point(directed_space, block, [&](Index i) {
            const State sum =
                directed_space.enter_state(i, directed_space.get_state(table, process_index[i]));
            rows.add_skill(i, directed_space.get_read_vector(i).dot(sum));
            directed_space.get_mutable_state(table, process_index[i]) =
                sum + rows.get_coefficient(i) * directed_space.get_write_vector(i);
          });
          rows.compute_innovation(x);
          for_each_point(directed_space, block, [&](Index i) {
            const State change =
                rows.get_innovation(i) * directed_space.load_floats(gains, i - point_offset);
            directed_space.get_mutable_state(table, process_index[i]) = directed_space.leave_state(
                i, directed_space.get_state(table, process_index[i]) - change);
          });
        });
      });
}

}  // namespace skillcast

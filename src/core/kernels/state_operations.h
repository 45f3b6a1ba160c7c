#pragma once
#include <algorithm>
#include <type_traits>

#include "core/kernels/state_space.h"
#include "core/support/simd_vector.h"

namespace skillcast {

/// The arithmetic of a state space. A state of a fixed `Size` is held in registers of `Width`.
template <int Size, int Width = 1>
class StateOperations {
  static constexpr bool kFixed = Size != Eigen::Dynamic;

 public:
  using State = std::conditional_t<kFixed, SimdVector<Size, Width>,
                                   Eigen::Matrix<double, Eigen::Dynamic, 1, 0, kMaxStates, 1>>;

  explicit StateOperations(const StateSpace& space)
      : size_(space.size),
        bands_(space.bands),
        transition_index_(space.transition_index.data()),
        pattern_(space.pattern.data()),
        transitions_(space.transitions.data()),
        loadings_(space.loadings.data()),
        cross_covariances_(space.cross_covariances.data()) {}

  [[nodiscard]] Index size() const { return kFixed ? Size : size_; }

  /// A reference to a column of a table of states.
  [[nodiscard]] decltype(auto) get_mutable_state(double* table, Index column) const {
    if constexpr (kFixed) {
      return State::at(table + column * Size);
    } else {
      return Eigen::Map<Vector>(table + column * size_, size_);
    }
  }
  [[nodiscard]] decltype(auto) get_state(const double* table, Index column) const {
    if constexpr (kFixed) {
      return State::at(table + column * Size);
    } else {
      return VectorMap(table + column * size_, size_);
    }
  }
  /// A column of a table in single precision, and its inverse.
  [[nodiscard]] State load_floats(const float* table, Index column) const {
    if constexpr (kFixed) {
      return State::load_floats(table + column * Size);
    } else {
      return Eigen::VectorXf::Map(table + column * size_, size_).cast<double>();
    }
  }
  void store_floats(const State& x, float* table, Index column) const {
    for_each_column([&](auto j) { table[column * size() + j] = static_cast<float>(x[j]); });
  }
  /// One of a table of square matrices, which is itself a table of states.
  [[nodiscard]] double* get_matrix(Matrix& table, Index column) const {
    return table.data() + column * size() * size();
  }
  [[nodiscard]] decltype(auto) get_loading(Index latent_point) const {
    return get_state(loadings_, pattern_[latent_point]);
  }
  [[nodiscard]] decltype(auto) get_cross_covariance(Index latent_point) const {
    return get_state(cross_covariances_, pattern_[latent_point]);
  }

  /// T x, which carries a state forward to `latent_point`.
  [[nodiscard]] State apply_transition(Index latent_point, const State& x) const {
    return transform<false>(get_bands(latent_point), x);
  }
  /// T' x, which carries a loading back from `latent_point`.
  [[nodiscard]] State apply_transposed_transition(Index latent_point, const State& x) const {
    return transform<true>(get_bands(latent_point), x);
  }

  /// M = T M T'.
  void transform_covariance(Index latent_point, double* m) const {
    const double* t = get_bands(latent_point);
    for (Index j = 0; j < size(); ++j) {
      State column = t[j] * get_state(m, j);
      if (bands_ > 1 && j + 1 < size()) column += t[size() + j] * get_state(m, j + 1);
      if (bands_ > 2 && j + 2 < size()) column += t[2 * size() + j] * get_state(m, j + 2);
      get_mutable_state(m, j) = transform<false>(t, column);
    }
  }
  /// M = T' M T.
  void transform_information(Index latent_point, double* m) const {
    const double* t = get_bands(latent_point);
    for (Index j = size() - 1; j >= 0; --j) {
      State column = t[j] * get_state(m, j);
      if (bands_ > 1 && j >= 1) column += t[size() + j - 1] * get_state(m, j - 1);
      if (bands_ > 2 && j >= 2) column += t[2 * size() + j - 2] * get_state(m, j - 2);
      get_mutable_state(m, j) = transform<true>(t, column);
    }
  }

  /// M x.
  [[nodiscard]] State multiply_by(const double* m, const State& x) const {
    if constexpr (kFixed) {
      State y = x[0] * get_state(m, 0);
      unroll<Size - 1>([&](auto j) { y += x[j + 1] * get_state(m, j + 1); });
      return y;
    } else {
      return MatrixMap(m, size_, size_).lazyProduct(x);
    }
  }

  /// M += x y'.
  void add_outer_product(const State& x, const State& y, double* m) const {
    for_each_column([&](auto j) { get_mutable_state(m, j) += y[j] * x; });
  }

  /// The product of x with an upper-triangular matrix, or its transpose, given by its bands.
  template <bool Transposed>
  [[nodiscard]] State transform(const double* t, const State& x) const {
    State y = get_state(t, 0).cwiseProduct(x);
    if (bands_ > 1) add_band<Transposed, 1>(t, x, y);
    if (bands_ > 2) add_band<Transposed, 2>(t, x, y);
    return y;
  }

 private:
  [[nodiscard]] const double* get_bands(Index latent_point) const {
    return transitions_ + transition_index_[latent_point] * bands_ * size();
  }

  template <class Body>
  void for_each_column(const Body& body) const {
    if constexpr (kFixed) {
      unroll<Size>(body);
    } else {
      for (Index j = 0; j < size_; ++j) body(j);
    }
  }

  template <bool Transposed, int Band>
  void add_band(const double* t, const State& x, State& y) const {
    if constexpr (kFixed && Band >= Size) {
      return;
    } else if constexpr (!kFixed) {
      for (Index i = 0; i + Band < size(); ++i) {
        y[Transposed ? i + Band : i] += t[Band * size() + i] * x[Transposed ? i : i + Band];
      }
    } else if constexpr (Transposed) {
      y += get_state(t, Band).cwiseProduct(x).template shift_lanes<-Band>();
    } else {
      y += get_state(t, Band).cwiseProduct(x.template shift_lanes<Band>());
    }
  }

  Index size_;
  Index bands_;
  const int* transition_index_;
  const int* pattern_;
  const double* transitions_;
  const double* loadings_;
  const double* cross_covariances_;
};

template <int Size, class Body>
void dispatch_simd_width(const StateSpace& space, const Body& body) {
  SimdDispatcher()([&](auto width) {
    body(StateOperations<Size, std::min(Size, decltype(width)::value)>(space));
  });
}

/// Calls `body` with the `StateOperations` that suit the space and the processor.
template <class Body>
void dispatch_state_size(const StateSpace& space, const Body& body) {
  switch (space.size) {
    case 1:
      return dispatch_simd_width<1>(space, body);
    case 2:
      return dispatch_simd_width<2>(space, body);
    case 4:
      return dispatch_simd_width<4>(space, body);
    case 8:
      return dispatch_simd_width<8>(space, body);
    case 12:
      return dispatch_simd_width<12>(space, body);
    default:
      return body(StateOperations<Eigen::Dynamic>(space));
  }
}

/// Adds up the gradient of sum(M(i, j) K(i, j)) over i >= j, given two sums for each latent point.
class StateGradient {
 public:
  explicit StateGradient(const StateSpace& space);

  /// @param past The sum over j <= i of M(i, j) T ... g_j, where i is `latent_point`.
  template <class StateOperations>
  void add_past(const StateOperations& states, Index latent_point,
                const typename StateOperations::State& past) {
    add_drift(states, states.get_loading(latent_point), past, get_relative_time(latent_point));
  }
  /// @param future The sum over i >= j of M(i, j) ... T' h_i, where j is `latent_point`.
  template <class StateOperations>
  void add_future(const StateOperations& states, Index latent_point,
                  const typename StateOperations::State& future) {
    states.get_mutable_state(cross_covariances_.data(), space_.pattern[latent_point]) += future;
    add_drift(states, future, states.get_cross_covariance(latent_point),
              -get_relative_time(latent_point));
  }

  [[nodiscard]] Vector compute_total() const;

 private:
  // The derivative of K(i, j) in a log rate is (t_i - t_j) h_i' F T ... g_j, with F = dT/dgap at 0.
  // So it splits into a part for each latent point. Counting from the first keeps the two parts
  // small.
  [[nodiscard]] double get_relative_time(Index latent_point) const {
    return space_.latent_points.get_time(latent_point) - space_.latent_points.get_time(0);
  }

  /// Adds `weight` times left' F right, state by state.
  template <class StateOperations>
  void add_drift(const StateOperations& states, const typename StateOperations::State& left,
                 const typename StateOperations::State& right, double weight) {
    states.get_mutable_state(rates_.data(), 0) +=
        weight * left.cwiseProduct(states.template transform<false>(drift_.data(), right));
  }

  const StateSpace& space_;
  Matrix drift_;  ///< The bands of F.
  Matrix cross_covariances_;
  Vector rates_;
};

}  // namespace skillcast

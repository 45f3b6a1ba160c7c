#pragma once
#include "core/kernels/state_operations.h"

namespace skillcast {

/// A state space, traversed forward or backward in time. At each latent point the pass enters its
/// process's state, reads from it and writes to it, and leaves it. K is symmetric, so either
/// direction gives one of its triangles.
template <class StateOperations, bool kForward>
struct DirectedStateSpace : StateOperations {
  using State = typename StateOperations::State;
  static constexpr bool is_forward = kForward;

  [[nodiscard]] DirectedStateSpace<StateOperations, !kForward> reverse_direction() const {
    return {*this};
  }

  /// Visits each of `first` to `end` - 1, in this direction.
  template <class Visitor>
  void for_each_index(Index first, Index end, const Visitor& visit) const {
    for (Index k = 0; k < end - first; ++k) visit(kForward ? first + k : end - 1 - k);
  }

  [[nodiscard]] decltype(auto) get_read_vector(Index latent_point) const {
    return kForward ? this->get_loading(latent_point) : this->get_cross_covariance(latent_point);
  }
  [[nodiscard]] decltype(auto) get_write_vector(Index latent_point) const {
    return reverse_direction().get_read_vector(latent_point);
  }

  [[nodiscard]] State enter_state(Index latent_point, const State& x) const {
    return kForward ? this->apply_transition(latent_point, x) : x;
  }
  [[nodiscard]] State leave_state(Index latent_point, const State& x) const {
    return kForward ? x : this->apply_transposed_transition(latent_point, x);
  }

  /// Enters `covariance_reduction`, the prior minus the posterior covariance of a state.
  /// @returns The posterior covariance of the state with the skill at `latent_point`.
  [[nodiscard]] State predict(Index latent_point, double* covariance_reduction) const {
    if (kForward) this->transform_covariance(latent_point, covariance_reduction);
    return get_write_vector(latent_point) -
           this->multiply_by(covariance_reduction, get_read_vector(latent_point));
  }
  void leave_covariance(Index latent_point, double* covariance_reduction) const {
    if (!kForward) this->transform_information(latent_point, covariance_reduction);
  }
};

template <class StateOperations>
[[nodiscard]] DirectedStateSpace<StateOperations, true> make_forward(
    const StateOperations& states) {
  return {states};
}

template <class Body>
void dispatch_direction(const StateSpace& space, bool is_forward, const Body& body) {
  if (is_forward) {
    return dispatch_state_size(space, [&](const auto states) { body(make_forward(states)); });
  }
  dispatch_state_size(space,
                      [&](const auto states) { body(make_forward(states).reverse_direction()); });
}

}  // namespace skillcast

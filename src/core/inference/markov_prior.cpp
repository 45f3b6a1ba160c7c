#include "core/inference/markov_prior.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/kernels/directed_state_space.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Visits each latent point with the sum of x times what its process's points wrote before it, in
/// the direction of `directed_space`. Forward, that is the sum over earlier j of T ... g_j x_j.
template <class DirectedStateSpace, class Visitor>
void accumulate_states(const DirectedStateSpace directed_space, const LatentPoints& latent_points,
                       const double* x, const Visitor& visit) {
  Matrix sums = Matrix::Zero(directed_space.size(), latent_points.process_count);
  double* table = sums.data();
  const int* process_index = latent_points.process_index.data();
  directed_space.for_each_index(0, latent_points.size(), [&](Index i) {
    const typename DirectedStateSpace::State before =
        directed_space.enter_state(i, directed_space.get_state(table, process_index[i]));
    directed_space.get_mutable_state(table, process_index[i]) =
        directed_space.leave_state(i, before + x[i] * directed_space.get_write_vector(i));
    visit(i, before);
  });
}

/// The latent points of some processes, in order.
struct PointSubset {
  const int* latent_points;  ///< Null, for every point.
  Index size;

  [[nodiscard]] Index operator[](Index k) const {
    return latent_points != nullptr ? latent_points[k] : k;
  }
};

/// The Kalman filter of each process in `subset`. `visit(k, covariance_reduction, covariance,
/// variance)` receives the moments, given the earlier sites, at its k-th point, and returns the
/// inverse variance of the innovation there.
template <class StateOperations, class Visitor>
void run_filter(const StateOperations states, const LatentPoints& latent_points,
                const PointSubset subset, const Visitor& visit) {
  Matrix table = Matrix::Zero(states.size() * states.size(), latent_points.process_count);
  for (Index k = 0; k < subset.size; ++k) {
    const Index i = subset[k];
    double* covariance_reduction = states.get_matrix(table, latent_points.process_index[i]);
    const auto covariance = make_forward(states).predict(i, covariance_reduction);
    const double variance = std::max(states.get_loading(i).dot(covariance), 0.0);
    const typename StateOperations::State gain =
        visit(k, covariance_reduction, covariance, variance) * covariance;
    states.add_outer_product(gain, covariance, covariance_reduction);
  }
}

/// The filter, then the modified Bryson-Frazier smoother, which inverts nothing. With
/// R = inv(K + inv(T)), `visit(j, future, diagonal)` sees R(j, j) and the sum over i >= j of
/// R(i, j) ... T' h_i.
/// @param covariances (size, subset) Scratch.
template <class StateOperations, class Visitor>
void smooth_sites(const StateOperations states, const LatentPoints& latent_points,
                  const PointSubset subset, const double* sites, double* covariances,
                  SmootherResult& result, const Visitor& visit) {
  using State = typename StateOperations::State;
  double* cavity = result.cavity.data();
  double* pivot = result.pivot.data();
  run_filter(states, latent_points, subset,
             [&](Index k, const auto& /*covariance_reduction*/, const State& u, double variance) {
               const Index i = subset[k];
               states.get_mutable_state(covariances, k) = u;
               cavity[i] = variance;
               pivot[i] = 1 + sites[i] * variance;
               return sites[i] / pivot[i];
             });

  Matrix table = Matrix::Zero(states.size() * states.size(), latent_points.process_count);
  for (Index k = subset.size - 1; k >= 0; --k) {
    const Index j = subset[k];
    double* information = states.get_matrix(table, latent_points.process_index[j]);
    const State h = states.get_loading(j);  // NOLINT(performance-*): the copy stays in registers.
    const State u = states.get_mutable_state(covariances, k);
    const State information_product = states.multiply_by(information, u);
    const double inverse_pivot = 1 / pivot[j];
    const double later_reduction = u.dot(information_product) * inverse_pivot;
    const double weight = sites[j] * inverse_pivot;
    const double growth = 1 + sites[j] * later_reduction;
    cavity[j] = std::max(cavity[j] - later_reduction, 0.0) / growth;

    const State correction = -weight * information_product;
    const State future = correction + weight * growth * h;
    visit(j, future, weight * growth);
    states.add_outer_product(future, h, information);
    states.add_outer_product(h, correction, information);
    states.transform_information(j, information);
  }
}

}  // namespace

bool MarkovPrior::should_parallelise() const {
  return space_.latent_points.size() * space_.size > kLightChunk;
}

Vector MarkovPrior::multiply(const VectorView& x) const {
  std::array<Vector, 2> halves;
  run_tasks(2, should_parallelise(), [&](Index k) {
    halves[k].resize(x.size());
    dispatch_direction(
        space_, k == 0, [&, in = x.data(), out = halves[k].data()](const auto directed_space) {
          accumulate_states(
              directed_space, space_.latent_points, in, [=](Index i, const auto& before) {
                // The diagonal goes with the forward half.
                out[i] = directed_space.get_read_vector(i).dot(
                    directed_space.is_forward ? before + in[i] * directed_space.get_write_vector(i)
                                              : before);
              });
        });
  });
  for_each_chunk(x.size(), kLightChunk, [&](Index start, Index size) {
    halves[0].segment(start, size) += halves[1].segment(start, size);
  });
  return std::move(halves[0]);
}

// No process's arithmetic depends on which others share its thread.
void MarkovPrior::smooth(const VectorView& sites, SmootherResult& result) const {
  const LatentPoints& latent_points = space_.latent_points;
  const Index threads =
      should_parallelise() ? std::min<Index>(get_thread_count(), latent_points.process_count) : 1;
  if (threads > 1 && partitions_.empty()) partitions_ = latent_points.partition_by_process(threads);
  covariances_.resize(space_.size, latent_points.size());
  result.resize(latent_points.size());
  run_tasks(std::max<Index>(static_cast<Index>(partitions_.size()), 1), true, [&](Index k) {
    PointSubset subset{nullptr, latent_points.size()};
    Index before = 0;
    if (!partitions_.empty()) {
      subset = {partitions_[k].data(), static_cast<Index>(partitions_[k].size())};
    }
    for (Index j = 0; j < k; ++j) before += static_cast<Index>(partitions_[j].size());
    dispatch_state_size(space_, [&](const auto states) {
      smooth_sites(states, latent_points, subset, sites.data(),
                   covariances_.data() + before * space_.size, result,
                   [](Index /*j*/, const auto& /*future*/, double /*diagonal*/) {});
    });
  });
}

Vector MarkovPrior::differentiate_bilinear_form(const MatrixView& left,
                                                const MatrixView& right) const {
  // Each task takes the lower triangle of x y', and half of its diagonal.
  Matrix parts = Matrix::Zero(space_.kernel.count_parameters(), 2 * left.cols());
  run_tasks(parts.cols(), should_parallelise(), [&](Index task) {
    poll_interrupt();
    const bool symmetric = left.col(task / 2) == right.col(task / 2);
    const bool swapped = task % 2 == 1;
    if (symmetric && swapped) return;
    const double* x = (swapped ? right : left).col(task / 2).data();
    const double* y = (swapped ? left : right).col(task / 2).data();
    StateGradient gradient(space_);
    dispatch_state_size(space_, [&](const auto states) {
      using State = typename decltype(states)::State;
      accumulate_states(
          make_forward(states), space_.latent_points, y, [&](Index i, const State& past) {
            gradient.add_past(states, i, x[i] * (past + y[i] / 2 * states.get_cross_covariance(i)));
          });
      accumulate_states(make_forward(states).reverse_direction(), space_.latent_points, x,
                        [&](Index j, const State& future) {
                          gradient.add_future(states, j,
                                              y[j] * (future + x[j] / 2 * states.get_loading(j)));
                        });
    });
    parts.col(task) = (symmetric ? 2 : 1) * gradient.compute_total();
  });
  return parts.rowwise().sum();
}

Vector MarkovPrior::differentiate_site_determinant(const VectorView& sites) const {
  StateGradient gradient(space_);
  const PointSubset all{nullptr, sites.size()};
  covariances_.resize(space_.size, all.size);
  SmootherResult smoothed;
  smoothed.resize(all.size);
  Vector diagonals(sites.size());
  dispatch_state_size(space_, [&](const auto states) {
    using State = typename decltype(states)::State;
    smooth_sites(states, space_.latent_points, all, sites.data(), covariances_.data(), smoothed,
                 [&](Index j, const State& future, double diagonal) {
                   const State sum = 2 * future - diagonal * states.get_loading(j);
                   gradient.add_future(states, j, sum);
                   states.get_mutable_state(covariances_.data(), j) = future;
                   diagonals[j] = diagonal;
                 });
    // The sums over the past need the filter's matrices; a second run is cheaper than storing them.
    run_filter(
        states, space_.latent_points, all,
        [&](Index i, const auto& covariance_reduction, const State& /*u*/, double /*variance*/) {
          const State sum =
              diagonals[i] * states.get_cross_covariance(i) -
              2 * states.multiply_by(covariance_reduction,
                                     states.get_mutable_state(covariances_.data(), i));
          gradient.add_past(states, i, sum);
          return sites[i] / smoothed.pivot[i];
        });
  });
  return gradient.compute_total();
}

Vector MarkovPrior::draw_skills(const VectorView& normals) const {
  Vector skills(normals.size());
  Matrix means = Matrix::Zero(space_.size, space_.latent_points.process_count);
  dispatch_state_size(space_, [&](const auto states) {
    using State = typename decltype(states)::State;
    run_filter(states, space_.latent_points, {nullptr, normals.size()},
               [&](Index i, const auto& /*covariance_reduction*/, const State& u, double variance) {
                 variance += kNugget * states.get_loading(i).dot(states.get_cross_covariance(i));
                 const double weight = variance > 0 ? 1 / variance : 0;
                 const int process_index = space_.latent_points.process_index[i];
                 const State mean =
                     states.apply_transition(i, states.get_state(means.data(), process_index)) +
                     std::sqrt(weight) * normals[i] * u;
                 states.get_mutable_state(means.data(), process_index) = mean;
                 skills[i] = states.get_loading(i).dot(mean);
                 return weight;
               });
  });
  return skills;
}

}  // namespace skillcast

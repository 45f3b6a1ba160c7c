#include "core/inference/marginals.h"

#include <algorithm>
#include <limits>

#include "core/inference/dense_prior.h"
#include "core/inference/markov_prior.h"
#include "core/inference/schedule.h"
#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// The queried latent points among the observed points of the same processes, in time order. With
/// no weight on the queried ones, a Markov prior's ordinary passes give their moments.
class InterleavedPoints {
 public:
  InterleavedPoints(const Observations& observed, const LatentPoints& queried)
      : list_(queried), query_positions_(queried.size()) {
    auto next = observed.queried_points.begin();
    const auto add_observed = [&](double until) {
      for (;
           next != observed.queried_points.end() && observed.latent_points.get_time(*next) <= until;
           ++next) {
        list_.add(observed.latent_points, *next);
        source_.push_back(*next);
      }
    };
    for (const Index i :
         order_by_time(queried.size(), [&](Index j) { return queried.get_time(j); })) {
      add_observed(queried.get_time(i));
      query_positions_[i] = list_.size();
      list_.add(queried, i);
      source_.push_back(-1);
    }
    add_observed(std::numeric_limits<double>::infinity());
  }

  [[nodiscard]] LatentPoints get_points() const { return list_.get_view(); }
  [[nodiscard]] Vector gather_queried(const Vector& x) const {
    return gather_elements(x, query_positions_);
  }

  /// `get_value(latent_point)` at the observed points, and 0 at the queried ones.
  template <class Value>
  [[nodiscard]] Vector scatter_observed(const Value& get_value) const {
    Vector x(list_.size());
    for (Index i = 0; i < x.size(); ++i) x[i] = source_[i] < 0 ? 0 : get_value(source_[i]);
    return x;
  }

 private:
  LatentPointList list_;
  std::vector<Index> source_;
  std::vector<Index> query_positions_;
};

/// For each queried process, calls `prepare(observed_indexes)`. Then calls what that
/// returns with each batch of its queried latent points and their (queried, observed) covariance.
template <class Prepare>
void for_each_dense_batch(const Observations& observed, const LatentPoints& queried,
                          const Prepare& prepare) {
  constexpr Index kBatch = 512;
  std::vector<std::vector<Index>> observed_indexes = observed.latent_points.group_by_process();
  observed_indexes.resize(queried.process_count);
  const std::vector<std::vector<Index>> query_indexes = queried.group_by_process();
  for (Index process_index = 0; process_index < queried.process_count; ++process_index) {
    if (query_indexes[process_index].empty()) continue;
    const auto process_batch = prepare(observed_indexes[process_index]);
    for (auto from = query_indexes[process_index].begin();
         from != query_indexes[process_index].end();) {
      poll_interrupt();
      const std::vector<Index> batch(
          from, from + std::min(kBatch, query_indexes[process_index].end() - from));
      from += static_cast<Index>(batch.size());
      process_batch(
          batch, compute_cross_covariance(observed.kernel, queried, batch, observed.latent_points,
                                          observed_indexes[process_index]));
    }
  }
}

}  // namespace

Matrix compute_marginal_means(const Observations& observed, const MatrixView& coefficients,
                              const LatentPoints& queried) {
  const auto weight = [&](Index latent_point, Index k) {
    const BlockDiagonal::Column column = observed.design.get_column(latent_point);
    return column.values.dot(coefficients.col(k).segment(column.first_row, column.values.size()));
  };
  Matrix means(queried.size(), coefficients.cols());
  if (observed.kernel.get_state_size() > 0) {
    const InterleavedPoints interleaved(observed, queried);
    const MarkovPrior prior(observed.kernel, interleaved.get_points());
    for (Index k = 0; k < means.cols(); ++k) {
      means.col(k) = interleaved.gather_queried(prior.multiply(interleaved.scatter_observed(
          [&](Index latent_point) { return weight(latent_point, k); })));
    }
    return means;
  }
  for_each_dense_batch(observed, queried, [&](const std::vector<Index>& members) {
    Matrix weights(members.size(), means.cols());
    for (Index k = 0; k < weights.cols(); ++k) {
      for (Index i = 0; i < weights.rows(); ++i) weights(i, k) = weight(members[i], k);
    }
    return [&means, weights](const std::vector<Index>& batch, const Matrix& covariance) {
      const Matrix part = dense::multiply_matrices(covariance, weights);
      for (Index i = 0; i < part.rows(); ++i) means.row(batch[i]) = part.row(i);
    };
  });
  return means;
}

Vector compute_marginal_variances(const Observations& observed, const VectorView& sites,
                                  const LatentPoints& queried) {
  const Kernel& kernel = observed.kernel;
  if (kernel.get_state_size() > 0) {
    const InterleavedPoints interleaved(observed, queried);
    SmootherResult smoothed;
    MarkovPrior(kernel, interleaved.get_points())
        .smooth(
            interleaved.scatter_observed([&](Index latent_point) { return sites[latent_point]; }),
            smoothed);
    return interleaved.gather_queried(smoothed.cavity);
  }
  Vector variances(queried.size());
  for_each_dense_batch(observed, queried, [&](const std::vector<Index>& members) {
    const auto covariance =
        std::make_shared<ProcessCovariance>(kernel, observed.latent_points, members);
    const ProcessPosterior posterior(*covariance, gather_elements(sites, members));
    return [&, covariance, posterior](const std::vector<Index>& batch,
                                      const Matrix& cross_covariance) {
      const Vector covariance_reduction = posterior.compute_variance_reduction(cross_covariance);
      for (Index i = 0; i < covariance_reduction.size(); ++i) {
        const double* x = queried.get_inputs(batch[i]);
        variances[batch[i]] = kernel.evaluate(x, x) - covariance_reduction[i];
      }
    };
  });
  return variances;
}

}  // namespace skillcast

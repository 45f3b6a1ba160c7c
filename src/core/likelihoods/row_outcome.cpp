#include "core/likelihoods/row_outcome.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/likelihoods/tilted_row.h"
#include "core/support/threads.h"

namespace skillcast {

RowOutcome::RowOutcome(std::vector<std::shared_ptr<const RowLikelihood>> parts,
                       const VectorMap& weights)
    : parts_(std::move(parts)), weights_(weights) {
  for (const auto& part : parts_) {
    min_negative_hessian_ =
        std::max(min_negative_hessian_, kMinNegativeHessian * part->get_hessian_scale());
    nonlinearity_ = std::max(nonlinearity_, part->get_nonlinearity());
  }
}

inline void RowOutcome::apply_weight(double weight, Expansion& sum) const {
  if (weight != 1) {
    sum = {weight * (sum.value + std::log(sum.factor)), weight * sum.gradient,
           weight * sum.negative_hessian, weight * sum.negative_third_derivative};
  }
  sum.negative_hessian += min_negative_hessian_;
}

inline Expansion RowOutcome::expand_row(Index row, double d) const {
  Expansion sum;
  if (get_weight(row) > 0) {
    for (const auto& part : parts_) part->add_expansion(row, d, sum);
  }
  apply_weight(get_weight(row), sum);
  return sum;
}

inline void RowOutcome::expand_nodes(Index row, const double* d, Index count,
                                     Expansion* totals) const {
  std::fill_n(totals, count, Expansion());
  if (get_weight(row) > 0) {
    for (const auto& part : parts_) part->add_expansions(row, d, count, totals);
  }
  for (Index k = 0; k < count; ++k) apply_weight(get_weight(row), totals[k]);
}

double RowOutcome::expand_log_likelihood(const Vector& predictor, Vector& gradient,
                                         BlockDiagonal& factor) const {
  return sum_chunks(predictor.size(), kHeavyChunk, [&](Index first, Index size) {
    double total = 0;
    double product = 1;
    for (Index row = first; row < first + size; ++row) {
      const Expansion expansion = expand_row(row, predictor[row]);
      total += expansion.value;
      product *= expansion.factor;
      if (product < 1e-100) total += std::log(std::exchange(product, 1));
      gradient[row] = expansion.gradient;
      factor.values()[row] = std::sqrt(expansion.negative_hessian);
    }
    return total + std::log(product);
  });
}

Vector RowOutcome::differentiate_log_determinant(const Vector& predictor,
                                                 const BlockDiagonal& leverage) const {
  Vector gradient(predictor.size());
  for_each_chunk(predictor.size(), kHeavyChunk, [&](Index first, Index size) {
    for (Index row = first; row < first + size; ++row) {
      const Expansion expansion = expand_row(row, predictor[row]);
      gradient[row] =
          leverage.values()[row] * expansion.negative_third_derivative / expansion.negative_hessian;
    }
  });
  return gradient;
}

Index RowOutcome::count_parameters() const {
  Index count = 0;
  for (const auto& part : parts_) count += part->count_parameters();
  return count;
}

void RowOutcome::add_gradient(Index row, double d, const Sensitivity& sensitivity,
                              Vector& parameter_gradient) const {
  double* part_gradient = parameter_gradient.data();
  for (const auto& part : parts_) {
    part->add_gradient(row, d, sensitivity, part_gradient);
    part_gradient += part->count_parameters();
  }
}

Vector RowOutcome::compute_parameter_gradient(const Vector& predictor,
                                              const BlockDiagonal& leverage,
                                              const Vector& shift) const {
  return sum_chunks(predictor.size(), kHeavyChunk, [&](Index first, Index size) {
    Vector parameter_gradient = Vector::Zero(count_parameters());
    for (Index row = first; row < first + size; ++row) {
      const double w = get_weight(row);
      if (w == 0) continue;
      const double variance =
          leverage.values()[row] / expand_row(row, predictor[row]).negative_hessian;
      add_gradient(row, predictor[row], {w, w * shift[row], -w * variance / 2}, parameter_gradient);
    }
    return parameter_gradient;
  });
}

double RowOutcome::match_moments(const SiteMarginals& sites, Vector& gradient,
                                 BlockDiagonal& factor) const {
  return sum_chunks(gradient.size(), kHeavyChunk / 4, [&](Index first, Index size) {
    TiltedRow tilted(nonlinearity_);
    double total = 0;
    for (Index row = first; row < first + size; ++row) {
      total += tilted.assign(sites, row, [&](auto... nodes) { expand_nodes(row, nodes...); });
      const Expansion site = tilted.match_moments();
      gradient[row] = site.gradient;
      factor.values()[row] = std::sqrt(std::max(site.negative_hessian, min_negative_hessian_));
    }
    return total;
  });
}

Vector RowOutcome::compute_tilted_gradient(const SiteMarginals& sites) const {
  return sum_chunks(sites.mean.size(), kHeavyChunk / 4, [&](Index first, Index size) {
    TiltedRow tilted(nonlinearity_);
    Vector parameter_gradient = Vector::Zero(count_parameters());
    for (Index row = first; row < first + size; ++row) {
      if (get_weight(row) == 0) continue;
      tilted.assign(sites, row, [&](auto... nodes) { expand_nodes(row, nodes...); });
      tilted.for_each_node([&](double d, double probability) {
        add_gradient(row, d, {get_weight(row) * probability, 0, 0}, parameter_gradient);
      });
    }
    return parameter_gradient;
  });
}

}  // namespace skillcast

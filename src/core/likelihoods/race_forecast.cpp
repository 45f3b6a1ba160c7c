#include <limits>
#include <utility>

#include "core/likelihoods/links.h"
#include "core/likelihoods/quadrature.h"
#include "core/likelihoods/race.h"
#include "core/likelihoods/race_likelihood.h"

namespace skillcast {
namespace {

/// exp(-rate), and one less that. Most rates are so small or so large as to need no exponential.
std::pair<double, double> compute_poisson_zero(double rate) {
  if (rate > 700) return {0, 1};
  if (rate > 0.01) {
    const double zero_probability = std::exp(-rate);
    return {zero_probability, 1 - zero_probability};
  }
  const double positive_probability =
      rate * (1 - rate * (1.0 / 2 - rate * (1.0 / 6 - rate * (1.0 / 24))));
  return {1 - positive_probability, positive_probability};
}

/// The winner has the highest predictor plus `sign` times Gumbel noise, so one integral over that
/// highest value gives every probability.
Vector compute_win_probabilities(const VectorView& mean, const Vector& sd, double sign) {
  constexpr double kStep = 0.25;
  const double from = (mean - 5 * sd).maxCoeff() - (sign > 0 ? 4 : 22);
  const double to = (mean + 5 * sd).maxCoeff() + (sign > 0 ? 22 : 4);
  const double step = std::max(kStep, (to - from) / 2000);
  Vector wins = Vector::Zero(mean.size());
  Vector hazard(mean.size());
  const std::vector<QuadratureNode>& nodes = get_normal_nodes();
  // The bounds keep a product of a node factor and a rate finite.
  Matrix node_factors(nodes.size(), mean.size());
  for (Index n = 0; n < node_factors.rows(); ++n) {
    node_factors.row(n) = (sign * nodes[n].z * sd.array()).min(300).max(-300).exp();
  }
  for (Index k = 0; from + step * static_cast<double>(k) < to; ++k) {
    const double reference = from + step * static_cast<double>(k);
    double all_below = 1;
    for (Index i = 0; i < mean.size(); ++i) {
      const double central_rate = std::exp(std::min(sign * (mean[i] - reference), 400.0));
      double below = std::numeric_limits<double>::min();
      double density = 0;
      for (Index n = 0; n < node_factors.rows(); ++n) {
        const double rate = central_rate * node_factors(n, i);
        const auto [zero_probability, positive_probability] = compute_poisson_zero(rate);
        below += nodes[n].weight * (sign > 0 ? zero_probability : positive_probability);
        density += nodes[n].weight * zero_probability * rate;
      }
      all_below *= below;
      hazard[i] = density / below;
    }
    wins += all_below * hazard;
  }
  return wins / wins.sum();
}

}  // namespace

Matrix forecast_races(const Partition& races, const VectorView& mean, const VectorView& variance,
                      double sign) {
  Matrix forecast = Matrix::Ones(mean.size(), 2);
  for_each_race(races, [&](Index race) {
    const Index start = races.start(race);
    const Index size = races.size(race);
    forecast.col(0).segment(start, size) = compute_win_probabilities(
        mean.segment(start, size), variance.segment(start, size).cwiseSqrt(), sign);
    for (Index i = start; i < start + size; ++i) {
      for (Index j = start; j < i; ++j) {
        const double win_probability =
            integrate_logistic_normal(mean[i] - mean[j], std::sqrt(variance[i] + variance[j]));
        forecast(j, 1) += win_probability;
        forecast(i, 1) += 1 - win_probability;
      }
    }
  });
  return forecast;
}

}  // namespace skillcast

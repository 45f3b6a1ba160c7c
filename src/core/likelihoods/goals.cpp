#include "core/likelihoods/goals.h"

#include "core/likelihoods/quadrature.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Past this mean, the probability of no goal would underflow.
constexpr double kMaxMeanGoals = 600;

/// Enough numbers of goals to hold all but 1e-9 of the probability.
Index get_goal_limit(double mean) { return static_cast<Index>(mean + 7 * std::sqrt(mean) + 8); }

/// Adds one match's probabilities, at given means of its goals, to its forecast.
void add_match(const Eigen::Array2d& means, double weight, double draw_odds_ratio, Index size,
               Index row, Eigen::Array2Xd& poisson, GoalForecast& forecast) {
  const Index count = std::max(size, get_goal_limit(means.maxCoeff()));
  Eigen::Array2d probability(std::exp(-means[0]), std::exp(-means[1]));
  Eigen::Array2d cumulative = Eigen::Array2d::Zero();
  Eigen::Array2d wins = Eigen::Array2d::Zero();
  double draw_probability = 0;
  double draw_goals = 0;
  for (Index k = 0; k < count; ++k) {
    const auto goals = static_cast<double>(k);
    if (k < size) poisson.col(k) = probability;
    wins += probability * cumulative.reverse();
    draw_probability += probability.prod();
    draw_goals += goals * probability.prod();
    cumulative += probability;
    probability *= means / (goals + 1);
  }
  weight /= wins.sum() + draw_odds_ratio * draw_probability;
  forecast.probabilities.row(row) +=
      weight * Eigen::RowVector3d(wins[0], draw_odds_ratio * draw_probability, wins[1]);
  forecast.goals.row(row).array() +=
      weight * (means + (draw_odds_ratio - 1) * draw_goals).transpose();
  Eigen::Map<Matrix> scorelines(forecast.scorelines.col(row).data(), size, size);
  for (Index k = 0; k < size; ++k) {
    scorelines.col(k).array() += weight * poisson(1, k) * poisson.row(0).transpose();
    scorelines(k, k) += weight * (draw_odds_ratio - 1) * poisson.col(k).prod();
  }
}

}  // namespace

Goals::Goals(double rate, const VectorMap& goals)
    : rate_(rate), goals_(goals), constants_(static_cast<Index>(goals.maxCoeff()) + 1) {
  constants_[0] = 0;
  for (Index k = 1; k < constants_.size(); ++k) {
    constants_[k] = constants_[k - 1] + std::log(rate / static_cast<double>(k));
  }
}

void Goals::add_expansion(Index row, double d, Expansion& total) const {
  const double mean = rate_ * std::exp(d);
  total.value += goals_[row] * d - mean + constants_[static_cast<Index>(goals_[row])];
  total.gradient += goals_[row] - mean;
  total.negative_hessian += mean;
  total.negative_third_derivative += mean;
}

void Goals::add_gradient(Index row, double d, const Sensitivity& sensitivity,
                         double* parameter_gradient) const {
  const double mean = rate_ * std::exp(d);
  parameter_gradient[0] += sensitivity.apply(goals_[row] - mean, -mean, mean) / rate_;
}

GoalForecast forecast_goals(const MatrixView& moments, double draw_odds_ratio, Index size) {
  GoalForecast forecast{Matrix::Zero(moments.rows(), 3), Matrix::Zero(moments.rows(), 2),
                        Matrix::Zero(size * size, moments.rows())};
  for_each_chunk(moments.rows(), 64, [&](Index first, Index count) {
    poll_interrupt();
    Eigen::Array2Xd poisson(2, size);
    for (Index row = first; row < first + count; ++row) {
      // Half the sum and half the difference of the log means, so that sides can be swapped.
      const double mean_variance = (moments(row, 2) + moments(row, 3)) / 4;
      const double sum_sd = std::sqrt(std::max(mean_variance + moments(row, 4) / 2, 0.0));
      const double shared = sum_sd > 0 ? (moments(row, 2) - moments(row, 3)) / (4 * sum_sd) : 0;
      const double difference_sd =
          std::sqrt(std::max(mean_variance - moments(row, 4) / 2 - shared * shared, 0.0));
      // The probabilities move with a log mean at about the square root of the number of goals.
      const double log_mean_scale =
          std::sqrt(1 + std::exp(moments(row, 0)) + std::exp(moments(row, 1)));
      const auto select_nodes = [=](double sd) -> const std::vector<QuadratureNode>& {
        return sd * log_mean_scale < 0.4 ? get_gauss_hermite_nodes(7) : get_normal_nodes();
      };
      for (const QuadratureNode& a : select_nodes(sum_sd + std::abs(shared))) {
        for (const QuadratureNode& b : select_nodes(difference_sd)) {
          const double difference = shared * a.z + difference_sd * b.z;
          const Eigen::Array2d means(std::exp(moments(row, 0) + sum_sd * a.z + difference),
                                     std::exp(moments(row, 1) + sum_sd * a.z - difference));
          add_match(means.min(kMaxMeanGoals), a.weight * b.weight, draw_odds_ratio, size, row,
                    poisson, forecast);
        }
      }
    }
  });
  return forecast;
}

}  // namespace skillcast

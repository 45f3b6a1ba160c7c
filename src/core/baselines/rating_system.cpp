#include "core/baselines/rating_system.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/likelihoods/ordinal.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Glicko-2's volatility is at most this multiple of the competitor's initial volatility.
///
/// Its log is a random walk with no restoring force, and the update has positive feedback: a higher
/// volatility makes ratings noisier, which enlarges the residuals, which raises the volatility. So
/// the prior is truncated. Below the bound, every update is exactly Glickman's.
constexpr double kMaxVolatilityRatio = 2;

/// Glickman's g: how much an uncertain skill difference is discounted.
double compute_attenuation(double variance) {
  constexpr auto kPi = static_cast<double>(EIGEN_PI);
  return variance == 0 ? 1 : 1 / std::sqrt(1 + 3 / (kPi * kPi) * variance);
}

double compute_logistic(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

/// One competitor's open period.
struct RatingSystem::PeriodAccumulator {
  Rating current{};
  Rating start{};
  double max_volatility = 0;
  double period = 0;
  double step = 0;  ///< Elo's k.
  double residual_sum = 0;
  double information = 0;
  int matches = 0;
};

Rating RatingSystem::inflate_variance(Rating rating, double inactive_period_count) const {
  const double sd = settings_.method == RatingMethod::kGlicko ? settings_.drift : rating.volatility;
  rating.variance = std::min(rating.variance + inactive_period_count * sd * sd,
                             settings_.max_sd * settings_.max_sd);
  return rating;
}

double RatingSystem::predict_log_odds(const Rating& first, const Rating& second,
                                      double home) const {
  return compute_attenuation(first.variance + second.variance) *
         (first.mean - second.mean + settings_.home * home);
}

void RatingSystem::open_period(PeriodAccumulator& accumulator, double period) const {
  if (accumulator.matches > 0 && accumulator.period == period) return;
  // Glicko-2 adds the period's own drift later, once it has revised the volatility.
  const double deferred = settings_.method == RatingMethod::kGlicko2 ? 1 : 0;
  const double inactive_period_count =
      accumulator.matches > 0 ? period - accumulator.period - deferred : 0;
  accumulator.start = inflate_variance(accumulator.current, inactive_period_count);
  accumulator.period = period;
  accumulator.residual_sum = accumulator.information = 0;
  accumulator.step = settings_.k;
  if (settings_.decay != 0) {
    accumulator.step *= std::pow(1 + accumulator.matches / settings_.offset, -settings_.decay);
  }
}

/// The root of Glickman's f(x), where x is the change in the log of the squared volatility. It is
/// found by Newton's method inside a shrinking bracket.
double RatingSystem::solve_volatility(const PeriodAccumulator& accumulator) const {
  constexpr int kMaxSteps = 100;
  const double initial_volatility = accumulator.start.volatility;
  const double tau_squared = settings_.tau * settings_.tau;
  if (tau_squared == 0) return initial_volatility;
  const double squared_residual_sum = accumulator.residual_sum * accumulator.residual_sum;
  double low = -tau_squared / 2;
  double high = 60;
  double x = 0;
  double variance = initial_volatility * initial_volatility;
  for (int i = 0; i < kMaxSteps; ++i) {
    const double shrinkage =
        1 / (1 + accumulator.information * (accumulator.start.variance + variance));
    const double information_ratio = variance * accumulator.information * shrinkage;
    const double residual_ratio = variance * squared_residual_sum * shrinkage * shrinkage;
    const double value = (residual_ratio - information_ratio) * tau_squared / 2 - x;
    const double derivative = (residual_ratio * (1 - 2 * information_ratio) -
                               information_ratio * (1 - information_ratio)) *
                                  tau_squared / 2 -
                              1;
    (value > 0 ? low : high) = x;
    const double step = -value / derivative;
    if (std::abs(step) < 1e-7) {
      variance *= 1 + step;
      break;
    }
    if (value > 0 && variance >= accumulator.max_volatility * accumulator.max_volatility) break;
    x = x + step > low && x + step < high ? x + step : (low + high) / 2;
    variance = initial_volatility * initial_volatility * std::exp(x);
  }
  return std::min(accumulator.max_volatility, std::sqrt(variance));
}

void RatingSystem::add_match(PeriodAccumulator& accumulator, double expected, double weight,
                             double result) const {
  ++accumulator.matches;
  accumulator.residual_sum += weight * (result - expected);
  Rating& rating = accumulator.current;
  if (settings_.method == RatingMethod::kElo) {
    rating.mean = accumulator.start.mean + accumulator.step * accumulator.residual_sum;
    return;
  }
  accumulator.information += weight * weight * expected * (1 - expected);
  double variance = accumulator.start.variance;
  if (settings_.method == RatingMethod::kGlicko2) {
    rating.volatility = solve_volatility(accumulator);
    variance += rating.volatility * rating.volatility;
  }
  rating.variance = std::min(variance / (1 + variance * accumulator.information),
                             settings_.max_sd * settings_.max_sd);
  rating.mean = accumulator.start.mean + rating.variance * accumulator.residual_sum;
}

Vector RatingSystem::rate_matches(const RatedMatches& matches, const MatrixMap& initial,
                                  double* history) const {
  constexpr Index kPollEvery = 1 << 20;
  std::vector<PeriodAccumulator> accumulators(initial.cols());
  for (Index process_index = 0; process_index < initial.cols(); ++process_index) {
    accumulators[process_index].current = {initial(0, process_index), initial(1, process_index),
                                           initial(2, process_index)};
    accumulators[process_index].max_volatility =
        std::min(kMaxVolatilityRatio * initial(2, process_index), settings_.max_sd);
  }
  Vector skill_differences(matches.result.size());
  for (Index i = 0; i < skill_differences.size(); ++i) {
    if ((i + 1) % kPollEvery == 0) poll_interrupt();
    PeriodAccumulator& first = accumulators[matches.process_index[2 * i]];
    PeriodAccumulator& second = accumulators[matches.process_index[2 * i + 1]];
    open_period(first, matches.period[i]);
    open_period(second, matches.period[i]);
    const double home = matches.home.size() > 0 ? matches.home[i] : 0;
    skill_differences[i] = predict_log_odds(first.start, second.start, home);

    const double mean_difference = first.start.mean - second.start.mean + settings_.home * home;
    const double first_weight = compute_attenuation(second.start.variance);
    const double second_weight = compute_attenuation(first.start.variance);
    const double expected = compute_logistic(first_weight * mean_difference);
    add_match(first, expected, first_weight, matches.result[i]);
    add_match(second,
              first_weight == second_weight ? 1 - expected
                                            : compute_logistic(-second_weight * mean_difference),
              second_weight, 1 - matches.result[i]);
    if (history == nullptr) continue;
    for (const Rating& rating : {first.current, second.current}) {
      *history++ = rating.mean;
      if (count_state_variables() > 1) *history++ = rating.variance;
      if (count_state_variables() > 2) *history++ = rating.volatility;
    }
  }
  return skill_differences;
}

// P(win) - P(loss) is sinh(x) / (cosh(x) + cosh(threshold)), and must equal tanh(x0 / 2), where x0
// is `skill_difference`.
double compute_ordinal_predictor(double skill_difference, double threshold) {
  constexpr double kMaxLogOdds = 600;
  if (threshold == 0 || std::abs(skill_difference) > kMaxLogOdds) return skill_difference;
  // x0 / 2 + asinh(cosh(threshold) sinh(x0 / 2)), written out since those functions are slow.
  const double half = std::abs(skill_difference) / 2;
  const double exp_half = std::exp(half);
  const double exp_threshold = std::exp(threshold);
  const double sinh_term = (exp_threshold + 1 / exp_threshold) * (exp_half - 1 / exp_half) / 4;
  return std::copysign(half + std::log(sinh_term + std::sqrt(sinh_term * sinh_term + 1)),
                       skill_difference);
}

double compute_log_likelihood(const VectorMap& result, const Vector& skill_differences,
                              double threshold) {
  const Ordinal outcome(Link::kLogit, Eigen::Vector2d(threshold, 1), result, {nullptr, 0});
  return sum_chunks(skill_differences.size(), kHeavyChunk, [&](Index start, Index size) {
    Expansion total;
    for (Index i = start; i < start + size; ++i) {
      outcome.add_expansion(i, compute_ordinal_predictor(skill_differences[i], threshold), total);
      if (total.factor < 1e-100) total.value += std::log(std::exchange(total.factor, 1));
    }
    return total.value + std::log(total.factor);
  });
}

}  // namespace skillcast

#pragma once
#include <vector>

#include "core/support/types.h"

namespace skillcast {

/// Each is numbered by its `RatingSystem::count_state_variables()`.
enum class RatingMethod { kElo = 1, kGlicko = 2, kGlicko2 = 3 };

/// Everything is in log-odds, and in periods.
struct RatingSettings {
  RatingMethod method;
  double k;  ///< Elo: a newcomer's step. After n matches it is k (1 + n / offset)^-decay.
  double decay;
  double offset;
  double drift;   ///< Glicko: the sd of one period's change.
  double tau;     ///< Glicko-2: the sd of one change in the log of the squared volatility.
  double max_sd;  ///< Both: no sd or volatility grows past this.
  double home;
};

struct Rating {
  double mean;
  double variance;
  double volatility;
};

/// Matches in the order in which they are rated.
struct RatedMatches {
  IntVectorMap process_index;  ///< (2 matches) Each match's first side, then its second.
  VectorMap period;            ///< (matches) Non-decreasing integers.
  VectorMap result;            ///< (matches)
  VectorMap home;  ///< (matches) 1 where the first side is at home, -1 the second; or empty.
};

/// Elo (1978), Glicko (Glickman 1999) and Glicko-2, in one pass.
///
/// All of a period's matches are predicted from the ratings at its start. After each match, the
/// history holds what each side's rating would be if the period ended there. So the history of the
/// first n matches is their fit, and a forecast from it cannot see a later match of the same
/// period.
class RatingSystem {
 public:
  explicit RatingSystem(const RatingSettings& settings) : settings_(settings) {}

  /// How many of a rating's mean, variance and volatility the method updates.
  [[nodiscard]] int count_state_variables() const { return static_cast<int>(settings_.method); }

  /// @param initial (3, competitors) Each competitor's mean, variance and volatility at its first
  /// match.
  /// @param history (state variables, 2 matches) Receives them after each match; or null.
  /// @returns (matches) `predict_log_odds()` before each match's period.
  Vector rate_matches(const RatedMatches& matches, const MatrixMap& initial, double* history) const;

  /// A rating after some whole periods without a match.
  [[nodiscard]] Rating inflate_variance(Rating rating, double inactive_period_count) const;

  /// The log-odds of the first side's expected score.
  [[nodiscard]] double predict_log_odds(const Rating& first, const Rating& second,
                                        double home) const;

 private:
  struct PeriodAccumulator;

  void open_period(PeriodAccumulator& accumulator, double period) const;
  void add_match(PeriodAccumulator& accumulator, double expected, double weight,
                 double result) const;
  [[nodiscard]] double solve_volatility(const PeriodAccumulator& accumulator) const;

  RatingSettings settings_;
};

/// The ordered-logit predictor whose expected score has the log-odds `skill_difference`.
[[nodiscard]] double compute_ordinal_predictor(double skill_difference, double threshold);

/// The log-likelihood of the results under the ordered logit of `compute_ordinal_predictor()`.
[[nodiscard]] double compute_log_likelihood(const VectorMap& result,
                                            const Vector& skill_differences, double threshold);

}  // namespace skillcast

#include "core/simulation/tournament.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace skillcast {
namespace {

/// An order of entrants, refined by one key after another.
class Standings {
 public:
  explicit Standings(Index count) : order_(count), place_(count) { reset(); }

  void reset() {
    std::iota(order_.begin(), order_.end(), 0);
    place_.setOnes();
  }

  /// Splits each tied group, with the highest key first.
  void refine(const Vector& key) {
    // NaN breaks the ordering that `std::sort` relies on to stay in bounds.
    if (key.hasNaN()) throw NumericalFailure("A simulated result overflowed.");
    const auto count = static_cast<int>(order_.size());
    for (int from = 0, end = 0; from < count; from = end) {
      while (end < count && place_[order_[end]] == from + 1) ++end;
      std::sort(order_.begin() + from, order_.begin() + end,
                [&](int a, int b) { return key[a] > key[b]; });
      for (int k = from + 1; k < end; ++k) {
        const bool is_tied = key[order_[k]] == key[order_[k - 1]];
        place_[order_[k]] = is_tied ? place_[order_[k - 1]] : k + 1;
      }
    }
  }

  /// From 1. Tied entrants share the best of their places.
  [[nodiscard]] const IntVector& get_places() const { return place_; }

 private:
  std::vector<int> order_;
  IntVector place_;
};

bool simulate_knockout_match(const MatchRule& rule, const Vector& sampled_predictors, Index first,
                             Index second, int replays) {
  for (int played = 0; played <= replays; ++played) {
    const int sign = rule(sampled_predictors, first, second).sign;
    if (sign != 0) return sign > 0;
  }
  return draw_uniform() < 0.5;
}

void add_match(const League& league, Index match, const MatchResult& played, Matrix& table) {
  const auto add = [&](int team, int sign, double margin, double scored) {
    table(team, kPoints) += league.points[1 + sign];
    table(team, kDifference) += margin;
    table(team, kScored) += scored;
    table(team, kWins) += static_cast<double>(sign > 0);
  };
  add(league.team[2 * match], played.sign, played.margin, played.scored);
  add(league.team[2 * match + 1], -played.sign, -played.margin, played.conceded);
}

/// Each team's points from its matches with the teams that are tied with it.
Vector count_head_to_head_points(const League& league, const IntVector& signs,
                                 const IntVector& places) {
  Vector points = Vector::Zero(places.size());
  for (Index match = 0; match < signs.size(); ++match) {
    const int first = league.team[2 * match];
    const int second = league.team[2 * match + 1];
    if (places[first] != places[second]) continue;
    points[first] += league.points[1 + signs[match]];
    points[second] += league.points[1 - signs[match]];
  }
  return points;
}

/// Totals that differ only by the order of their additions must be tied.
/// @param magnitude That of the terms, where those can cancel. It keeps the precision relative.
Vector round_totals(const Vector& totals, double magnitude) {
  magnitude = std::max(magnitude, totals.cwiseAbs().maxCoeff());
  if (!(magnitude > 0)) return totals;
  return (totals * std::ldexp(1.0, 30 - std::ilogb(magnitude))).array().round();
}

}  // namespace

void simulate_event(const Sampler& sampler, double scale, double gumbel, double noise_sd,
                    RunTable places) {
  Standings standings(places.rows());
  Vector performances(places.rows());
  sampler.for_each_run(places.cols(), [&](Index run, const Vector& sampled_predictors) {
    performances = scale * sampled_predictors;
    for (Index i = 0; i < performances.size() && (gumbel != 0 || noise_sd > 0); ++i) {
      performances[i] +=
          gumbel != 0 ? -gumbel * std::log(-std::log(draw_uniform())) : noise_sd * draw_normal();
    }
    standings.reset();
    standings.refine(performances);
    places.col(run) = standings.get_places();
  });
}

void simulate_bracket(const Sampler& sampler, const MatchRule& rule, const Bracket& bracket,
                      RunTable rounds) {
  rounds.setZero();
  IntVector remaining;
  sampler.for_each_run(rounds.cols(), [&](Index run, const Vector& sampled_predictors) {
    remaining = bracket.draw;
    Index match = 0;
    for (Index round = 0; round < bracket.offset.size(); ++round) {
      const int offset = bracket.offset[round];
      for (Index k = 0; k < remaining.size() >> (round + 1); ++k) {
        const int first = remaining[2 * k];
        const int second = remaining[2 * k + 1];
        int winner = bracket.settled[match++];
        if (first < 0 || second < 0) {
          winner = std::max(first, second);
        } else if (winner < 0) {
          const bool won = simulate_knockout_match(rule, sampled_predictors, first + offset,
                                                   second + offset, bracket.replays);
          winner = won ? first : second;
        }
        remaining[k] = winner;
        if (winner >= 0) ++rounds(winner, run);
      }
    }
  });
}

Matrix League::tabulate_played() const {
  Matrix table = start;
  for (Index match = 0; match < played.cols(); ++match) {
    const auto row = played.col(match);
    const int sign = static_cast<int>(row[0]);
    add_match(*this, match,
              row.hasNaN() ? MatchResult{sign} : MatchResult{sign, row[1] - row[2], row[1], row[2]},
              table);
  }
  return table;
}

void simulate_season(const Sampler& sampler, const MatchRule& rule, const League& league,
                     RunTable places, Eigen::Map<Matrix> points) {
  const Matrix initial_table = league.tabulate_played();
  const Index played_count = league.played.cols();
  IntVector signs(league.team.size() / 2);
  signs.head(played_count) = league.played.row(0).cast<int>();
  Standings standings(places.rows());
  Matrix table;
  Vector tie_breakers(places.rows());
  sampler.for_each_run(places.cols(), [&](Index run, const Vector& sampled_predictors) {
    table = initial_table;
    for (Index k = 0; played_count + k < signs.size(); ++k) {
      const MatchResult played = rule(sampled_predictors, 2 * k, 2 * k + 1);
      signs[played_count + k] = played.sign;
      add_match(league, played_count + k, played, table);
    }
    standings.reset();
    for (Index k = 0; k < league.criteria.size(); ++k) {
      const int criterion = league.criteria[k];
      const Vector totals = criterion == kHeadToHead
                                ? count_head_to_head_points(league, signs, standings.get_places())
                                : Vector(table.col(criterion));
      const double magnitude = criterion == kDifference ? table.col(kScored).maxCoeff() : 0;
      standings.refine(round_totals(totals, magnitude));
    }
    // Unlike uniform numbers, which take only 2^32 values, normal ones never tie in practice.
    std::generate_n(tie_breakers.data(), tie_breakers.size(), draw_normal);
    standings.refine(tie_breakers);
    places.col(run) = standings.get_places();
    points.col(run) = table.col(kPoints);
  });
}

}  // namespace skillcast

#pragma once
#include "core/simulation/match_rule.h"

// Each simulation fills a column for each run, with a row for each entrant.

namespace skillcast {

using RunTable = Eigen::Map<Eigen::MatrixXi>;

/// Places from 1, highest first, by `scale` times the sampled predictor plus noise.
/// @param gumbel 1 or -1 where noise is that times a standard Gumbel, as in a race; 0 for normal.
void simulate_event(const Sampler& sampler, double scale, double gumbel, double noise_sd,
                    RunTable places);

/// A knockout. Matches are numbered round by round, in the order of the draw.
struct Bracket {
  IntVectorMap draw;     ///< (a power of two) The entrant in each position, or -1 for a bye.
  IntVectorMap settled;  ///< (positions - 1) The winner of each match, or -1 if it is unplayed.
  IntVectorMap offset;   ///< (rounds) In a round, an entrant's side is its number plus this.
  int replays;           ///< How often a drawn match is replayed before a random winner is drawn.
};

/// The number of rounds that each entrant wins.
void simulate_bracket(const Sampler& sampler, const MatchRule& rule, const Bracket& bracket,
                      RunTable rounds);

/// What orders a table. All but the last are its columns.
enum Criterion : int { kPoints, kDifference, kScored, kWins, kHeadToHead };

struct League {
  MatrixMap start;        ///< (teams, 4) The table before any match.
  IntVectorMap team;      ///< (2 matches) The two teams of each played match, then each fixture.
  MatrixMap played;       ///< (3, played matches) The sign, and each side's score or NaN.
  VectorMap points;       ///< For a loss, a draw and a win.
  IntVectorMap criteria;  ///< In order of use. Remaining ties are broken at random.

  /// The table after the played matches.
  [[nodiscard]] Matrix tabulate_played() const;
};

/// Places from 1, and final points. Fixture k is between the sides 2 k and 2 k + 1.
void simulate_season(const Sampler& sampler, const MatchRule& rule, const League& league,
                     RunTable places, Eigen::Map<Matrix> points);

}  // namespace skillcast

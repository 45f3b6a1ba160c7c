#pragma once
#include <vector>

#include "core/support/types.h"

namespace skillcast {

/// Observed (competitor, event, score) triplets. A pair may occur many times.
struct ScoreTriplets {
  IntVectorMap competitor;  ///< (n) From 0.
  IntVectorMap event;       ///< (n) From 0.
  VectorMap score;          ///< (n)
  Index competitors;
  Index events;

  Index size() const { return score.size(); }
};

/// The terms of every competitor, or of every event.
struct SideTerms {
  Vector bias;     ///< (count)
  Matrix factors;  ///< (K, count)
};

struct ScoreTerms {
  double baseline;
  SideTerms competitors;
  SideTerms events;

  double predict_score(Index competitor, Index event) const {
    return baseline + competitors.bias[competitor] + events.bias[event] +
           competitors.factors.col(competitor).dot(events.factors.col(event));
  }
};

/// Factors minimise |residuals|^2 + penalty |factors|^2 + bias_penalty |biases|^2.
struct FactorSettings {
  double penalty;
  double bias_penalty;
  bool biases;       ///< If not, they stay at zero.
  int iterations;    ///< The maximum count.
  double tolerance;  ///< Stop once the objective moves by less than this proportion; 0 never stops.
};

struct ScoreFit {
  ScoreTerms terms;
  std::vector<double> rmse;           ///< At the start, and after each iteration.
  std::vector<double> held_out_rmse;  ///< The same, where triplets were held out.
  bool converged;
};

}  // namespace skillcast

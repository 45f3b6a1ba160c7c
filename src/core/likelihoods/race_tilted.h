#pragma once
#include "core/likelihoods/outcome.h"
#include "core/likelihoods/race_likelihood.h"

namespace skillcast {

/// `Outcome::match_moments()` for block `race` of `sites`, whose likelihood is not constant.
///
/// The remainder r is the log-likelihood minus the log site. With up to 3 entrants, nodes of the
/// posterior q are weighted by exp(r), as in `TiltedRow`. With more, such weights would be noisy,
/// so the value is E[r] + var(r) / 2, the first two terms of its cumulant expansion.
/// @returns log E_q[exp(r)].
double match_race_moments(RaceLikelihood& likelihood, const SiteMarginals& sites, Index race,
                          const Eigen::Ref<Vector>& gradient, const Eigen::Ref<Matrix>& lower);

}  // namespace skillcast

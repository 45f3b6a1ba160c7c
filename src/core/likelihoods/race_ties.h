#pragma once
#include "core/likelihoods/race_likelihood.h"

namespace skillcast {

/// A race's Gaussian site, in the sorted order of its `RaceLikelihood`.
struct RaceSite {
  Vector gradient;
  Matrix precision;
};

/// Gives the same site to tied entrants with the same posterior `mean` and `variance`.
///
/// Cubature nodes are not symmetric in the entrants, so their error would rank such entrants by row
/// order. This averages the difference between `site` and the expansion at `mean`, with weights
/// that are smooth in both arguments, so that the sites stay continuous.
void symmetrise_ties(RaceLikelihood& likelihood, const Vector& mean, const Vector& variance,
                     RaceSite& site);

}  // namespace skillcast

#include "core/likelihoods/race.h"

#include <limits>
#include <utility>

#include "core/likelihoods/race_likelihood.h"
#include "core/likelihoods/race_tilted.h"

namespace skillcast {
namespace {

void evaluate_predictor(RaceLikelihood& likelihood, const VectorView& predictor) {
  likelihood.evaluate_points(likelihood.gather_vector(predictor),
                             Matrix::Zero(1, likelihood.size()));
}

/// `Outcome::expand_log_likelihood()` for one race.
double expand_race(RaceLikelihood& likelihood, const VectorView& predictor,
                   const Eigen::Ref<Vector>& gradient, const Eigen::Ref<Matrix>& lower) {
  evaluate_predictor(likelihood, predictor);
  likelihood.scatter_vector(likelihood.get_gradients().transpose(), gradient);
  if (!likelihood.factorise_hessian(likelihood.average_negative_hessian(Vector::Ones(1)), lower)) {
    throw NumericalFailure("The negative Hessian of a race is not positive definite.");
  }
  return likelihood.get_values()[0];
}

}  // namespace

RaceOutcome::RaceOutcome(Partition races, const VectorMap& place, const VectorMap& weights,
                         double sign)
    : races_(std::move(races)), place_(place), weights_(weights), sign_(sign) {}

RaceLikelihood RaceOutcome::make_likelihood(Index race) const {
  const Index start = races_.start(race);
  return {place_.segment(start, races_.size(race)), weights_.size() > 0 ? weights_[start] : 1,
          sign_};
}

double RaceOutcome::expand_log_likelihood(const Vector& predictor, Vector& gradient,
                                          BlockDiagonal& factor) const {
  if (!predictor.allFinite()) return -std::numeric_limits<double>::infinity();
  Vector terms(races_.count());
  for_each_race(races_, [&](Index race) {
    const Index start = races_.start(race);
    const Index size = races_.size(race);
    RaceLikelihood likelihood = make_likelihood(race);
    terms[race] = expand_race(likelihood, predictor.segment(start, size),
                              gradient.segment(start, size), factor.block(race));
  });
  return terms.sum();
}

Vector RaceOutcome::differentiate_log_determinant(const Vector& predictor,
                                                  const BlockDiagonal& leverage) const {
  Vector gradient(predictor.size());
  for_each_race(races_, [&](Index race) {
    const Index start = races_.start(race);
    const Index size = races_.size(race);
    RaceLikelihood likelihood = make_likelihood(race);
    Matrix lower(size, size);
    expand_race(likelihood, predictor.segment(start, size), gradient.segment(start, size), lower);
    const Matrix covariance =
        likelihood.gather_matrix(compute_race_covariance(lower, leverage.block(race)));
    likelihood.scatter_vector(likelihood.differentiate_trace(covariance),
                              gradient.segment(start, size));
  });
  return gradient;
}

double RaceOutcome::match_moments(const SiteMarginals& sites, Vector& gradient,
                                  BlockDiagonal& factor) const {
  Vector terms(races_.count());
  for_each_race(races_, [&](Index race) {
    const Index start = races_.start(race);
    const Index size = races_.size(race);
    RaceLikelihood likelihood = make_likelihood(race);
    terms[race] = likelihood.is_constant()
                      ? expand_race(likelihood, sites.mean.segment(start, size),
                                    gradient.segment(start, size), factor.block(race))
                      : match_race_moments(likelihood, sites, race, gradient.segment(start, size),
                                           factor.block(race));
  });
  return terms.sum();
}

}  // namespace skillcast

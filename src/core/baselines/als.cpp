#include "core/baselines/als.h"

#include <Eigen/SVD>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/baselines/initialisation.h"
#include "core/baselines/ridge.h"
#include "core/linalg/dense.h"

// Many terms give the same fitted scores, and sweeps alone converge slowly to those of least
// penalty. So each sweep ends by moving there directly.

namespace skillcast {
namespace {

using Svd = Eigen::JacobiSVD<Matrix, Eigen::NoQRPreconditioner>;

/// A factor that is smaller than this proportion of the largest is rounding error.
constexpr double kNegligible = 1e-9;

Matrix compute_gram(const Matrix& factors) {
  Matrix result = Matrix::Zero(factors.rows(), factors.rows());
  dense::add_outer_product(factors, result);
  return result;
}

/// R with R' R = F F', even if that is singular.
Matrix compute_gram_sqrt(const Matrix& factors) {
  const Svd svd(compute_gram(factors), Eigen::ComputeFullU);
  return svd.singularValues().cwiseSqrt().asDiagonal() * svd.matrixU().transpose();
}

/// Turns U and V into the singular vectors of U' V, each scaled by the square root of its singular
/// value.
void make_canonical(Matrix& u, Matrix& v, double penalty) {
  const Matrix u_sqrt = compute_gram_sqrt(u);
  const Matrix v_sqrt = compute_gram_sqrt(v);
  const Svd svd(dense::multiply_matrices(u_sqrt, v_sqrt.transpose()),
                Eigen::ComputeFullU | Eigen::ComputeFullV);
  const Vector& singular_values = svd.singularValues();
  const Matrix to_u = dense::compute_cross_product(svd.matrixV(), v_sqrt);
  const Matrix to_v = dense::compute_cross_product(svd.matrixU(), u_sqrt);
  const Vector v_sums = dense::multiply_matrices(to_v, v.rowwise().sum());
  Vector scale = Vector::Zero(singular_values.size());
  for (Index k = 0; k < scale.size(); ++k) {
    if (singular_values[k] > kNegligible * std::max(singular_values[0], penalty)) {
      scale[k] = std::copysign(1 / std::sqrt(singular_values[k]), v_sums[k]);
    }
  }
  u = dense::multiply_matrices(scale.asDiagonal() * to_u, u);
  v = dense::multiply_matrices(scale.asDiagonal() * to_v, v);
}

/// Takes m from each of one side's factors and gives V' m to the other's biases, for the best m.
/// Then moves the mean of those biases to the baseline.
void recentre_factors(SideTerms& side, SideTerms& other, double& baseline,
                      const FactorSettings& settings) {
  Matrix negative_hessian = settings.bias_penalty * compute_gram(other.factors);
  negative_hessian.diagonal().array() += settings.penalty * static_cast<double>(side.bias.size());
  const Vector gradient =
      settings.penalty * side.factors.rowwise().sum() -
      settings.bias_penalty * dense::multiply_matrices(other.factors, other.bias);
  dense::factorise_cholesky(negative_hessian);
  const Matrix shift =
      dense::multiply_matrices(dense::invert_from_cholesky(negative_hessian), gradient);
  side.factors.colwise() -= shift.col(0);
  other.bias += dense::compute_cross_product(other.factors, shift);
  const double mean = other.bias.mean();
  other.bias.array() -= mean;
  baseline += mean;
}

/// Events draw their start in order of total score, then of scores weighted by `competitor_totals`,
/// so that the result depends on neither names nor row order.
ScoreTerms make_initial_terms(const ScoreTriplets& triplets, Index factors, bool biases,
                              double score_sd, std::uint32_t seed) {
  Vector competitor_totals = Vector::Zero(triplets.competitors);
  for (Index i = 0; i < triplets.size(); ++i) {
    competitor_totals[triplets.competitor[i]] += triplets.score[i];
  }
  Eigen::ArrayX2d totals = Eigen::ArrayX2d::Zero(triplets.events, 2);
  for (Index i = 0; i < triplets.size(); ++i) {
    totals(triplets.event[i], 0) += triplets.score[i];
    totals(triplets.event[i], 1) += triplets.score[i] * competitor_totals[triplets.competitor[i]];
  }
  // Equal totals must tie in any unit of score, so rounding error is removed.
  for (Index k = 0; k < totals.cols(); ++k) {
    const double step = std::ldexp(totals.col(k).abs().maxCoeff(), -20);
    if (step > 0 && std::isfinite(step)) totals.col(k) = (totals.col(k) / step).round();
  }
  const auto key = [&](Index event) { return std::pair(totals(event, 0), totals(event, 1)); };
  std::vector<Index> order(triplets.events);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });

  const Vector draws = draw_seeded_uniforms(factors * triplets.events, seed).array() - 0.5;
  Matrix start(factors, triplets.events);
  for (Index e = 0; e < triplets.events; ++e) {
    start.col(order[e]) = draws.segment(e * factors, factors);
  }
  // Without biases, some factor has to carry each competitor's mean to every event.
  if (!biases) start.row(0).setOnes();
  return {triplets.score.mean(),
          {Vector::Zero(triplets.competitors), Matrix::Zero(factors, triplets.competitors)},
          {Vector::Zero(triplets.events), std::sqrt(score_sd) * start}};
}

}  // namespace

ScoreFit fit_by_als(const ScoreTriplets& triplets, Index factors, const FactorSettings& settings,
                    std::uint32_t seed) {
  const auto count = static_cast<double>(triplets.size());
  check_memory_limit(4 * static_cast<double>(factors) *
                     static_cast<double>(triplets.competitors + triplets.events + 4 * factors));
  const GroupedTriplets by_competitor(triplets.competitor, triplets.competitors, triplets.event,
                                      triplets.score);
  const GroupedTriplets by_event(triplets.event, triplets.events, triplets.competitor,
                                 triplets.score);
  double objective = (triplets.score.array() - triplets.score.mean()).square().sum();
  ScoreFit fit{};
  fit.rmse.push_back(std::sqrt(objective / count));
  fit.terms = make_initial_terms(triplets, factors, settings.biases, fit.rmse[0], seed);
  auto& [baseline, competitors, events] = fit.terms;

  for (int sweep = 0; sweep < settings.iterations && !fit.converged; ++sweep) {
    solve_side(by_competitor, events, settings, competitors, baseline);
    const double squares = solve_side(by_event, competitors, settings, events, baseline);
    if (settings.biases) {
      recentre_factors(competitors, events, baseline, settings);
      recentre_factors(events, competitors, baseline, settings);
    }
    make_canonical(competitors.factors, events.factors, settings.penalty);

    const double previous = objective;
    objective =
        squares + 2 * settings.penalty * events.factors.squaredNorm() +
        settings.bias_penalty * (competitors.bias.squaredNorm() + events.bias.squaredNorm());
    fit.rmse.push_back(std::sqrt(squares / count));
    fit.converged =
        objective == 0 || std::abs(previous - objective) < settings.tolerance * previous;
  }
  return fit;
}

}  // namespace skillcast

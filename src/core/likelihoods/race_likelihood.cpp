#include "core/likelihoods/race_likelihood.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {

void for_each_race(const Partition& races, const std::function<void(Index)>& visit) {
  run_tasks(races.count(), races.total() > 1000, [&](Index race) {
    if (race % 16 == 0) poll_interrupt();
    visit(race);
  });
}

Matrix compute_race_covariance(const MatrixView& lower, const MatrixView& leverage) {
  Matrix covariance = leverage;
  dense::solve_right(lower, covariance);
  covariance.transposeInPlace();
  dense::solve_right(lower, covariance);
  return covariance;
}

RaceLikelihood::RaceLikelihood(const VectorView& place, double weight, double sign)
    : weight_(weight), sign_(sign), finisher_count_(place.array().isFinite().count()) {
  rows_.reserve(place.size());
  groups_.reserve(place.size());
  for (Index row = 0; row < place.size(); ++row) {
    if (!std::isnan(place[row])) rows_.push_back(row);
  }
  std::sort(rows_.begin(), rows_.end(),
            [&](Index a, Index b) { return place[a] != place[b] ? place[a] < place[b] : a < b; });
  for (Index i = 0; i < size(); ++i) {
    if (i == 0 || place[rows_[i]] != place[rows_[i - 1]]) groups_.push_back({i, i});
    ++groups_.back().end;
  }
}

Vector RaceLikelihood::gather_vector(const VectorView& x) const {
  return Vector::NullaryExpr(size(), [&](Index i) { return x[rows_[i]]; });
}

Matrix RaceLikelihood::gather_matrix(const MatrixView& x) const {
  return Matrix::NullaryExpr(size(), size(),
                             [&](Index i, Index j) { return x(rows_[i], rows_[j]); });
}

void RaceLikelihood::scatter_vector(const VectorView& x, Eigen::Ref<Vector> result) const {
  result.setZero();
  for (Index i = 0; i < size(); ++i) result[rows_[i]] = x[i];
}

bool RaceLikelihood::factorise_hessian(const Matrix& negative_hessian,
                                       Eigen::Ref<Matrix> lower) const {
  constexpr double kRidge = 1e-10;
  lower.setZero();
  for (Index j = 0; j < size(); ++j) {
    for (Index i = 0; i < size(); ++i) lower(rows_[i], rows_[j]) = negative_hessian(i, j);
  }
  lower.diagonal().array() += kRidge * std::max(weight_, 1.0);
  try {
    dense::factorise_cholesky(lower);
  } catch (const NumericalFailure&) {
    return false;
  }
  lower.triangularView<Eigen::StrictlyUpper>().setZero();
  return true;
}

void RaceLikelihood::evaluate_points(const Vector& mean, const Matrix& offsets) {
  accumulate_odds(mean, offsets);
  accumulate_hazards();
}

void RaceLikelihood::accumulate_odds(const Vector& mean, const Matrix& offsets) {
  const Index point_count = offsets.rows();
  odds_.resize(point_count, size());
  inverse_totals_.resize(point_count, finisher_count_);
  values_.setZero(point_count);
  Eigen::ArrayXd later_odds = Eigen::ArrayXd::Zero(point_count);
  Eigen::ArrayXd tied_odds(point_count);
  // One logarithm serves many stages.
  Eigen::ArrayXd product = Eigen::ArrayXd::Ones(point_count);
  double reference = -std::numeric_limits<double>::infinity();
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    group->reference =
        std::max(reference, (sign_ * mean.segment(group->start, group->size())).maxCoeff());
    group->decay = std::exp(reference - group->reference);
    reference = group->reference;
    tied_odds.setZero();
    for (Index i = group->start; i < group->end; ++i) {
      const auto log_odds = sign_ * offsets.col(i).array() + (sign_ * mean[i] - reference);
      odds_.col(i) = log_odds.exp();
      tied_odds += odds_.col(i);
      if (i < finisher_count_) values_.array() += log_odds;
    }
    for (Index stage = group->start; stage < std::min(group->end, finisher_count_); ++stage) {
      inverse_totals_.col(stage) =
          (group->decay * later_odds + group->get_tie_weight(stage) * tied_odds).inverse();
      product *= inverse_totals_.col(stage);
      if (stage % 4 == 3 && (product.minCoeff() < 1e-20 || product.maxCoeff() > 1e20)) {
        values_.array() += product.log();
        product.setOnes();
      }
    }
    later_odds = group->decay * later_odds + tied_odds;
  }
  values_.array() += product.log();
  values_ *= weight_;
}

void RaceLikelihood::accumulate_hazards() {
  gradients_.resize(odds_.rows(), size());
  Eigen::ArrayXd hazard = Eigen::ArrayXd::Zero(odds_.rows());
  Eigen::ArrayXd tied_hazard(odds_.rows());
  for (const TieGroup& group : groups_) {
    tied_hazard.head(hazard.size()) = hazard;
    for (Index stage = group.start; stage < std::min(group.end, finisher_count_); ++stage) {
      tied_hazard += group.get_tie_weight(stage) * inverse_totals_.col(stage);
      hazard += inverse_totals_.col(stage);
    }
    for (Index i = group.start; i < group.end; ++i) {
      gradients_.col(i) =
          sign_ * weight_ * ((i < finisher_count_ ? 1.0 : 0.0) - odds_.col(i) * tied_hazard);
    }
    hazard *= group.decay;
  }
}

// Off the diagonal, W(i, j) is -odds(i) odds(j) times the sum of 1 / total^2 over the stages that
// both enter. That sum depends only on the earlier entrant, so one product averages all points.
Matrix RaceLikelihood::average_negative_hessian(const Vector& probabilities) const {
  const Index point_count = odds_.rows();
  Matrix scaled_odds(point_count, size());
  Matrix result = Matrix::Zero(size(), size());
  Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(point_count);
  Eigen::ArrayXd one_tied_sum(point_count);
  Eigen::ArrayXd both_tied_sum(point_count);
  for (const TieGroup& group : groups_) {
    one_tied_sum = both_tied_sum = sum;
    for (Index stage = group.start; stage < std::min(group.end, finisher_count_); ++stage) {
      const auto term = probabilities.array() * inverse_totals_.col(stage).square();
      const double tie_weight = group.get_tie_weight(stage);
      sum += term;
      one_tied_sum += tie_weight * term;
      if (group.size() > 1) both_tied_sum += tie_weight * tie_weight * term;
    }
    const auto tied_odds = odds_.middleCols(group.start, group.size());
    scaled_odds.middleCols(group.start, group.size()) = tied_odds.colwise() * one_tied_sum;
    if (group.size() > 1) {
      result.block(group.start, group.start, group.size(), group.size()) =
          -weight_ * dense::compute_cross_product(tied_odds.matrix(),
                                                  (tied_odds.colwise() * both_tied_sum).matrix());
    }
    sum *= group.decay * group.decay;
  }
  const Matrix products = dense::compute_cross_product(odds_.matrix(), scaled_odds);
  for (auto group = groups_.begin(); group != groups_.end(); ++group) {
    double scale = -weight_ * group->decay;
    for (auto later = group + 1; later != groups_.end(); scale *= (later++)->decay) {
      for (Index j = group->start; j < group->end; ++j) {
        for (Index i = later->start; i < later->end; ++i) {
          result(i, j) = result(j, i) = scale * products(i, j);
        }
      }
    }
  }
  // Each row sums to 0, which gives the diagonal without cancellation.
  result.diagonal().setZero();
  result.diagonal() = -result.colwise().sum().eval();
  return result;
}

// For one stage with probabilities p and covariance S, the derivative of trace(S (diag(p) - p p'))
// in d_k is p_k (c_k - p' c), where c = diag(S) - 2 S p.
Vector RaceLikelihood::differentiate_trace(const Matrix& covariance) const {
  Matrix probabilities = Matrix::Zero(size(), finisher_count_);
  Vector risk_odds = odds_.row(0);
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    risk_odds.tail(size() - group->end) *= group->decay;
    for (Index stage = group->start; stage < std::min(group->end, finisher_count_); ++stage) {
      auto column = probabilities.col(stage).tail(size() - group->start);
      column = inverse_totals_(0, stage) * risk_odds.tail(column.size());
      column.head(group->size()) *= group->get_tie_weight(stage);
    }
  }
  Matrix change = -2 * dense::multiply_matrices(covariance, probabilities);
  change.colwise() += covariance.diagonal();
  change.rowwise() -= change.cwiseProduct(probabilities).colwise().sum().eval();
  return sign_ * weight_ * change.cwiseProduct(probabilities).rowwise().sum();
}

}  // namespace skillcast

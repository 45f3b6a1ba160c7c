#pragma once
#include <functional>
#include <vector>

#include "core/linalg/block_diagonal.h"

namespace skillcast {

/// Calls `visit` with each race's index, on several threads.
void for_each_race(const Partition& races, const std::function<void(Index)>& visit);

/// cov(d) of one race, from its Hessian factor L and its leverage L' cov(d) L.
[[nodiscard]] Matrix compute_race_covariance(const MatrixView& lower, const MatrixView& leverage);

/// The Plackett-Luce log-likelihood of one race, at several points at once.
///
/// It omits the entrants who are left out and sorts the rest by place, so that every risk set is a
/// suffix. A point then costs O(n), and its Hessian O(n^2). Arguments and results are in that
/// sorted order, unless they are described as in row order.
class RaceLikelihood {
 public:
  /// Entrants `start` to `end` - 1 share a place. Non-finishers are the last group.
  struct TieGroup {
    Index start;
    Index end;
    double reference = 0;  ///< The greatest signed mean from `start` on.
    double decay = 0;      ///< exp(the next group's `reference` - this one's).

    [[nodiscard]] Index size() const { return end - start; }
    /// Efron's rule: the k-th of n tied entrants competes with the others at 1 - k / n of their
    /// odds.
    [[nodiscard]] double get_tie_weight(Index stage) const {
      return static_cast<double>(end - stage) / static_cast<double>(size());
    }
  };

  /// See `RaceOutcome`. `place` is in row order.
  RaceLikelihood(const VectorView& place, double weight, double sign);

  [[nodiscard]] Index size() const { return static_cast<Index>(rows_.size()); }
  [[nodiscard]] const std::vector<TieGroup>& get_tie_groups() const { return groups_; }
  /// Whether the log-likelihood is 0 at every predictor.
  [[nodiscard]] bool is_constant() const {
    return size() < 2 || weight_ == 0 || finisher_count_ == 0;
  }

  /// Convert from row order.
  [[nodiscard]] Vector gather_vector(const VectorView& x) const;
  [[nodiscard]] Matrix gather_matrix(const MatrixView& x) const;
  /// Converts to row order, with 0 for those left out.
  void scatter_vector(const VectorView& x, Eigen::Ref<Vector> result) const;
  /// Sets `lower` to the Cholesky factor of `negative_hessian` in row order, plus a small ridge:
  /// adding the same to every entrant changes nothing, so the negative Hessian is singular.
  /// @returns Whether the sum is positive definite.
  bool factorise_hessian(const Matrix& negative_hessian, Eigen::Ref<Matrix> lower) const;

  /// Evaluates the points `mean` + each row of `offsets`, for the methods below.
  /// @param offsets (points, entrants) At most `kMaxOffset` in absolute value.
  void evaluate_points(const Vector& mean, const Matrix& offsets);
  static constexpr double kMaxOffset = 140;

  /// (points)
  [[nodiscard]] const Vector& get_values() const { return values_; }
  /// (points, entrants)
  [[nodiscard]] const Matrix& get_gradients() const { return gradients_; }
  /// The mean of the negative Hessian over the points, which have `probabilities`.
  [[nodiscard]] Matrix average_negative_hessian(const Vector& probabilities) const;
  /// The gradient of trace(`covariance` W) at the first point, for the negative Hessian W.
  [[nodiscard]] Vector differentiate_trace(const Matrix& covariance) const;

 private:
  /// Sets all the results but `gradients_`, from the last place to the first.
  void accumulate_odds(const Vector& mean, const Matrix& offsets);
  /// Sets `gradients_`, from the first place to the last.
  void accumulate_hazards();

  double weight_;
  double sign_;
  Index finisher_count_ = 0;
  std::vector<Index> rows_;  ///< Each sorted entrant's index in row order.
  std::vector<TieGroup> groups_;
  // Odds are relative to their group's `reference`, so no range of the mean underflows a total.
  Eigen::ArrayXXd odds_;            ///< (points, entrants)
  Eigen::ArrayXXd inverse_totals_;  ///< (points, finishers) 1 / the odds of each risk set.
  Vector values_;
  Matrix gradients_;
};

}  // namespace skillcast

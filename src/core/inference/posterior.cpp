#include "core/inference/posterior.h"

#include <algorithm>
#include <vector>

#include "core/inference/marginals.h"
#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// A copy of some latent points, which keep their process indexes.
class PointSelection {
 public:
  PointSelection(const LatentPoints& source, const std::vector<Index>& indexes)
      : process_index_(indexes.size()),
        inputs_(source.inputs.rows(), indexes.size()),
        process_count_(source.process_count) {
    for (Index i = 0; i < process_index_.size(); ++i) {
      process_index_[i] = source.process_index[indexes[i]];
      inputs_.col(i) = source.inputs.col(indexes[i]);
    }
  }

  [[nodiscard]] LatentPoints get_view() const {
    return {{process_index_.data(), process_index_.size()},
            {inputs_.data(), inputs_.rows(), inputs_.cols()},
            process_count_};
  }

 private:
  IntVector process_index_;
  Matrix inputs_;
  Index process_count_;
};

/// A design of `count` blocks, each of which is the one row `weights`.
BlockDiagonal repeat_row(Index count, const Vector& weights) {
  return {Partition(count, 1), Partition(count, weights.size()), weights};
}

double get_component_size(const Components& components, Index latent_point) {
  const int index = components.index[latent_point];
  return index < 0 ? 1 : components.sizes[index];
}

bool has_several_components(const Components& components, Index start, Index end) {
  int first_index = -1;
  for (Index latent_point = start; latent_point < end; ++latent_point) {
    const int index = components.index[latent_point];
    if (first_index < 0) first_index = index;
    if (index >= 0 && index != first_index) return true;
  }
  return false;
}

}  // namespace

Matrix PosteriorFunctions::evaluate(const Queries& queries, const MatrixView& basis, Index first,
                                    Index count) const {
  Matrix values = queries.design.multiply_by(compute_marginal_means(
      observed, coefficients.middleCols(first, count), queries.latent_points));
  if (basis.size() > 0) values += dense::multiply_matrices(basis, effects.middleCols(first, count));
  return values;
}

void Posterior::for_each_deviation_batch(const Queries& queries, const MatrixView& basis,
                                         const std::function<void(const Matrix&)>& visit) const {
  constexpr Index kMaxBatchValues = 1 << 24;
  const Index batch_size = kMaxBatchValues / (queries.latent_points.size() + 1) + 1;
  Matrix mean;
  for (const DeviationSet& set : deviations_) {
    const Index total = set.mean_weights.size();
    const bool reads_mean = !set.mean_weights.isZero(0);
    if (reads_mean && mean.size() == 0) mean = mean_.evaluate(queries, basis, 0, 1);
    for (Index first = 0; first < total; first += batch_size) {
      const Index count = std::min(batch_size, total - first);
      Matrix values = set.functions.evaluate(queries, basis, first, count);
      if (reads_mean) values -= mean * set.mean_weights.segment(first, count).transpose();
      visit(values);
    }
  }
}

Matrix Posterior::compute_deviations(const Queries& queries, const MatrixView& basis) const {
  Matrix deviations(queries.design.rows().total(), 0);
  for_each_deviation_batch(queries, basis, [&](const Matrix& batch) {
    check_memory_limit(4 * static_cast<double>(deviations.size() + batch.size()));
    deviations.conservativeResize(Eigen::NoChange, deviations.cols() + batch.cols());
    deviations.rightCols(batch.cols()) = batch;
  });
  return deviations;
}

Moments Posterior::compute_moments(const Queries& queries, const MatrixView& basis,
                                   const Components& components) const {
  Vector variances = compute_solver_variances(queries);
  if (solver_.omits_component_means() && components.index.size() > 0) {
    add_component_variances(queries, components, variances);
  }
  for_each_deviation_batch(
      queries, basis, [&](const Matrix& batch) { variances += batch.rowwise().squaredNorm(); });
  return {mean_.evaluate(queries, basis, 0, 1), variances};
}

Vector Posterior::compute_contrast_variances(const Queries& queries, const MatrixView& basis,
                                             const Contrasts& contrasts) const {
  Vector variances = compute_solver_contrasts(queries.latent_points, contrasts);
  for_each_deviation_batch(queries, basis, [&](const Matrix& batch) {
    for (Index i = 0; i < contrasts.members.count(); ++i) {
      const auto values = batch.middleRows(contrasts.members.start(i), contrasts.members.size(i));
      const Eigen::RowVectorXd mean =
          contrasts.weights.segment(contrasts.members.start(i), values.rows()).transpose() * values;
      variances.segment(contrasts.queried.start(i), contrasts.queried.size(i)) +=
          (values.topRows(contrasts.queried.size(i)).rowwise() - mean).rowwise().squaredNorm();
    }
  });
  return variances;
}

Vector Posterior::compute_solver_contrasts(const LatentPoints& points,
                                           const Contrasts& contrasts) const {
  const auto& [queried, members, all_weights] = contrasts;
  if (!solver_.has_independent_processes()) {
    check_memory_limit(2 * static_cast<double>(queried.total() * members.get_max_size()));
    BlockDiagonal design(queried, members);
    for (Index i = 0; i < members.count(); ++i) {
      design.block(i).setIdentity().rowwise() -=
          all_weights.segment(members.start(i), members.size(i)).transpose();
    }
    return compute_solver_variances({points, design});
  }
  const Vector point_variances = compute_point_variances(points);
  Vector variances(queried.total());
  for (Index i = 0; i < members.count(); ++i) {
    const auto weights = all_weights.segment(members.start(i), members.size(i)).array();
    const auto values = point_variances.segment(members.start(i), members.size(i)).array();
    variances.segment(queried.start(i), queried.size(i)) =
        ((1 - 2 * weights) * values).head(queried.size(i)) + (weights.square() * values).sum();
  }
  return variances;
}

/// Cov(a, b) = (Var(a) + Var(b) - Var(a - b)) / 2.
Matrix Posterior::compute_joint_covariance(const LatentPoints& points) const {
  const Index count = points.size();
  check_memory_limit(static_cast<double>(count * count * (points.inputs.rows() + 4)));
  std::vector<Index> pairs;
  for (Index j = 0; j < count; ++j) {
    for (Index i = j + 1; i < count; ++i) pairs.insert(pairs.end(), {i, j});
  }
  const Vector variances = compute_point_variances(points);
  Matrix covariance = variances.asDiagonal();
  if (count == 1) return covariance;
  const Vector difference_variances =
      compute_solver_variances({PointSelection(points, pairs).get_view(),
                                repeat_row(count * (count - 1) / 2, Eigen::Vector2d(1, -1))});
  for (Index pair = 0; pair < difference_variances.size(); ++pair) {
    const Index i = pairs[2 * pair];
    const Index j = pairs[2 * pair + 1];
    covariance(i, j) = (variances[i] + variances[j] - difference_variances[pair]) / 2;
    covariance(j, i) = covariance(i, j);
  }
  return covariance;
}

PointCovariance Posterior::compute_covariance(const LatentPoints& points,
                                              const Components& components,
                                              Index type_count) const {
  PointCovariance parts;
  if (!solver_.has_independent_processes()) {
    parts.joint = compute_joint_covariance(points);
    return parts;
  }
  parts.independent_variance = compute_point_variances(points);
  if (solver_.omits_component_means() &&
      has_several_components(components, 0, components.index.size())) {
    parts.component_variance = Vector::Zero(points.size());
    for (Index i = 0; i < points.size(); ++i) {
      if (points.process_index[i] % type_count != 0) continue;
      parts.component_variance[i] =
          compute_component_variance(points, i, parts.independent_variance[i]) /
          get_component_size(components, i);
    }
  }
  return parts;
}

Vector Posterior::compute_solver_variances(const Queries& queries) const {
  // Rounding can make a variance near 0 negative.
  return solver_.compute_variances(mean_.observed, queries).cwiseMax(0);
}

Vector Posterior::compute_point_variances(const LatentPoints& points) const {
  return compute_solver_variances({points, repeat_row(points.size(), Vector::Ones(1))});
}

/// The variance that a skill takes from its component's mean, times the component's size.
///
/// Comparisons do not inform that mean, so it keeps its prior variance. A skill follows it to the
/// extent that comparisons, and not the prior, determine the skill.
double Posterior::compute_component_variance(const LatentPoints& points, Index latent_point,
                                             double variance) const {
  const double* inputs = points.get_inputs(latent_point);
  const double prior_variance = mean_.observed.kernel.evaluate(inputs, inputs);
  const double reduction = prior_variance - variance;
  return reduction > 0 ? reduction * reduction / prior_variance : 0;
}

/// A block of one latent point is a skill. Any other is a comparison, from which a component's
/// mean cancels unless the block spans several components.
void Posterior::add_component_variances(const Queries& queries, const Components& components,
                                        Vector& variances) const {
  const Partition& rows = queries.design.rows();
  const Partition& columns = queries.design.columns();
  const double mean_weight = components.is_relative ? 1 / components.sizes.cast<double>().sum() : 0;
  std::vector<Index> spanning_points;
  for (Index block = 0; block < columns.count(); ++block) {
    const Index start = columns.start(block);
    if (columns.size(block) == 1) {
      double& variance = variances[rows.start(block)];
      variance += (1 / get_component_size(components, start) - mean_weight) *
                  compute_component_variance(queries.latent_points, start, variance);
    } else if (has_several_components(components, start, columns.end(block))) {
      for (Index i = start; i < columns.end(block); ++i) spanning_points.push_back(i);
    }
  }
  if (spanning_points.empty()) return;
  const PointSelection selection(queries.latent_points, spanning_points);
  const LatentPoints points = selection.get_view();
  const Vector point_variances = compute_point_variances(points);
  for (Index i = 0; i < points.size(); ++i) {
    variances[rows.start(columns.find(spanning_points[i]))] +=
        compute_component_variance(points, i, point_variances[i]) /
        get_component_size(components, spanning_points[i]);
  }
}

}  // namespace skillcast

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/inference/deviations.h"
#include "core/inference/perturbation.h"
#include "core/linalg/dense.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Numbers each latent point by its pair of a cluster and a process.
struct Cells {
  IntVector index;
  Index count = 0;

  Cells(const LatentPoints& points, const Partition& columns, const IntVectorMap& clusters)
      : index(points.size()) {
    std::unordered_map<std::int64_t, int> numbers;
    for (Index block = 0; block < columns.count(); ++block) {
      for (Index i = columns.start(block); i < columns.end(block); ++i) {
        const std::int64_t key = clusters[block] * points.process_count + points.process_index[i];
        index[i] = numbers.emplace(key, static_cast<int>(numbers.size())).first->second;
      }
    }
    count = static_cast<Index>(numbers.size());
  }
};

/// Each value replaced by the sum over its group.
Vector sum_by_group(const Vector& values, const IntVectorMap& group, Index group_count) {
  Vector sums = Vector::Zero(group_count);
  for (Index i = 0; i < values.size(); ++i) sums[group[i]] += values[i];
  Vector result(values.size());
  for (Index i = 0; i < values.size(); ++i) result[i] = sums[group[i]];
  return result;
}

/// The model's covariance already holds one part in `design_effect` of the sandwich.
double compute_excess_scale(double design_effect) {
  return design_effect > 1 ? std::sqrt(1 - 1 / design_effect) : 0;
}

/// The residuals, corrected for the fit's response to their own cluster, and the factor by which
/// clustering multiplies the variance of the processes' scores.
struct AdjustedResiduals {
  Vector residuals;
  double design_effect;
};

AdjustedResiduals adjust_residuals(const LinearSystem& system, const Clusters& clusters) {
  // A process that one cluster alone informs has no residual left to correct.
  constexpr double kMaxLeverage = 0.75;
  const Prior& prior = system.get_predictors().prior;
  const LatentPoints& points = prior.get_points();
  const BlockDiagonal& whitened = system.get_whitened_design();
  const Cells cells(points, whitened.columns(), clusters.index);
  const IntVectorMap cell_index(cells.index.data(), points.size());

  Vector information(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    information[i] = whitened.get_column(i).values.squaredNorm();
  }
  Vector variances = sum_by_group(information, points.process_index, points.process_count);
  for (Index i = 0; i < points.size(); ++i) {
    variances[i] = 1 / (variances[i] + 1 / prior.compute_variance(i));
  }
  const Vector leverage =
      sum_by_group(information, cell_index, cells.count).cwiseProduct(variances);

  // The jackknife's correction (Bell and McCaffrey, 2002), with one leverage for each block.
  Vector residuals = clusters.residuals;
  for (Index block = 0; block < whitened.count(); ++block) {
    const double mean_leverage =
        leverage.segment(whitened.columns().start(block), whitened.columns().size(block)).mean();
    residuals.segment(whitened.rows().start(block), whitened.rows().size(block)) /=
        1 - std::min(mean_leverage, kMaxLeverage);
  }
  const Vector scores = whitened.multiply_transposed_by(residuals);
  const double clustered =
      sum_by_group(scores, cell_index, cells.count).cwiseProduct(scores).dot(variances);
  return {residuals, clustered / information.dot(variances)};
}

}  // namespace

CovarianceFactor estimate_cluster_covariance(LinearSystem& system, const Clusters& clusters,
                                             Index max_count) {
  const Prior& prior = system.get_predictors().prior;
  const BlockDiagonal& whitened = system.get_whitened_design();
  const Partition& rows = whitened.rows();
  const Index cluster_count = clusters.index.maxCoeff() + 1;
  const Index count = std::min(cluster_count, max_count);
  const AdjustedResiduals adjusted = adjust_residuals(system, clusters);
  const Vector signs = RandomSigns(RandomSigns::Use::kClusters, 0).draw_signs(cluster_count);
  const auto select_residuals = [&](Index column) {
    Vector residuals = Vector::Zero(rows.total());
    for (Index block = 0; block < rows.count(); ++block) {
      if (clusters.index[block] % count != column) continue;
      residuals.segment(rows.start(block), rows.size(block)) =
          signs[clusters.index[block]] *
          adjusted.residuals.segment(rows.start(block), rows.size(block));
    }
    return residuals;
  };

  // Each whitened effect has the variance 1 under the model, and its own design effect.
  Matrix effects = Matrix::Zero(clusters.effect_projections.cols(), count);
  for (Index k = 0; k < count && effects.rows() > 0; ++k) {
    effects.col(k) = dense::compute_cross_product(clusters.effect_projections, select_residuals(k));
  }
  for (Index effect = 0; effect < effects.rows(); ++effect) {
    effects.row(effect) *= compute_excess_scale(effects.row(effect).squaredNorm());
  }

  const Vector sites = compute_bounding_sites(whitened);
  const double tolerance = choose_draw_tolerance(system);
  Deviations deviations(prior, sites, count);
  system.prepare_preconditioner();
  run_tasks(count, sites.size() > kHeavyChunk / 4, [&](Index k) {
    const Vector coefficients = whitened.multiply_transposed_by(
        compute_excess_scale(adjusted.design_effect) *
            system.solve_without_effects(select_residuals(k), tolerance) -
        clusters.effect_projections * effects.col(k));
    deviations.set_information(k, coefficients + sites.cwiseProduct(prior.multiply(coefficients)));
  });
  return {deviations.get_kept_points(), deviations.solve(tolerance), effects};
}

}  // namespace skillcast

#include "core/inference/deviations.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/inference/perturbation.h"
#include "core/support/threads.h"

namespace skillcast {
namespace {

/// Calls `visit(i, j, value)` for each entry of W' W with i < j.
template <class Visitor>
void for_each_coupling(const BlockDiagonal& whitened, const Visitor& visit) {
  for (Index block = 0; block < whitened.count(); ++block) {
    const MatrixMap weights = whitened.block(block);
    const Index start = whitened.columns().start(block);
    for (Index j = 1; j < weights.cols(); ++j) {
      for (Index i = 0; i < j; ++i) visit(start + i, start + j, weights.col(i).dot(weights.col(j)));
    }
  }
}

/// Noise with the covariance T - W' W, which is a sum of one outer product for each coupling.
Vector draw_coupling_noise(const BlockDiagonal& whitened, Index draw_index) {
  RandomSigns signs(RandomSigns::Use::kCouplings, draw_index);
  Vector noise = Vector::Zero(whitened.columns().total());
  for_each_coupling(whitened, [&](Index i, Index j, double coupling) {
    const double term = signs.draw_sign() * std::sqrt(std::abs(coupling));
    noise[i] += term;
    noise[j] -= coupling > 0 ? term : -term;
  });
  return noise;
}

/// A process, and the bytes of its inputs other than time.
using SeriesKey = std::pair<int, std::string_view>;

struct SeriesHash {
  std::size_t operator()(const SeriesKey& key) const {
    return std::hash<std::string_view>()(key.second) + static_cast<std::size_t>(key.first);
  }
};

}  // namespace

Vector compute_bounding_sites(const BlockDiagonal& whitened) {
  Vector sites(whitened.columns().total());
  for (Index i = 0; i < sites.size(); ++i) sites[i] = whitened.get_column(i).values.squaredNorm();
  for_each_coupling(whitened, [&](Index i, Index j, double coupling) {
    sites[i] += std::abs(coupling);
    sites[j] += std::abs(coupling);
  });
  return sites;
}

Deviations::Deviations(const Prior& prior, const Vector& sites, Index count)
    : prior_(prior), kept_index_(sites.size()) {
  constexpr Index kValueBudget = 20'000'000;
  const LatentPoints& points = prior.get_points();
  const Index run_length =
      prior.get_kernel().ignores_time() ? points.size() : points.size() * count / kValueBudget + 1;
  const auto byte_count = static_cast<std::size_t>(points.inputs.rows() - 1) * sizeof(double);
  struct Run {
    int kept_index = 0;
    Index length = 0;
  };
  std::unordered_map<SeriesKey, Run, SeriesHash> runs;
  for (Index i = 0; i < points.size(); ++i) {
    const auto* bytes =
        static_cast<const char*>(static_cast<const void*>(points.get_inputs(i) + 1));
    Run& run = runs[{points.process_index[i], {bytes, byte_count}}];
    if (run.length == 0 || (run.length >= run_length &&
                            points.get_time(i) != points.get_time(kept_points_[run.kept_index]))) {
      run = {static_cast<int>(kept_points_.size()), 0};
      kept_points_.push_back(i);
    }
    ++run.length;
    kept_index_[i] = run.kept_index;
  }
  sites_ = merge_points(sites);
  check_memory_limit(2 * static_cast<double>(sites_.size() * count));
  columns_.resize(sites_.size(), count);
}

Vector Deviations::merge_points(const Vector& values) const {
  Vector sums = Vector::Zero(static_cast<Index>(kept_points_.size()));
  for (Index i = 0; i < values.size(); ++i) sums[kept_index_[i]] += values[i];
  return sums;
}

void Deviations::set_information(Index column, const Vector& information) {
  columns_.col(column) = merge_points(information);
}

// c = inv(I + T K) times the information, which is a system of the same form as B.
Matrix Deviations::solve(double tolerance) {
  LatentPointList kept(prior_.get_points());
  for (const Index i : kept_points_) kept.add(prior_.get_points(), i);
  const std::unique_ptr<Prior> prior = make_prior(prior_.get_kernel(), kept.get_view());
  const Partition ones(kept.size(), 1);
  const BlockDiagonal identity(ones, ones, Vector::Ones(1));
  const BlockDiagonal factor(ones, ones, sites_.cwiseSqrt());
  SkillSystem skills(*prior, identity, factor);
  skills.system.prepare_preconditioner();
  run_tasks(columns_.cols(), kept.size() > kHeavyChunk / 4, [&](Index k) {
    columns_.col(k) = factor * skills.system.solve_without_effects(
                                   factor.solve_lower(columns_.col(k)), tolerance);
  });
  return std::move(columns_);
}

// With S = inv(inv(K) + T) and D = T - W' W, the posterior covariance P is S + S (D + D P D) S.
CovarianceFactor sample_covariance(LinearSystem& system, const Vector& bounding_sites,
                                   Index count) {
  const BlockDiagonal& whitened = system.get_whitened_design();
  Deviations deviations(system.get_predictors().prior, bounding_sites, count);
  for_each_perturbation(system, count, [&](Index k, const Perturbation& draw) {
    const Vector information = bounding_sites.cwiseProduct(draw.skills) -
                               whitened.multiply_transposed_by(whitened * draw.skills) +
                               draw_coupling_noise(whitened, k);
    deviations.set_information(k, information / std::sqrt(static_cast<double>(count)));
  });
  return {deviations.get_kept_points(), deviations.solve(choose_draw_tolerance(system)), Matrix()};
}

}  // namespace skillcast

#include "core/solvers/accuracy.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/inference/perturbation.h"
#include "core/inference/schedule.h"

namespace skillcast {
namespace {

/// Each process's last latent point in each of some periods with about as many points.
std::vector<std::vector<Index>> select_window_points(const LatentPoints& points,
                                                     Index window_count) {
  std::vector<std::vector<Index>> windows(1);
  std::vector<std::size_t> last_window(points.process_count, 0);
  for (Index i = points.size() - 1; i >= 0; --i) {
    std::size_t& window = last_window[points.process_index[i]];
    if (window < windows.size()) windows.back().push_back(i);
    window = windows.size();
    const bool is_full =
        (points.size() - i) * window_count >= static_cast<Index>(windows.size()) * points.size();
    if (is_full && i > 0 && points.get_time(i - 1) < points.get_time(i)) windows.emplace_back();
  }
  return windows;
}

/// The sum of squares of standardised skills, each less the mean of its group.
double sum_centred_squares(const std::vector<Index>& window, const Vector& skills,
                           const Vector& variances, const std::function<Index(Index)>& get_group,
                           Index group_count) {
  Eigen::Array2Xd sums = Eigen::Array2Xd::Zero(2, group_count);
  for (const Index i : window)
    sums.col(get_group(i)) += Eigen::Array2d(skills[i], 1) / variances[i];
  double total = 0;
  for (const Index i : window) {
    const auto sum = sums.col(get_group(i));
    total += std::pow(skills[i] - sum[0] / sum[1], 2) / variances[i];
  }
  return total;
}

}  // namespace

PropagationAccuracy measure_propagation(LinearSystem& system, const Vector& sites,
                                        const AccuracySettings& settings) {
  const Prior& prior = system.get_predictors().prior;
  const LatentPoints& points = prior.get_points();
  const BlockDiagonal& whitened = system.get_whitened_design();
  SmootherResult smoothed;
  prior.smooth(sites, smoothed);
  const Vector variances = smoothed.cavity.array() / (1 + sites.array() * smoothed.cavity.array());
  const double total_leverage = sites.dot(variances);

  std::vector<std::vector<Index>> windows = select_window_points(points, settings.window_count);
  double point_count = 0;
  double prior_proportion = 0;
  for (std::vector<Index>& window : windows) {
    const auto is_known = [&](Index i) { return !(variances[i] > 0); };
    window.erase(std::remove_if(window.begin(), window.end(), is_known), window.end());
    point_count += static_cast<double>(window.size());
    for (const Index i : window) prior_proportion += variances[i] / prior.compute_variance(i);
  }
  if (point_count == 0 || !(total_leverage > 0)) return {1, 0, 1};

  // No direction has more than its prior variance. So an excess of 10% needs at least a tenth as
  // many directions as `prior_proportion` in one window, and each draw samples all of them.
  constexpr double kMinDirectionSamples = 16;
  constexpr double kMinPointSamples = 5000;
  constexpr double kMaxDraws = 16;
  const auto count = static_cast<Index>(std::ceil(std::min(
      std::max({kMinDirectionSamples * 10 * static_cast<double>(windows.size()) / prior_proportion,
                kMinPointSamples / point_count,
                2 / (total_leverage * std::pow(settings.leverage_error, 2))}),
      kMaxDraws)));

  const IntVector component =
      describe_schedule(points.process_index, points.process_count, whitened.columns()).component;
  const auto get_group = [&](Index i) {
    const int process_index = points.process_index[i];
    return component[process_index] * settings.type_count + process_index % settings.type_count;
  };
  const Index group_count = (component.maxCoeff() + 1) * settings.type_count;
  Eigen::Array2Xd sums = Eigen::Array2Xd::Zero(2, count);
  for_each_perturbation(system, count, [&](Index k, const Perturbation& draw) {
    for (const std::vector<Index>& window : windows) {
      sums(0, k) += sum_centred_squares(window, draw.skills, variances, get_group, group_count);
    }
    sums(1, k) = (whitened * draw.skills).squaredNorm();
  });
  return {sums.row(0).mean() / point_count, total_leverage, sums.row(1).mean() / total_leverage};
}

}  // namespace skillcast

#include "core/inference/perturbation.h"

#include <algorithm>
#include <cmath>

#include "core/support/hashes.h"
#include "core/support/threads.h"

namespace skillcast {

RandomSigns::RandomSigns(Use use, Index draw_index)
    : counter_(mix_bits(static_cast<std::uint64_t>(4 * draw_index + static_cast<int>(use) + 1))) {}

double RandomSigns::draw_sign() {
  constexpr std::uint64_t kIncrement = 0x9E3779B97F4A7C15;
  return 2 * static_cast<double>(mix_bits(counter_ += kIncrement) >> 63U) - 1;
}

Vector RandomSigns::draw_signs(Index count) {
  Vector signs(count);
  std::generate_n(signs.data(), count, [this] { return draw_sign(); });
  return signs;
}

// The error in the skills is about the plain residual of the solve. The tolerance bounds it in the
// norm of inv(B), where the right-hand side has the squared size of the row count, and which is
// smaller by the root of a typical eigenvalue of B.
double choose_draw_tolerance(const LinearSystem& system) {
  constexpr double kRelativeError = 0.05;
  constexpr double kMaxTolerance = 0.01;
  const Prior& prior = system.get_predictors().prior;
  const BlockDiagonal& whitened = system.get_whitened_design();
  const LatentPoints& points = prior.get_points();
  const Index stride = 2 * (points.size() / 2000) + 1;
  double trace = 0;
  for (Index i = 0; i < points.size(); i += stride) {
    trace += static_cast<double>(stride) * whitened.get_column(i).values.squaredNorm() *
             prior.compute_variance(i);
  }
  const auto row_count = static_cast<double>(whitened.rows().total());
  const double dimension = std::min(static_cast<double>(points.process_count), row_count);
  return std::min(kRelativeError * dimension / std::sqrt(row_count * (trace + 1)), kMaxTolerance);
}

void for_each_perturbation(LinearSystem& system, Index count,
                           const std::function<void(Index, const Perturbation&)>& visit) {
  const Prior& prior = system.get_predictors().prior;
  const BlockDiagonal& whitened = system.get_whitened_design();
  const Index point_count = whitened.columns().total();
  const double tolerance = choose_draw_tolerance(system);
  system.prepare_preconditioner();
  run_tasks(count, point_count > kHeavyChunk / 4, [&](Index k) {
    Perturbation draw;
    draw.skills =
        prior.draw_skills(RandomSigns(RandomSigns::Use::kSkills, k).draw_signs(point_count));
    const Vector noise =
        RandomSigns(RandomSigns::Use::kRows, k).draw_signs(whitened.rows().total());
    draw.coefficients = whitened.multiply_transposed_by(
        system.solve_without_effects(whitened * draw.skills + noise, tolerance));
    draw.skills -= prior.multiply(draw.coefficients);
    visit(k, draw);
  });
}

}  // namespace skillcast

#include "core/inference/approximation.h"

#include "core/linalg/dense.h"

namespace skillcast {
namespace {

/// Adds the diagonal blocks of Y Y'.
void add_outer_blocks(const Matrix& y, BlockDiagonal& blocks) {
  if (blocks.has_single_rows()) {
    for (Index k = 0; k < y.cols(); ++k) blocks.values() += y.col(k).cwiseAbs2();
    return;
  }
  for (Index i = 0; i < blocks.count(); ++i) {
    dense::add_outer_product(y.middleRows(blocks.rows().start(i), blocks.rows().size(i)),
                             blocks.block(i));
  }
}

}  // namespace

double Approximation::factorise(LinearSystem& system, const Solver& solver,
                                const DeterminantRequest& request, double effect_tolerance) {
  determinant = solver.compute_log_determinant(system, request);
  effect_solves = system.solve_effects(effect_solves, effect_tolerance);
  Matrix solved = effect_solves;
  const Matrix schur = apply_woodbury(system.get_whitened_effects(), solved);
  effect_covariance_sqrt = dense::invert_transposed(schur);
  effect_response = mode.factor.multiply_by(solved);
  if (request.leverage) add_outer_blocks(solved, determinant.leverage);
  return determinant.value + dense::compute_log_determinant(schur);
}

void Approximation::differentiate_prior(const Predictors& predictors, const Vector& adjoint) {
  Matrix left(adjoint.size(), 1 + effect_response.cols());
  left << mode.coefficients, effect_response;
  Matrix right = left;
  right.col(0) += 2 * adjoint;
  const Vector form_gradient =
      predictors.prior.differentiate_bilinear_form(predictors.design.multiply_transposed_by(left),
                                                   predictors.design.multiply_transposed_by(right));
  kernel_gradient = (form_gradient - determinant.compute_gradient()) / 2;
  effect_gradient = dense::compute_cross_product(predictors.effects, left.col(0)).array() *
                        dense::compute_cross_product(predictors.effects, right.col(0)).array() +
                    effect_covariance_sqrt.rowwise().squaredNorm().array() - 1;
}

}  // namespace skillcast

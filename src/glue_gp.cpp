#include "core/inference/approximation.h"
#include "core/solvers/accuracy.h"
#include "glue_outcome.h"
#include "glue_problem.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

namespace {

WarmStart read_warm_start(const Field& start, Index row_count, Index effect_count) {
  // The solver cache only caps the initial sites, and an earlier evaluation of a search may have
  // overflowed.
  return {start["coefficients"].read_optional_doubles(row_count),
          start["tilt"].read_optional_doubles(row_count),
          start["factor_shift"].read_doubles(kAnySize),
          start["solver_cache"].read_doubles(kAnySize, kAnyDouble),
          start["effect_solves"].read_matrix(row_count, effect_count)};
}

/// @param options `NULL`, or the `AccuracySettings`.
Rcpp::List measure_accuracy(LinearSystem& system, const Vector& sites, const Field& options) {
  if (options.get_length() == 0) return {};
  if (sites.size() != system.get_whitened_design().columns().total()) {
    options.reject("be NULL for an exact solver", "a list");
  }
  const PropagationAccuracy accuracy = measure_propagation(
      system, sites,
      {options["type_count"].read_integer(1, 64), options["window_count"].read_integer(1, 64),
       options["leverage_error"].read_number(kPositive)});
  return Rcpp::List::create(_["variance_ratio"] = accuracy.variance_ratio,
                            _["total_leverage"] = accuracy.total_leverage,
                            _["leverage_ratio"] = accuracy.leverage_ratio);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_approximate_posterior(SEXP problem, SEXP solver, SEXP settings) {
  const Field data(problem, "problem");
  const TrainingProblem training(data);
  const auto& [latent_points, checked_kernel, design] = training;
  const Kernel& kernel = checked_kernel.get_kernel();
  const Index row_count = design.rows().total();
  const auto outcome = read_outcome(data, design.rows());
  const MatrixMap effects = data["effects"].read_matrix(row_count, kAnySize);
  check_matrix_memory(effects.cols(), effects.cols());
  const VectorMap offset = data["offset"].read_doubles(row_count);
  const auto method = read_training_solver({solver, "solver"}, kernel, latent_points);

  const Field options(settings, "settings");
  const InferenceSettings inference{options["gradient"].read_flag(),
                                    options["outcome_gradient"].read_flag(),
                                    options["tolerance"].read_number(kPositive),
                                    options["effect_tolerance"].read_number(kPositive),
                                    options["site_tolerance"].read_number(kPositive),
                                    options["site_reduction"].read_number(kUnitInterval),
                                    options["max_steps"].read_integer(0)};
  const WarmStart warm_start = read_warm_start(options["warm_start"], row_count, effects.cols());
  const bool uses_ep =
      options["inference"].read_choice({"laplace", "ep"}) == "ep" && !outcome->is_gaussian();

  const auto prior = make_prior(kernel, latent_points);
  const Predictors predictors{*prior, design, effects, offset};
  method->check_size(*prior, design, inference.gradient || uses_ep);
  LinearSystem system(predictors);
  const Approximation result = (uses_ep ? propagate_expectations : compute_laplace)(
      system, *outcome, *method, warm_start, inference);
  const Rcpp::List accuracy =
      measure_accuracy(system, result.determinant.solver_cache, options["accuracy"]);
  return Rcpp::List::create(
      _["accuracy"] = accuracy, _["log_marginal_likelihood"] = result.log_marginal_likelihood,
      _["coefficients"] = convert_to_r(result.mode.coefficients),
      _["factor"] = convert_to_r(result.mode.factor.values()),
      _["tilt"] = convert_to_r(result.tilt), _["factor_shift"] = convert_to_r(result.factor_shift),
      _["solver_cache"] = convert_to_r(result.determinant.solver_cache),
      _["effect_covariance_sqrt"] = convert_to_r(result.effect_covariance_sqrt),
      _["effect_response"] = convert_to_r(result.effect_response),
      _["effect_solves"] = convert_to_r(result.effect_solves), _["steps"] = result.mode.steps,
      _["products"] = system.get_product_count(),
      _["converged"] = result.mode.converged && system.has_converged(),
      _["gradient"] = Rcpp::List::create(_["kernel"] = convert_to_r(result.kernel_gradient),
                                         _["outcome"] = convert_to_r(result.outcome_gradient),
                                         _["effects"] = convert_to_r(result.effect_gradient)));
}

// [[Rcpp::export(rng = false)]]
int cpp_get_state_size(SEXP kernel) {
  return static_cast<int>(
      CheckedKernel({kernel, "kernel"}, kMaxInteger).get_kernel().get_state_size());
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_evaluate_kernel(SEXP kernel, SEXP left, SEXP right) {
  const MatrixMap x = read_inputs({left, "left"}, kAnySize, kAnySize);
  const MatrixMap y = read_inputs({right, "right"}, x.rows(), x.cols());
  const CheckedKernel checked({kernel, "kernel"}, x.rows());
  checked.check_inputs({left, "left"}, x, PointUse::kQuery);
  checked.check_inputs({right, "right"}, y, PointUse::kQuery);
  Rcpp::NumericVector values(x.cols());
  for (Index i = 0; i < x.cols(); ++i) {
    values[i] = checked.get_kernel().evaluate(x.col(i).data(), y.col(i).data());
  }
  return values;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_sample_prior(SEXP kernel, SEXP points, SEXP normals) {
  const Field field(points, "points");
  const LatentPoints view = read_points(field);
  const CheckedKernel checked({kernel, "kernel"}, view.inputs.rows());
  checked.check_inputs(field["inputs"], view.inputs, PointUse::kObserved);
  const VectorMap values = Field(normals, "normals").read_doubles(view.size());
  return convert_to_r(make_prior(checked.get_kernel(), view)->draw_skills(values));
}

#include "core/inference/deviations.h"
#include "glue_problem.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

namespace {

constexpr int kMaxDeviations = 1024;

/// A fit's system at its Hessian factor.
struct FittedSystem {
  FittedSystem(SEXP problem, const Field& posterior)
      : training({problem, "problem"}),
        factor(training.design.rows(), training.design.rows(),
               posterior["factor"].read_doubles(count_factor_values(training.design.rows()))),
        prior(make_prior(training.kernel.get_kernel(), training.latent_points)),
        skills(*prior, training.design, factor) {}

  [[nodiscard]] Rcpp::List convert_result(const CovarianceFactor& result) const {
    return Rcpp::List::create(_["kept_points"] = Rcpp::IntegerVector(result.kept_points.begin(),
                                                                     result.kept_points.end()),
                              _["coefficients"] = convert_to_r(result.coefficients),
                              _["effects"] = convert_to_r(result.effects),
                              _["converged"] = skills.system.has_converged());
  }

  TrainingProblem training;
  BlockDiagonal factor;
  std::unique_ptr<Prior> prior;
  SkillSystem skills;
};

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sample_covariance(SEXP problem, SEXP posterior, SEXP count) {
  const int draw_count = Field(count, "count").read_integer(1, kMaxDeviations);
  FittedSystem fitted(problem, {posterior, "posterior"});
  LinearSystem& system = fitted.skills.system;
  const Vector sites = compute_bounding_sites(system.get_whitened_design());
  Rcpp::List result = fitted.convert_result(sample_covariance(system, sites, draw_count));
  result["sites"] = convert_to_r(sites);
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_estimate_clusters(SEXP problem, SEXP posterior, SEXP clusters, SEXP max_count) {
  const int count = Field(max_count, "max_count").read_integer(1, kMaxDeviations);
  const Field field(posterior, "posterior");
  FittedSystem fitted(problem, field);
  const Partition& rows = fitted.factor.rows();
  Matrix projections = field["effect_response"].read_matrix(rows.total(), kAnySize);
  for (Index k = 0; k < projections.cols(); ++k) {
    projections.col(k) = fitted.factor.solve_lower(projections.col(k));
  }
  const Clusters checked{
      Field(clusters, "clusters").read_indexes(rows.count(), rows.count()),
      fitted.factor.solve_lower(field["coefficients"].read_doubles(rows.total())), projections};
  return fitted.convert_result(estimate_cluster_covariance(fitted.skills.system, checked, count));
}

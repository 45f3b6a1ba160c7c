#include <list>

#include "core/inference/marginals.h"
#include "core/inference/posterior.h"
#include "glue_problem.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

namespace {

/// Holds what a `Posterior` refers to.
class CheckedPosterior {
 public:
  CheckedPosterior(SEXP problem, SEXP posterior, SEXP queries)
      : query_field_(queries, "queries"),
        query_({problem, "problem"}, query_field_),
        field_(posterior, "posterior"),
        effect_mean_(field_["effect_mean"].read_doubles(kAnySize)),
        solver_(query_.read_solver(field_["solver"])),
        posterior_(*solver_, read_mean(), read_deviations()) {}

  [[nodiscard]] const Posterior& get_posterior() const { return posterior_; }
  [[nodiscard]] Queries get_queries() const { return query_.get_queries(); }

  [[nodiscard]] MatrixMap read_basis() const {
    const Field basis = query_field_["effects"];
    if (basis.get_length() == 0) return {nullptr, 0, 0};
    return basis.read_matrix(get_queries().design.rows().total(), effect_mean_.size());
  }

  [[nodiscard]] Components read_components() const {
    const Field components = query_field_["components"];
    if (components.get_length() == 0) return {{nullptr, 0}, {nullptr, 0}, false};
    const Queries queries = get_queries();
    if (!queries.design.has_single_rows()) components.reject("be NULL for this design", "a list");
    const IntVectorMap sizes = components["sizes"].read_integers(kAnySize, 1, kMaxInteger);
    return {components["index"].read_integers(queries.latent_points.size(), -1, sizes.size() - 1),
            sizes, components["is_relative"].read_flag()};
  }

 private:
  [[nodiscard]] PosteriorFunctions read_mean() const {
    const MatrixMap coefficients = query_.read_coefficients(field_["coefficients"]);
    if (coefficients.cols() != 1) {
      field_["coefficients"].reject("have 1 column", std::to_string(coefficients.cols()));
    }
    return {query_.read_observations(field_["factor"]), coefficients, effect_mean_};
  }

  /// A set without a `problem` is on the fit's own.
  [[nodiscard]] std::vector<DeviationSet> read_deviations() {
    std::vector<DeviationSet> sets;
    for (const Field& set : field_["deviations"].read_list(0)) {
      const PosteriorQuery& query = set["problem"].get_length() == 0
                                        ? query_
                                        : set_queries_.emplace_back(set["problem"], query_field_);
      const MatrixMap coefficients = query.read_coefficients(set["coefficients"]);
      sets.push_back({{query.get_observations(), coefficients,
                       set["effects"].read_matrix(effect_mean_.size(), coefficients.cols())},
                      set["mean_weights"].read_doubles(coefficients.cols())});
    }
    return sets;
  }

  Field query_field_;
  PosteriorQuery query_;
  Field field_;
  VectorMap effect_mean_;
  std::unique_ptr<Solver> solver_;
  std::list<PosteriorQuery> set_queries_;
  Posterior posterior_;
};

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_query_means(SEXP problem, SEXP coefficients, SEXP queries) {
  const PosteriorQuery query({problem, "problem"}, {queries, "queries"});
  const MatrixMap weights = query.read_coefficients({coefficients, "coefficients"});
  const auto& [latent_points, design] = query.get_queries();
  return convert_to_r(
      design.multiply_by(compute_marginal_means(query.get_observations(), weights, latent_points)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_query_moments(SEXP problem, SEXP posterior, SEXP queries) {
  const CheckedPosterior checked(problem, posterior, queries);
  const Moments moments = checked.get_posterior().compute_moments(
      checked.get_queries(), checked.read_basis(), checked.read_components());
  return Rcpp::List::create(_["mean"] = convert_to_r(moments.mean),
                            _["variance"] = convert_to_r(moments.variance));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_query_contrasts(SEXP problem, SEXP posterior, SEXP queries,
                                        SEXP contrasts) {
  const CheckedPosterior checked(problem, posterior, queries);
  const Queries skills = checked.get_queries();
  const Index point_count = skills.latent_points.size();
  const Field field(contrasts, "contrasts");
  const int count = field["count"].read_integer(1, point_count);
  const Contrasts blocks{field["queried"].read_partition(count, kAnySize),
                         field["members"].read_partition(count, skills.design.rows().total()),
                         field["weights"].read_doubles(point_count)};
  for (Index i = 0; i < count; ++i) {
    if (blocks.members.total() != point_count || blocks.queried.size(i) > blocks.members.size(i)) {
      field["members"].reject("count latent points, the queried ones among them",
                              std::to_string(blocks.members.size(i)));
    }
  }
  return convert_to_r(
      checked.get_posterior().compute_contrast_variances(skills, checked.read_basis(), blocks));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_query_deviations(SEXP problem, SEXP posterior, SEXP queries) {
  const CheckedPosterior checked(problem, posterior, queries);
  return convert_to_r(
      checked.get_posterior().compute_deviations(checked.get_queries(), checked.read_basis()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_query_covariance(SEXP problem, SEXP posterior, SEXP queries, SEXP type_count) {
  const CheckedPosterior checked(problem, posterior, queries);
  const PointCovariance covariance = checked.get_posterior().compute_covariance(
      checked.get_queries().latent_points, checked.read_components(),
      Field(type_count, "type_count").read_integer(1));
  return Rcpp::List::create(
      _["joint"] = convert_to_r(covariance.joint),
      _["independent_variance"] = convert_to_r(covariance.independent_variance),
      _["component_variance"] = convert_to_r(covariance.component_variance));
}

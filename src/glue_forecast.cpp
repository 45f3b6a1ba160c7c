#include "core/likelihoods/goals.h"
#include "core/likelihoods/race.h"
#include "glue_outcome.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_forecast_ordinal(SEXP outcome, SEXP mean, SEXP variance) {
  const VectorMap means = Field(mean, "mean").read_doubles(kAnySize);
  const VectorMap variances = Field(variance, "variance").read_doubles(means.size(), kNonNegative);
  const Ordinal ordinal = read_ordinal({outcome, "outcome"}, means.size(), {nullptr, 0});
  return convert_to_r(ordinal.forecast(means, variances));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_forecast_goals(SEXP moments, SEXP draws, SEXP size) {
  // Sums of moments must stay finite, since a loop's length is computed from them.
  const MatrixMap values = Field(moments, "moments").read_matrix(kAnySize, 5, {-1e150, 1e150});
  const Index goal_count = Field(size, "size").read_integer(0);
  check_matrix_memory(goal_count * goal_count, values.rows() + 1);
  const GoalForecast forecast =
      forecast_goals(values, Field(draws, "draws").read_number(kPositive), goal_count);
  return Rcpp::List::create(_["probabilities"] = convert_to_r(forecast.probabilities),
                            _["goals"] = convert_to_r(forecast.goals),
                            _["scorelines"] = convert_to_r(forecast.scorelines));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_forecast_races(SEXP sizes, SEXP mean, SEXP variance, SEXP sign) {
  const VectorMap means = Field(mean, "mean").read_doubles(kAnySize);
  const VectorMap variances = Field(variance, "variance").read_doubles(means.size(), kNonNegative);
  const Partition races = Field(sizes, "sizes").read_partition(Rf_xlength(sizes), means.size());
  return convert_to_r(forecast_races(races, means, variances, read_sign({sign, "sign"})));
}

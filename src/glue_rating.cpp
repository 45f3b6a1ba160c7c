#include <algorithm>
#include <array>

#include "core/baselines/rating_system.h"
#include "glue_convert.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

namespace {

RatingSystem read_rating_system(const Field& specification) {
  constexpr std::array kMethods{RatingMethod::kElo, RatingMethod::kGlicko, RatingMethod::kGlicko2};
  return RatingSystem(
      {kMethods[specification["system"].read_choice_index({"elo", "glicko", "glicko2"})],
       specification["k"].read_number(kNonNegative),
       specification["decay"].read_number(kNonNegative),
       specification["offset"].read_number(kPositive),
       specification["drift"].read_number(kNonNegative),
       specification["tau"].read_number(kNonNegative),
       specification["max_sd"].read_number(kNonNegative), specification["home"].read_number()});
}

/// (3, count) Means, variances and volatilities.
MatrixMap read_ratings(const Field& field, Index count) {
  MatrixMap ratings = field.read_matrix(3, count);
  for (Index start = 0; start < ratings.size(); start += 3) {
    field.check_element(ratings.data(), start + 1, kNonNegative);
    field.check_element(ratings.data(), start + 2, kNonNegative);
  }
  return ratings;
}

RatedMatches read_matches(const Field& problem, Index process_count) {
  const VectorMap result = problem["result"].read_doubles(kAnySize, kUnitInterval);
  const Index count = result.size();
  const Field field = problem["period"];
  const VectorMap period = field.read_doubles(count);
  const double* end = period.data() + count;
  const Index unsorted = std::is_sorted_until(period.data(), end) - period.data();
  if (unsorted < count) field.reject_element(unsorted, period[unsorted], {period[unsorted - 1]});
  return {problem["process_index"].read_indexes(2 * count, process_count), period, result,
          problem["home"].read_optional_doubles(count)};
}

Rating get_rating(const MatrixMap& ratings, Index i) {
  return {ratings(0, i), ratings(1, i), ratings(2, i)};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_rating_system(SEXP system, SEXP problem, SEXP initial, SEXP keep_history) {
  const Field settings(system, "system");
  const RatingSystem rating_system = read_rating_system(settings);
  const double threshold = settings["threshold"].read_number(kNonNegative);
  const MatrixMap ratings = read_ratings({initial, "initial"}, kAnySize);
  const RatedMatches matches = read_matches({problem, "problem"}, ratings.cols());
  const bool keeps_history = Field(keep_history, "keep_history").read_flag();
  Rcpp::NumericMatrix history =
      Rcpp::no_init(rating_system.count_state_variables(),
                    keeps_history ? static_cast<int>(matches.process_index.size()) : 0);
  const Vector skill_differences =
      rating_system.rate_matches(matches, ratings, keeps_history ? history.begin() : nullptr);
  return Rcpp::List::create(
      _["log_lik"] = compute_log_likelihood(matches.result, skill_differences, threshold),
      _["history"] = history);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_inflate_variances(SEXP system, SEXP ratings, SEXP periods) {
  const RatingSystem rating_system = read_rating_system({system, "system"});
  const MatrixMap before = read_ratings({ratings, "ratings"}, kAnySize);
  const VectorMap inactive_periods = Field(periods, "periods").read_doubles(before.cols());
  return convert_to_r(Vector(Vector::NullaryExpr(inactive_periods.size(), [&](Index i) {
    return rating_system.inflate_variance(get_rating(before, i), inactive_periods[i]).variance;
  })));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_compute_rating_predictors(SEXP system, SEXP first, SEXP second, SEXP home) {
  const Field settings(system, "system");
  const RatingSystem rating_system = read_rating_system(settings);
  const double threshold = settings["threshold"].read_number(kNonNegative);
  const MatrixMap left = read_ratings({first, "first"}, kAnySize);
  const MatrixMap right = read_ratings({second, "second"}, left.cols());
  const VectorMap at_home = Field(home, "home").read_doubles(left.cols());
  return convert_to_r(Vector(Vector::NullaryExpr(at_home.size(), [&](Index i) {
    const double skill_difference =
        rating_system.predict_log_odds(get_rating(left, i), get_rating(right, i), at_home[i]);
    return compute_ordinal_predictor(skill_difference, threshold);
  })));
}

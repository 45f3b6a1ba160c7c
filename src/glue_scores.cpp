#include "core/baselines/additive.h"
#include "core/baselines/als.h"
#include "core/baselines/gradient_descent.h"
#include "core/baselines/initialisation.h"
#include "glue_convert.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

namespace {

ScoreTriplets read_triplets(const Field& triplets, Index competitor_count, Index event_count) {
  const VectorMap score = triplets["score"].read_doubles(kAnySize);
  return {triplets["competitor"].read_indexes(score.size(), competitor_count),
          triplets["event"].read_indexes(score.size(), event_count), score, competitor_count,
          event_count};
}

ScoreTriplets read_training_triplets(SEXP triplets) {
  // A fold keeps the counts of the whole table, so only memory bounds them.
  constexpr Index kVectorsPerFit = 8;
  const Field field(triplets, "triplets");
  const Index competitor_count = field["competitors"].read_integer(1);
  const Index event_count = field["events"].read_integer(1);
  check_matrix_memory(competitor_count + event_count, kVectorsPerFit);
  ScoreTriplets view = read_triplets(field, competitor_count, event_count);
  if (view.size() == 0) field["score"].reject("have length at least 1", "0");
  return view;
}

SideTerms read_side(const Field& side, Index factor_count, Index count) {
  const VectorMap bias = side["bias"].read_doubles(count);
  return {bias, side["factors"].read_matrix(factor_count, bias.size())};
}

ScoreTerms read_terms(const Field& terms, Index competitor_count, Index event_count) {
  SideTerms competitors = read_side(terms["competitors"], kAnySize, competitor_count);
  SideTerms events = read_side(terms["events"], competitors.factors.rows(), event_count);
  return {terms["baseline"].read_number(), std::move(competitors), std::move(events)};
}

FactorSettings read_factor_settings(const Field& model) {
  const FactorSettings settings{model["penalty"].read_number(kNonNegative),
                                model["bias_penalty"].read_number(kNonNegative),
                                model["biases"].read_flag(), model["iterations"].read_integer(0),
                                model["tolerance"].read_number(kNonNegative)};
  // Every iteration then runs, and appends to two traces of the error.
  if (settings.tolerance == 0) check_matrix_memory(settings.iterations, 2);
  return settings;
}

std::uint32_t read_seed(const Field& seed) {
  return static_cast<std::uint32_t>(
      seed.read_number(make_integer_range(0, std::numeric_limits<std::uint32_t>::max())));
}

Rcpp::List convert_side_to_r(const SideTerms& side) {
  return Rcpp::List::create(_["bias"] = convert_to_r(side.bias),
                            _["factors"] = convert_to_r(side.factors));
}

Rcpp::List convert_terms_to_r(const ScoreTerms& terms) {
  return Rcpp::List::create(_["baseline"] = terms.baseline,
                            _["competitors"] = convert_side_to_r(terms.competitors),
                            _["events"] = convert_side_to_r(terms.events));
}

Rcpp::List convert_fit_to_r(const ScoreFit& fit) {
  return Rcpp::List::create(_["terms"] = convert_terms_to_r(fit.terms), _["rmse"] = fit.rmse,
                            _["held_out_rmse"] = fit.held_out_rmse, _["converged"] = fit.converged);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_find_score_components(SEXP triplets) {
  return convert_to_r(find_components(read_training_triplets(triplets)).competitors);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_means(SEXP triplets) {
  return convert_fit_to_r(fit_means(read_training_triplets(triplets)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_additive(SEXP triplets, SEXP penalty, SEXP anchors) {
  const ScoreTriplets training = read_training_triplets(triplets);
  const Field field(anchors, "anchors");
  const std::vector<int> indexes = field.copy_indexes(field.get_length() == 0 ? 0 : 2, kMaxInteger);
  for (Index k = 0; k < field.get_length(); ++k) {
    const Range range =
        make_integer_range(0, (k == 0 ? training.competitors : training.events) - 1);
    if (!range.contains(indexes[k])) field.reject_element(k, indexes[k], range);
  }
  return convert_fit_to_r(
      fit_additive(training, Field(penalty, "penalty").read_number(kNonNegative), indexes));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_by_als(SEXP triplets, SEXP model) {
  const ScoreTriplets training = read_training_triplets(triplets);
  const Field settings(model, "model");
  const int factor_count = settings["factors"].read_integer(1);
  return convert_fit_to_r(fit_by_als(training, factor_count, read_factor_settings(settings),
                                     read_seed(settings["seed"])));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_by_descent(SEXP triplets, SEXP held_out, SEXP start, SEXP model) {
  const ScoreTriplets training = read_training_triplets(triplets);
  const ScoreTriplets validation =
      read_triplets({held_out, "held_out"}, training.competitors, training.events);
  const Field initial(start, "start");
  const ScoreTerms terms = read_terms(initial, training.competitors, training.events);
  if (terms.competitors.factors.rows() == 0) {
    initial["competitors"]["factors"].reject("have at least 1 row", "0");
  }
  const Field settings(model, "model");
  return convert_fit_to_r(fit_by_descent(training, validation, terms,
                                         read_factor_settings(settings),
                                         settings["rate"].read_number(kPositive)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_compute_fitted_scores(SEXP terms, SEXP triplets) {
  const ScoreTerms fitted = read_terms({terms, "terms"}, kAnySize, kAnySize);
  const Field field(triplets, "triplets");
  const IntVectorMap competitor =
      field["competitor"].read_indexes(kAnySize, fitted.competitors.bias.size());
  const IntVectorMap event =
      field["event"].read_indexes(competitor.size(), fitted.events.bias.size());
  return convert_to_r(Vector(Vector::NullaryExpr(
      event.size(), [&](Index i) { return fitted.predict_score(competitor[i], event[i]); })));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sample_score_terms(SEXP competitors, SEXP events, SEXP factors, SEXP seed,
                                  SEXP baseline_first) {
  return convert_terms_to_r(draw_initial_terms(
      Field(competitors, "competitors").read_strings(), Field(events, "events").read_strings(),
      Field(factors, "factors").read_integer(1), read_seed({seed, "seed"}),
      Field(baseline_first, "baseline_first").read_flag()));
}

#include "core/simulation/tournament.h"
#include "glue_outcome.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

double skillcast::draw_uniform() { return R::unif_rand(); }
double skillcast::draw_normal() { return R::norm_rand(); }
double skillcast::draw_poisson(double mean) { return R::rpois(mean); }

namespace {

Sampler read_sampler(const Field& sampler) {
  const VectorMap mean = sampler["mean"].read_doubles(kAnySize);
  const VectorMap weight = sampler["weight"].read_doubles(kAnySize);
  const Field matrix_sqrt = sampler["covariance_sqrt"];
  const Index sqrt_size = matrix_sqrt.read_matrix(kAnySize, kAnySize, kAnyDouble).rows();
  const int source_count = sampler["sources"].read_integer(sqrt_size);
  check_matrix_memory(source_count, Sampler::kBatch);
  return {mean,
          matrix_sqrt.read_matrix(sqrt_size, sqrt_size),
          source_count,
          sampler["predictor"].read_indexes(weight.size(), mean.size()),
          sampler["source"].read_indexes(weight.size(), source_count),
          weight};
}

/// A rule, and the number of sides that it can play.
struct CheckedRule {
  MatchRule play_match;
  Index side_count;
};

CheckedRule read_rule(const Field& rule, const Sampler& sampler) {
  const std::string_view kind =
      rule["kind"].read_choice({"goals", "rating_system", "result", "margin", "joint"});
  const Index count = sampler.mean.size();
  if (kind == "goals") {
    return {
        make_goals_rule(rule["rate"].read_number(kPositive), rule["draws"].read_number(kPositive)),
        count / 2};
  }
  const double threshold = rule["threshold"].read_number(kNonNegative);
  if (kind == "rating_system") {
    return {make_rating_rule(rule["mean"].read_doubles(count),
                             rule["variance"].read_doubles(count, kNonNegative), threshold),
            count};
  }
  const ResultDistribution result{read_link(rule), threshold, rule["scale"].read_doubles(count)};
  if (kind == "result") return {make_result_rule(result), count};
  if (kind == "margin") return {make_margin_rule(result), count};
  const Field margin = rule["margin"];
  return {make_joint_rule(result, {read_link(margin), margin["scale"].read_number(kNonNegative),
                                   margin["slope"].read_number(), margin["bonus"].read_number()}),
          count};
}

int read_run_count(SEXP runs, Index entrant_count) {
  const int run_count = Field(runs, "runs").read_integer(0);
  check_matrix_memory(std::max<Index>(entrant_count, 1), run_count);
  return run_count;
}

Bracket read_bracket(const Field& bracket, Index entrant_count, Index side_count) {
  constexpr Index kMaxRounds = 30;
  constexpr Index kMaxReplays = 100;
  const IntVectorMap offset =
      bracket["offset"].read_integers(kAnySize, 0, side_count - entrant_count);
  if (offset.size() > kMaxRounds) {
    bracket["offset"].reject("have length at most " + std::to_string(kMaxRounds),
                             std::to_string(offset.size()));
  }
  const Index position_count = Index{1} << offset.size();
  return {bracket["draw"].read_integers(position_count, -1, entrant_count - 1),
          bracket["winners"].read_integers(position_count - 1, -1, entrant_count - 1), offset,
          bracket["replays"].read_integer(0, kMaxReplays)};
}

League read_league(const Field& season, Index side_count) {
  const MatrixMap start = season["start"].read_matrix(kAnySize, kHeadToHead);
  const Field field = season["played"];
  const MatrixMap played = field.read_matrix(3, kAnySize, kFiniteOrNa);
  for (Index match = 0; match < played.cols(); ++match) {
    field.check_element(played.data(), 3 * match, {-1, 1});
  }
  const Index match_count = played.cols() + side_count / 2;
  return {start, season["team"].read_indexes(2 * match_count, start.rows()), played,
          season["points"].read_doubles(3),
          season["criteria"].read_indexes(kAnySize, kHeadToHead + 1)};
}

RunTable map_table(Rcpp::IntegerMatrix& table) {
  return {table.begin(), table.nrow(), table.ncol()};
}

}  // namespace

// [[Rcpp::export]]
Rcpp::IntegerMatrix cpp_simulate_event(SEXP sampler, SEXP noise, SEXP runs) {
  const Sampler predictor_sampler = read_sampler({sampler, "sampler"});
  const Field noise_field(noise, "noise");
  const double direction = read_sign(noise_field["direction"]);
  const double gumbel = noise_field["gumbel"].read_integer(-1, 1);
  const double sd = noise_field["sd"].read_number(kNonNegative);
  const auto entrant_count = static_cast<int>(predictor_sampler.mean.size());
  Rcpp::IntegerMatrix places(entrant_count, read_run_count(runs, entrant_count));
  simulate_event(predictor_sampler, direction, gumbel, sd, map_table(places));
  return places;
}

// [[Rcpp::export]]
Rcpp::IntegerMatrix cpp_simulate_bracket(SEXP sampler, SEXP rule, SEXP bracket, SEXP runs) {
  const Sampler predictor_sampler = read_sampler({sampler, "sampler"});
  const auto [play_match, side_count] = read_rule({rule, "rule"}, predictor_sampler);
  const Field field(bracket, "bracket");
  const int entrant_count = field["entrants"].read_integer(1, side_count);
  const Bracket draw = read_bracket(field, entrant_count, side_count);
  Rcpp::IntegerMatrix rounds(entrant_count, read_run_count(runs, entrant_count));
  simulate_bracket(predictor_sampler, play_match, draw, map_table(rounds));
  return rounds;
}

// [[Rcpp::export]]
Rcpp::List cpp_simulate_season(SEXP sampler, SEXP rule, SEXP season, SEXP runs) {
  const Sampler predictor_sampler = read_sampler({sampler, "sampler"});
  const auto [play_match, side_count] = read_rule({rule, "rule"}, predictor_sampler);
  const League league = read_league({season, "season"}, side_count);
  const auto team_count = static_cast<int>(league.start.rows());
  const int run_count = read_run_count(runs, 2 * league.start.rows());
  Rcpp::IntegerMatrix places(team_count, run_count);
  Rcpp::NumericMatrix points(team_count, run_count);
  simulate_season(predictor_sampler, play_match, league, map_table(places),
                  {points.begin(), team_count, run_count});
  return Rcpp::List::create(
      _["outcomes"] = places, _["points"] = points,
      _["current_points"] = convert_to_r(Vector(league.tabulate_played().col(kPoints))));
}

#include "glue_outcome.h"

#include <array>

#include "core/likelihoods/goals.h"
#include "core/likelihoods/margin.h"
#include "core/likelihoods/race.h"
#include "glue_problem.h"

namespace skillcast::glue {
namespace {

using LikelihoodPointer = std::shared_ptr<const RowLikelihood>;

/// `Goals` tabulates a constant for each count up to the largest.
constexpr Range kGoalCountRange = make_integer_range(0, 1'000'000);

LikelihoodPointer read_ordinal_likelihood(const Field& part, Index row_count) {
  const VectorMap result = part["result"].read_doubles(row_count, kUnitInterval);
  return std::make_shared<Ordinal>(read_ordinal(part, row_count, result));
}

LikelihoodPointer read_goals(const Field& part, Index row_count) {
  return std::make_shared<Goals>(part["parameters"].read_number(kPositive),
                                 part["result"].read_doubles(row_count, kGoalCountRange));
}

LikelihoodPointer read_margin(const Field& part, Index row_count) {
  std::vector<VectorMap> covariates;
  for (const Field& covariate : part["covariates"].read_list(0)) {
    covariates.push_back(covariate.read_doubles(row_count, kFiniteOrNa));
  }
  const Field field = part["parameters"];
  const VectorMap parameters = field.read_doubles(2 + static_cast<Index>(covariates.size()));
  field.check_element(parameters.data(), 0, kPositive);
  return std::make_shared<Margin>(read_link(part), parameters,
                                  part["result"].read_doubles(row_count, kFiniteOrNa), covariates);
}

struct LikelihoodFactory {
  std::string_view kind;
  LikelihoodPointer (*read)(const Field& part, Index row_count);
};

/// One entry for each `RowLikelihood`, under the `kind` that R gives it.
constexpr std::array kLikelihoodFactories{
    LikelihoodFactory{"ordinal", read_ordinal_likelihood},
    LikelihoodFactory{"goals", read_goals},
    LikelihoodFactory{"margin", read_margin},
};

/// @returns Null for a race, which is not a `RowLikelihood`.
const LikelihoodFactory* find_factory(const Field& part) {
  std::vector<std::string_view> kinds;
  kinds.reserve(kLikelihoodFactories.size() + 1);
  for (const LikelihoodFactory& factory : kLikelihoodFactories) kinds.push_back(factory.kind);
  kinds.emplace_back("race");
  const std::size_t index = part["kind"].read_choice_index(kinds);
  return index < kLikelihoodFactories.size() ? &kLikelihoodFactories[index] : nullptr;
}

LikelihoodPointer read_likelihood(const Field& part, Index row_count) {
  const LikelihoodFactory* factory = find_factory(part);
  if (factory == nullptr) part["kind"].reject("be a likelihood of single rows", "\"race\"");
  return factory->read(part, row_count);
}

}  // namespace

Link read_link(const Field& part) {
  return part["link"].read_choice({"logit", "probit"}) == "probit" ? Link::kProbit : Link::kLogit;
}

double read_sign(const Field& sign) {
  const int value = sign.read_integer(-1, 1);
  if (value == 0) sign.reject("be 1 or -1", "0");
  return value;
}

Ordinal read_ordinal(const Field& part, Index row_count, const VectorMap& result) {
  const VectorMap parameters = part["parameters"].read_doubles(kAnySize, kNonNegative);
  if (parameters.size() < 2) {
    part["parameters"].reject("have length at least 2", std::to_string(parameters.size()));
  }
  const Field group = part["group"];
  return {read_link(part), parameters, result,
          group.read_indexes(group.get_length() == 0 ? 0 : row_count, parameters.size() - 1)};
}

std::unique_ptr<Outcome> read_outcome(const Field& problem, const Partition& rows) {
  const std::vector<Field> parts = problem["outcome"].read_list(1);
  const VectorMap weights = problem["weights"].read_optional_doubles(rows.total(), kNonNegative);
  const Field& first = parts.front();
  if (parts.size() == 1 && find_factory(first) == nullptr) {
    check_memory_limit(static_cast<double>(count_factor_values(rows)));
    return std::make_unique<RaceOutcome>(rows,
                                         first["result"].read_doubles(rows.total(), kAnyDouble),
                                         weights, read_sign(first["sign"]));
  }
  if (!rows.has_uniform_size(1)) {
    problem["design"]["rows"].reject("be 1 for this outcome", std::to_string(rows.get_max_size()));
  }
  std::vector<LikelihoodPointer> likelihoods;
  likelihoods.reserve(parts.size());
  for (const Field& part : parts) likelihoods.push_back(read_likelihood(part, rows.total()));
  return std::make_unique<RowOutcome>(likelihoods, weights);
}

}  // namespace skillcast::glue

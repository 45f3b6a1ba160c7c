#include "glue_kernel.h"

#include <array>

namespace skillcast::glue {
namespace {

/// What a factor requires of the values of its input.
enum class InputType { kNumber, kNonNegative, kLevel, kProcessType };

constexpr Index kOnePerInput = -2;

struct FactorSignature {
  std::string_view kind;
  Index input_count;  ///< `kAnySize` means at least one.
  InputType input_type;
  Index parameter_count;
  Range parameter_range;
};

/// One row for each kind in `make_factor()`.
constexpr std::array kFactorSignatures{
    FactorSignature{"constant", 0, InputType::kNumber, 0, kFinite},
    FactorSignature{"matern12", 1, InputType::kNumber, 1, kPositive},
    FactorSignature{"matern32", 1, InputType::kNumber, 1, kPositive},
    FactorSignature{"matern52", 1, InputType::kNumber, 1, kPositive},
    FactorSignature{"rbf", kAnySize, InputType::kNumber, kOnePerInput, kPositive},
    FactorSignature{"periodic", 1, InputType::kNumber, 2, kPositive},
    FactorSignature{"brownian", 1, InputType::kNonNegative, 0, kFinite},
    FactorSignature{"linear", kAnySize, InputType::kNumber, 0, kFinite},
    FactorSignature{"process_type", 1, InputType::kProcessType, kAnySize, kNonNegative},
    FactorSignature{"table", 1, InputType::kLevel, kAnySize, kFinite}};

const FactorSignature& read_signature(const Field& kind) {
  std::vector<std::string_view> kinds;
  kinds.reserve(kFactorSignatures.size());
  for (const FactorSignature& signature : kFactorSignatures) kinds.push_back(signature.kind);
  return kFactorSignatures[kind.read_choice_index(kinds)];
}

/// A table's parameters are a square matrix and then one proportion for each level.
Index read_level_count(const Field& parameters) {
  const Index length = parameters.get_length();
  const auto count = static_cast<Index>(std::sqrt(static_cast<double>(length)));
  if (count == 0 || count * (count + 1) != length) {
    parameters.reject("have length n * (n + 1) for n levels", std::to_string(length));
  }
  return count;
}

std::vector<int> read_nonempty_indexes(const Field& field, Index end) {
  if (field.get_length() == 0) field.reject("have length at least 1", "0");
  return field.copy_indexes(kAnySize, end);
}

}  // namespace

CheckedKernel::CheckedKernel(const Field& kernel, Index input_count)
    : kernel_(read_kernel(kernel, input_count)) {}

Kernel CheckedKernel::read_kernel(const Field& kernel, Index input_count) {
  std::vector<FactorSpec> factors;
  for (const Field& factor : kernel["factors"].read_list(1)) {
    factors.push_back(read_factor(factor, input_count));
  }
  std::vector<std::vector<int>> products;
  for (const Field& product : kernel["products"].read_list(1)) {
    products.push_back(read_nonempty_indexes(product, static_cast<Index>(factors.size())));
  }
  return {factors, products};
}

FactorSpec CheckedKernel::read_factor(const Field& factor, Index input_count) {
  const FactorSignature& signature = read_signature(factor["kind"]);
  const std::vector<int> rows =
      signature.input_count == kAnySize
          ? read_nonempty_indexes(factor["inputs"], input_count)
          : factor["inputs"].copy_indexes(signature.input_count, input_count);
  const Field parameters = factor["parameters"];
  const Index parameter_count = signature.parameter_count == kOnePerInput
                                    ? static_cast<Index>(rows.size())
                                    : signature.parameter_count;
  const VectorMap values = parameters.read_doubles(parameter_count, signature.parameter_range);

  if (signature.input_type == InputType::kNonNegative) {
    input_ranges_.push_back({rows[0], kNonNegative, kNonNegative});
  } else if (signature.input_type == InputType::kLevel) {
    const Index level_count = read_level_count(parameters);
    input_ranges_.push_back(
        {rows[0], make_integer_range(0, level_count - 1), make_integer_range(0, level_count)});
  } else if (signature.input_type == InputType::kProcessType) {
    if (values.size() == 0) parameters.reject("have length at least 1", "0");
    const Range process_types = make_integer_range(0, values.size() - 1);
    input_ranges_.push_back({rows[0], process_types, process_types});
  }
  return {std::string(signature.kind), rows, factor["follows_time"].read_flag(),
          factor["sd"].read_number(kNonNegative), values};
}

template <class GetIndex>
void CheckedKernel::check_points(const Field& field, const MatrixMap& inputs, PointUse use,
                                 Index count, const GetIndex& get_index) const {
  const double* values = inputs.data();
  const Index height = inputs.rows();
  const bool is_observed = use == PointUse::kObserved;
  double min_time = -kMaxDouble;
  for (Index k = 0; k < count; ++k) {
    const Index start = get_index(k) * height;
    if (!(values[start] >= min_time)) field.reject_element(start, values[start], {min_time});
    if (is_observed) min_time = values[start];
    for (Index row = 0; row < height; ++row) field.check_element(values, start + row, kFinite);
    for (const InputRange& input : input_ranges_) {
      field.check_element(values, start + input.row, is_observed ? input.observed : input.query);
    }
  }
}

void CheckedKernel::check_inputs(const Field& field, const MatrixMap& inputs, PointUse use) const {
  check_points(field, inputs, use, inputs.cols(), [](Index k) { return k; });
}

void CheckedKernel::check_inputs(const Field& field, const MatrixMap& inputs,
                                 const std::vector<Index>& point_indexes) const {
  check_points(field, inputs, PointUse::kObserved, static_cast<Index>(point_indexes.size()),
               [&](Index k) { return point_indexes[k]; });
}

MatrixMap read_inputs(const Field& inputs, Index input_count, Index point_count) {
  MatrixMap values = inputs.read_matrix(input_count, point_count, kAnyDouble);
  if (values.rows() == 0) inputs.reject("have at least 1 row", "0");
  return values;
}

}  // namespace skillcast::glue

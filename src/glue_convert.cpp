#include "glue_convert.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>

namespace skillcast::glue {
namespace {

std::string format_number(double value) {
  if (std::isnan(value)) return R_IsNA(value) != 0 ? "NA" : "NaN";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.15g", value);
  return text.data();
}

std::string format_range(const Range& range) {
  std::string text = range.is_whole ? "a whole number" : "a finite number";
  if (range.max < kMaxDouble) {
    text += " from " + format_number(range.min) + " to " + format_number(range.max);
  } else if (range.min == kPositive.min) {
    text += " greater than 0";
  } else if (range.min > -kMaxDouble) {
    text += " of at least " + format_number(range.min);
  }
  return range.allows_na ? text + " or NA" : text;
}

std::string format_type(SEXPTYPE type, Index length) {
  if (type == NILSXP) return "NULL";
  const std::string text = std::string("of type ") + Rf_type2char(type);
  return length == kAnySize ? text : text + " and length " + std::to_string(length);
}

std::string format_type(SEXP value) { return format_type(TYPEOF(value), Rf_xlength(value)); }

std::string format_shape(Index row_count, Index column_count) {
  const auto format = [](Index size) { return size == kAnySize ? "any" : std::to_string(size); };
  return format(row_count) + " x " + format(column_count);
}

bool matches_size(Index size, Index expected) { return expected == kAnySize || size == expected; }

bool is_numeric(SEXP value) { return TYPEOF(value) == REALSXP || TYPEOF(value) == INTSXP; }

double widen_integer(int value) { return value == NA_INTEGER ? NA_REAL : value; }

double get_number(SEXP numbers, Index index) {
  if (TYPEOF(numbers) == REALSXP) return REAL_ELT(numbers, index);
  return widen_integer(INTEGER_ELT(numbers, index));
}

/// A sufficient test that Eigen vectorises. 0 * x is NaN unless x is finite.
bool is_finite_within(const VectorMap& values, const Range& range) {
  return (0 * values).sum() == 0 && (range.min <= -kMaxDouble || values.minCoeff() >= range.min) &&
         (range.max >= kMaxDouble || values.maxCoeff() <= range.max);
}

/// The index of the first value outside `min` to `max`, or else the length. NA is below any `min`.
Index find_outside(const IntVectorMap& values, Index min, Index max) {
  // One unsigned comparison tests both bounds, and a loop of fixed length vectorises.
  constexpr Index kBlockSize = 64;
  const auto is_outside = [first = static_cast<unsigned>(min),
                           width = static_cast<unsigned>(max - min + 1)](int value) {
    return static_cast<unsigned>(value) - first >= width;
  };
  const int* block = values.data();
  const int* end = block + values.size();
  for (; end - block >= kBlockSize; block += kBlockSize) {
    int outside_count = 0;
    for (Index k = 0; k < kBlockSize; ++k) outside_count += static_cast<int>(is_outside(block[k]));
    if (outside_count > 0) break;
  }
  return std::find_if(block, end, is_outside) - values.data();
}

}  // namespace

void Field::reject(const std::string& expected, const std::string& actual) const {
  throw InvalidInput("`" + path_ + "` must " + expected + ", not " + actual + ".");
}

void Field::reject_element(Index index, double value, const Range& range) const {
  const std::string subscript = get_length() == 1 ? "" : "[" + std::to_string(index + 1) + "]";
  Field(value_, path_ + subscript).reject("be " + format_range(range), format_number(value));
}

void Field::check_vector(SEXPTYPE type, Index length) const {
  const bool has_type = static_cast<SEXPTYPE>(TYPEOF(value_)) == type || Rf_isNull(value_) != 0;
  if (!has_type || !matches_size(get_length(), length)) {
    reject("be " + format_type(type, length), format_type(value_));
  }
  // The core stores positions as 32-bit integers.
  if (get_length() > kMaxInteger) throw TooLarge("`" + path_ + "` has 2^31 elements or more.");
}

void Field::check_range(const VectorMap& values, const Range& range) const {
  if (values.size() == 0 || (range.allows_na && range.max == kInfinity)) return;
  if (!range.is_whole && is_finite_within(values, range)) return;
  for (Index i = 0; i < values.size(); ++i) check_element(values.data(), i, range);
}

Field Field::operator[](const char* name) const {
  if (TYPEOF(value_) != VECSXP) reject("be a list", format_type(value_));
  SEXP names = Rf_getAttrib(value_, R_NamesSymbol);
  const Index count = std::min<Index>(Rf_xlength(names), get_length());
  Index index = 0;
  while (index < count && std::strcmp(CHAR(STRING_ELT(names, index)), name) != 0) ++index;
  return {index < count ? VECTOR_ELT(value_, index) : R_NilValue, path_ + "$" + name};
}

std::vector<Field> Field::read_list(Index min_length) const {
  check_vector(VECSXP, kAnySize);
  if (get_length() < min_length) {
    reject("be a list of length at least " + std::to_string(min_length), format_type(value_));
  }
  std::vector<Field> elements;
  elements.reserve(get_length());
  for (Index i = 0; i < get_length(); ++i) {
    elements.emplace_back(VECTOR_ELT(value_, i), path_ + "[[" + std::to_string(i + 1) + "]]");
  }
  return elements;
}

bool Field::read_flag() const {
  check_vector(LGLSXP, 1);
  const int value = LOGICAL_ELT(value_, 0);
  if (value == NA_LOGICAL) reject("be TRUE or FALSE", "NA");
  return value != 0;
}

double Field::read_number(const Range& range) const {
  if (!is_numeric(value_) || get_length() != 1) {
    reject("be " + format_range(range), format_type(value_));
  }
  const double value = get_number(value_, 0);
  check_element(&value, 0, range);
  return value;
}

int Field::read_integer(Index min, Index max) const {
  return static_cast<int>(read_number(make_integer_range(min, std::min(max, kMaxInteger))));
}

std::size_t Field::read_choice_index(const std::vector<std::string_view>& choices) const {
  const bool is_string = TYPEOF(value_) == STRSXP && get_length() == 1;
  const std::string name = is_string ? CHAR(STRING_ELT(value_, 0)) : "";
  const auto choice = std::find(choices.begin(), choices.end(), name);
  if (choice != choices.end()) return choice - choices.begin();
  std::string expected;
  for (const std::string_view option : choices) {
    expected.append(expected.empty() ? "be one of \"" : ", \"").append(option).append("\"");
  }
  reject(expected, is_string ? "\"" + name + "\"" : format_type(value_));
}

Rcpp::CharacterVector Field::read_character_vector() const {
  check_vector(STRSXP, kAnySize);
  return get_length() == 0 ? Rcpp::CharacterVector(0) : Rcpp::CharacterVector(value_);
}

std::vector<std::string> Field::read_strings() const {
  check_vector(STRSXP, kAnySize);
  std::vector<std::string> strings(get_length());
  for (Index i = 0; i < get_length(); ++i) strings[i] = CHAR(STRING_ELT(value_, i));
  return strings;
}

VectorMap Field::read_doubles(Index length, const Range& range) const {
  check_vector(REALSXP, length);
  const VectorMap values(get_length() == 0 ? nullptr : REAL(value_), get_length());
  check_range(values, range);
  return values;
}

MatrixMap Field::read_matrix(Index row_count, Index column_count, const Range& range) const {
  check_vector(REALSXP, kAnySize);
  const std::string expected = "have dimensions " + format_shape(row_count, column_count);
  SEXP dimensions = Rf_getAttrib(value_, R_DimSymbol);
  const Index rank = Rf_xlength(dimensions);
  if (rank > 2) reject(expected, "an array of rank " + std::to_string(rank));
  const Index rows = rank == 2 ? INTEGER_ELT(dimensions, 0) : get_length();
  const Index columns = rank == 2 ? INTEGER_ELT(dimensions, 1) : 1;
  if (!matches_size(rows, row_count) || !matches_size(columns, column_count)) {
    reject(expected, format_shape(rows, columns));
  }
  return {read_doubles(rows * columns, range).data(), rows, columns};
}

IntVectorMap Field::read_integers(Index length, Index min, Index max) const {
  check_vector(INTSXP, length);
  if (get_length() == 0) return {nullptr, 0};
  const IntVectorMap values(INTEGER(value_), get_length());
  const Index invalid = find_outside(values, min, max);
  if (invalid < values.size()) {
    reject_element(invalid, widen_integer(values[invalid]), make_integer_range(min, max));
  }
  return values;
}

std::vector<int> Field::copy_indexes(Index length, Index end) const {
  check_vector(TYPEOF(value_) == REALSXP ? REALSXP : INTSXP, length);
  const Range range = make_integer_range(0, end - 1);
  std::vector<int> indexes;
  for (Index i = 0; i < get_length(); ++i) {
    const double value = get_number(value_, i);
    if (!range.contains(value)) reject_element(i, value, range);
    indexes.push_back(static_cast<int>(value));
  }
  return indexes;
}

Partition Field::read_partition(Index count, Index total) const {
  const IntVectorMap sizes = read_integers(get_length() == 1 ? 1 : count, 1, kMaxInteger);
  Partition partition =
      sizes.size() == 1 ? Partition(count, sizes[0])
                        : Partition(std::vector<Index>(sizes.data(), sizes.data() + sizes.size()));
  if (!matches_size(partition.total(), total)) {
    reject("add up to " + std::to_string(total) + " over " + std::to_string(count) + " blocks",
           std::to_string(partition.total()));
  }
  return partition;
}

int read_process_count(const Field& field, Index id_count, Index base_count) {
  // Two process types take alternate ids, and a subset of a simulation's latent points keeps the
  // ids of the whole.
  constexpr Index kMaxUnusedIds = 1 << 16;
  return field.read_integer(base_count, base_count + 2 * id_count + kMaxUnusedIds);
}

}  // namespace skillcast::glue

#pragma once
// Rcpp alone, without RcppEigen's converters: the views below copy nothing, and compile faster.
#include <Rcpp/Lightest>

#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/linalg/block_diagonal.h"

// The core is compiled without bounds checks, and a fit is a list that anyone can edit. So the glue
// takes every argument as a SEXP and reads it through a `Field`.

namespace skillcast {

/// A value from R has the wrong type, shape or range.
struct InvalidInput : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

}  // namespace skillcast

namespace skillcast::glue {

constexpr double kMaxDouble = std::numeric_limits<double>::max();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Index kMaxInteger = std::numeric_limits<int>::max();
/// As an expected length, row count or column count, it accepts any.
constexpr Index kAnySize = -1;

/// The valid values of a double: a closed interval, by default of the finite numbers.
struct Range {
  double min = -kMaxDouble;
  double max = kMaxDouble;
  bool is_whole = false;
  bool allows_na = false;

  [[nodiscard]] bool contains(double value) const {
    if (value >= min && value <= max) return !is_whole || value == std::floor(value);
    return allows_na && std::isnan(value);
  }
};

constexpr Range kFinite{};
constexpr Range kFiniteOrNa{-kMaxDouble, kMaxDouble, false, true};
constexpr Range kNonNegative{0};
constexpr Range kPositive{std::numeric_limits<double>::denorm_min()};
constexpr Range kUnitInterval{0, 1};
constexpr Range kAnyDouble{-kInfinity, kInfinity, false, true};

constexpr Range make_integer_range(Index min, Index max) {
  return {static_cast<double>(min), static_cast<double>(max), true};
}

/// An R value and its path, such as `problem$points$process_index`. Each reader returns the value
/// as a C++ type, or throws `InvalidInput` with the path and the expected value.
///
/// `NULL` is a vector of length 0. Indexes count from 0. A view lasts as long as the R value.
class Field {
 public:
  Field(SEXP value, std::string path) : value_(value), path_(std::move(path)) {}

  /// The element of a list with exactly this name, which is `NULL` if absent.
  [[nodiscard]] Field operator[](const char* name) const;
  [[nodiscard]] Index get_length() const { return Rf_xlength(value_); }

  [[nodiscard]] std::vector<Field> read_list(Index min_length) const;
  [[nodiscard]] bool read_flag() const;
  /// One integer or double.
  [[nodiscard]] double read_number(const Range& range = kFinite) const;
  [[nodiscard]] int read_integer(Index min, Index max = kMaxInteger) const;
  /// The index in `choices` of one string.
  [[nodiscard]] std::size_t read_choice_index(const std::vector<std::string_view>& choices) const;
  [[nodiscard]] std::string_view read_choice(const std::vector<std::string_view>& choices) const {
    return choices[read_choice_index(choices)];
  }

  /// It may hold `NA`.
  [[nodiscard]] Rcpp::CharacterVector read_character_vector() const;
  [[nodiscard]] std::vector<std::string> read_strings() const;
  [[nodiscard]] VectorMap read_doubles(Index length, const Range& range = kFinite) const;
  /// As `read_doubles()`, but the vector may be empty.
  [[nodiscard]] VectorMap read_optional_doubles(Index length, const Range& range = kFinite) const {
    return read_doubles(get_length() == 0 ? 0 : length, range);
  }
  /// A vector without dimensions is one column.
  [[nodiscard]] MatrixMap read_matrix(Index row_count, Index column_count,
                                      const Range& range = kFinite) const;
  [[nodiscard]] IntVectorMap read_integers(Index length, Index min, Index max) const;
  /// Integers from 0 to `end` - 1.
  [[nodiscard]] IntVectorMap read_indexes(Index length, Index end) const {
    return read_integers(length, 0, end - 1);
  }
  /// The same, copied from a short vector of integers or doubles.
  [[nodiscard]] std::vector<int> copy_indexes(Index length, Index end) const;
  /// `count` positive sizes, or one size for all, that add up to `total`.
  [[nodiscard]] Partition read_partition(Index count, Index total) const;

  /// Checks one element of this field's `values`, where elements differ in range or few are read.
  void check_element(const double* values, Index index, const Range& range) const {
    if (!range.contains(values[index])) reject_element(index, values[index], range);
  }
  [[noreturn]] void reject_element(Index index, double value, const Range& range) const;
  /// Throws "`path` must `expected`, not `actual`."
  [[noreturn]] void reject(const std::string& expected, const std::string& actual) const;

 private:
  void check_vector(SEXPTYPE type, Index length) const;
  void check_range(const VectorMap& values, const Range& range) const;

  SEXP value_;
  std::string path_;
};

/// Reads a count of zero-based ids. Tables have an entry for each id, so the count is bounded by
/// the size of the data: `id_count` ids in use, after `base_count` ids that are already validated.
[[nodiscard]] int read_process_count(const Field& field, Index id_count, Index base_count = 0);

/// Throws `TooLarge` unless a matrix of doubles fits in the memory limit.
inline void check_matrix_memory(Index row_count, Index column_count) {
  check_memory_limit(static_cast<double>(row_count) * static_cast<double>(column_count));
}

inline Rcpp::NumericVector convert_to_r(const Vector& x) { return {x.data(), x.data() + x.size()}; }

inline Rcpp::IntegerVector convert_to_r(const IntVector& x) {
  return {x.data(), x.data() + x.size()};
}

inline Rcpp::NumericMatrix convert_to_r(const Matrix& x) {
  return {static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.data()};
}

}  // namespace skillcast::glue

// First, since `glue_convert.h` includes Rcpp without its sugar functions.
#include <Rcpp/Lighter>

#include <cstring>

#include "core/support/hashes.h"
#include "glue_convert.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

/// Indexes names from 0, in order of appearance, and gives each one's first row. R holds one
/// copy of each string, so names that are all in UTF-8 are equal only if their addresses are.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_index_names(SEXP names) {
  Rcpp::IntegerVector indexes = Rcpp::self_match(Field(names, "names").read_character_vector());
  std::vector<int> first_rows;
  int row = 0;
  for (int& index : indexes) {
    // `self_match()` counts from 1, in order of appearance.
    if (--index == static_cast<int>(first_rows.size())) first_rows.push_back(row);
    ++row;
  }
  return Rcpp::List::create(_["index"] = indexes, _["first"] = first_rows);
}

/// The rows whose hash is that of another row. A hash covers the time, which may be absent, and the
/// addresses of the names, in any order of columns.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_find_repeated_rows(SEXP name_columns, SEXP time) {
  const std::vector<Field> columns = Field(name_columns, "name_columns").read_list(1);
  const Index row_count = columns.front().get_length();
  const VectorMap times = Field(time, "time").read_optional_doubles(row_count, kAnyDouble);
  std::vector<std::uint64_t> hashes(row_count);
  for (Index row = 0; row < times.size(); ++row) {
    const double value = times[row] + 0.0;  // Turns -0 into 0.
    std::memcpy(&hashes[row], &value, sizeof value);
    hashes[row] = mix_bits(hashes[row]);
  }
  for (const Field& column : columns) {
    const SEXP* names = STRING_PTR_RO(column.read_character_vector());
    if (column.get_length() != row_count) {
      column.reject("have length " + std::to_string(row_count),
                    std::to_string(column.get_length()));
    }
    for (Index row = 0; row < row_count; ++row) {
      hashes[row] += mix_bits(reinterpret_cast<std::uintptr_t>(names[row]));
    }
  }
  return Rcpp::wrap(find_repeated_hashes(hashes));
}

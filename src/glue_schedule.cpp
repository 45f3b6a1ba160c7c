#include "core/inference/schedule.h"
#include "glue_convert.h"

using namespace skillcast;        // NOLINT
using namespace skillcast::glue;  // NOLINT
using Rcpp::_;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_summarise_activity(SEXP competitor_index, SEXP competitor_count, SEXP sizes,
                                  SEXP count) {
  const int process_count =
      read_process_count({competitor_count, "competitor_count"}, Rf_xlength(competitor_index));
  const IntVectorMap process_indexes =
      Field(competitor_index, "competitor_index").read_indexes(kAnySize, process_count);
  const int block_count = Field(count, "count").read_integer(0, process_indexes.size());
  const Partition blocks =
      Field(sizes, "sizes").read_partition(block_count, process_indexes.size());
  const Schedule schedule = describe_schedule(process_indexes, process_count, blocks);
  return Rcpp::List::create(
      _["count"] = convert_to_r(schedule.count), _["first"] = convert_to_r(schedule.first),
      _["last"] = convert_to_r(schedule.last), _["component"] = convert_to_r(schedule.component),
      _["active_set"] = schedule.active_set_size);
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_find_latest_points(SEXP competitor_index, SEXP competitor_count,
                                           SEXP queries, SEXP counts) {
  // Any number of processes may have no latent points here, so only memory bounds their count.
  const int process_count = Field(competitor_count, "competitor_count").read_integer(0);
  check_memory_limit(process_count);
  const IntVectorMap process_indexes =
      Field(competitor_index, "competitor_index").read_indexes(kAnySize, process_count);
  const IntVectorMap queried = Field(queries, "queries").read_indexes(kAnySize, kMaxInteger);
  const VectorMap point_counts = Field(counts, "counts").read_doubles(queried.size(), {0, 0x1p53});
  return convert_to_r(find_latest_points(process_indexes, process_count, queried, point_counts));
}

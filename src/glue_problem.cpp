#include "glue_problem.h"

#include <algorithm>
#include <array>

namespace skillcast::glue {
namespace {

enum class SolverKind { kPropagation, kSampling, kFrontal, kDense };

SolverKind read_solver_kind(const Field& solver, const Kernel& kernel) {
  const std::string_view name = solver["name"].read_choice({"exact", "propagation", "sampling"});
  if (name == "propagation") return SolverKind::kPropagation;
  if (name == "sampling") return SolverKind::kSampling;
  return kernel.get_state_size() > 0 ? SolverKind::kFrontal : SolverKind::kDense;
}

IntVectorMap read_kept_processes(const Field& field, Index process_count) {
  const IntVectorMap kept_processes = field.read_indexes(kAnySize, process_count);
  std::vector<bool> is_kept(process_count);
  for (Index k = 0; k < kept_processes.size(); ++k) {
    if (is_kept[kept_processes[k]]) {
      field.reject("hold distinct processes", std::to_string(kept_processes[k]) + " twice");
    }
    is_kept[kept_processes[k]] = true;
  }
  return kept_processes;
}

/// A process without latent points never gets a slot in the active set.
void check_processes_are_observed(const Field& field, const IntVectorMap& process_indexes,
                                  const LatentPoints& latent_points) {
  if (process_indexes.size() == 0) return;
  std::vector<char> is_observed(latent_points.process_count);
  for (Index i = 0; i < latent_points.size(); ++i) is_observed[latent_points.process_index[i]] = 1;
  for (Index k = 0; k < process_indexes.size(); ++k) {
    if (is_observed[process_indexes[k]] == 0) {
      field.reject("hold only processes that have latent points",
                   std::to_string(process_indexes[k]));
    }
  }
}

std::unique_ptr<Solver> make_solver(SolverKind kind, const SolverSettings& settings) {
  if (kind == SolverKind::kPropagation) return make_propagation_solver(settings);
  if (kind == SolverKind::kSampling) return make_sampling_solver(settings);
  return kind == SolverKind::kFrontal ? make_frontal_solver(settings) : make_dense_solver();
}

Index count_block_values(const Partition& rows, const Partition& columns) {
  if (rows.is_uniform()) return rows.size(0) * columns.total();
  Index count = 0;
  for (Index i = 0; i < rows.count(); ++i) count += rows.size(i) * columns.size(i);
  return count;
}

std::vector<Index> find_queried_points(const LatentPoints& observed, const LatentPoints& queried) {
  std::vector<unsigned char> is_queried(queried.process_count);
  for (Index i = 0; i < queried.size(); ++i) is_queried[queried.process_index[i]] = 1;
  const auto matches = [flags = is_queried.data()](int process_index) {
    return flags[process_index] != 0;
  };
  // Where processes are few, a branch for each match is often mispredicted. So each search for a
  // match is followed by a block of latent points without branches.
  constexpr Index kBlockSize = 64;
  std::array<Index, kBlockSize> block{};
  std::vector<Index> point_indexes;
  const int* process_index = observed.process_index.data();
  const Index size = observed.size();
  for (Index latent_point = 0;
       (latent_point = std::find_if(process_index + latent_point, process_index + size, matches) -
                       process_index) < size;) {
    Index count = 0;
    for (const Index end = std::min(latent_point + kBlockSize, size); latent_point < end;
         ++latent_point) {
      block[count] = latent_point;
      count += is_queried[process_index[latent_point]];
    }
    point_indexes.insert(point_indexes.end(), block.begin(), block.begin() + count);
  }
  return point_indexes;
}

}  // namespace

LatentPoints read_points(const Field& latent_points, const LatentPoints* observed) {
  const Field process_index = latent_points["process_index"];
  const bool is_query = observed != nullptr;
  const int process_count =
      read_process_count(latent_points["process_count"], process_index.get_length(),
                         is_query ? observed->process_count : 0);
  return {process_index.read_indexes(kAnySize, process_count),
          read_inputs(latent_points["inputs"], is_query ? observed->inputs.rows() : kAnySize,
                      process_index.get_length()),
          process_count};
}

BlockDiagonal read_design(const Field& design, const LatentPoints& latent_points) {
  const int count = design["count"].read_integer(0, latent_points.size());
  Partition columns = design["columns"].read_partition(count, latent_points.size());
  Partition rows = design["rows"].read_partition(count, kAnySize);
  const Field values = design["values"];
  const bool repeats_one_block = rows.is_uniform() && columns.is_uniform() &&
                                 values.get_length() == rows.size(0) * columns.size(0);
  const VectorMap blocks =
      values.read_doubles(repeats_one_block ? kAnySize : count_block_values(rows, columns));
  check_memory_limit(static_cast<double>(rows.total()));
  return {std::move(rows), std::move(columns), blocks};
}

Index count_factor_values(const Partition& rows) { return count_block_values(rows, rows); }

TrainingProblem::TrainingProblem(const Field& problem)
    : latent_points(read_points(problem["points"])),
      kernel(problem["kernel"], latent_points.inputs.rows()),
      design(read_design(problem["design"], latent_points)) {
  const Field points = problem["points"];
  if (latent_points.size() == 0) points["process_index"].reject("have length at least 1", "0");
  kernel.check_inputs(points["inputs"], latent_points.inputs, PointUse::kObserved);
}

std::unique_ptr<Solver> read_training_solver(const Field& solver, const Kernel& kernel,
                                             const LatentPoints& latent_points) {
  const SolverKind kind = read_solver_kind(solver, kernel);
  const SolverSettings settings{
      {nullptr, 0},
      read_kept_processes(solver["kept_processes"], latent_points.process_count),
      solver["leverage_ratio"].read_number(kPositive)};
  check_processes_are_observed(solver["kept_processes"], settings.kept_processes, latent_points);
  return make_solver(kind, settings);
}

PosteriorQuery::PosteriorQuery(const Field& problem, const Field& queries)
    : inputs_(problem["points"]["inputs"]),
      latent_points_(read_points(problem["points"])),
      kernel_(problem["kernel"], latent_points_.inputs.rows()),
      design_(read_design(problem["design"], latent_points_)),
      query_points_(read_points(queries["points"], &latent_points_)),
      query_design_(read_design(queries["design"], query_points_)),
      point_indexes_(find_queried_points(latent_points_, query_points_)) {
  kernel_.check_inputs(inputs_, latent_points_.inputs, point_indexes_);
  kernel_.check_inputs(queries["points"]["inputs"], query_points_.inputs, PointUse::kQuery);
}

Observations PosteriorQuery::get_observations() const {
  return {kernel_.get_kernel(), latent_points_, design_, VectorMap(nullptr, 0), point_indexes_, {}};
}

Observations PosteriorQuery::read_observations(const Field& factor) const {
  const auto check_all_values = [this, factor] {
    kernel_.check_inputs(inputs_, latent_points_.inputs, PointUse::kObserved);
    static_cast<void>(factor.read_doubles(kAnySize));
  };
  return {kernel_.get_kernel(),
          latent_points_,
          design_,
          factor.read_doubles(count_factor_values(design_.rows()), kAnyDouble),
          point_indexes_,
          check_all_values};
}

MatrixMap PosteriorQuery::read_coefficients(const Field& coefficients) const {
  const Partition& rows = design_.rows();
  // A scan in sequence is faster than look-ups, unless these are few.
  if (16 * static_cast<Index>(point_indexes_.size()) * rows.get_max_size() > rows.total()) {
    return coefficients.read_matrix(rows.total(), kAnySize);
  }
  MatrixMap values = coefficients.read_matrix(rows.total(), kAnySize, kAnyDouble);
  for (const Index latent_point : point_indexes_) {
    const Index block = design_.columns().find(latent_point);
    for (Index start = 0; start < values.size(); start += values.rows()) {
      for (Index row = rows.start(block); row < rows.end(block); ++row) {
        coefficients.check_element(values.data(), start + row, kFinite);
      }
    }
  }
  return values;
}

std::unique_ptr<Solver> PosteriorQuery::read_solver(const Field& solver) const {
  const SolverKind kind = read_solver_kind(solver, kernel_.get_kernel());
  const IntVectorMap kept_processes =
      read_kept_processes(solver["kept_processes"], latent_points_.process_count);
  const Field solver_cache = solver["solver_cache"];
  if (kind == SolverKind::kPropagation || kind == SolverKind::kSampling) {
    const VectorMap sites = solver_cache.read_doubles(latent_points_.size(), kAnyDouble);
    for (const Index latent_point : point_indexes_) {
      solver_cache.check_element(sites.data(), latent_point, kNonNegative);
    }
    return make_solver(kind, {sites, kept_processes});
  }
  // The side of the largest matrix that the solver holds: B, or the kept processes' covariance.
  const Index state_count = kernel_.get_kernel().get_state_size() * kept_processes.size();
  const Index side = kind == SolverKind::kDense ? design_.rows().total() : state_count;
  check_matrix_memory(side, side);
  return make_solver(kind, {solver_cache.read_doubles(state_count * state_count), kept_processes});
}

}  // namespace skillcast::glue

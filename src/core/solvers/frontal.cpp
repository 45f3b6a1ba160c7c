#include <algorithm>
#include <limits>
#include <utility>

#include "core/inference/markov_prior.h"
#include "core/inference/schedule.h"
#include "core/inference/solver.h"
#include "core/linalg/dense.h"
#include "core/solvers/frontal_sweep.h"
#include "core/solvers/skill_space.h"

namespace skillcast {
namespace {

/// Observations and queries as one sequence of blocks in time order.
struct MergedBlocks {
  LatentPointList latent_points;
  BlockDiagonal design;
  std::vector<bool> is_query;
  std::vector<Index> query_blocks;  ///< The block that each block of queries became.
  Index observed_end = 0;

  MergedBlocks(const Observations& observed, const Queries& queries)
      : latent_points(queries.latent_points), query_blocks(queries.design.count()) {
    BlockDiagonal whitened;
    observed.get_hessian_factor().multiply_transposed(observed.design, whitened);
    std::vector<Index> rows;
    std::vector<Index> columns;
    std::vector<double> values;
    const auto add = [&](const LatentPoints& source, const BlockDiagonal& from, Index i,
                         bool query) {
      for (Index j = from.columns().start(i); j < from.columns().end(i); ++j) {
        latent_points.add(source, j);
      }
      rows.push_back(from.rows().size(i));
      columns.push_back(from.columns().size(i));
      values.insert(values.end(), from.data(i), from.data(i) + rows.back() * columns.back());
      is_query.push_back(query);
    };
    Index next = 0;
    const auto add_observed = [&](double until) {
      while (next < whitened.count() &&
             observed.latent_points.get_time(whitened.columns().start(next)) <= until) {
        add(observed.latent_points, whitened, next++, false);
        observed_end = static_cast<Index>(rows.size());
      }
    };
    const auto time = [&](Index i) {
      return queries.latent_points.get_time(queries.design.columns().start(i));
    };
    for (const Index i : order_by_time(queries.design.count(), time)) {
      add_observed(time(i));
      query_blocks[i] = static_cast<Index>(rows.size());
      add(queries.latent_points, queries.design, i, true);
    }
    add_observed(std::numeric_limits<double>::infinity());
    design = {Partition(rows), Partition(columns),
              VectorMap(values.data(), static_cast<Index>(values.size()))};
  }
};

Vector compute_variances_by_sweep(const Observations& observed, const Queries& queries) {
  observed.check_all_values();
  const MergedBlocks blocks(observed, queries);
  const StateSpace space(observed.kernel, blocks.latent_points.get_view());
  EliminationPlan plan(space.latent_points, blocks.design, blocks.is_query, {nullptr, 0},
                       observed.kernel.get_state_size());
  plan.check_size(*std::min_element(blocks.query_blocks.begin(), blocks.query_blocks.end()) <
                  blocks.observed_end);
  const Vector merged =
      FrontalSweep(space, blocks.design, plan, FrontalSweep::Goal::kVariances, blocks.observed_end)
          .compute_variances();

  const Partition& rows = queries.design.rows();
  Vector variances(rows.total());
  for (Index i = 0; i < rows.count(); ++i) {
    variances.segment(rows.start(i), rows.size(i)) =
        merged.segment(blocks.design.rows().start(blocks.query_blocks[i]), rows.size(i));
  }
  return variances;
}

/// The final joint state of the kept processes. It answers for them and for unobserved processes,
/// from each process's last observation on.
class FinalState {
 public:
  FinalState(const Observations& observed, const SolverSettings& settings, Index process_count)
      : kernel_(observed.kernel),
        size_(kernel_.get_state_size()),
        covariance_reduction_(settings.solver_cache.data(), size_ * settings.kept_processes.size(),
                              size_ * settings.kept_processes.size()),
        slot_(process_count, -1),
        last_(process_count, -kInfiniteTime) {
    if (covariance_reduction_.size() != settings.solver_cache.size()) {
      throw std::invalid_argument("`solver_cache` does not match `kept_processes`.");
    }
    for (Index k = 0; k < settings.kept_processes.size(); ++k) {
      slot_[settings.kept_processes[k]] = k;
    }
    for (const Index i : observed.queried_points) {
      const int process_index = observed.latent_points.process_index[i];
      last_[process_index] =
          slot_[process_index] < 0 ? kInfiniteTime : observed.latent_points.get_time(i);
    }
  }

  [[nodiscard]] bool can_answer(const LatentPoints& queried) const {
    for (Index i = 0; i < queried.size(); ++i) {
      if (queried.get_time(i) < last_[queried.process_index[i]]) return false;
    }
    return true;
  }

  [[nodiscard]] Vector compute_variances(const Queries& queries) const {
    const LatentPoints& queried = queries.latent_points;
    const Matrix loadings = propagate_loadings(queried);
    Vector variances(queries.design.rows().total());
    Matrix covariance;
    for (Index block = 0; block < queries.design.count(); ++block) {
      const MatrixMap weights = queries.design.block(block);
      const Index start = queries.design.columns().start(block);
      covariance.resize(weights.cols(), weights.cols());
      for (Index j = 0; j < weights.cols(); ++j) {
        for (Index i = j; i < weights.cols(); ++i) {
          covariance(i, j) = covariance(j, i) =
              compute_covariance(queried, loadings, start + i, start + j);
        }
      }
      variances.segment(queries.design.rows().start(block), weights.rows()) =
          dense::multiply_matrices(weights, covariance).cwiseProduct(weights).rowwise().sum();
    }
    return variances;
  }

 private:
  static constexpr double kInfiniteTime = std::numeric_limits<double>::infinity();

  /// T' h for each point, which reads the process's final state.
  [[nodiscard]] Matrix propagate_loadings(const LatentPoints& queried) const {
    Matrix propagated = Matrix::Zero(size_, queried.size());
    Vector loading(size_);
    Matrix bands(size_, kernel_.count_bands());
    for (Index i = 0; i < queried.size(); ++i) {
      if (slot_[queried.process_index[i]] < 0) continue;
      kernel_.get_loading(queried.get_inputs(i), loading.data());
      kernel_.fill_transition(queried.get_time(i) - last_[queried.process_index[i]],
                              bands.setZero().data(), size_);
      for (Index band = 0; band < bands.cols(); ++band) {
        propagated.col(i).tail(size_ - band) +=
            bands.col(band).cwiseProduct(loading).head(size_ - band);
      }
    }
    return propagated;
  }

  [[nodiscard]] double compute_covariance(const LatentPoints& queried, const Matrix& loadings,
                                          Index i, Index j) const {
    const bool same = queried.process_index[i] == queried.process_index[j];
    const double prior = same ? kernel_.evaluate(queried.get_inputs(i), queried.get_inputs(j)) : 0;
    const Index left = slot_[queried.process_index[i]];
    const Index right = slot_[queried.process_index[j]];
    if (left < 0 || right < 0) return prior;
    const auto part = covariance_reduction_.block(left * size_, right * size_, size_, size_);
    return prior - loadings.col(i).dot(part.lazyProduct(loadings.col(j)));
  }

  const Kernel& kernel_;
  Index size_;
  MatrixMap covariance_reduction_;
  std::vector<Index> slot_;
  std::vector<double> last_;  ///< The earliest time that can be answered, for each queried process.
};

class FrontalSolver final : public Solver {
 public:
  explicit FrontalSolver(SolverSettings settings) : settings_(std::move(settings)) {}

  void check_size(const Prior& prior, const BlockDiagonal& design, bool leverage) const override {
    const StateSpace& space = get_state_space(prior);
    if (!SkillSpace(space).is_cheaper_than_sweep(design))
      make_plan(space, design).check_size(leverage);
  }

  [[nodiscard]] LogDeterminant compute_log_determinant(
      LinearSystem& system, const DeterminantRequest& request) const override {
    const BlockDiagonal& whitened = system.get_whitened_design();
    const StateSpace& space = get_state_space(system.get_predictors().prior);
    if (const SkillSpace skills(space); skills.is_cheaper_than_sweep(whitened)) {
      return skills.compute_log_determinant(whitened, request, settings_.kept_processes);
    }
    using Goal = FrontalSweep::Goal;
    const Goal backward_goal = request.gradient ? Goal::kGradient : Goal::kLeverage;
    EliminationPlan plan = make_plan(space, whitened);
    FrontalSweep sweep(space, whitened, plan, request.leverage ? backward_goal : Goal::kDeterminant,
                       whitened.count());
    LogDeterminant result;
    result.value = sweep.get_log_determinant();

    const Index size = space.kernel.get_state_size();
    const IntVectorMap& kept_processes = settings_.kept_processes;
    const MatrixView covariance_reduction = sweep.get_covariance_reduction();
    result.solver_cache.resize(covariance_reduction.size());
    Eigen::Map<Matrix> ordered(result.solver_cache.data(), covariance_reduction.rows(),
                               covariance_reduction.cols());
    for (Index j = 0; j < kept_processes.size(); ++j) {
      for (Index i = 0; i < kept_processes.size(); ++i) {
        ordered.block(i * size, j * size, size, size) =
            covariance_reduction.block(plan.get_slot(kept_processes[i]) * size,
                                       plan.get_slot(kept_processes[j]) * size, size, size);
      }
    }
    if (request.leverage) {
      result.leverage = {whitened.rows(), whitened.rows()};
      result.compute_gradient = [gradient = sweep.differentiate(result.leverage)] {
        return gradient;
      };
    }
    return result;
  }

  [[nodiscard]] Vector compute_variances(const Observations& observed,
                                         const Queries& queries) const override {
    const FinalState state(observed, settings_, queries.latent_points.process_count);
    return state.can_answer(queries.latent_points) ? state.compute_variances(queries)
                                                   : compute_variances_by_sweep(observed, queries);
  }

 private:
  static const StateSpace& get_state_space(const Prior& prior) {
    return dynamic_cast<const MarkovPrior&>(prior).get_state_space();
  }
  [[nodiscard]] EliminationPlan make_plan(const StateSpace& space,
                                          const BlockDiagonal& design) const {
    return {
        space.latent_points, design, {}, settings_.kept_processes, space.kernel.get_state_size()};
  }

  SolverSettings settings_;
};

}  // namespace

std::unique_ptr<Solver> make_frontal_solver(const SolverSettings& settings) {
  return std::make_unique<FrontalSolver>(settings);
}

}  // namespace skillcast

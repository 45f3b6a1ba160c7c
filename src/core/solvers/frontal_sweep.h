#pragma once
#include <vector>

#include "core/kernels/state_operations.h"
#include "core/solvers/elimination_plan.h"
#include "core/solvers/process_columns.h"

namespace skillcast {

/// The block Cholesky factorisation of B in time order, and its selected inverse.
///
/// The forward pass carries D, the prior minus the posterior covariance of the active set's states.
/// A step's rows read the old states through H, and T moves those states on. With S = [H; T],
///   S D S' = [H D H', .; T D H', T D T'].
/// The rows then have the covariance C = W K W' - H D H', and U = G - T D H' with the new states,
/// where G is the prior's. Observed rows set D = T D T' + U inv(I + C) U', and the step's queries
/// are conditioned on them in the same way.
///
/// The backward pass carries the information that later rows hold about the states, E. With the
/// gain V = U inv(I + C), the step's block of inv(B) is Z = inv(I + C) + V' E V, and
///   E = S' [Z, -V' E; -E V, E] S.
class FrontalSweep {
 public:
  /// How much the backward pass is to do, which decides what the forward pass stores.
  enum class Goal { kDeterminant, kLeverage, kGradient, kVariances };

  /// Runs the forward pass.
  /// @param design       Whitened rows for observations, and plain ones for queries.
  /// @param observed_end No block from here on is observed.
  FrontalSweep(const StateSpace& space, const BlockDiagonal& design, EliminationPlan& plan,
               Goal goal, Index observed_end);

  [[nodiscard]] double get_log_determinant() const { return log_determinant_; }
  /// D after the last step.
  [[nodiscard]] MatrixView get_covariance_reduction() const;
  /// Fills the leverage, and under `Goal::kGradient` returns the gradient of log |B|.
  [[nodiscard]] Vector differentiate(BlockDiagonal& leverage);
  /// (rows) The posterior variance of each query row. Needs `Goal::kVariances`.
  [[nodiscard]] Vector compute_variances();

 private:
  struct Entry {
    int row;
    int column;
    double value;
  };
  struct Record {
    Step step;
    std::vector<Entry> map;       ///< S.
    Matrix lower;                 ///< The Cholesky factor of I + C.
    Matrix covariance;            ///< U inv(lower)'; then, for queries, U given the step.
    Matrix covariance_reduction;  ///< D before the step, for the gradient.
  };
  /// A matrix that changes shape at each step without a new allocation.
  class Buffer {
   public:
    Eigen::Map<Matrix> reshape(Index rows, Index columns);
    [[nodiscard]] MatrixMap get_view() const { return {data_.data(), rows_, columns_}; }

   private:
    Vector data_;
    Index rows_ = 0;
    Index columns_ = 0;
  };

  [[nodiscard]] Index get_first_row(const Step& step) const {
    return design_.rows().start(step.first);
  }
  [[nodiscard]] Index count_rows(const Step& step) const {
    return design_.rows().start(step.end) - get_first_row(step);
  }
  void load_columns(const Step& step, const ProcessUpdate& update);
  /// @param query_variances A term for each of the step's queries.
  void add_variances(const Step& step, const Vector& query_variances);
  [[nodiscard]] std::vector<Entry> build_state_map(const Step& step);
  Eigen::Map<Matrix> transform_congruent(const std::vector<Entry>& map, bool transposed, Index size,
                                         const MatrixView& middle);
  void add_prior(const Step& step, Eigen::Ref<Matrix> covariance,
                 Eigen::Ref<Matrix> state_covariance);
  void step_forward(Step step, bool store);
  Eigen::Map<Matrix> step_back(Record& record);
  void add_gradient(const Record& record, const MatrixView& joint, StateGradient& gradient);

  const StateSpace& space_;
  StateOperations<Eigen::Dynamic> states_;
  Index size_;  ///< States for each process.
  const BlockDiagonal& design_;
  Goal goal_;
  double log_determinant_ = 0;
  Vector variances_;
  std::vector<Record> records_;
  ProcessColumns columns_;
  Index active_state_count_ = 0;
  /// From `transform_congruent()`. Its last `active_state_count_` rows and columns are D or E.
  Buffer result_;
  Buffer half_product_;
  Buffer transposed_half_;
  Buffer joint_;
};

}  // namespace skillcast

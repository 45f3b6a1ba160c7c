#pragma once
#include <memory>
#include <vector>

#include "core/kernels/factor.h"

namespace skillcast {

/// Past this many states for each process, dense blocks are cheaper.
constexpr int kMaxStates = 64;

/// The proportion of the variance that a draw adds as noise, since K may be singular.
constexpr double kNugget = 1e-10;

/// A sum of products of factors.
///
/// A gradient has, for each factor in turn, the derivative in its sd and then in its parameters.
class Kernel {
 public:
  /// @param products Each lists the factors that it multiplies.
  Kernel(const std::vector<FactorSpec>& factors, const std::vector<std::vector<int>>& products);

  [[nodiscard]] Index count_parameters() const { return parameter_count_; }
  [[nodiscard]] double evaluate(const double* x, const double* y) const;
  void add_gradient(const double* x, const double* y, double weight, Vector& gradient) const;

  /// The size of a process's state, or 0 if the kernel is not Markov in time. The state stacks the
  /// products' states; each of those is the Kronecker product of its factors' states.
  [[nodiscard]] Index get_state_size() const { return static_cast<Index>(states_.size()); }
  /// Whether it is Markov and no state decays, so that it does not read time itself.
  [[nodiscard]] bool ignores_time() const;
  /// The number of diagonals of the transition, counting up from the main one. At most 3.
  [[nodiscard]] Index count_bands() const { return bands_; }
  void get_loading(const double* x, double* result) const;
  void get_cross_covariance(const double* x, double* result) const;
  /// Writes T(i, i + band) to `result[i + band * stride]`, and leaves zeros unwritten.
  void fill_transition(double elapsed_time, double* result, Index stride) const;
  /// dT/dgap at 0 has minus each state's rate on the diagonal, and this value on the superdiagonal.
  [[nodiscard]] double get_rate(Index state) const { return states_[state].rate; }
  [[nodiscard]] double get_superdiagonal(Index state) const {
    return states_[state].superdiagonal_count > 0 ? get_rate(state) : 0;
  }
  /// Turns derivatives in `get_cross_covariance(x)` into derivatives in the parameters.
  void add_cross_covariance_gradient(const double* x, const double* weights,
                                     Vector& gradient) const;
  /// Turns derivatives in each state's log rate into derivatives in the parameters.
  void add_rate_gradient(const double* weights, Vector& gradient) const;

 private:
  struct Part {
    std::shared_ptr<const Factor> factor;
    double sd;
    Index offset;  ///< Of its sd in a gradient.
  };
  struct Product {
    std::vector<Part> parts;  ///< One that decays, if there is one, comes first.
    double variance = 1;
  };
  struct State {
    std::size_t product;
    std::vector<int> index;  ///< Into each part's own state.
    double rate;
    int superdiagonal_count;  ///< Non-zero entries right of its diagonal in T.
  };

  void build_state_layout();

  std::vector<Product> products_;
  std::vector<State> states_;
  Index parameter_count_ = 0;
  Index bands_ = 1;
};

}  // namespace skillcast

#include "core/baselines/gradient_descent.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/aligned_matrix.h"
#include "core/support/simd_vector.h"

namespace skillcast {
namespace {

constexpr Index kTripletsPerPoll = 1 << 20;
constexpr Index kChunk = 256;

/// One side's terms as padded columns. With biases, a competitor's column ends in (bias, 1) and an
/// event's in (1, bias), so that one dot product gives everything but the baseline.
struct PackedSide {
  AlignedMatrix values;
  AlignedMatrix gradient;
  Vector rates;      ///< By row; zero for those that are constant.
  Vector penalties;  ///< By row.
  Index factors;
  Index bias_row;  ///< Negative without biases.

  PackedSide(const SideTerms& terms, Index bias_offset, const FactorSettings& settings, double rate)
      : values(terms.factors.rows() + (settings.biases ? 2 : 0), terms.bias.size()),
        gradient(values.rows(), values.cols()),
        rates(Vector::Zero(values.rows())),
        penalties(rates),
        factors(terms.factors.rows()),
        bias_row(settings.biases ? factors + bias_offset : -1) {
    values.topRows(factors) = terms.factors;
    rates.head(factors).setConstant(rate);
    penalties.head(factors).setConstant(settings.penalty);
    if (settings.biases) {
      values.middleRows(factors, 2).setOnes();
      values.row(bias_row) = terms.bias.transpose();
      rates[bias_row] = rate;
      penalties[bias_row] = settings.bias_penalty;
    }
  }

  SideTerms unpack_terms() const {
    Vector bias = Vector::Zero(values.cols());
    if (bias_row >= 0) bias = values.row(bias_row).transpose();
    return {bias, values.topRows(factors)};
  }

  double compute_penalty() const {
    return penalties.isZero(0) ? 0 : penalties.dot(values.rowwise().squaredNorm());
  }

  /// Takes the step, and clears the gradient.
  void apply_step(const SimdDispatcher& run_vectorised) {
    run_vectorised([rows = values.rows(), size = values.size(), all_values = values.data(),
                    all_derivatives = gradient.data(), row_rates = rates.data(),
                    row_penalties = penalties.data()](auto width) SKILLCAST_SIMD_INLINE {
      constexpr int kWidth = decltype(width)::value;
      const Index stride = rows;
      const Index end = size;
      SimdRegister<kWidth>* value = as_registers<kWidth>(all_values);
      SimdRegister<kWidth>* derivative = as_registers<kWidth>(all_derivatives);
      for (Index row = 0; row < stride; row += kWidth) {
        const SimdRegister<kWidth> rate = *as_registers<kWidth>(row_rates + row);
        const SimdRegister<kWidth> ridge = *as_registers<kWidth>(row_penalties + row);
        for (Index k = row / kWidth; k < end / kWidth; k += stride / kWidth) {
          value[k] -= rate * (derivative[k] + ridge * value[k]);
          derivative[k] = SimdRegister<kWidth>{};
        }
      }
    });
  }
};

struct Residuals {
  double sum;
  double squares;
};

/// Sums fitted - observed over the triplets and, with `kGradient`, adds their terms to each
/// gradient.
/// @tparam kRows The length of a packed column, or 0 for any length.
template <int kWidth, int kRows, bool kGradient>
SKILLCAST_SIMD_INLINE inline Residuals sum_residuals(const ScoreTriplets& triplets, double baseline,
                                                     PackedSide& competitors, PackedSide& events) {
  constexpr int kBlock = kRows > 0 ? kRows : kMaxLanes;
  using Block = SimdVector<kBlock, kWidth>;
  const Index blocks = kRows > 0 ? 1 : events.values.rows() / kBlock;
  const Index size = triplets.size();
  const int* competitor = triplets.competitor.data();
  const int* event = triplets.event.data();
  const double* score = triplets.score.data();
  const Block* u = &Block::at(competitors.values.data());
  const Block* v = &Block::at(events.values.data());
  Block* u_gradient = &Block::at(competitors.gradient.data());
  Block* v_gradient = &Block::at(events.gradient.data());
  Residuals sums{};
  double residuals[kChunk];  // NOLINT(modernize-avoid-c-arrays)
  // In one loop, each row's reads would depend on the address of the previous row's store.
  for (Index from = 0; from < size; from += kChunk) {
    const Index to = std::min(from + kChunk, size);
    for (Index i = from; i < to; ++i) {
      double residual = baseline - score[i];
      for (Index b = 0; b < blocks; ++b) {
        residual += u[competitor[i] * blocks + b].dot(v[event[i] * blocks + b]);
      }
      sums.sum += residual;
      sums.squares += residual * residual;
      residuals[i - from] = residual;
    }
    // Neighbouring rows usually share an event, whose gradient then stays in a register.
    for (Index b = 0; kGradient && b < blocks; ++b) {
      for (Index i = from; i < to;) {
        const int event_index = event[i];
        const Block y =
            v[event_index * blocks + b];  // NOLINT(performance-*): it stays in registers.
        Block derivative{};
        for (; i < to && event[i] == event_index; ++i) {
          const Index c = competitor[i] * blocks + b;
          const double residual = residuals[i - from];
          derivative += residual * u[c];
          u_gradient[c] += residual * y;
        }
        v_gradient[event_index * blocks + b] += derivative;
      }
    }
  }
  return sums;
}

/// Up to eight factors get loops of a fixed length, which unroll.
template <bool kGradient>
Residuals evaluate_residuals(const ScoreTriplets& triplets, double baseline,
                             PackedSide& competitors, PackedSide& events,
                             const SimdDispatcher& run_vectorised) {
  Residuals sums{};
  run_vectorised([&](auto width) SKILLCAST_SIMD_INLINE {
    constexpr int kWidth = decltype(width)::value;
    if (events.values.rows() == 4) {
      sums = sum_residuals<kWidth, 4, kGradient>(triplets, baseline, competitors, events);
    } else if (events.values.rows() == 8) {
      sums = sum_residuals<kWidth, 8, kGradient>(triplets, baseline, competitors, events);
    } else {
      sums = sum_residuals<kWidth, 0, kGradient>(triplets, baseline, competitors, events);
    }
  });
  return sums;
}

double compute_rmse(const Residuals& residuals, const ScoreTriplets& triplets) {
  return std::sqrt(residuals.squares / static_cast<double>(triplets.size()));
}

}  // namespace

ScoreFit fit_by_descent(const ScoreTriplets& triplets, const ScoreTriplets& held_out,
                        const ScoreTerms& start, const FactorSettings& settings, double rate) {
  PackedSide competitors(start.competitors, 0, settings, rate);
  PackedSide events(start.events, 1, settings, rate);
  double baseline = start.baseline;
  const Index poll_every = 1 + kTripletsPerPoll / triplets.size();
  const SimdDispatcher run_vectorised;
  ScoreFit fit{};
  double initial_objective = 0;
  double objective = 0;
  for (int iteration = 0;; ++iteration) {
    const Residuals residuals =
        evaluate_residuals<true>(triplets, baseline, competitors, events, run_vectorised);
    fit.rmse.push_back(compute_rmse(residuals, triplets));
    if (held_out.size() > 0) {
      const Residuals held_out_residuals =
          evaluate_residuals<false>(held_out, baseline, competitors, events, run_vectorised);
      fit.held_out_rmse.push_back(compute_rmse(held_out_residuals, held_out));
    }
    const double previous = objective;
    objective = residuals.squares + competitors.compute_penalty() + events.compute_penalty();
    if (iteration == 0) initial_objective = objective;
    fit.converged = iteration > 0 && std::abs(previous - objective) < settings.tolerance * previous;
    if (fit.converged || iteration == settings.iterations || !std::isfinite(objective)) break;

    baseline -= rate * residuals.sum;
    competitors.apply_step(run_vectorised);
    events.apply_step(run_vectorised);
    if ((iteration + 1) % poll_every == 0) poll_interrupt();
  }
  // A start that is already the best may rise by rounding error.
  const double max_objective =
      initial_objective + 1e-12 * (initial_objective + triplets.score.squaredNorm());
  if (!std::isfinite(objective) || objective > max_objective) {
    throw Divergence("The objective is not finite or exceeds its initial value.");
  }
  fit.terms = {baseline, competitors.unpack_terms(), events.unpack_terms()};
  return fit;
}

}  // namespace skillcast

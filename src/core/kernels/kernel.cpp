#include "core/kernels/kernel.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace skillcast {
namespace {

/// The product rule, for a product of terms sd^2 * value(k).
/// `add(k, weight, gradient)` adds the derivatives of `get_value(k)`.
template <class Product, class Value, class Add>
void add_product_gradient(const Product& product, double weight, const Value& get_value,
                          const Add& add, Vector& gradient) {
  const std::size_t count = product.parts.size();
  for (std::size_t k = 0; k < count; ++k) {
    double cofactor = weight * product.variance;
    for (std::size_t j = 0; j < count; ++j) cofactor *= j == k ? 1 : get_value(j);
    double* part_gradient = gradient.data() + product.parts[k].offset;
    part_gradient[0] += 2 * cofactor * get_value(k) / product.parts[k].sd;
    add(k, cofactor, part_gradient + 1);
  }
}

}  // namespace

Kernel::Kernel(const std::vector<FactorSpec>& factors,
               const std::vector<std::vector<int>>& products) {
  std::vector<Part> parts;
  for (const FactorSpec& spec : factors) {
    parts.push_back({make_factor(spec), spec.sd, parameter_count_});
    parameter_count_ += 1 + spec.parameters.size();
  }
  for (const std::vector<int>& members : products) {
    Product& product = products_.emplace_back();
    for (const int member : members) {
      const Part& part = parts.at(member);
      const bool decays = part.factor->get_rate() > 0;
      product.parts.insert(decays ? product.parts.begin() : product.parts.end(), part);
      product.variance *= part.sd * part.sd;
    }
  }
  build_state_layout();
}

void Kernel::build_state_layout() {
  std::vector<State> states;
  for (std::size_t p = 0; p < products_.size(); ++p) {
    const std::vector<Part>& parts = products_[p].parts;
    if (parts.size() > 1 && parts[1].factor->get_rate() > 0) return;
    double size = 1;
    for (const Part& part : parts) size *= part.factor->get_state_size();
    if (size == 0 || static_cast<double>(states.size()) + size > kMaxStates) return;

    const Factor& first_factor = *parts.front().factor;
    for (int flat = 0; flat < static_cast<int>(size); ++flat) {
      State state{p, {}, first_factor.get_rate(), 0};
      int remainder = flat;
      for (const Part& part : parts) {
        const std::div_t split = std::div(remainder, part.factor->get_state_size());
        state.index.push_back(split.rem);
        remainder = split.quot;
      }
      if (state.rate > 0) {
        state.superdiagonal_count = first_factor.get_state_size() - 1 - state.index.front();
      }
      bands_ = std::max<Index>(bands_, state.superdiagonal_count + 1);
      states.push_back(state);
    }
  }
  states_ = states;
}

double Kernel::evaluate(const double* x, const double* y) const {
  double total = 0;
  for (const Product& product : products_) {
    double term = product.variance;
    for (const Part& part : product.parts) term *= part.factor->evaluate(x, y);
    total += term;
  }
  return total;
}

void Kernel::add_gradient(const double* x, const double* y, double weight, Vector& gradient) const {
  for (const Product& product : products_) {
    add_product_gradient(
        product, weight, [&](std::size_t k) { return product.parts[k].factor->evaluate(x, y); },
        [&](std::size_t k, double cofactor, double* part_gradient) {
          product.parts[k].factor->add_gradient(x, y, cofactor, part_gradient);
        },
        gradient);
  }
}

bool Kernel::ignores_time() const {
  return !states_.empty() && std::all_of(states_.begin(), states_.end(),
                                         [](const State& state) { return state.rate == 0; });
}

void Kernel::get_loading(const double* x, double* result) const {
  for (const State& state : states_) {
    const std::vector<Part>& parts = products_[state.product].parts;
    *result = 1;
    for (std::size_t k = 0; k < parts.size(); ++k) {
      *result *= parts[k].factor->get_loading(x, state.index[k]);
    }
    ++result;
  }
}

void Kernel::get_cross_covariance(const double* x, double* result) const {
  for (const State& state : states_) {
    const Product& product = products_[state.product];
    *result = product.variance;
    for (std::size_t k = 0; k < product.parts.size(); ++k) {
      *result *= product.parts[k].factor->get_cross_covariance(x, state.index[k]);
    }
    ++result;
  }
}

void Kernel::fill_transition(double elapsed_time, double* result, Index stride) const {
  // Past this many time constants the decay is negligible, and subnormal numbers would be slow.
  constexpr double kMaxDecayExponent = 100;
  double rate = 0;
  double decay = 1;
  for (Index i = 0; i < get_state_size(); ++i) {
    const double u = states_[i].rate * elapsed_time;
    if (u > kMaxDecayExponent) continue;
    if (states_[i].rate != rate) {
      rate = states_[i].rate;
      decay = std::exp(-u);
    }
    double entry = decay;
    for (int band = 0; band <= states_[i].superdiagonal_count; ++band) {
      result[i + band * stride] = entry;
      entry *= u / (band + 1);
    }
  }
}

void Kernel::add_cross_covariance_gradient(const double* x, const double* weights,
                                           Vector& gradient) const {
  for (const State& state : states_) {
    const Product& product = products_[state.product];
    add_product_gradient(
        product, *weights++,
        [&](std::size_t k) {
          return product.parts[k].factor->get_cross_covariance(x, state.index[k]);
        },
        [&](std::size_t k, double cofactor, double* part_gradient) {
          product.parts[k].factor->add_cross_covariance_gradient(x, state.index[k], cofactor,
                                                                 part_gradient);
        },
        gradient);
  }
}

void Kernel::add_rate_gradient(const double* weights, Vector& gradient) const {
  for (const State& state : states_) {
    const Part& first_factor = products_[state.product].parts.front();
    first_factor.factor->add_rate_gradient(*weights++, gradient.data() + first_factor.offset + 1);
  }
}

}  // namespace skillcast

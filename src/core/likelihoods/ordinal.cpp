#include "core/likelihoods/ordinal.h"

namespace skillcast {

constexpr double kDraw = 0.5;

Ordinal::Ordinal(Link link, const VectorView& parameters, const VectorMap& result,
                 const IntVectorMap& group)
    : link_(link),
      threshold_(parameters[0]),
      log_draw_factor_(std::log(std::expm1(2 * threshold_))),
      scales_(parameters.tail(parameters.size() - 1)),
      result_(result),
      group_(group) {}

/// A result is one term log F(sign * scale * d - threshold). A logistic draw is both the win's and
/// the loss's, because its probability is (exp(2 threshold) - 1) P(win) P(loss).
template <class Visitor>
inline void Ordinal::for_each_term(Index row, double d, const Visitor& visit) const {
  const double scale = scales_[get_group(row)];
  const auto add = [&](double sign) {
    const double z = sign * scale * d - threshold_;
    visit(link_ == Link::kLogit ? expand_log_logistic_factored(z) : expand_log_normal_cdf(z), sign,
          scale);
  };
  add(std::copysign(1.0, result_[row] - kDraw));
  if (result_[row] == kDraw) add(-1);
}

[[gnu::flatten]] void Ordinal::add_expansion(Index row, double d, Expansion& total) const {
  if (result_[row] == kDraw) total.value += log_draw_factor_;
  for_each_term(row, d, [&](const Expansion& term, double sign, double scale) {
    total.value += term.value;
    total.factor *= term.factor;
    total.gradient += sign * scale * term.gradient;
    total.negative_hessian += scale * scale * term.negative_hessian;
    total.negative_third_derivative +=
        sign * scale * scale * scale * term.negative_third_derivative;
  });
}

[[gnu::flatten]] void Ordinal::add_expansions(Index row, const double* d, Index count,
                                              Expansion* totals) const {
  for (Index k = 0; k < count; ++k) add_expansion(row, d[k], totals[k]);
}

void Ordinal::add_gradient(Index row, double d, const Sensitivity& sensitivity,
                           double* parameter_gradient) const {
  if (result_[row] == kDraw) {
    parameter_gradient[0] -= 2 * sensitivity.to_value / std::expm1(-2 * threshold_);
  }
  for_each_term(row, d, [&](const Expansion& term, double sign, double scale) {
    const double z_derivative =
        sensitivity.apply(term.gradient, -sign * scale * term.negative_hessian,
                          scale * scale * term.negative_third_derivative);
    parameter_gradient[0] -= z_derivative;
    parameter_gradient[1 + get_group(row)] +=
        sign * d * z_derivative +
        sensitivity.apply(0, sign * term.gradient, 2 * scale * term.negative_hessian);
  });
}

Matrix Ordinal::forecast(const VectorView& mean, const VectorView& variance) const {
  Matrix probabilities(mean.size(), 3);
  for (Index row = 0; row < mean.size(); ++row) {
    const double scale = scales_[get_group(row)];
    const double sd = scale * std::sqrt(variance[row]);
    const auto compute_probability = [&](double z) {
      return link_ == Link::kLogit ? integrate_logistic_normal(z, sd)
                                   : compute_normal_cdf(z / std::hypot(1.0, sd));
    };
    // Computing from the weaker side keeps small probabilities precise, and swapping sides exact.
    const double skill_difference = scale * std::abs(mean[row]);
    const double weaker_win = skill_difference == 0 && threshold_ == 0
                                  ? 0.5
                                  : compute_probability(-skill_difference - threshold_);
    const double stronger_win =
        threshold_ > 0 ? compute_probability(skill_difference - threshold_) : 1 - weaker_win;
    const double draw = threshold_ > 0 ? std::max(1 - (weaker_win + stronger_win), 0.0) : 0;
    const bool is_first_stronger = mean[row] > 0;
    probabilities.row(row) << (is_first_stronger ? stronger_win : weaker_win), draw,
        (is_first_stronger ? weaker_win : stronger_win);
  }
  return probabilities;
}

}  // namespace skillcast
